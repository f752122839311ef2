"""`tooldocs check --since` and `--fail-on`."""

import re
from pathlib import Path

import pytest

from tests.changes.sources import DOCUMENTED, HEAD, export, tool
from tests.repositories import commit, git
from tests.support import GOOD, SECRET

OLD = HEAD + tool("weak") + tool(text=GOOD)


@pytest.mark.parametrize(
    "source, tools",
    [
        (OLD, set()),
        (OLD.replace("an order", "an\n    order"), set()),
        (OLD.replace(GOOD, "Find."), {"find"}),
        (OLD.replace("find()", "find(code: str)"), {"find"}),
        (OLD.replace("an order", "one order"), set()),
        (OLD.replace("an order.", "an order. It may be late."), set()),
        (OLD.replace("weak", "renamed"), set()),
        (OLD.replace("@mcp.tool", "@mcp.tool(annotations={'readOnlyHint': True})"), set()),
        (OLD + tool("pay", "Pay."), {"pay"}),
    ],
)
def test_since_reports_new_findings_only(edit, findings, source, tools):
    edit({"a.py": OLD}, {"a.py": f"# Moved down.\n{source}"})
    assert {name for name, _ in findings()} == tools


def test_since_reports_text_that_is_newly_lost(edit, findings, tooldocs):
    edit({"a.py": DOCUMENTED}, {"a.py": DOCUMENTED.replace("a code.", "a code. Ask for it.")})
    assert ("find", "TD103") in findings()
    status, out, _ = tooldocs("diff")
    assert status == 0 and "Written for find but not sent: 'Never guess" in out


def test_since_reports_what_a_change_does_to_another_tool(edit, findings):
    other = tool(text=GOOD.replace("order", "parcel"), parameters="").replace("find", "first")
    other = other.replace("mcp.tool", "mcp.tool(name='weak')")
    edit({"a.py": OLD}, {"a.py": OLD.replace(HEAD, HEAD + other)})
    assert findings() == {("weak", "TD502")}


def test_shared_models_old_finding_stays_old_wherever_a_new_tool_stands(edit, findings):
    model = "from pydantic import BaseModel\n\nclass Order(BaseModel):\n    code: str\n"
    text = "\n\n    Args:\n        order: The order.\n    "
    first, second = (tool(name, GOOD + name + text, "order: Order") for name in ("find", "pay"))
    edit({"a.py": HEAD + model + first}, {"a.py": HEAD + model + first + second})
    below = {code for _, code in findings()}
    edit({"a.py": HEAD + model + first}, {"a.py": HEAD + model + second + first})
    assert below == {code for _, code in findings()} and "TD201" not in below


def test_since_reports_only_new_findings_of_no_tool(edit, tooldocs):
    old, new = (f"for each in made.{name}():\n    mcp.add_tool({name}(each))\n" for name in "ab")
    edit({"a.py": HEAD + old}, {"a.py": HEAD + "\n\n" + old})
    assert tooldocs("check", "--since=HEAD")[:2] == (0, "")
    Path("a.py").write_text(HEAD + new + old)
    assert re.findall(r":(\d+):\d+: (\w+)", tooldocs("check", "--since=HEAD")[1]) == [
        ("6", "TD802")
    ]


def test_since_checks_a_named_file_that_git_ignores(edit, findings):
    edit({".gitignore": "t.json", "t.json": export("Find.")}, {})
    assert ("find", "TD101") in findings("t.json")
    git("add", "--force", "t.json"), commit()
    assert findings("t.json") == set()


def noted(*notes, parameters=""):
    return {"a.py": HEAD + tool(text="\n\n    ".join([GOOD, *notes, ""]), parameters=parameters)}


def entries(*names):
    lines = "".join(f"\n    {name}: Its {name}." for name in names)
    return noted(f"Args:{lines}", parameters="code: str, day: str")


def unread(*names):
    tools = "".join(f"@mcp.tool(description=TEXT)\ndef {name}(): ...\n" for name in names)
    return {"a.py": f"{HEAD}TEXT = made()\n{tools}"}


@pytest.mark.parametrize(
    "before, after, code",
    [
        (noted(parameters="a: str"), noted(parameters="b: str"), "TD201"),
        (noted("TODO: page."), noted("TODO: page.", "TODO: sort."), "TD301"),
        (noted(SECRET), noted(SECRET[:-4] + "abcd"), "TD302"),
        (entries("code"), entries("code", "day"), "TD203"),
        (unread("a", "b"), unread("a", "b", "c"), "TD802"),
        ({"a.py": OLD.replace("weak():", "weak():  # noqa: TD101")}, {"a.py": OLD}, "TD101"),
        (
            {"a.py": HEAD + tool("a", GOOD, "code: str")},
            {"a.py": HEAD + tool("a", GOOD) + tool("b", GOOD + " Wait.", "code: str")},
            "TD201",
        ),
    ],
)
def test_new_finding_does_not_hide_behind_an_old_one(edit, findings, before, after, code):
    edit(before, after)
    assert code in {each for _, each in findings()}


@pytest.mark.parametrize(
    "before, after",
    [
        (noted(parameters="a: str, b: str"), noted(parameters="b: int = 1")),
        (noted("TODO: page.", SECRET), noted("It is quick.", SECRET, "TODO: page and sort.")),
        (unread("a", "b", "c"), unread("c", "b")),
        ({"a.py": DOCUMENTED}, {"a.py": DOCUMENTED.replace("Find it.", "Find the order.")}),
        ({"a.py": HEAD + tool("a") + tool("b")}, {"a.py": HEAD + tool("b") + tool("a")}),
    ],
)
def test_edit_beside_a_finding_leaves_it_old(edit, findings, before, after):
    edit(before, after)
    assert findings() == set()


@pytest.mark.parametrize("paths", [[], ["a.py"]])
def test_text_in_a_data_file_has_a_history(edit, findings, statuses, paths):
    read = "from pathlib import Path\nTEXT = (Path(__file__).parent / 'find.md').read_text()\n"
    server = f"{HEAD}{read}@mcp.tool(description=TEXT)\ndef find(): ...\n"
    edit({"a.py": server, "find.md": GOOD}, {"find.md": f"{GOOD}\nTODO: page."})
    assert findings(*paths) == {("find", "TD301")} and statuses(*paths) == [("find", "changed")]
    edit({}, {"find.md": f"Be quick. {GOOD}\nTODO: page."})
    assert findings(*paths) == set()


@pytest.mark.parametrize(
    "files, status",
    [(noted(parameters="a: str"), 0), (noted("TODO: page."), 1), (unread("a"), 1)],
)
def test_only_errors_and_unchecked_tools_fail_on_error(project, tooldocs, files, status):
    project(files)
    usual, printed, _ = tooldocs("check")
    assert usual == 1 and tooldocs("check", "--fail-on", "error")[:2] == (status, printed)
