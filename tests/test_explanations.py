"""A parameter that the description explains needs no text of its own."""

from pathlib import Path

import pytest

from flake8_tooldocs import check_tool
from tests.support import lint


def is_explained(description, name="motif", **schema):
    properties = {"album": {"description": "Its title."}, name: {"type": "string", **schema}}
    parameters = {"type": "object", "properties": properties}
    tool = {"name": "find", "description": description, "input_schema": parameters}
    return "TD201" not in [finding.code for finding in check_tool(tool)]


@pytest.mark.parametrize(
    "name, description",
    [
        ("motif", "Search. The whole of motif is matched as one glob."),
        ("side", "Hang a frame. Args: side ('left' or 'right' of the door)."),
        ("height", "Hang a frame. Args: side (which wall), height (above floor)."),
        ("start_date", "List sales. The start date must be in the past."),
        ("force", "Delete an album. Set force to delete a full one."),
        ("query", "Draw an image.Query: what it shows"),
        ("finish", "Order a slate. finish, when provided, must be riven or honed."),
        ("finish", "Order a slate. The finish — if any — is one of three."),
        ("step", "Tend it.\n\nstep='feed': adds flour.\nstep='rest': cools it."),
        ("step", "Tend it.\n- step=1 adds flour."),
        ("limit", "List stamps. Returns up to limit rows."),
        ("motif", "Sucht die Marken, deren Bild zu motif passt, und gibt sie zurück."),
        ("duration", "Pause for specified duration in seconds."),
        ("url", "Fetch a page. Provide full URL including protocol (http/https)."),
        ("shape", "Draw a chart, of a shape (wide|tall|square)."),
        ("motif", "Search. It is slow. motif=ship finds ships."),
        ("a", "Draw a number between a and b."),
        ("b", "Draw a number between a and b."),
        ("due_date", "Renew a loan. Use 'YYYY-MM-DD' for the due date."),
        ("id", "Save it.\n- Provide a random three-word id or the user's own."),
        ("album_root_path", "Save it. Leave album path empty if there is none."),
        ("step", "Tend it, as in:\ntend(\n    step='feed',\n)"),
        ("notes", "Erase notes by their IDs."),
        ("album", "Open an album by its title."),
        ("ip", "根据用户输入的 IP 地址查询所在位置。"),
        ("city", "查询天气，city是城市的名称。"),
    ],
)
def test_explanation(name, description):
    assert is_explained(description, name)


def test_entry_that_several_names_share_explains_each():
    description = "Hang a frame by two things:\nmotif, album (str): as on the label"
    assert is_explained(description) and not is_explained("Hang by motif, album (a title).")


@pytest.mark.parametrize(
    "name, description",
    [
        ("key", "Get a variable by key."),
        ("note", "Erase a stamp. Note that it cannot be undone."),
        ("size", "Weigh a file. Returns its size in bytes."),
        ("url", "Fetch a page. Provide the URL."),
        ("a", "Find a way between a port and a town."),
        ("date", "Renew a loan. Use it for the date."),
        ("city", "Provide current weather for a city."),
        ("product", "Provide three relevant product suggestions."),
        ("album_root_path", "Save it under the album path."),
        ("stamp_id", "Get a stamp by stamp_id."),
        ("motif", "Search. Args: motif (str)."),
        ("motif", "Search. Args: album, motif."),
        ("note", "Add a remark. Note: it is public."),
        ("to", "Send it. What it is sent to must be online."),
        ("motif", "Search.\n\nRaises:\n    KeyError: If motif is empty."),
    ],
)
def test_passing_use(name, description):
    assert not is_explained(description, name)


def test_most_of_its_choices_must_be_explained():
    actions = ["pin", "un-pin", "list"]
    assert is_explained("Manage.\n- pin: Keep it.\n- un-pin: Let it go.", enum=actions)
    assert not is_explained("Manage.\n- pin: Keep it.", enum=actions)
    assert is_explained('Mostly use "ro". In "read-write" mode, ask.', enum=["ro", "read_write"])


