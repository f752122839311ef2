"""The harness itself: the recordings are complete, and a wrong view cannot pass."""

import socket
from pathlib import Path

import pytest

from tests.sdk.comparison import differences
from tests.sdk.corpus import Case, cases_of
from tests.sdk.frameworks import Framework, all_frameworks
from tests.sdk.generator import generate_cases
from tests.sdk.offline import NetworkBlocked, offline
from tests.sdk.product import Report
from tests.sdk.recording import Json, load_recording

REQUIREMENTS = Path(__file__).with_name("requirements")
CASE = Case("strands", "example", "")
SENT = {"name": "water", "description": "Water a bed.", "parameters": {"bed": "Parameter bed"}}
SHOWN = {**SENT, "parameters": [{"name": "bed", "description": None}], "unknown": []}

each_framework = pytest.mark.parametrize("framework", all_frameworks(), ids=lambda f: f.name)


@each_framework
def test_each_case_is_recorded_once(framework: Framework) -> None:
    names = sorted(case.name for case in cases_of(framework.name))
    assert names == sorted(load_recording(framework.name)["cases"])


@each_framework
def test_recording_is_of_the_pinned_version(framework: Framework) -> None:
    pins = (REQUIREMENTS / f"{framework.environment}.txt").read_text(encoding="utf-8")
    assert load_recording(framework.name)["sdk"] in pins.splitlines()


def test_the_seed_decides_the_generated_cases() -> None:
    first, again, other = (generate_cases("anthropic", 5, seed) for seed in ("1", "1", "2"))
    assert first == again != other


def test_filler_and_white_space_are_no_difference() -> None:
    assert differences(CASE, SENT, Report([{**SHOWN, "description": "Water\n\na bed"}])) == []


@pytest.mark.parametrize(
    ("sent", "report"),
    [
        (SENT, Report([])),
        (SENT, Report([SHOWN, SHOWN])),
        (SENT, Report([SHOWN], {"TD507"})),
        (SENT, Report([{**SHOWN, "name": "Water"}])),
        (SENT, Report([{**SHOWN, "parameters": []}])),
        (SENT, Report([{**SHOWN, "description": None, "unknown": ["description: a call"]}])),
        ({**SENT, "views": {"brief": None, "detailed": None}}, Report([SHOWN])),
        ({**SENT, "classes": {"Bed": {"brief": "Bed", "detailed": "Bed"}}}, Report([SHOWN])),
        ({"error": "TypeError: refused"}, Report([SHOWN], {"TD101"})),
    ],
)
def test_a_wrong_report_differs(sent: Json, report: Report) -> None:
    assert differences(CASE, sent, report)


def test_offline_blocks_connections() -> None:
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket() as client:
        with offline(), pytest.raises(NetworkBlocked):
            client.connect(server.getsockname())
