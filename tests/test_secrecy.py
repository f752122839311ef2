"""A secret is reported wherever it is sent, and is never printed."""

import subprocess
from pathlib import Path

import pytest

from flake8_tooldocs import check_tool
from tests.support import GOOD, SECRET, WEAK_TOOL, codes, lint, tooldocs
from tests.test_fix_command import REPAIRS

PASSWORD = "Blue" + "Finch" + "88"
HEAD, TAIL = SECRET[:25], SECRET[25:]
LONG = "Filler. " * 7_000


def definition(city=None, **more):
    schema = {
        "type": "object",
        "properties": {"city": {"description": "Its name.", **(city or {})}},
    }
    return {"name": "find", "description": GOOD, "input_schema": schema, **more}


def decorated(arguments, parameters="", docstring=GOOD):
    return (
        f"import anthropic\n@anthropic.beta_tool({arguments})\n"
        f'def find({parameters}):\n    """{docstring}"""\n'
    )


def shows_a_secret(done):
    return any(each in done.stdout + done.stderr for each in (HEAD[13:], TAIL, PASSWORD[4:]))


SENT = {
    "input_examples": definition(input_examples=[{"city": SECRET}]),
    "named example": definition(input_examples=[{"login": {"password": PASSWORD}}]),
    "examples": definition({"examples": [SECRET]}),
    "enum": definition({"enum": ["a", SECRET]}),
    "nested default": definition({"default": {"db": [{"password": PASSWORD}]}}),
    "header": definition({"default": {"Authorization": f"token {TAIL}"}}),
    "past a limit": definition(description=f"{LONG}{SECRET} {LONG}"),
    "beside a limit": definition({"default": {"password": PASSWORD}}, description=LONG),
}


@pytest.mark.parametrize("tool", SENT.values(), ids=SENT)
def test_secret_is_reported_in_every_form_and_not_shown(project, tool):
    project({"a.py": f"TOOL = {tool!r}\n", "a.json": tool})
    assert "TD302" in [finding.code for finding in check_tool(tool)]
    checked = tooldocs("check", "--show-source", "a.py", "a.json")
    assert checked.stdout.count(" TD302 ") == 2 and not shows_a_secret(checked)
    assert not shows_a_secret(tooldocs("show", "a.py", "a.json"))


@pytest.mark.parametrize(
    "source",
    [
        decorated("", docstring=f"{LONG} {SECRET}"),
        decorated("", f"password: str = {PASSWORD!r}", LONG),
        decorated("", "a", f"Use {SECRET}.\n\n    Args:\n        a {'(' * 99}: x"),
        f"KEY = {HEAD!r} + {TAIL!r}\n" + decorated("description=KEY + ' a' * 99_999"),
    ],
    ids=["docstring", "default", "parentheses", "constant"],
)
def test_td801_does_not_hide_td302(source):
    assert sorted(codes(source)) == ["TD302", "TD801"]


def test_body_of_a_tool_past_a_limit_is_not_sent():
    assert codes(decorated("", docstring=LONG) + f"    return {SECRET!r}\n") == ["TD801"]


def test_rule_that_fails_does_not_hide_td302(monkeypatch):
    monkeypatch.delenv("TOOLDOCS_RERAISE")
    monkeypatch.setattr("flake8_tooldocs.rules.description.short_description.split_sentences", None)
    assert sorted(codes(decorated("", docstring=f"Use {SECRET}."))) == ["TD302", "TD801"]


def test_decorator_sends_its_examples():
    found = lint(decorated(f"input_examples=[{{'a': {SECRET!r}}}]"))
    assert [(each.code, each.line) for each in found] == [("TD302", 3), ("TD506", 3)]


ON_A_FINDINGS_LINE = {
    "default": decorated("", f"password: str = {PASSWORD!r}"),
    "two literals": decorated("", f"key={HEAD!r} {TAIL!r}"),
    "two lines": decorated("", f"key={HEAD!r}\n    {TAIL!r}, other=1"),
    "a name and a literal": f"A = {HEAD!r}\n" + decorated("", f"key=A + {TAIL!r}"),
}


@pytest.mark.parametrize("source", ON_A_FINDINGS_LINE.values(), ids=ON_A_FINDINGS_LINE)
def test_source_line_with_a_secret_is_withheld(project, source):
    project({"a.py": source, "b.py": WEAK_TOOL})
    checked = tooldocs("check", "--show-source", "-", "b.py", stdin=source)
    diff = tooldocs("fix", "--diff", "--add-noqa")
    for done in (checked, diff):
        assert "[redacted]" in done.stdout and "def find_order(" in done.stdout
        assert not shows_a_secret(done)
    assert "TD302" in checked.stdout and "will not apply" in diff.stderr


def test_noqa_still_counts_on_a_withheld_line(project):
    project({"a.py": ON_A_FINDINGS_LINE["default"].replace("):", "):  # noqa: TD201")})
    assert tooldocs("check", "--show-source", "--format=%(code)s").stdout.count("TD") == 1


def test_diff_stops_short_of_a_secret_nearby_and_applies(project):
    before, after = REPAIRS["typo"]
    key = f"KEY = ({HEAD!r}  # Rotate it.\n       {TAIL!r})\n"
    project({"a.py": before + key})
    diff = tooldocs("fix", "--diff")
    subprocess.run(["patch", "-p0", "--batch"], input=diff.stdout, text=True, check=True)
    assert not shows_a_secret(diff) and Path("a.py").read_text() == after + key
