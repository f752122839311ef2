"""Notebooks: IPython's dialect, positions by cell, and what cannot be read."""

import ast
import json
import random
from pathlib import Path

import pytest

from flake8_tooldocs.cli import main
from flake8_tooldocs.inputs import notebooks
from flake8_tooldocs.inputs.notebooks import Notebook
from tests.support import GOOD, SECRET, WEAK_TOOL, complaints

IMPORT, _, WEAK = WEAK_TOOL.partition("\n\n\n")
SERVER = "from mcp.server.fastmcp import FastMCP\nmcp = FastMCP('shop')"
FASTMCP = SERVER.replace("mcp.server.", "")
PING = f"@mcp.tool()\ndef ping():\n    {GOOD!r}\n"


def notebook(*cells, language="python"):
    """A cell that starts with `# Title` is Markdown."""
    return {
        "cells": [
            {
                "cell_type": "markdown" if text.startswith("# Title") else "code",
                "metadata": {},
                "outputs": [{"metadata": {"source": "camera"}}],
                "source": text.splitlines(keepends=True),
            }
            for text in cells
        ],
        "metadata": {"kernelspec": {"language": language}},
        "nbformat": 4,
    }


@pytest.fixture
def check(project, capsys):
    def run(files, *arguments):
        project(files)
        status = main(["check", *arguments])
        out, err = capsys.readouterr()
        return status, out.splitlines(), complaints(err).splitlines()

    return run


def places(lines):
    return [line.partition(": TD")[0] for line in lines]


@pytest.mark.parametrize("paths, name", [((), "./a.ipynb"), (("a.ipynb",), "a.ipynb")])
def test_position_is_cell_and_line(check, paths, name):
    saved = notebook("# Title\n" + WEAK, IMPORT, "", "x = 1\n" + WEAK)
    files = {"a.ipynb": saved, ".ipynb_checkpoints/a-checkpoint.ipynb": saved}
    status, out, err = check(files, "--select=TD101,TD201", *paths)
    assert (status, places(out), err) == (1, [f"{name}:cell 4:3:1", f"{name}:cell 4:3:16"], [])


@pytest.mark.parametrize(
    "before",
    [
        "%pip install anthropic",
        "!pip install \\\n    anthropic \\\n    mcp",
        "!echo it's (open",
        "pip install anthropic",
        "cd ../shop",
        "files = !ls",
        "a, b = %time divmod(7, 2)",
        "a, *b = !ls",
        "d['k='] = !ls",
        "if d: files: list = !ls",
        "print('a=%d' % 1)  # b=!c",
        "%timeit -n 1 divmod(7, 2)",
        "%time for a in b: pass",
        ">>> def f():\n...     return (\n...         1)\n...\n>>> !ls",
        "In [1]: if a:\n   ...:     b = 1\n   ...:",
        "%%writefile {path}",
        "%%writefile -a $NAME",
        "%%writefile $paths.server",
        "%%script --bg python3.12",
        "%%memit",
        "%%pyspark",
        "beta_tool?",
        "??beta_tool",
        "for name in 'ab':\n    !touch {name}",
        "%%time",
        "%%capture out",
        "%%writefile shop/tools.py",
        "await main()\nasync with session() as s:\n    pass",
        "%ls\nx = (7\n% 2\n!= 1)",
        "%ls\nx = 7 \\\n% 2",
        "%ls  # don't\nx = '''\n!'''  # '''",
        "%ls\nx = 'a\\'(' + \"'\"\n%ls",
    ],
)
def test_ipython_lines_leave_the_rest_of_their_cell_in_place(check, before):
    status, out, err = check({"a.ipynb": notebook(IMPORT, f"{before}\n{WEAK}")}, "--select=TD101")
    assert (places(out), err) == ([f"./a.ipynb:cell 2:{before.count(chr(10)) + 3}:1"], [])


