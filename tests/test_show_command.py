"""`tooldocs show`, `tooldocs explain`, and the command's own options."""

import json
import os
import pty
import subprocess
import sys

import pytest

from flake8_tooldocs import __version__
from flake8_tooldocs.render import terminal
from flake8_tooldocs.rules import all_rules
from tests.support import SECRET, WEAK_TOOL, tooldocs

SHIP = '''\
from typing import Annotated, Literal
from anthropic import beta_tool
from pydantic import Field
from elsewhere import Address
@beta_tool
def ship(to: Address, count: Annotated[int, Field(le=9)], speed: Literal["post", "air"] = "post"):
    """Ship parcels.

    Args:
        speed: How fast.

    Returns:
        A tracking number.
    """
'''


def test_text(project):
    project({"a.py": SHIP})
    title, *body = tooldocs("show", "a.py").stdout.splitlines()
    assert title.startswith("ship  a.py:6  (anthropic, ") and title.endswith(" tokens)")
    assert body == [
        "  Description",
        "    Ship parcels.",
        "  Parameters",
        "    to: any type, required",
        "      (unknown)",
        "    count: integer, required, maximum 9",
        "      (no description)",
        '    speed: string, default "post", one of "post" | "air"',
        "      How fast.",
        "  Not sent, from line 12",
        "    Returns:",
        "        A tracking number.",
        "  Could not be resolved",
        "    parameter to: a type from elsewhere on line 6 of a.py",
        "",
        "0 tools whole, 1 partly unknown, 0 registrations unseen",
    ]


def test_json_survives_a_file_that_does_not_parse(project):
    project({"a.py": WEAK_TOOL, "broken.py": "def ("})
    done = tooldocs("show", "--format", "json", "a.py", "broken.py")
    [tool] = json.loads(done.stdout)
    expected = {"path": "a.py", "line": 5, "framework": "anthropic", "name": "find_order"}
    assert tool.items() >= {**expected, "description": "Find an order.", "unknown": []}.items()
    assert tool["parameters"][0].items() >= {"name": "order_id", "description": None}.items()
    assert "broken.py: does not parse" in done.stderr


def test_summary_counts_what_flake8_would_report(project):
    quiet = WEAK_TOOL.replace("-> str:", "-> str:  # noqa: TD1, TD2")
    project({"a.py": WEAK_TOOL, "b.py": quiet, ".flake8": "[flake8]\nextend-ignore = TD401"})
    header, first, second, _, total, _ = tooldocs("show", "--summary").stdout.splitlines()
    assert "estimate" in header and first.endswith("TD101 TD201") and second.endswith("none")
    assert total.startswith("Total: 2 tools, an estimated ") and total.endswith(", 2 findings")


@pytest.mark.parametrize(
    "command", [["show"], ["show", "--format=json"], ["show", "--summary"], ["check"]]
)
def test_output_holds_no_secret_and_no_control_character(project, command):
    password = "Blue" + "Finch" + "88"
    source = WEAK_TOOL.replace("Find an order.", rf"Use {SECRET} \x1b[2J \ud800")
    source = source.replace("order_id: str", f"password: str = {password!r}")
    project({"a.py": source.replace("@beta_tool", r"@beta_tool(name='a\x1b\ud800\n')")})
    output = tooldocs(*command).stdout
    assert "a.py" in output
    assert not any(text in output for text in (SECRET[12:], password, "\x1b"))


@pytest.mark.parametrize("no_color, is_coloured", [("", True), ("1", False)])
def test_colour_on_a_terminal(project, no_color, is_coloured):
    project({"a.py": WEAK_TOOL})
    screen, device = pty.openpty()
    environment = {**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(
        [sys.executable, "-m", "flake8_tooldocs", "show"], stdout=device, env=environment
    )
    output = os.read(screen, 4096)
    os.close(screen)
    os.close(device)
    assert b"find_order" in output and (b"\x1b[" in output) is is_coloured


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_only_on_a_terminal(monkeypatch, capsys, is_terminal):
    monkeypatch.setattr(terminal, "_QUIET_SECONDS", -1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert list(terminal.with_progress(["a", "b"])) == ["a", "b"]
    assert ("1 of 2 files" in capsys.readouterr().err) is is_terminal


def test_explain():
    assert [line[:5] for line in tooldocs("explain").stdout.splitlines()] == [
        r.code for r in all_rules()
    ]
    page = tooldocs("explain", "td401").stdout
    assert page.startswith("TD401 ") and "Bad:" in page and "# noqa: TD401" in page
    unknown = tooldocs("explain", "TD999")
    assert unknown.returncode == 2 and "no rule 'TD999'" in unknown.stderr


@pytest.mark.parametrize("command", [[], ["check"], ["show"], ["fix"], ["explain"]])
def test_help(command):
    assert tooldocs(*command, "--help").stdout.startswith(" ".join(["usage: tooldocs", *command]))


def test_version():
    assert tooldocs("--version").stdout == f"tooldocs {__version__}\n"


def test_missing_file_gets_no_advice_on_finding_tools(project):
    done = tooldocs("show", "gone.py")
    assert (done.returncode, done.stdout) == (1, "") and "gone.py: No such file" in done.stderr
