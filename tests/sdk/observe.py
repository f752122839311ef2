"""Import a case with the real SDK and note what a model would be sent. No model is contacted."""

import importlib
import importlib.util
import json
import sys
import tempfile
import typing
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from tests.sdk.corpus import Case
from tests.sdk.frameworks import framework_named
from tests.sdk.readers import BadCase, describe_error
from tests.sdk.recording import Json

MODULE_NAME = "greenhouse"


@contextmanager
def imported(source: str) -> Iterator[ModuleType]:
    # Otherwise `List[int | str]` comes back in the order in which an earlier case wrote it.
    for clear_cache in typing._cleanups:
        clear_cache()
    # Some SDKs read a tool's source, so it has to be in a file.
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, f"{MODULE_NAME}.py")
        path.write_text(source, encoding="utf-8")
        spec = importlib.util.spec_from_file_location(MODULE_NAME, path)
        module = sys.modules[MODULE_NAME] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
            yield module
        finally:
            del sys.modules[MODULE_NAME]


def observe(case: Case, read: Callable[[ModuleType], Json] | None = None) -> Json:
    reader = importlib.import_module(f"tests.sdk.readers.{framework_named(case.framework).reader}")
    try:
        # A warning filter set to "error" must not look like a refusal.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with imported(case.source) as module:
                sent = (read or reader.read)(module)
        return json.loads(json.dumps(sent))
    except (BadCase, ImportError, OSError, SyntaxError) as error:
        raise BadCase(f"{case.id}: {describe_error(error)}\n{case.source}") from error
    except Exception as error:
        return {"error": describe_error(error)}
