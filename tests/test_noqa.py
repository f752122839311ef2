"""noqa comments beside formatters, and removing those that silence nothing."""

import subprocess
import sys
from pathlib import Path

import black
import pytest
from flake8.main.cli import main as flake8_main

from flake8_tooldocs.cli import main
from tests.support import GOOD, WEAK_TOOL, flake8, printed_codes, tooldocs

# In no formatter's style, so that each splits and joins lines of every kind.
UNTIDY = '''\
from typing import Annotated

from anthropic import beta_tool
from pydantic import BaseModel, Field


class Filter(BaseModel):
    status: Annotated[str, Field(min_length=1, max_length=20, pattern="^[a-z]+$")] = "open"
    region: str = "a default that is long enough to be put in parentheses by black"


@beta_tool
def find_order(order_id: str, customer: str, limit: int = 10) -> dict[str, str]:
    """Find an order."""


@beta_tool
def list_orders(
    customer: str, since: str, until: str, query: Filter, limit: int = Field(5, description="Most.")
) -> str:
    """List orders. TODO: paging."""


@beta_tool
def cancel_order(order_id: str,
                 reason: Annotated[str, Field(
                     max_length=200)]):
    """Cancel an order."""


@beta_tool
def ping(
    a,
    b
):
    """Ping."""


@beta_tool
def describe_every_order_that_the_shop_has_ever_taken() -> dict[str, list[str]]:
    """Describe them."""


TOOLS = [{"name": "refund", "description": "Refund.",
          "input_schema": {"type": "object", "properties": {"order": {"type": "string"},
                           "amount": {"type": "number"}, "note": {"type": "string"}}}}]
'''


def ruff(*arguments):
    command = [sys.executable, "-m", "ruff", *arguments, "--no-cache"]
    return subprocess.run(command, capture_output=True, text=True)


def blacken(width):
    text = black.format_str(Path("a.py").read_text(), mode=black.Mode(line_length=width))
    Path("a.py").write_text(text)


@pytest.fixture
def found(capsys):
    """Return a function that gives what flake8 prints, as `line code`."""

    def run(*arguments):
        capsys.readouterr()
        flake8_main(["--jobs=1", "--format=%(row)d %(code)s", *arguments])
        return capsys.readouterr().out.splitlines()

    return run


@pytest.mark.parametrize("width, is_formatted", [(79, True), (88, True), (88, False), (100, False)])
def test_flake8_is_clean_after_black(project, found, width, is_formatted):
    project({"a.py": UNTIDY, ".flake8": f"[flake8]\nmax-line-length = {width}"})
    if is_formatted:
        blacken(width)
    assert len(found("--select=TD")) > 20 and main(["fix", "--add-noqa"]) == 0
    blacken(width)
    assert found() == []
    formatted = Path("a.py").read_text()
    main(["fix", "--remove-unused-noqa"])
    assert Path("a.py").read_text() == formatted


@pytest.mark.parametrize("width", [88, 100])
def test_ruff_is_clean_after_its_formatter(project, found, width):
    lint = 'lint = {select = ["E", "F", "RUF"], external = ["TD"]}'
    project({"a.py": UNTIDY, "ruff.toml": f"line-length = {width}\n{lint}"})
    assert main(["fix", "--add-noqa"]) == 0 and ruff("format").returncode == 0
    assert ruff("check").stdout == "All checks passed!\n" and found("--select=TD") == []


@pytest.mark.parametrize(
    "files, is_in_use",
    [
        ({}, True),
        ({".flake8": "[flake8]\nextend-ignore = E501"}, False),
        ({"pyproject.toml": "[tool.ruff]"}, False),
        ({"pyproject.toml": "[dependency-groups]\ndev = ['ruff']"}, False),
        ({".ruff.toml": "", ".flake8": "[flake8]\nextend-ignore = TD102"}, False),
        ({".ruff.toml": "", ".flake8": "[flake8]\nmax-line-length = 79"}, True),
        ({".ruff.toml": "", ".flake8": "[flake8]\nextend-ignore = E203"}, True),
    ],
)
def test_e501_is_added_only_where_it_is_in_use(project, files, is_in_use):
    project({"a.py": WEAK_TOOL.replace("find_order", "find_" * 6), **files})
    main(["fix", "--add-noqa"])
    assert ("E501" in Path("a.py").read_text()) is is_in_use


@pytest.mark.parametrize(
    "parameters",
    [
        "order_id: str, customer: Unknown = None) -> str:  # noqa: F821",
        "\n    order_id: Unknown = dict(first='a long value', second='another'),  # noqa: F821\n):",
    ],
    ids=["statement", "parameter"],
)
def test_anothers_noqa_stays_with_its_finding(project, found, parameters):
    source = WEAK_TOOL.replace("order_id: str) -> str:", parameters)
    project({"a.py": source, ".flake8": "[flake8]\nmax-line-length = 88"})
    main(["fix", "--add-noqa"])
    blacken(88)
    assert found() == []


SPLIT = '''\
from anthropic import beta_tool


@beta_tool{}
def find(  {}
    city: str,  {}
    days: int  {}
):  {}
    """Find. Do not use it for rivers."""  {}
'''


