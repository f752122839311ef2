"""`tooldocs lsp` over the real protocol. All but one of these share a server."""

import json
import sys
from pathlib import Path

import pytest
from lsprotocol import types
from markdown_it import MarkdownIt

from flake8_tooldocs.cli import main
from tests.editor.client import Editor, uri_of
from tests.support import GOOD, REPOSITORY, SECRET, WEAK_TOOL

WEAK = ["TD101", "TD401", "TD201"]
SERVER = """\
from fastmcp import FastMCP

from texts import FIND
from tools import refund

server = FastMCP("shop")
server.tool(refund)


@server.tool(description=FIND)
def find(): ...
"""
SHOP = {
    "server.py": SERVER,
    "texts.py": f'FIND = "{GOOD}"\n',
    "tools.py": 'def refund():\n    """Refund an order."""\n',
}
FIX, SILENCE = "Fix TD301 developer-note", "Silence TD301 with a noqa comment"


def tool(more="", name="find"):
    """Its docstring goes on in line 8."""
    head = f"from anthropic import beta_tool\n\n\n@beta_tool\ndef {name}():\n"
    return f'{head}    """{GOOD}\n\n    {more}\n    """\n    return 1\n'


@pytest.fixture(scope="module")
def started():
    editor = Editor()
    yield editor
    assert editor.stop() == 0


@pytest.fixture
def editor(started, project):
    yield started
    started.close()
    assert told(started) == []


def told(editor):
    messages = [each.message for each in editor.client.messages]
    editor.client.messages.clear()
    return messages


def test_diagnostics_are_those_of_check(editor, project, capsys):
    names = ["TD202.py", "TD301.py", "TD302.py", "TD304.py", "TD801.py", "TD802.py", "TD902.py"]
    project({name: (REPOSITORY / "tests/fixtures" / name).read_bytes() for name in names})
    project(
        {
            **SHOP,
            "silenced.py": WEAK_TOOL.replace("str:", "str:  # noqa: TD101"),
            "sub/ignored.py": WEAK_TOOL,
            "left_out/a.py": WEAK_TOOL,
            "env/pyvenv.cfg": "",
            "env/lib/site-packages/a.py": WEAK_TOOL,
            ".flake8": "[flake8]\nper-file-ignores = sub/*:TD4\nextend-exclude = left_out\n",
            "pyproject.toml": '[tool.tooldocs]\nextend-select = ["TD902"]\n',
        }
    )
    paths = sorted(map(str, Path().rglob("*.py")))
    for path in paths:
        editor.open(path)
    assert main(["check", "--format=json"]) == 1
    keys = ("line", "column", "code", "level", "message")
    checked = [
        (str(Path(each["path"])), *map(each.get, keys))
        for each in json.loads(capsys.readouterr().out)
    ]
    shown = [
        (path, at.line + 1, at.character + 1, d.code, d.severity.name.lower(), d.message)
        for path in paths
        for d in editor.diagnostics(path)
        for at in [d.range.start]
    ]
    assert sorted(shown) == sorted(checked)
    assert {"error", "warning"} == {each[4] for each in shown}


def test_unsaved_text_is_checked_and_marked(editor, project):
    project({"a.py": "saved = True\n"})
    assert editor.type("a.py", WEAK_TOOL) == WEAK
    assert editor.marked("a.py", "TD101") == "def find_order(order_id: str) -> str:"
    editor.type("a.py", (REPOSITORY / "tests/fixtures/TD403.py").read_text(encoding="utf-8"))
    assert editor.marked("a.py", "TD403") == "check_stock"
    assert editor.type("a.py", tool()) == []
    assert editor.type("new/never_saved.py", WEAK_TOOL) == WEAK
    editor.close("new/never_saved.py")
    assert editor.codes("new/never_saved.py") == []


def test_an_edit_reaches_the_other_open_files(editor, project):
    project(SHOP)
    assert [editor.open(name) for name in SHOP] == [[], [], ["TD101", "TD401"]]
    editor.type("server.py", SERVER.replace("server.tool(refund)\n", ""))
    assert editor.codes("tools.py") == []
    assert editor.type("texts.py", 'FIND = "Find it."\n') == ["TD101", "TD401"]
    assert "Find it." in editor.hover("server.py", 10)
    editor.close("server.py")  # Without saving.
    assert editor.codes("tools.py") == ["TD101", "TD401"]


def test_an_edit_reaches_a_project_that_imports_the_file_from_outside(editor, project):
    tool = "from texts import FIND\n" + WEAK_TOOL.replace(
        "_tool\ndef", "_tool(description=FIND)\ndef"
    )
    project({"pyproject.toml": "", "texts.py": 'FIND = "Seek."\n'})
    project({"inner/pyproject.toml": "", "inner/a.py": tool})
    editor.open("texts.py")
    editor.open("inner/a.py")
    editor.type("texts.py", 'FIND = "Find it."\n')
    assert "Find it." in editor.hover("inner/a.py", 6)


