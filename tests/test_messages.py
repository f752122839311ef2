"""Following a message mends the fault, and one mistake gets one code."""

import re
from dataclasses import replace

import pytest

from flake8_tooldocs import check_tool
from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.engine.judging import judge
from flake8_tooldocs.model.neighbours import Neighbours
from flake8_tooldocs.prose.rivals import Rivals
from flake8_tooldocs.rules import catalog
from tests.support import GOOD, codes, lint, lint_file, opened, write_files
from tests.test_limits import PAST_A_LIMIT, WEAK_TOOL

OPEN_ORDERS = "List the orders of a customer. The newest is first. Each has its total."


def shop(first=OPEN_ORDERS, rival="search_orders", server="mcp"):
    return f"""
        from fastmcp import FastMCP
        mcp, other = FastMCP("shop"), FastMCP("other")
        @mcp.tool(description={first!r})
        def list_orders(): ...
        @{server}.tool(name={rival!r})
        def rival():
            "Search the orders of a customer. It is slow. Do not use it for refunds."
        @mcp.tool
        def ping():
            "Ping the till. It answers at once. It changes nothing."
    """


@pytest.mark.parametrize("rival", ["search_orders", "orders", "orders.search", "searchOrders"])
def test_rival_is_named_and_the_suggested_sentence_answers(rival):
    message = lint(shop(rival=rival))[0].message
    assert f"could be taken for {rival!r}" in message
    sentence = re.search(r"such as '(.*)'$", message)[1]
    filled = sentence.replace("...", "old orders")
    assert codes(shop(f"{OPEN_ORDERS} {filled}.", rival), when_not="rivals") == []
    for pasted in (sentence, message):
        assert "TD307" in codes(shop(f"{OPEN_ORDERS} {pasted}", rival))


def test_option_keeps_only_tools_with_a_rival_on_their_server():
    assert codes(shop()) == ["TD401", "TD401"]
    assert codes(shop(), when_not="rivals") == ["TD401"]
    assert codes(shop(server="other"), when_not="rivals") == []


@pytest.mark.parametrize("second, expected", [("else", []), ("if OLD", ["TD401"])])
def test_alternatives_are_no_rivals(second, expected):
    source = f"""
        from anthropic import beta_tool
        if NEW:
            @beta_tool
            def list_orders(): {OPEN_ORDERS!r}
        {second}:
            @beta_tool
            def search_orders(): "Search the orders of a customer. It is slow. Not for refunds."
    """
    assert codes(source, when_not="rivals") == expected


def test_another_name_for_the_same_function_is_no_rival():
    source = f"""
        from fastmcp import FastMCP
        mcp = FastMCP("shop")
        def orders(): {OPEN_ORDERS!r}
        mcp.tool(orders, name="list_orders")
        mcp.tool(orders, name="get_orders")
    """
    assert codes(source).count("TD401") == 2
    assert "TD401" not in codes(source, when_not="rivals")


class OtherFiles(Neighbours):
    def __init__(self, tools):
        self.tools = tools

    def beside(self, tool):
        return self.tools


def judged(source, neighbours):
    run, path = opened(source)
    return judge(replace(run.contents(path), neighbours=neighbours), Settings.parse({}, ()))


def test_tools_in_other_files_are_rivals_and_siblings(monkeypatch):
    run, path = opened(shop())
    neighbours = OtherFiles([each[0] for each in run.contents(path).tools])
    indexed = []
    monkeypatch.setattr(catalog, "Rivals", lambda texts: indexed.append(1) or Rivals(texts))
    source = "from anthropic import beta_tool\n@beta_tool\ndef find_orders(): %r"
    for _ in range(2):
        [problem] = judged(source % OPEN_ORDERS, neighbours)
        assert "could be taken for 'list_orders'" in problem.message
    assert indexed == [1]
    pointing = source % f"{OPEN_ORDERS} Old ones sit in search_orders."
    assert judged(pointing, neighbours) == [] != judged(pointing, Neighbours())


@pytest.mark.parametrize(
    "padding", ["Use it when needed. Do not use it for anything else.", "It is slow. It is slow."]
)
def test_filler_and_repeats_clear_nothing(padding):
    short, silent = check_tool({"name": "feed_fish", "description": f"Feed the fish. {padding}"})
    assert short.code == "TD101" and "apart from filler and repeats" in short.message
    assert ("'Do not use it for anything else.' names no case" in silent.message) is (
        "else" in padding
    )


