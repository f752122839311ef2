"""Given a full version of FastMCP, the plugin's view is what that release was recorded to send."""

import pytest

from tests.sdk.comparison import differences, explain
from tests.sdk.corpus import Case
from tests.sdk.product import Report, report_on
from tests.sdk.recording import Json
from tests.sdk.releases import cases_for, load, pins

RECORDED = load()


def strict_differences(case: Case, sent: Json, report: Report) -> list[str]:
    if "error" in sent:
        return [] if "TD507" in report.codes else [f"no TD507, yet the SDK raises {sent['error']}"]
    found = differences(case, sent, report)
    shown = [p["name"] for tool in report.tools for p in tool["parameters"] if p["required"]]
    # A release may list as required a name for which it sends no property.
    required = [name for name in sent["required"] if name in sent["parameters"]]
    if shown != required:
        found.append(f"required\n    sent:  {required}\n    shown: {shown}")
    return found


@pytest.mark.slow
@pytest.mark.parametrize("release", RECORDED)
def test_view_matches_release(release: str) -> None:
    cases = cases_for(release)
    reports = {case.name: report_on(case, f"fastmcp={release}") for case in cases}
    failures = [
        explain(case, found)
        for case in cases
        if (found := strict_differences(case, RECORDED[release][case.name], reports[case.name]))
    ]
    if failures:
        pytest.fail("\n\n".join(failures), pytrace=False)


def test_each_pinned_release_has_each_case_recorded() -> None:
    recorded = {release: set(results) for release, results in RECORDED.items()}
    assert recorded == {release: {case.name for case in cases_for(release)} for release in pins()}