def test_a_project_may_gain_its_first_sdk(editor, project):
    project({**SHOP, "server.py": ""})
    assert editor.open("tools.py") == []
    editor.type("server.py", SERVER)
    assert editor.codes("tools.py") == ["TD101", "TD401"]


def test_a_module_may_become_a_test(editor, project):
    project({**SHOP, "server.py": "", "test_server.py": SERVER})
    assert editor.open("tools.py") == ["TD101", "TD401"]
    editor.type("test_server.py", SERVER + "def test_it(): ...\n")
    assert editor.codes("tools.py") == []


def test_changes_on_disk_are_seen_with_no_word_from_the_editor(editor, project):
    project({"tools.py": SHOP["tools.py"], "texts.py": SHOP["texts.py"]})
    assert editor.open("tools.py") == []
    project({"server.py": SERVER})
    editor.until(lambda: editor.codes("tools.py") == ["TD101", "TD401"])
    project({"pyproject.toml": '[tool.tooldocs]\nextend-ignore = ["TD401"]\n'})
    assert editor.open("tools.py") == ["TD101"]
    project({".flake8": "[flake8]\ntooldocs-min-sentences = 1\n"})
    assert editor.open("tools.py") == []
    project({"uv.lock": '[[package]]\nname = "fastmcp"\nversion = "2.3.0"\n'})
    editor.open("tools.py")
    assert "fastmcp 2.3.0" in editor.hover("tools.py", 1)
    Path("server.py").unlink()
    editor.open("tools.py")
    assert editor.hover("tools.py", 1) is None


def test_each_project_has_its_own_configuration(editor, project):
    ignoring = "[flake8]\nper-file-ignores = inner/a.py:TD1,TD2\n"
    project({"one/setup.cfg": ignoring, "one/inner/pyproject.toml": "", "two/setup.cfg": ""})
    project({"one/inner/a.py": WEAK_TOOL, "two/a.py": WEAK_TOOL})
    assert [editor.open(name) for name in ("one/inner/a.py", "two/a.py")] == [["TD401"], WEAK]
    assert editor.type("one/inner/a.py", WEAK_TOOL + "\n") == ["TD401"]


def test_text_that_does_not_parse_is_quiet_and_disturbs_no_other(editor, project):
    project(SHOP)
    for name in SHOP:
        editor.open(name)
    for broken in ("def (", "\0", "x = " + "(" * 500, "# coding: none\nx = 1", "'\ud83d'"):
        assert editor.type("server.py", broken) == []
        assert editor.codes("tools.py") == ["TD101", "TD401"]
        assert (editor.hover("server.py", 1), editor.actions("server.py", 1)) == (None, {})
    assert editor.type("server.py", WEAK_TOOL) == WEAK


@pytest.mark.parametrize(
    "name, bad, cause",
    [
        ("pyproject.toml", "[tool.tooldocs]\nmin-sentences = 0\n", "min-sentences takes"),
        (".flake8", "[flake8]\nmax-line-length = wide\n", "'wide'"),
    ],
)
def test_bad_configuration_is_one_message(editor, project, name, bad, cause):
    project({name: bad})
    assert [editor.type(each, WEAK_TOOL) for each in ("a.py", "b.py", "a.py")] == [[]] * 3
    [message] = told(editor)
    assert cause in message and "\n" not in message
    project({name: ""})
    assert editor.type("a.py", WEAK_TOOL) == editor.codes("b.py") == WEAK


def test_opening_a_file_runs_no_plugin_of_its_repository(editor, project):
    plugins = "[flake8:local-plugins]\nextension = X = own:Check\npaths = .\n"
    project(
        {".flake8": f"[flake8]\nrequire-plugins = own\n{plugins}", "own.py": "open('ran', 'w')"}
    )
    assert editor.type("a.py", WEAK_TOOL) == WEAK
    assert not Path("ran").exists()


def test_fast_typing_is_not_checked_key_by_key(editor):
    editor.type("a.py", tool())
    before = len(editor.published)
    assert editor.type("a.py", *(tool("x" * n) for n in range(200)), WEAK_TOOL) == WEAK
    assert len(editor.published) - before < 100


def test_hover_shows_what_is_sent_and_what_is_not(editor):
    source = f'''\
from fastmcp import FastMCP

server = FastMCP("shop")


@server.tool
def find(city: str = "Leeds"):
    """{GOOD}

    Args:
        city: Where the order goes.

    Returns:
        Its address.
    """
    return city  # noqa: E501, TD401
'''
    editor.type("a.py", source)
    page = editor.hover("a.py", 7)
    sent, _, dropped = page.partition("Not sent, from line")
    assert all(words in sent for words in ("find", GOOD, "Where the order goes.", "tokens"))
    assert "Its address." in dropped and "Its address." not in sent
    assert editor.hover("a.py", 8) == editor.hover("a.py", 14) == page
    assert editor.hover("a.py", 3) is editor.hover("a.py", 16, 26) is None
    assert "TD401 " in editor.hover("a.py", 16, 31).splitlines()[1]