def fastmcp_tool(docstring, parameters="city: str"):
    return f"from fastmcp.tools import tool\n@tool\ndef find({parameters}): {docstring!r}"


def test_sections_that_are_dropped_are_pointed_to():
    sections = (
        "Args:\n    city: Its name.\n\nReturns:\n    Shops.\n\nRaises:\n    KeyError: Abroad."
    )
    short, silent = lint(fastmcp_tool(f"Find shops.\n\n{sections}"))
    assert "its 'Returns:' section is not sent" in short.message
    assert "its 'Raises:' section may name a case" in silent.message


def test_sentences_that_are_dropped_are_one_mistake():
    docstring = "Find shops.\n\nArgs:\n    city: Its name.\n\nIt is slow. Not for depots."
    assert codes(fastmcp_tool(docstring)) == ["TD103"]
    assert codes(fastmcp_tool(docstring.replace("It is slow. ", ""))) == ["TD101", "TD103"]


def test_option_in_the_api():
    tool = {"name": "list_orders", "description": OPEN_ORDERS}
    assert [each.code for each in check_tool(tool, when_not="all")] == ["TD401"]
    assert check_tool(tool, when_not="rivals") == []
    with pytest.raises(ValueError, match="takes all or rivals"):
        check_tool(tool, when_not="some")


@pytest.mark.parametrize(
    "decorator, keyword",
    [
        ("langchain_core.tools import tool", "description"),
        ("agents import function_tool as tool", "description_override"),
    ],
)
def test_argument_that_hides_the_guidance_is_named(decorator, keyword):
    source = f"from {decorator}\n@tool({keyword}='Order lookup')\ndef find(): %r"
    named = [(each.code, f"{keyword}=" in each.message) for each in lint(source % GOOD)]
    assert named == [("TD101", True), ("TD401", True)]
    assert not any("docstring" in each.message for each in lint(source % "For developers."))


@pytest.mark.parametrize("most, is_tight", [(60, True), (80, True), (400, False)])
def test_answer_is_to_stay_within_the_length(most, is_tight):
    *_, finding = check_tool({"name": "list_orders", "description": OPEN_ORDERS}, max_length=most)
    assert finding.code == "TD401"
    assert (f"cut other text to stay within {most}" in finding.message) is is_tight


LONG_ENTRY = "city: " + "Its name, as the post office spells it. " * 40


@pytest.mark.parametrize(
    "annotation, section, ending",
    [
        ("str", f"Args:\n    {LONG_ENTRY}", "to its parameter: use Annotated[..., Field(desc"),
        ("Annotated[str, Field(description='Cork.')]", f"Args:\n    {LONG_ENTRY}", "by merging"),
        ("str", f"Returns:\n    {LONG_ENTRY}", "1,619 of them in sections on results; cut it"),
        ("str", f"COST: High.\n\n Args:\n    {LONG_ENTRY}", "to its parameter: use Annotated"),
        ("str", LONG_ENTRY, "1,672 characters; cut it to 1,200 or fewer"),
    ],
    ids=["entries", "doubled entries", "results", "entries below a label", "prose"],
)
def test_what_makes_a_description_long_is_named(annotation, section, ending):
    source = f"""
        from typing import Annotated
        from mcp.server import MCPServer
        from pydantic import Field
        @MCPServer().tool()
        def find(city: {annotation}): {GOOD + chr(10) * 2 + section!r}
    """
    [message] = [each.message for each in lint(source) if each.code == "TD102"]
    assert ending in message


def test_entries_that_make_it_long_only_while_unparsed_are_one_mistake():
    assert codes(fastmcp_tool(f"{GOOD}\n\nArgs:\n{LONG_ENTRY}")) == ["TD203"]


def test_text_that_two_sdks_send_for_one_tool_is_reported_once(project):
    listing = "from mcp.types import Tool\nPING = Tool(name='Ping', inputSchema={'type': 'object'},"
    model = "import pydantic\nclass Ping(pydantic.BaseModel): ...\n"
    client = "import openai, listing, model\n"
    client += "openai.pydantic_function_tool(model.Ping, description=listing.PING.description)\n"
    files = {"listing.py": f"{listing}\n description='Ping it.')\n", "model.py": model}
    project({**files, "client.py": client})
    assert [each.code for each in lint_file("listing.py")] == ["TD101", "TD401"]


