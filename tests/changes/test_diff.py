"""`tooldocs diff`."""

import re
import sys
from pathlib import Path
from textwrap import indent

import pytest
from markdown_it import MarkdownIt

from tests.changes.sources import DOCUMENTED, HEAD, export, notebook, tool
from tests.repositories import commit
from tests.support import GOOD, SECRET, WEAK_TOOL, random_text
from tests.test_docs import blocks


def test_manual_shows_real_output(edit, tooldocs):
    before, after = blocks("docs/changes.rst", "python")
    edit({"shop.py": before}, {"shop.py": after})
    index = Path(".git/index").read_bytes()
    shown = next(each for each in blocks("docs/changes.rst", "console") if "Breaking" in each)
    assert tooldocs("diff") == (1, shown.partition("\n")[2], "")
    assert Path(".git/index").read_bytes() == index


SHOP = HEAD + tool(text="Find an order.\n\n    It may be late.\n    ") + tool("pay", "Pay.")


@pytest.mark.parametrize(
    "after, paths",
    [
        ({"a.py": None, "deep/b.py": SHOP}, []),
        ({"a.py": None, "deep/b.py": SHOP}, ["deep"]),
        ({"a.py": None, "deep/b.py": SHOP}, ["a.py"]),
        ({"a.py": HEAD + tool("pay", "Pay."), "b.py": SHOP.replace(tool("pay", "Pay."), "")}, []),
        ({"a.py": b"\xef\xbb\xbf" + SHOP.replace("\n", "\r\n").encode()}, ["./a.py"]),
        ({"a.py": "def build():\n" + indent(SHOP, "    ")}, []),
        ({"a.py": SHOP.replace("'shop'", "'store'")}, []),
        ({"a.py": None, "a.ipynb": notebook("%pip install fastmcp", SHOP)}, []),
    ],
)
def test_moved_code_is_no_change(edit, tooldocs, findings, after, paths):
    edit({"a.py": SHOP}, after)
    status, out, _ = tooldocs("diff", *paths)
    assert (status, out.partition(" between")[0]) == (0, "No change in 2 tools")
    assert findings(*paths) == set()


def test_paths_are_those_of_the_working_folder(edit, statuses, monkeypatch):
    files = ("one/a.py", "one/gone.py", "one/old/b.py", "two/c.py")
    edit(
        {name: HEAD + tool(Path(name).stem, name) for name in files},
        {"one/a.py": HEAD + tool("a"), "one/gone.py": None, "one/old/b.py": None, "two/c.py": ""},
    )
    monkeypatch.chdir("one")
    assert statuses("--exclude=old") == [("a", "changed"), ("gone", "removed")]
    assert statuses("../two") == [("c", "removed")]


def test_tools_of_one_name_are_told_apart(edit, tooldocs):
    edit({"a.py": HEAD + tool(), "b.py": HEAD + tool(text="Find a page.")}, {"a.py": None})
    assert "find (removed)  a.py:8" in tooldocs("diff")[1]


def test_rename_breaks_callers(edit, tooldocs):
    edit({"a.py": HEAD + tool()}, {"a.py": HEAD + tool("get")})
    assert "! find: removed, or renamed to get" in tooldocs("diff")[1]


def test_imported_text_is_read_as_it_was(edit, statuses, findings):
    server = HEAD + "from texts import FIND\n\n@mcp.tool(description=FIND)\ndef find(): ...\n"
    edit({"a.py": server, "texts.py": f"FIND = {GOOD!r}"}, {"texts.py": "FIND = 'Find.'"})
    assert statuses("a.py") == [("find", "changed")]
    assert ("find", "TD101") in findings("texts.py")
    commit()
    assert findings("texts.py") == set()


@pytest.mark.parametrize(
    "hidden",
    [
        HEAD + tool() + "def broken(:\n",
        HEAD + "for each in made():\n    mcp.add_tool(each)\n",
        HEAD + tool().replace("tool", "tool(name=made())"),
    ],
)
def test_hidden_tool_is_unknown(edit, statuses, hidden):
    edit({"a.py": HEAD + tool()}, {"a.py": hidden})
    assert statuses() == [("find", "unknown")]
    edit({}, {"a.py": HEAD + tool()})
    assert statuses() == [("find", "unknown")]


def test_old_blind_spot_does_not_excuse_a_removal(edit, statuses):
    dynamic = HEAD + "for each in made():\n    mcp.add_tool(each)\n"
    edit({"a.py": dynamic + tool()}, {"a.py": dynamic})
    assert statuses() == [("find", "removed")]


def test_only_a_broken_file_that_may_hold_tools_fails(edit, tooldocs):
    edit({"a.py": HEAD + tool(), "legacy.py": "print 'a'"}, {})
    assert tooldocs("diff")[0] == 0
    edit({}, {"a.py": HEAD + tool() + "("})
    status, _, errors = tooldocs("diff")
    assert status == 2 and "a.py: does not parse" in errors