@pytest.mark.parametrize(
    "description",
    [
        "Input a postcode, returns the nearest shop.",
        "Fetch a page. Just pass the full address.",
        'Run a shortcut. Pass keys as list (e.g., ["ctrl", "c"] for copy).',
        'Press a key. Supports special ones like "enter".',
        "Find people by skills, comma-separated.",
        "Load a model.\n\nAccepts a schema in Turtle.",
        "Find files. Supports globs (*.py) and bare names.",
        "List a folder (defaults to the working one).",
    ],
)
def test_words_on_what_to_send_explain_a_sole_parameter(description):
    schema = {"type": "object", "properties": {"given": {"type": "string"}}}
    tool = {"name": "find", "description": description, "input_schema": schema}
    assert "TD201" not in [finding.code for finding in check_tool(tool)]
    assert not is_explained(description)


@pytest.mark.parametrize("description", ["Get a state. Returns a word, e.g. 'on'.", "Like a post."])
def test_other_examples_do_not_explain_a_sole_parameter(description):
    schema = {"type": "object", "properties": {"given": {"type": "string"}}}
    tool = {"name": "find", "description": description, "input_schema": schema}
    assert "TD201" in [finding.code for finding in check_tool(tool)]


@pytest.mark.parametrize(
    "name, rest, is_enough",
    [
        ("ask_expert", "Keep questions specific. A question needs all its context.", True),
        ("ask_expert", "Use it for a hard question. It is slow.", False),
        ("ask_expert", "Use it for a hard question. Returns the question and a reply.", False),
        ("ask_question", "Use it for a hard question. Not for a question on prices.", False),
    ],
)
def test_text_that_dwells_on_a_sole_parameter_explains_it(name, rest, is_enough):
    schema = {"type": "object", "properties": {"question": {"type": "string"}}}
    tool = {"name": name, "description": f"Ask a question. {rest}", "input_schema": schema}
    assert ("TD201" not in [finding.code for finding in check_tool(tool)]) is is_enough


def test_choices_between_slashes_are_explained():
    buttons = ["left", "right", "middle"]
    assert is_explained("Click. Supports left/right/middle mouse buttons.", enum=buttons)
    assert not is_explained("Click at the left/top corner.", enum=buttons)
    assert not is_explained("Click by album/motif.")


@pytest.mark.parametrize(
    "text, is_enough",
    [
        ("List of points (x, y coordinates) defining the path.", True),
        ("Points, each with 'x' and 'y'.", True),
        ("Points of the path.", False),
    ],
)
def test_fields_that_their_parent_lists_are_explained(text, is_enough):
    point = {"type": "object", "properties": {"x": {"type": "number"}, "y": {"type": "number"}}}
    path = {"type": "array", "items": point, "description": text}
    schema = {"type": "object", "properties": {"path": path}}
    tool = {"name": "drag", "description": "Drag it.", "input_schema": schema}
    assert [each.code for each in check_tool(tool)].count("TD201") == (0 if is_enough else 2)


def test_words_on_each_item_explain_a_list():
    source = """
        import fastmcp
        @fastmcp.FastMCP().tool
        def load(orders: list, depot: str):
            "Load a van. Each order should be a dict with a code and a count."
    """
    [finding] = [each for each in lint(source) if each.code == "TD201"]
    assert "'depot'" in finding.message


def reported(description, *names):
    properties = {name: {"type": "string"} for name in names}
    schema = {"type": "object", "properties": properties, "required": [*names]}
    findings = check_tool({"name": "do_it", "description": description, "input_schema": schema})
    messages = " ".join(each.message for each in findings if each.code == "TD201")
    return [name for name in names if repr(name) in messages]


def wordings(sign):
    lines = (Path(__file__).parent / "prose" / "parameters.txt").read_text("utf-8").splitlines()
    rows = (line[2:].split(" | ", 1) for line in lines if line.startswith(sign))
    return [(names.split(","), text.replace("\\n", "\n")) for names, text in rows]