@pytest.mark.parametrize("size, subject", [(2, "'t1' has"), (4, "'t1' and 2 more tools have")])
def test_text_that_many_tools_are_given_is_reported_once(project, size, subject):
    tools = "".join(f"@tool(description=OLD)\ndef t{n}(): ...\n" for n in range(size))
    header = "from fastmcp.tools import tool\nfrom texts import OLD\n"
    project({"texts.py": f"OLD = {GOOD!r}", "a.py": header + tools})
    [finding] = lint_file("texts.py")
    assert finding.message.startswith(f"{subject} the same description as 't0'")


def test_mere_placeholder_gets_one_code():
    schema = {"type": "object", "properties": {"date": {"type": "string", "description": "..."}}}
    tools = [{"name": name, "description": "TBD", "parameters": schema} for name in "ab"]
    assert codes(f"tools = {tools}", select=["TD9"]) == ["TD307"] * 4


@pytest.mark.parametrize(
    "section, advice",
    [
        ("\n\nArgs:\n- city: Its name.", "'name: text', four spaces deeper than 'Args:'"),
        ("\n\nArgs:\n    - city: Its name,\n      in full.", "its further lines eight"),
        ("\n\nArgs:\n\n    - city: Its name.", "a blank line above that heading and none below"),
    ],
)
def test_advice_on_bullets_covers_what_else_is_amiss(section, advice):
    source = f"from strands import tool\n@tool\ndef f(city: str): {GOOD + section!r}"
    [finding] = lint(source)
    assert finding.code == "TD203" and advice in finding.message


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_limit_comes_with_a_remedy(name):
    source, limit = PAST_A_LIMIT[name]
    assert re.search(rf"{limit.unit}; \w", lint(WEAK_TOOL + source)[-1].message)


def test_line_that_crashes_the_parser_is_named():
    docstring = f"{GOOD}\n\n: : oops\n\nIt is fast."
    source = f"from anthropic import beta_tool\n@beta_tool\ndef f(): {docstring!r}"
    [finding] = lint(source)
    assert finding.message.endswith("; reword or remove the line ': : oops'")
    assert lint(source.replace(": : oops", "")) == []


def test_finding_in_another_file_names_a_tool_once(tmp_path):
    tool = "@beta_tool(description=%r)\n"
    tool += "def %s(days: Annotated[int, Field(description=DAYS)] = 14): ...\n"
    header = "from typing import Annotated\nfrom pydantic import Field\n"
    header += "from anthropic import beta_tool\nfrom texts import DAYS\n"
    files = {
        "pyproject.toml": "",
        "texts.py": "DAYS = 'How far to look back. Defaults to 7.'\n",
        "app.py": header + tool % (GOOD, "orders") + tool % (f"{GOOD} It is slow.", "refunds"),
    }
    write_files(tmp_path, files)
    [finding] = lint_file(tmp_path / "texts.py")
    assert finding.message.startswith("in 'orders': 'days' defaults to 14")


@pytest.mark.parametrize(
    "section",
    [
        "**Parameters:**\n- city: Its name.",
        "## Args\n`city`: Its name.",
        "Args:\n1. city: Its name.",
    ],
)
def test_markdown_list_that_arrives_is_not_lost(section):
    assert codes(fastmcp_tool(f"{GOOD}\n\n{section}")) == []


def test_section_that_arrives_unparsed_is_not_called_lost():
    [finding] = lint(fastmcp_tool(f"{GOOD}\n\nArgs:\ncity: Its name."))
    assert finding.code == "TD203" and "stays in the description" in finding.message


@pytest.mark.parametrize(
    "rest",
    [
        'Its name, as in\n    "east:brass". The annex is last.',
        "Its name.\n    east:brass is one.",
        "Its name.\n    example: Cork\n    details:\n    - No quotes.",
        "One of:\n    cork: the port\n    kerry: the county",
        "Its name, such as\n    cork: the port.",
    ],
)
def test_labels_and_continuation_lines_are_no_entries(rest):
    source = fastmcp_tool(f"{GOOD}\n\nArgs:\n    city: {rest}")
    assert codes(source) == ["TD203"]
    assert (
        codes(source.replace("from fastmcp.tools import", "from langchain_core.tools import")) == []
    )


@pytest.mark.parametrize(
    "parameters, expected",
    [("town: str", ["TD202"]), ("town: str, days: int", ["TD201", "TD201", "TD202"])],
)
def test_sole_stale_entry_is_one_mistake(parameters, expected):
    found = lint(fastmcp_tool(f"{GOOD}\n\nArgs:\n    city: Its name.", parameters))
    assert [each.code for each in found] == expected
    assert ("did you mean 'town'?" in found[-1].message) is (len(found) == 1)


