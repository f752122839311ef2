"""`json`."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from typing import NamedTuple

from flake8_tooldocs.interpreter.containers import as_python, dict_of, lifted
from flake8_tooldocs.interpreter.data import snapshot
from flake8_tooldocs.interpreter.frames import Call, NotKnown, library_call
from flake8_tooldocs.interpreter.stdlib.pathlib import DataFile, read
from flake8_tooldocs.interpreter.values import Dict, Object, Opaque, Oversized, Provenance
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.text import GAP, Text
from flake8_tooldocs.syntax.json_positions import Node, parse_with_positions


@library_call("json.load")
def _load(call: Call, file: Object, /) -> Object:
    return _loads(call, read(call, file))


@library_call("json.loads")
def _loads(call: Call, text: Object, /) -> Object:
    run = call.frame.run
    if type(text) is Text and type(text.root) is Dumped and text.value == text.root.printed:
        # The original's texts know where they were written. A tuple or a key may have changed.
        if text.gap is not None or json.loads(text.value) == as_python(text.root.data, run):
            return snapshot(text.root.data, call.frame)
    if type(text) is Opaque:
        return text.among(())
    whole = text.parts[0] if type(text) is Oversized and len(text.parts) == 1 else text
    source = getattr(whole, "position", None)
    content = source.content if type(source) is DataFile else as_python(text, run)
    if not isinstance(content, str) or len(content) // 16 > run.deadline - run.steps:
        return call.unknown("read from a file", Provenance.FILE)
    run.steps += len(content) // 16
    try:
        data = json.loads(content)
        if type(source) is DataFile:
            return _placed(parse_with_positions(content, str(source.path)), call)
        return lifted(data, call.frame, call.node, text)
    except ValueError:
        run.risks += 1
    except RecursionError:
        pass
    raise NotKnown


def _placed(node: Node, call: Call) -> Object:
    if isinstance(node.content, list):
        return call.listing([_placed(each, call) for each in node.content])
    if isinstance(node.content, dict):
        pairs = ((Text.placed(k, v.at), _placed(v, call)) for k, v in node.content.items())
        return dict_of(pairs, call.frame, call.node)
    value = json.loads(node.content)
    return Text.placed(value, node.start) if isinstance(value, str) else value


class Dumped(NamedTuple):
    """What a string of JSON was made from, for a request's body and for copying."""

    data: Object
    printed: str


@library_call("json.dumps")
def _dumps(call: Call, value: Object, /, **options: Object) -> Object:
    run, printed = call.frame.run, GAP
    with suppress(NotKnown, TypeError, ValueError):
        named = {key: as_python(each, run) for key, each in options.items()}
        is_derived = type(value) is Dict and value.schema  # The library's own has more in it.
        if not is_derived and len(str(named)) < 100 and not re.search(r"\d\d", str(named)):
            printed = json.dumps(as_python(value, run), **named)[: limits.TEXT.most + 1]
    is_known = printed != GAP and len(printed) <= limits.TEXT.most
    printed, gap = (printed, None) if is_known else (GAP, call.result())
    return Text(printed, lambda _: call.at, gap, Dumped(snapshot(value, call.frame), printed))


@library_call(*(f"yaml.{kind}load" for kind in ("", "safe_", "full_")), "csv.DictReader")
@library_call("tomllib.load", "tomllib.loads", "tomli.load", "toml.load", "pickle.load")
def _load_other_format(call: Call, /, *_: Object, **__: Object) -> Object:
    call.frame.run.risks += 1
    return call.unknown("read from a file", Provenance.FILE)