def test_hover_on_a_constant_or_a_registration(editor, project):
    project(SHOP)
    editor.open("texts.py"), editor.open("server.py")
    assert "find  server.py:11" in editor.hover("texts.py", 1)
    assert "refund  tools.py:1" in editor.hover("server.py", 7)
    many = "for name in 'abcde':\n    server.tool(refund, name=name)\n"
    editor.type("server.py", SERVER.replace("server.tool(refund)\n", many))
    assert "And 2 other tools." in editor.hover("server.py", 8)


def test_hover_keeps_text_as_text_and_hides_secrets(editor):
    markup = "```\n\n    `````\n\n    ![a](b) <b>c</b> \\x1b[31m"
    assert "TD302" in editor.type("a.py", tool(f"Send {SECRET}.\n\n    {markup}"))
    page = editor.hover("a.py", 5)
    assert [token.type for token in MarkdownIt().parse(page)] == ["fence"]
    assert "![a](b) <b>c</b>" in page and "\x1b" not in page
    assert SECRET[-12:] not in page + repr(editor.diagnostics("a.py"))
    assert not [title for title in editor.actions("a.py", 8) if "TD302" in title]


def test_a_quick_fix_mends_its_own_finding_and_only_when_taken(editor):
    source = tool("TODO: check.") + "\n\n" + tool("TODO: ask.", "seek").partition("\n\n\n")[2]
    assert editor.type("a.py", source).count("TD301") == 2
    actions = editor.actions("a.py", 8)
    assert list(actions) == [FIX, SILENCE]
    assert "TODO: check." in editor.hover("a.py", 5)
    [everything] = editor.actions("a.py", 1, ["source.fixAll"]).values()
    mended, silenced, whole = map(editor.apply, (*actions.values(), everything))
    assert editor.type("a.py", mended).count("TD301") == 1
    assert "TODO" not in editor.hover("a.py", 5) and "# TODO: check." in mended
    assert editor.type("a.py", silenced).count("TD301") == 1
    assert silenced == source.replace('"""\n    return', '"""  # noqa: TD301\n    return', 1)
    assert "TD301" not in editor.type("a.py", whole)


SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: "\ufeff" + text,
    "a coding line": lambda text: "# coding: latin-1\n" + text.replace("😀", "ÿ"),
    "a letter outside its coding": lambda text: "# coding: latin-1\n" + text,
    "tabs": lambda text: text.replace("    ", "\t"),
    "a form feed and a line separator": lambda text: "\f\n# a\u2028b\n" + text,
    "no last line break": lambda text: text.removesuffix("\n    return 1\n"),
}


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_files_as_people_save_them(editor, project, saved):
    project({"a.py": ""})
    source = tool("Café 😀😀 is at wiki.corp.acme.io now.\n\n    TODO: check.")
    editor.type("clean.py", source)
    clean = {title: editor.apply(each) for title, each in editor.actions("clean.py", 10).items()}
    assert editor.type("a.py", saved(source)) == ["TD303", "TD301"]
    assert editor.marked("a.py", "TD303") == "wiki.corp.acme.io"
    line = editor.diagnostics("a.py")[1].range.start.line + 1
    assert "Café" in editor.hover("a.py", line)
    actions = editor.actions("a.py", line)
    for title in (FIX, SILENCE):
        assert editor.apply(actions[title]) == saved(clean[title])


def test_first_line_counts_its_byte_order_mark(editor, project):
    project(SHOP)
    assert editor.type("texts.py", f'\ufeffFIND = "{GOOD} TODO: check."\n') == ["TD301"]
    assert editor.marked("texts.py", "TD301") == "TODO"


def test_options_and_a_client_with_plain_text_and_utf8(project):
    project({"own.toml": "[tool.tooldocs]\nmax-length = 5\n", "sub/setup.cfg": ""})
    general = types.GeneralClientCapabilities(position_encodings=["utf-8"])
    options = "--stdio", "--config=own.toml", "--extend-ignore=TD101"
    editor = Editor(*options, capabilities=types.ClientCapabilities(general=general))
    try:
        assert editor.type("sub/a.py", tool("Café 😀. TODO: check.")) == ["TD102", "TD301"]
        assert editor.diagnostics("sub/a.py")[1].range.start.character == 16
        assert editor.hover("sub/a.py", 5).startswith("find  a.py:5")
        project({"own.toml": "[tool.tooldocs]\n"})
        assert editor.type("sub/a.py", WEAK_TOOL) == ["TD401", "TD201"]
        assert editor.published[-1].uri == uri_of("sub/a.py")
    finally:
        assert editor.stop() == 0


def test_without_the_extra(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pygls.lsp.server", None)
    monkeypatch.delitem(sys.modules, "flake8_tooldocs.editor.server", raising=False)
    assert main(["lsp"]) == 2
    assert "flake8-tooldocs[lsp]" in capsys.readouterr().err
