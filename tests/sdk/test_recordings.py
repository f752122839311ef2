"""The plugin's view of every case is what the real SDK was recorded to send."""

from collections.abc import Callable
from functools import cache

import pytest

from flake8_tooldocs.discovery.vocabulary import FRAMEWORKS
from tests.sdk.comparison import code_differences, differences, explain
from tests.sdk.corpus import Case, all_cases, cases_of
from tests.sdk.product import Report, report_on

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

Reports = Callable[[str], dict[str, Report]]


@pytest.fixture(scope="module")
def reports(tmp_path_factory: pytest.TempPathFactory) -> Reports:
    @cache
    def for_framework(framework: str) -> dict[str, Report]:
        cases = [case for case in cases_of(framework) if case.can_be_parsed]
        return report_on(cases, tmp_path_factory.mktemp(framework))

    return for_framework


@pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.id)
def test_view_matches_recording(case: Case, reports: Reports) -> None:
    if not case.can_be_parsed:
        pytest.skip("a type statement needs Python 3.12")
    report = reports(case.framework)[case.name]
    found = differences(case, case.recording, report)
    if case.id in DECLINED:
        assert found, "this case is exact now; take it out of DECLINED"
        assert any(tool["unknown"] for tool in report.tools), explain(case, found)
        assert "error" in case.recording or not code_differences(case.recording, report)
    elif found:
        pytest.fail(explain(case, found), pytrace=False)


def test_every_adapter_has_cases():
    assert {case.framework.rstrip("123") for case in all_cases()} == FRAMEWORKS.keys()


def test_declined_cases_exist() -> None:
    assert DECLINED.keys() <= {case.id for case in all_cases()}
