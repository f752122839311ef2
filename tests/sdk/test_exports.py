"""An export is the SDK's own JSON, titles and key order aside."""

import json
import re
import sys
from pathlib import Path

import pytest

from flake8_tooldocs.engine.wire import definition, omissions
from flake8_tooldocs.model.tool import Role
from tests.sdk.corpus import Case, cases_of
from tests.sdk.frameworks import Framework, all_frameworks, framework_named
from tests.sdk.schemas import load_schemas, without_titles
from tests.support import opened

UNEQUAL = Path(__file__).with_name("schemas") / "unequal.txt"


def as_json_schema(case: Case) -> object:
    """Gemini takes types in capitals, and no schema at all. No other API does."""
    empty = {"type": "object", "properties": {}}
    text = json.dumps(load_schemas(case.framework)[case.name] or empty)
    return json.loads(re.sub(r'"type": "[A-Z]+"', lambda found: found[0].lower(), text))


def verdict(case: Case) -> str:
    framework, sent = framework_named(case.framework), case.recording
    run, path = opened(case.source, sdk_versions=framework.sdk_versions or "")
    [tool] = (each[0] for each in run.contents(path).tools if each[0].role is not Role.CLASS)
    ours = definition(tool, "anthropic")
    is_equal = (
        ours["name"] == re.sub(f"^{framework.name_prefix}", "", sent["name"])
        and ours.get("description", "") == (sent["description"] or "")
        and without_titles(ours["input_schema"]) == as_json_schema(case)
    )
    return "equal" if is_equal else "declined" if omissions(tool) else "unequal"


def verdicts(framework: Framework) -> dict[str, str]:
    recorded = load_schemas(framework.name)
    return {case.id: verdict(case) for case in cases_of(framework.name) if case.name in recorded}


@pytest.mark.skipif(sys.version_info[:2] != (3, 12), reason="docstrings were recorded with 3.12")
@pytest.mark.parametrize("framework", all_frameworks(), ids=lambda framework: framework.name)
def test_export_equals_what_the_sdk_sends(framework: Framework) -> None:
    known = {name for name in UNEQUAL.read_text().split() if name.startswith(f"{framework.name}/")}
    assert {name for name, found in verdicts(framework).items() if found == "unequal"} == known


if __name__ == "__main__":  # Count the verdicts, and list the unequal cases again.
    found = {name: each for f in all_frameworks() for name, each in verdicts(f).items()}
    UNEQUAL.write_text("".join(f"{name}\n" for name in sorted(found) if found[name] == "unequal"))
    for kind in ("equal", "declined", "unequal"):
        print(f"{[*found.values()].count(kind):,} {kind}")
