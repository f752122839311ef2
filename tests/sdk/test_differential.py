"""The plugin's view of generated tools is what the installed SDKs send."""

import os
from collections import defaultdict

import pytest

from tests.sdk.comparison import differences, explain
from tests.sdk.environment import FRAMEWORKS
from tests.sdk.exports import verdict
from tests.sdk.generator import generate_cases, generate_typed_cases
from tests.sdk.observe import observe
from tests.sdk.product import report_on
from tests.sdk.schemas import observe_schema

pytestmark = pytest.mark.usefixtures("no_network")
COUNT = int(os.environ.get("TOOLDOCS_SDK_COUNT", "100"))
SEED = os.environ.get("TOOLDOCS_SDK_SEED", "0")


def _undeclared(case, report):
    """Return the differences, less a listing that prints an object and is shown as unknown."""
    found = differences(case, observe(case), report)
    if any(reason.startswith("listings:") for tool in report.tools for reason in tool["unknown"]):
        return [difference for difference in found if " listing of " not in difference]
    return found


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_view_matches_sdk(framework: str) -> None:
    cases = generate_cases(framework, COUNT, SEED)
    failures = [
        explain(case, found)
        for case in sorted(cases, key=lambda case: len(case.source))
        if (found := _undeclared(case, report_on(case)))
    ]
    if failures:
        heading = f"{len(failures)} of {COUNT} differ with seed {SEED}; the shortest come first"
        pytest.fail("\n\n".join([heading, *failures]), pytrace=False)


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_export_matches_sdk(framework: str) -> None:
    sources = defaultdict(list)
    for generate in (generate_typed_cases, generate_cases):
        for case in generate(framework, COUNT // 4, SEED):
            if "name" in (sent := observe(case)):
                kind = verdict(case, sent, observe_schema(case), report_on(case))
                sources[kind].append(case.source)
    print(framework, {kind: len(each) for kind, each in sorted(sources.items())})
    assert len(sources["equal"]) > 0.8 * sum(map(len, sources.values())), dict(sources)
    assert not sources["unequal"], "\n\n".join(sources["unequal"])