def test_line_of_a_string_is_no_magic():
    source = '%ls\ntext = """Rates:\n% of the price\n!important\nWhy?\n>>> a = !b\n"""'
    assert Notebook(json.dumps(notebook(source)).encode()).text.endswith(source[3:] + "\n")


@pytest.mark.filterwarnings("ignore")
def test_any_cells_give_a_module_that_parses_and_leads_back_to_them():
    pieces = [*"\n\n\n \t\f\r\\%!?'\"()#=:\0\ud800", "'''", "%%time", "if a", "else", "kept\n", "b"]
    choose = random.Random(0).choices
    for _ in range(1500):
        cells = ["".join(choose(pieces, k=size)) for size in choose(range(7), k=4)]
        read = Notebook(json.dumps(notebook(*cells)).encode())
        for node in ast.walk(ast.parse(read.text)):
            if getattr(node, "id", "") == "kept":
                cell, line = read.locate(node.lineno)
                lines = cells[cell - 1].replace("\r\n", "\n").replace("\r", "\n").split("\n")
                assert lines[line - 1][node.col_offset :].startswith("kept"), cells


@pytest.mark.parametrize(
    "cell",
    [
        "%%bash\nbeta_tool=1",
        "# Set up.\n\n%%sh\nnpx some-tool --list",
        "%%ai some-model\nWhich tools are there?",
        "%%writefile Dockerfile\nRUN uv tool install shop",
        f"%%writefile tools.md\n{WEAK}",
        f"%%writefile '{{folder}}/my tools.txt'\n{WEAK}",
        f"%%markdown\n{WEAK}",
    ],
)
def test_cell_in_another_language_is_skipped(check, cell):
    _, out, err = check({"a.ipynb": notebook(IMPORT, cell, WEAK)}, "--select=TD101,TD8")
    assert (places(out), err) == (["./a.ipynb:cell 3:2:1"], [])


@pytest.mark.parametrize(
    "magic, cause", [("%%bash", "inside another language"), ("%%remote", "does not parse")]
)
def test_tool_inside_another_language_fails_the_run(check, magic, cause):
    cell = f"{magic}\ncat > shop.py <<EOF\n{WEAK_TOOL}EOF\necho it is saved"
    status, _, [line] = check({"a.ipynb": notebook(cell)})
    assert status == 2 and "cell 1 " in line and cause in line


@pytest.mark.parametrize("line", ["%time mcp.add_tool(ping)", "x = %time mcp.add_tool(ping)"])
def test_statement_that_is_timed_is_read(check, line):
    saved = notebook(SERVER, "def ping():\n    'Ping.'", line)
    assert places(check({"a.ipynb": saved}, "--select=TD101")[1]) == ["./a.ipynb:cell 2:1:1"]


@pytest.mark.parametrize(
    "line, codes",
    [
        ("%pip install -q rich \\\n  'fastmcp<3'", []),
        ("!uv add fastmcp==2.14.7", []),
        ("%pip install fastmcp", ["TD507"]),
        ("# To try the old one, install fastmcp<3", ["TD507"]),
    ],
)
def test_sdk_version_is_the_one_that_is_installed(check, line, codes):
    tool = PING.replace("tool()", "tool(exclude_args=['a'])").replace("ping()", "ping(a=1)")
    _, out, _ = check({"a.ipynb": notebook(line, FASTMCP, tool)}, "--select=TD5")
    assert [each.split()[2] for each in out] == codes


def test_output_of_a_command_is_unknown(check):
    tool = "tool = {'name': 'a', 'description': text, 'input_schema': {'type': 'object'}}"
    _, [line], _ = check({"a.ipynb": notebook("text = 'Short.'", "text = !cat a", tool)})
    assert "TD802 the description" in line


def test_indented_cell_is_read(check):
    cell = "".join(f"  {line}" for line in WEAK.splitlines(keepends=True))
    _, out, _ = check({"a.ipynb": notebook(IMPORT, cell)}, "--select=TD101")
    assert places(out) == ["./a.ipynb:cell 2:2:3"]


