"""An export is the SDK's own JSON, titles and key order aside."""

import sys

import pytest

from tests.sdk.corpus import cases_of
from tests.sdk.exports import verdict
from tests.sdk.frameworks import Framework, all_frameworks
from tests.sdk.schemas import load_schemas


def verdicts(framework: Framework) -> dict[str, str]:
    schemas = load_schemas(framework.name)
    recorded = (case for case in cases_of(framework.name) if case.name in schemas)
    return {case.id: verdict(case, case.recording, schemas[case.name]) for case in recorded}


@pytest.mark.skipif(sys.version_info[:2] != (3, 12), reason="docstrings were recorded with 3.12")
@pytest.mark.parametrize("framework", all_frameworks(), ids=lambda framework: framework.name)
def test_export_equals_what_the_sdk_sends(framework: Framework) -> None:
    found = verdicts(framework)
    assert [name for name in found if found[name] == "unequal"] == []
    assert [*found.values()].count("equal") > 0.9 * len(found)


if __name__ == "__main__":
    found = [each for framework in all_frameworks() for each in verdicts(framework).values()]
    for kind in ("equal", "declined", "unequal"):
        print(f"{found.count(kind):,} {kind}")