@pytest.mark.parametrize("names, description", wordings("+"))
def test_text_that_speaks_of_parameters_is_enough(names, description):
    assert reported(description, *names) == []


@pytest.mark.parametrize("names, description", wordings("-"))
def test_text_that_tells_no_more_than_the_signature_is_not(names, description):
    assert reported(description, *names) == names


def test_only_the_glossed_item_of_a_list_is_explained():
    text = "Draw it. Params: colour, size (in pixels), layer, brush."
    assert reported(text, "colour", "size", "layer", "brush") == ["colour", "layer", "brush"]


def test_another_entry_uses_words_for_its_own_ends():
    text = "Mute a clip.\n\nArgs:\n    clip: Its index on the track, from 0."
    assert reported(text, "clip", "track") == ["track"]


def test_a_misspelled_entry_is_reported_though_the_prose_speaks_of_its_parameter():
    source = """
        import langchain_core.tools
        @langchain_core.tools.tool
        def wind(spring: str):
            '''Wind a clock. The spring must be slack.

            Args:
                sprnig: Which one.
            '''
    """
    [finding] = [each for each in lint(source) if each.code.startswith("TD2")]
    assert "did you mean 'spring'" in finding.message


def test_a_word_that_very_many_names_share_tells_of_none():
    names = [f"{letter}_date" for letter in "bcdefghijklmo"]
    assert reported("Plan it. Dates are in UTC.", *names) == names
    assert reported("Plan it. Dates are in UTC.", *names[:4]) == []


@pytest.mark.parametrize(
    "rest, expected", [("The spring must be slack.", ["TD203"]), ("spring: Which one.", [])]
)
def test_only_an_entry_makes_up_for_a_lost_note(rest, expected):
    source = f"""
        from typing import Annotated
        from mcp.server import MCPServer
        @MCPServer().tool()
        def wind(spring: Annotated[str, "Which one."]):
            "Wind a clock. {rest}"
    """
    assert [each.code for each in lint(source) if each.code.startswith("TD2")] == expected


@pytest.mark.parametrize(
    "text, expected",
    [("Wind a clock, by KEY, crank or motor.", []), ("Wind a clock with its key.", ["TD201"])],
)
def test_a_default_that_is_listed_among_others_tells_the_choices(text, expected):
    source = f"""
        from mcp.server import MCPServer
        @MCPServer().tool()
        def wind(means: str = "key"):
            "{text}"
    """
    assert [each.code for each in lint(source) if each.code.startswith("TD2")] == expected


@pytest.mark.parametrize(
    "decorator, summary, entry",
    [
        ("tool", "Find a clock by maker or year.", "- query: Some words."),
        (
            "tool(description='在全部笔记中搜索给定的字符串或关键字。')",
            "Find.",
            "query: Some words.",
        ),
        ("tool(description='Sign in. You will be given a link.')", "Find.", "query: Some words."),
    ],
)
def test_a_lost_entry_is_reported_though_the_prose_may_mean_it(decorator, summary, entry):
    server = "fastmcp.FastMCP" if decorator == "tool" else "mcp.server.MCPServer"
    source = f"""
        import fastmcp, mcp.server
        @{server}().{decorator}
        def find(query: str):
            '''{summary}

            Args:
                {entry}

            Returns:
                A clock.
            '''
    """
    assert [each.code for each in lint(source) if each.code.startswith("TD2")] == ["TD203"]


@pytest.mark.parametrize(
    "name, kind, expected", [("rush", "boolean", 0), ("rush", "integer", 1), ("gift", "boolean", 1)]
)
def test_a_field_is_explained_by_its_described_twin(name, kind, expected):
    item = {"type": "object", "properties": {name: {"type": kind}}}
    properties = {
        "rush": {"type": "boolean", "description": "Send it overnight."},
        "parcels": {"type": "array", "items": item, "description": "Several at once."},
    }
    schema = {"type": "object", "properties": properties}
    tool = {"name": "post", "description": "Post it.", "input_schema": schema}
    assert [each.code for each in check_tool(tool)].count("TD201") == expected