def test_later_cell_may_replace_a_tool_where_the_sdk_lets_it(check):
    assert check({"a.ipynb": notebook(FASTMCP, PING, PING)}) == (0, [], [])
    _, [line], _ = check({"a.ipynb": notebook(FASTMCP, PING, PING + PING)})
    assert line.startswith("./a.ipynb:cell 3:5:1: TD502") and "on line 2 of cell 2" in line
    _, [line], _ = check({"a.ipynb": notebook(SERVER, PING, PING)})
    assert line.startswith("./a.ipynb:cell 3:2:1: TD502")
    assert check({"a.ipynb": notebook(SERVER, PING, SERVER, PING)}) == (0, [], [])


def test_name_that_two_cells_put_in_one_list_is_a_duplicate(check):
    tool = {"name": "ping", "description": GOOD, "input_schema": {"type": "object"}}
    send = "import anthropic\nanthropic.Anthropic().messages.create(tools=[a, b])"
    redefined = notebook(f"a = {tool}", f"a = {tool}", send.replace(", b", ""))
    assert check({"a.ipynb": redefined}) == (0, [], [])
    _, out, _ = check({"a.ipynb": notebook(f"a = {tool}", f"b = {tool}", send)}, "--select=TD502")
    assert places(out) == ["./a.ipynb:cell 2:1:5"]


def test_quoted_words_keep_their_line_numbers():
    read = Notebook(json.dumps(notebook("a = 1", "b = 2")).encode())
    message = "'fails on line 4' isn't sent on line 4, or on line 4 of a.py"
    assert read.reworded(message) == message.replace("4,", "1 of cell 2,")


def test_noqa_and_per_file_ignores(check):
    quiet = WEAK.replace("-> str:", "-> str:  # noqa: TD101,TD201")
    files = {
        "a.ipynb": notebook(IMPORT, "%ls\n" + quiet),
        "b.ipynb": notebook("# flake8: noqa", IMPORT, WEAK),
        "c.ipynb": notebook(IMPORT, WEAK),
    }
    _, out, _ = check(files, "--per-file-ignores=c.ipynb:TD", "--format=%(path)s %(code)s")
    assert out == ["./a.ipynb:cell 2 TD401"]


def test_tool_that_a_module_declares_is_reported_once(check):
    tool = {"name": "ping", "description": "Ping.", "input_schema": {"type": "object"}}
    use = "import anthropic\nanthropic.Anthropic().messages.create(tools=TOOLS)"
    files = {"shop.py": f"TOOLS = [{tool}]", "a.ipynb": notebook("from shop import TOOLS", use)}
    assert places(check(files, "--select=TD101")[1]) == ["./shop.py:1:10"]


def test_function_that_only_a_notebook_registers_is_reported_there(check):
    files = {
        "shop.py": "def ping():\n    'Ping.'\n",
        "a.ipynb": notebook(SERVER, "from shop import ping\nmcp.add_tool(ping)"),
    }
    [place] = places(check(files, "--select=TD101")[1])
    assert place.startswith("./a.ipynb:cell 2:2:")


def test_cell_that_does_not_parse_is_named_if_it_may_hold_a_tool(check):
    status, out, err = check({"a.ipynb": notebook(IMPORT, "your code here", WEAK, "\ntools = [")})
    assert err == ["tooldocs: ./a.ipynb: cell 4 does not parse: '[' was never closed on line 2"]
    assert (status, len(out)) == (2, 3)