@pytest.mark.parametrize(
    "section, where, entry",
    [
        ("Args:\n    city: Its name.", "under 'Args:'", "    days: How many."),
        (":param city: Its name.", "as ':param name: text'", ":param days: How many."),
        ("Parameters\n----------\ncity\n    Its name.", "under 'Parameters'", "days\n    Few."),
    ],
)
def test_advice_for_an_entry_keeps_to_the_docstrings_style(section, where, entry):
    [finding] = lint(fastmcp_tool(f"{GOOD}\n\n{section}", "city: str, days: int"))
    assert finding.message.endswith(f"add an entry {where}")
    assert codes(fastmcp_tool(f"{GOOD}\n\n{section}\n{entry}", "city: str, days: int")) == []


def test_name_that_the_sdk_empties_is_quoted_as_written():
    [finding] = lint(f"from crewai.tools import tool\n@tool('查询')\ndef find(): {GOOD!r}")
    assert finding.message.startswith("the name that is made of '查询' is empty")


def test_several_renames_are_one_mistake_each():
    docstring = f"{GOOD}\n\nArgs:\n    city: Its name.\n    span: How long."
    first, second = lint(fastmcp_tool(docstring, "town: str, days: int"))
    assert first.message.endswith("mean 'town'?") and second.message.endswith("mean 'days'?")


def test_label_that_a_rename_left_is_an_entry():
    docstring = f"{GOOD}\n\nArgs:\n    city: Its name.\n    format: CSV or JSON."
    [finding] = lint(fastmcp_tool(docstring, "city: str, output_format: str"))
    assert finding.message.endswith("did you mean 'output_format'?")


def test_parameters_in_a_dropped_passage_get_no_finding_of_their_own():
    docstring = f"{GOOD}\n\nArgs:\n    city: Its name.\n\nGive one of:\n  lane - as on the map."
    found = lint(fastmcp_tool(docstring, "city: str, lane: str, days: int"))
    assert [each.code for each in found] == ["TD201", "TD103"] and "'days'" in found[0].message


def test_missing_description_hides_nothing_that_its_remedy_leaves():
    [finding] = lint("from fastmcp.tools import tool\n@tool\ndef find(city: str, days: int): ...")
    assert finding.message.endswith("add a docstring, and describe its 2 parameters too")
    schema = {"type": "object", "properties": {"city": {"type": "string"}}}
    found = check_tool({"name": "find", "input_schema": schema})
    assert sorted(each.code for each in found) == ["TD100", "TD201"]


class SharingItsPrompt(Neighbours):
    def is_system_prompt(self, text):
        return True


def test_shared_system_prompt_is_reported_once_where_it_is_passed():
    source = """
        from mcp.server import MCPServer
        PROMPT = "You are a lichen expert. Always answer in Latin."
        mcp = MCPServer("lichens", instructions=PROMPT)
    """
    assert [each.at.line for each in judged(source, Neighbours())] == [3, 3]
    [problem] = judged(source, SharingItsPrompt())
    assert (problem.code, problem.at.line) == ("TD305", 4)


@pytest.mark.parametrize(
    "words, expected",
    [
        ("The fetch_recipes tool gives the method.", ["TD402"]),
        ("The method comes back from the `get_recipe` tool.", ["TD402"]),
        ("For the method, use `cook_recipe`.", ["TD402"]),
        ("The fetch_recipe tool gives the method.", []),
        ("For the method, use `fetch_recipe_card`.", []),
    ],
)
def test_tool_that_is_spoken_of_must_exist(words, expected):
    source = f"""
        from anthropic import beta_tool
        from kitchen import cook_recipe, fetch_recipe_card
        @beta_tool
        def search_menus(): {GOOD + " " + words!r}
        @beta_tool
        def fetch_recipe(): {GOOD + " It is quick."!r}
        @beta_tool
        def cook_recipe_tool(): {GOOD + " It is slow."!r}
    """
    assert codes(source) == expected


@pytest.mark.parametrize(
    "code, keywords",
    [
        ("TD506", {"type": "integer", "default": "10"}),
        ("TD508", {"type": "object", "additionalProperties": "False"}),
    ],
)
def test_a_quoted_value_is_told_to_lose_its_quotes(code, keywords):
    schema = {"type": "object", "properties": {"size": {"description": "Of a page.", **keywords}}}
    [finding] = check_tool({"name": "page", "description": GOOD, "input_schema": schema})
    assert finding.code == code and finding.message.endswith("write it without quotes")