@pytest.mark.parametrize(
    "place, comment, expected",
    [
        (0, "  # noqa: TD101, TD201", ["5 TD101", "6 TD201", "7 TD201"]),
        (1, "# noqa: TD101, TD201", ["6 TD201", "7 TD201"]),
        (2, "# noqa: TD101, TD201", ["5 TD101", "7 TD201"]),
        (3, "# noqa: TD101, TD201", ["5 TD101", "6 TD201"]),
        (3, "# noqa: E501  # noqa: TD201", ["5 TD101", "6 TD201"]),
        (4, "# noqa: TD101", ["6 TD201", "7 TD201"]),
        (4, "# noqa: TD2", ["5 TD101"]),
        (4, "# noqa", ["5 TD101", "6 TD201", "7 TD201"]),
        (5, "# noqa: TD101, TD201", ["5 TD101", "6 TD201", "7 TD201"]),
    ],
)
def test_comment_covers_its_line_and_the_item_that_it_ends(
    project, found, place, comment, expected
):
    project({"a.py": SPLIT.format(*(comment * (each == place) for each in range(6)))})
    assert found("--select=TD") == expected
    assert len(found("--select=TD", "--disable-noqa")) == 3


def tool(comment, name="find"):
    return f'import anthropic\n@anthropic.beta_tool\ndef {name}():{comment}\n    """Find."""\n'


@pytest.mark.parametrize(
    "before, after",
    [
        ("# noqa: TD201", ""),
        ("# noqa: TD2", ""),
        ("# noqa: TD201, TD101, D103 - why", "# noqa: TD101, D103 - why"),
        ("# NOQA:TD101,TD201,TD401", "# NOQA:TD101,TD401"),
        ("# noqa: TD201 - it is obvious", "# it is obvious"),
        ("# type: ignore  # noqa: TD201", "# type: ignore"),
        ("# noqa: TD201  # nosec", "# nosec"),
        ("# noqa: E501, TD201", "# noqa: E501"),
        (f"# {'why ' * 13}  # noqa: E501, TD201", f"# {'why ' * 13}"),
        *((kept, kept) for kept in ("# noqa", "# noqa: TD1", "# noqa: TD002", "# noqa: TD903")),
    ],
)
def test_unused_codes_are_removed(project, before, after):
    project({"a.py": tool(f"  {before}")})
    main(["fix", "--remove-unused-noqa"])
    assert Path("a.py").read_text() == tool(f"  {after}".rstrip())


def is_kept(name, *arguments):
    before = Path(name).read_text()
    main(["fix", "--remove-unused-noqa", *arguments])
    return Path(name).read_text() == before


@pytest.mark.parametrize(
    "option", ["--select=TD1", "--extend-ignore=TD201", "--per-file-ignores=a.py:TD2"]
)
def test_code_that_is_not_selected_stays(project, option):
    project({"a.py": tool("  # noqa: TD201")})
    assert is_kept("a.py", option) and not is_kept("a.py")


def test_only_real_comments_are_edited(project):
    kept = 'TEXT = "# noqa: TD101"\n# def old():  # noqa: TD101\n'
    project({"a.py": f"# noqa: TD101\n{kept}x = 1  # noqa: TD101\n"})
    assert main(["fix", "--remove-unused-noqa"]) == 0
    assert Path("a.py").read_text() == f"{kept}x = 1\n"


SERVER = "import anthropic\nfrom texts import TEXT\n"
SERVER += "@anthropic.beta_tool(description=TEXT){}\ndef find(): ...\n"


@pytest.mark.parametrize("name", ["server.py", "texts.py"])
def test_comment_for_a_finding_that_another_file_has_a_part_in_stays(project, found, name):
    files = {"server.py": SERVER, "texts.py": f'TEXT = "{GOOD} TODO: more."{{}}\n'}
    project({each: text.format("  # noqa: TD301" * (each == name)) for each, text in files.items()})
    assert found("--select=TD") == [] and is_kept(name) and is_kept(name, name)
    project({"texts.py": Path("texts.py").read_text().replace(" TODO: more.", "")})
    assert not is_kept(name)


def test_comment_stays_while_an_importer_is_broken(project):
    texts = f'TEXT = "{GOOD} TODO: more."  # noqa: TD301\n'
    project({"server.py": SERVER.format("("), "texts.py": texts})
    assert is_kept("texts.py", "texts.py")


def test_comment_on_a_tool_that_is_partly_unknown_stays(project):
    source = "import anthropic, os\n@anthropic.beta_tool(description=os.environ['A'])\n"
    project({"a.py": f"{source}def find(): ...  # noqa: TD101\n"})
    assert is_kept("a.py")


def test_removing_and_adding_go_together(project, capsys):
    project({"a.py": tool("  # noqa: TD201")})
    assert main(["fix", "--remove-unused-noqa", "--add-noqa"]) == 0
    assert Path("a.py").read_text() == tool("  # noqa: TD101, TD401")
    assert capsys.readouterr().out.startswith("Removed 1 unused noqa code in 1 file (TD201 x1).\n")


TABLE = """import mcp.types
TEXTS = {
    "mend": {
        "text": "Mend a net.",%s
    },
}
def make(name):
    return mcp.types.Tool(name=name, description=TEXTS[name]["text"], inputSchema={})%s
tools = [make(each) for each in TEXTS]%s
"""


@pytest.mark.parametrize("place", range(3))
def test_comment_on_a_definitions_text_or_maker_silences_it_and_is_kept(project, place):
    """Release 0.2.0 wrote its comments there."""
    source = TABLE % tuple("  # noqa: TD101" * (each == place) for each in range(3))
    project({"a.py": source})
    assert printed_codes(flake8("--select=TD101,TD401")) == ["TD401"]
    tooldocs("fix", "--remove-unused-noqa")
    assert Path("a.py").read_text() == source


@pytest.mark.parametrize("comment", ["  # noqa", "  # noqa: E501", "  # noqa: TD401"])
def test_comment_on_a_definitions_text_silences_only_what_it_names(project, comment):
    project({"a.py": TABLE % (comment, "", "")})
    assert printed_codes(flake8("--select=TD101")) == ["TD101"]