def test_exports_and_notebooks_have_a_history(edit, tooldocs):
    edit(
        {"t.json": export("Find one order."), "n.ipynb": notebook(HEAD, tool("pay", "Pay now."))},
        {"t.json": export("Find any order."), "n.ipynb": notebook(HEAD, tool("pay", "Pay later."))},
    )
    out = tooldocs("diff", ".", "t.json")[1]
    assert "Find [-one-] {+any+} order." in out and "pay (changed)  n.ipynb:cell 2:4" in out


def lock(version):
    return f'[[package]]\nname = "fastmcp"\nversion = "{version}"\n'


def test_upgrade_by_option_or_by_lock_file(edit, tooldocs, findings):
    edit({"a.py": DOCUMENTED, "uv.lock": lock("2.14.0")}, {})
    status, proposed, _ = tooldocs("diff", "--sdk", "fastmcp=4")
    assert status == 1 and "-| Never guess a code." in proposed
    assert tooldocs("diff", "--sdk", "fastmcp=2.14.0")[0] == 0
    edit({}, {"uv.lock": lock("4.0.0")})
    made = tooldocs("diff")[1]
    assert "SDK: fastmcp 2.14.0 -> fastmcp 4.0.0 (locked in uv.lock)" in made
    assert made.partition("SDK")[0] == proposed.partition("SDK")[0]
    assert ("find", "TD103") in findings()


@pytest.mark.parametrize("form", ["text", "markdown", "json"])
def test_secrets_are_never_printed(project, tooldocs, form):
    old, new = random_text(20), random_text(21)
    project(
        {
            "a.json": export(f"Send {SECRET} along.", password={"default": old}),
            "b.json": export(f"Send {old} along.", password={"default": new}),
        }
    )
    status, out, _ = tooldocs("diff", "a.json", "b.json", "--format", form)
    assert status == 1 and not any(each[-12:] in out for each in (SECRET, old, new))
    assert form == "json" or "a secret in it differs" in out


def test_users_text_stays_text(project, tooldocs):
    marked = "</pre>\n\n# A ``` <img src=x> ![a](b) @someone \x1b[2J **b** | &amp;"
    new = export(
        f"Find. {marked}", **{marked: {"enum": [marked], marked: 1, "description": marked}}
    )
    project({"a.json": export("Find."), "b.json": [*new, {**new[0], "name": marked}]})
    assert "\x1b" not in tooldocs("diff", "a.json", "b.json")[1]
    page = MarkdownIt().render(tooldocs("diff", "a.json", "b.json", "--format=markdown")[1])
    assert set(re.findall(r"<(\w+)", page)) == {"h4", "p", "ul", "li", "code", "pre", "ins", "b"}
    assert "@" not in re.sub(r"(?s)<(code|pre)>.*?</\1>", "", page)


def test_colour_is_for_terminals(project, tooldocs, monkeypatch):
    project({"a.json": export("Find one order."), "b.json": export("Find any order.")})
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[31m[-one-]\x1b[0m \x1b[32m{+any+}" in tooldocs("diff", "a.json", "b.json")[1]


def test_one_edit_to_many_tools_is_told_once(edit, tooldocs):
    before, after = (
        {"a.py": HEAD + "".join(tool(name, name, f"size: int = {size}") for name in "abc")}
        for size in (10, 20)
    )
    edit(before, after)
    out = tooldocs("diff")[1]
    assert "a, b, c" in out and out.count("default: 10 -> 20") == 1


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("--since=mian", "no revision 'mian'"),
        ("typo.py", "no such file or folder, now or at HEAD"),
        ("-", "standard input"),
        ("--sdk=fastmcp=99", "--sdk takes crewai=1, fastmcp=2"),
        ("a.json b.json", "a.json: No such file"),
    ],
)
def test_work_that_cannot_be_done(edit, tooldocs, arguments, message):
    edit({"a.py": HEAD + tool()}, {})
    status, out, errors = tooldocs("diff", *arguments.split())
    assert (status, out) == (2, "") and message in errors


def test_upgrade_of_an_sdk_that_is_not_used(project, tooldocs):
    project({"a.py": WEAK_TOOL})
    status, _, errors = tooldocs("diff", "--sdk=fastmcp=4")
    assert status == 0 and "no tool here is made with fastmcp; they use anthropic" in errors


def test_long_text_is_shown_only_around_its_change(edit, tooldocs):
    text = " ".join(f"This is fact number {number} of many." for number in range(30))
    edit(*({"a.py": HEAD + tool(text=each)} for each in (text, text.replace("15", "fifteen"))))
    out = " ".join(tooldocs("diff")[1].replace("|", "").split())
    assert "number 14 of many. This is fact number [-15-] {+fifteen+} of many. This" in out
    assert out.count("...") == 2 and "number 3 " not in out and "number 27 " not in out