def test_kernel_decides_only_whether_cells_should_parse(check):
    files = {
        "mislabelled.ipynb": notebook(IMPORT, WEAK, language="coconut"),
        "deno.ipynb": notebook("const tools = [];", language="typescript"),
    }
    status, out, err = check(files)
    assert (status, len(out), err) == (1, 3, [])
    status, _, [line] = check({}, "deno.ipynb")
    assert status == 2 and "not Python" in line
    broken = notebook(IMPORT, WEAK, "tools = [", language="coconut")
    status, _, [line] = check({"mislabelled.ipynb": broken})
    assert status == 2 and "cell 3 does not parse" in line


@pytest.mark.parametrize(
    "content, cause",
    [
        ("", "not valid JSON"),
        (b"\xff\xff\xff", "not valid JSON"),
        ("[" * 200_000, "not a Jupyter notebook"),
        ([], "not a Jupyter notebook"),
        ({"worksheets": []}, "format 4"),
        ({"cells": [{"cell_type": "code", "source": [1]}]}, "not a Jupyter notebook"),
    ],
    ids=["empty", "binary", "deep", "list", "format 3", "numbers"],
)
def test_unusable_notebook_fails_if_it_is_named(check, content, cause):
    assert check({"a.ipynb": content}) == (0, [], [])
    status, _, [line] = check({}, "a.ipynb")
    assert status == 2 and line.startswith("tooldocs: a.ipynb: ") and cause in line


def test_unusable_notebook_fails_if_it_may_hold_a_tool(check):
    status, _, [line] = check({"a.ipynb": "<<<<<<< HEAD\n" + json.dumps(notebook(WEAK))})
    assert status == 2 and "not valid JSON" in line


@pytest.mark.parametrize("limit", ["NOTEBOOK", "NOTEBOOK_CODE"])
def test_notebook_past_a_limit_is_refused(check, monkeypatch, limit):
    monkeypatch.setattr(notebooks, limit, getattr(notebooks, limit)._replace(most=50))
    status, out, [line] = check({"a.ipynb": notebook(IMPORT, WEAK)})
    assert (status, out) == (2, []) and "past the limit of 50" in line


def test_images_larger_than_any_module_pass(check):
    saved = notebook(IMPORT, WEAK)
    saved["cells"][0]["outputs"] = [{"data": {"image/png": "A" * 25_000_000}}]
    assert check({"a.ipynb": saved})[0] == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_notebook_with_source_as_one_string(check, encoding):
    saved = notebook(IMPORT, WEAK)
    clean = check({"a.ipynb": saved})
    saved["cells"][1]["source"] = WEAK.replace("\n", "\r\n")
    assert check({"a.ipynb": json.dumps(saved).encode(encoding)}) == clean


def test_source_is_shown_without_secrets(check):
    leaking = WEAK.replace("order_id: str", f"key: str = {SECRET!r}")
    _, out, _ = check({"a.ipynb": notebook(IMPORT, WEAK, leaking)}, "--show-source")
    assert "[redacted]" in out and WEAK.splitlines()[1] in out and SECRET[-20:] not in str(out)


@pytest.mark.parametrize("indent, newline", [(1, "\n"), (2, "\r\n"), (None, "\n")])
def test_annotation_points_at_the_line_of_the_saved_file(check, indent, newline):
    text = json.dumps(notebook("# Title", IMPORT, WEAK), indent=indent).replace("\n", newline)
    _, [line], _ = check({"a.ipynb": text.encode()}, "--select=TD101", "--format=github")
    number = int(line.partition("line=")[2].partition(",")[0])
    assert "def find_order" in Path("a.ipynb").read_text().splitlines()[number - 1]
    assert "a.ipynb:cell 3:2:1: TD101" in line


def test_show_counts_lines_within_the_cell(project, capsys):
    project({"a.ipynb": notebook("# Title", IMPORT, WEAK)})
    main(["show", "--format=json"])
    [view] = json.loads(capsys.readouterr().out)
    assert (view["cell"], view["line"], view["end_line"]) == (3, 2, 3)
    main(["show", "--summary"])
    assert "a.ipynb:cell 3:2" in capsys.readouterr().out
