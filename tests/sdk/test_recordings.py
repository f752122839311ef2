"""The plugin's view of every case is what the real SDK was recorded to send."""

import json
import sys
from collections import defaultdict

import pytest

from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS
from tests.sdk.comparison import code_differences, differences, explain
from tests.sdk.corpus import Case, all_cases, cases_of
from tests.sdk.exports import verdict
from tests.sdk.frameworks import all_frameworks, framework_named
from tests.sdk.product import Report, report_on
from tests.sdk.schemas import load_schemas
from tests.support import tooldocs

# Cases where the plugin is expected to say "unknown" instead: "framework/name" -> why.
DECLINED: dict[str, str] = {
    "haystack/pipeline": "the parameters are the inputs of the pipeline",
    **{
        f"{framework}/dataclass_parameter": "it depends on the version of pydantic"
        for framework in ("crewai", "fastmcp2", "llama-index", "mcp1")
    },
    **{
        f"statek/{name}": "the listing prints the repr of a Field object"
        for name in (
            "metadata_precedence",
            "default_field_documented",
            "default_field_after_default_documented",
            "field_and_default_documented",
            "field_without_description_documented",
            "text_and_default_documented",
        )
    },
}


@pytest.fixture(scope="module", params=[framework.name for framework in all_frameworks()])
def reports(request: pytest.FixtureRequest) -> dict[Case, Report]:
    return {case: report_on(case) for case in cases_of(request.param) if case.can_be_parsed}


def test_view_matches_recording(reports: dict[Case, Report]) -> None:
    failures = []
    for case, report in reports.items():
        found = differences(case, case.recording, report)
        if case.id in DECLINED:
            assert found, f"{case.id} is exact now; take it out of DECLINED"
            assert any(tool["unknown"] for tool in report.tools), explain(case, found)
            assert "error" in case.recording or not code_differences(case.recording, report)
        elif found:
            failures.append(explain(case, found))
    if failures:
        pytest.fail("\n\n".join(failures), pytrace=False)


@pytest.mark.skipif(sys.version_info[:2] != (3, 12), reason="docstrings were recorded with 3.12")
def test_export_equals_what_the_sdk_sends(reports: dict[Case, Report]) -> None:
    schemas, ids = load_schemas(next(iter(reports)).framework), defaultdict(list)
    for case in (case for case in reports if case.name in schemas):
        ids[verdict(case, case.recording, schemas[case.name], reports[case])].append(case.id)
    assert ids["unequal"] == []
    assert len(ids["equal"]) > 0.9 * sum(map(len, ids.values()))


@pytest.mark.parametrize("framework", ["fastmcp2", "statek"])
def test_commands_print_what_is_compared(project, framework):
    cases = [case for case in cases_of(framework)[::12] if case.can_be_parsed]
    project({f"{case.name}.py": case.source.encode() for case in cases})
    options = (
        "--format=json",
        f"--tooldocs-sdk-versions={framework_named(framework).sdk_versions or ''}",
    )
    shown, found = (json.loads(tooldocs(each, *options).stdout) for each in ("show", "check"))
    for case in cases:
        tools, findings = (
            [e for e in each if e["path"] == f"./{case.name}.py"] for each in (shown, found)
        )
        printed = Report(tools, {each["code"] for each in findings})
        assert case.id in DECLINED or not differences(case, case.recording, printed)
        assert printed.codes == report_on(case).codes


def test_every_adapter_has_cases():
    assert {case.framework.rstrip("123") for case in all_cases()} == FRAMEWORKS.keys()


def test_declined_cases_exist() -> None:
    assert DECLINED.keys() <= {case.id for case in all_cases()}
