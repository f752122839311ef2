"""What is sent of a tool: all that its model gets, and nothing that the API would refuse."""

import pytest

from tests.evaluation.mock import calls
from tests.evaluation.post_office import ONE_QUESTION, RIGHT, TOOLS
from tests.repositories import commit
from tests.support import SECRET

SERVER = """\
from mcp.server import MCPServer

mcp = MCPServer("post", instructions="Codes start with PX.")

@mcp.tool(name="find_parcel")
def find(code: str): "Find a parcel."
"""
HOLED = """\
from anthropic import beta_tool
from carriers import names

@beta_tool(description=f"Find a parcel of [{names()}]. Not for letters.")
def find_parcel(code: str): ...

@beta_tool
def find_letter(code: str): "Find a letter."
"""
REAL = "Find a parcel of [Swift Post]. Not for letters."
SCHEMA = {"type": "object", "properties": {"code": {"type": "string", "title": "Code"}}}
EXPORT = [
    {"name": "find_parcel", "description": REAL, "input_schema": SCHEMA},
    {"name": "find_letter", "description": "Find a letter.", "input_schema": SCHEMA},
]


def descriptions(request):
    return [tool["function"]["description"] for tool in request.body["tools"]]


def test_input_examples_are_sent_or_missed_aloud(evaluate, api, project):
    examples = '@beta_tool(input_examples=[{"code": "PX-1"}])\ndef find_parcel'
    project({"post.py": TOOLS.replace("@beta_tool\ndef find_parcel", examples)})
    assert "input_examples" not in evaluate(provider="anthropic").out
    assert api.requests[0].body["tools"][0]["input_examples"] == [{"code": "PX-1"}]
    assert "Sent without input_examples" in evaluate().out


def test_instructions_join_the_system_prompt(evaluate, api, project):
    project({"post.py": SERVER, "q.toml": f'system = "Be brief."\n{ONE_QUESTION}'})
    assert "Added to the system prompt: the instructions of server 'post'" in evaluate().out
    assert api.requests[0].turns[0]["content"] == "Be brief.\n\nCodes start with PX."


def test_instructions_with_a_secret_stay_here(evaluate, api, project):
    project({"post.py": SERVER.replace("PX", SECRET)})
    assert "Not sent" in evaluate().out and len(api.requests[0].turns) == 1


@pytest.mark.parametrize("provider, strict", [("anthropic", True), ("openai", False)])
def test_strict_stays_with_its_vendor(evaluate, api, project, provider, strict):
    project({"post.py": TOOLS.replace("@beta_tool", "@beta_tool(strict=True)")})
    assert ("Not strict" in evaluate(provider=provider).out) is not strict
    assert api.requests[0].body["tools"][0]["strict"] is strict


def test_dotted_name_is_rewritten_as_a_client_would(evaluate, api, project):
    dotted = {"post.py": SERVER, "q.toml": ONE_QUESTION}
    project({name: text.replace("find_parcel", "parcel.find") for name, text in dotted.items()})
    api.answers(calls("parcel_find", code="PX-771"))
    assert evaluate().status == 0
    assert api.requests[0].body["tools"][0]["function"]["name"] == "parcel_find"


@pytest.mark.parametrize("release", ["1.8.1", "1.9.0"])
def test_crewai_name_is_in_snake_case_under_any_release(evaluate, api, project, release):
    source = "from crewai.tools import tool\n@tool('Find Parcel')\ndef find(code: str): 'Find it.'"
    project({"post.py": source, "requirements.txt": f"crewai=={release}", "q.toml": ONE_QUESTION})
    api.answers(calls("find_parcel", code="PX-771"))
    assert evaluate().status == 0
    assert api.requests[0].body["tools"][0]["function"]["name"] == "find_parcel"


def many(*names):
    return {"t.json": [{"name": name, "inputSchema": SCHEMA} for name in names]}


@pytest.mark.parametrize(
    "files, code",
    [
        (many("a", "x" * 65), "TD501"),
        (many("a.b", "a_b"), "TD502"),
        (many(*(f"t{n}" for n in range(129))), "TD510"),
    ],
)
def test_request_that_the_api_refuses_is_not_planned(evaluate, project, files, code):
    project(files)
    done = evaluate("post.py", "t.json", "--dry-run")
    assert done.status == 2 and f"this API would refuse it: {code}" in done.err
    assert evaluate("post.py", "t.json", "--dry-run", f"--extend-ignore={code}").status == 0


def test_limits_are_those_of_the_request(evaluate, project):
    project(many("x" * 65))
    assert evaluate("post.py", "t.json", "--dry-run", provider="anthropic").status == 0
    project({"q.toml": f'{ONE_QUESTION}tools = ["find_parcel"]'})
    assert evaluate("post.py", "t.json", "--dry-run").status == 0


def test_hole_does_not_block_and_an_export_fills_it(evaluate, api, project):
    project({"post.py": HOLED, "real.json": EXPORT})
    assert "save the real definition in a .json file" in evaluate("post.py").out
    out = evaluate("post.py", "real.json").out
    assert ".json" not in out and "improve   post.py:4: find_parcel" in out
    assert [descriptions(request) for request in api.requests] == [
        ["Find a parcel of [{…}]. Not for letters.", "Find a letter."],
        [REAL, "Find a letter."],
    ]


def test_export_gives_a_description_that_is_all_unknown(evaluate, api, project):
    unknown = HOLED.replace(HOLED[HOLED.index('f"') : HOLED.index(")\ndef")], "names()")
    project({"post.py": unknown, "real.json": EXPORT})
    assert "save the real definition in a .json file" in evaluate("post.py").err
    api.answers(RIGHT)
    assert evaluate("post.py", "real.json").status == 0


def test_export_that_is_out_of_date_is_refused(evaluate, project):
    project({"post.py": HOLED.replace(" Not for letters.", ""), "real.json": EXPORT})
    assert "is worded otherwise in the export" in evaluate("post.py", "real.json").err


def test_export_stands_for_a_revision_with_the_same_source(evaluate, api, project):
    project({"post.py": HOLED.replace("Not for", "Nor")})
    commit()
    project({"post.py": HOLED.replace("a letter", "mail")})
    commit()
    project({"post.py": HOLED, "real.json": EXPORT})
    evaluate("post.py", "real.json", "--since=HEAD")
    assert [*map(descriptions, api.requests)] == [[REAL, "Find a letter."], [REAL, "Find mail."]]
    assert "commit its own" in evaluate("post.py", "real.json", "--since=HEAD~").err
