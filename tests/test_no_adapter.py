"""Classes, objects and dicts that go to a package with no adapter, and their look-alikes."""

from textwrap import dedent

import pytest

from tests.support import SECRET, codes, flake8, lint, views_of_file

NOTE = "'Mend a net. TODO: ropes.'"
PAIR = f"name='mend', description={NOTE}"
RUN = "    def run(self): ...\n"
MEND = f"class Mend(sailor.BaseTool):\n    {NOTE}\n{RUN}"
FIELD = "    size: int = pydantic.Field(description='In metres.')\n"
IMPORTS = "import sailor, pydantic\n"
HELPER = """
    def define(name, text):
        schema = {"type": "object", "properties": {}}
        inner = {"name": name, "description": text, "parameters": schema}
        return {"type": "function", "function": inner}
"""
SENDING = "import sailor\nfrom catalog import ALL\nsailor.chat.create(messages=[], tools=ALL)"


@pytest.mark.parametrize(
    "source",
    [
        f"{MEND}sailor.Crew(tools=[Mend])",
        f"{MEND}sailor.Crew(tools=[Mend(), Mend()])\nsailor.Crew(tools=[Mend])",
        MEND + FIELD,
        f"{MEND}{FIELD}sailor.Crew(tools=[Mend])",
        MEND.replace("sailor.", "sailor.agents."),
        f"class Mend(sailor.llm.Tool):\n    description = {NOTE}\n{RUN}",
        f"class Mend(pydantic.BaseModel):\n    {NOTE}\nsailor.Agent(tools=[Mend])",
        f"class M:\n    def __init__(self): self.description = {NOTE}\nsailor.Agent(tools=[M()])",
        f"sailor.Crew(tools=[sailor.tool({PAIR}, parameters={{'type': 'object'}})])",
        f"sailor.chat(tools=[sailor.Tool(function=sailor.Function({PAIR}))])",
        f"sailor.chat(tools=[sailor.Tool(function_declarations=[sailor.Declared({PAIR})])])",
        f"sailor.Schema(standard_tools=[sailor.Function({PAIR}, properties={{}})])",
        f"sailor.chat(tools=[dict({PAIR}, parameter_definitions={{}})])",
        f"def mend():\n    {NOTE}\nsailor.FunctionTool(functions={{mend}})",
        f"tools = sailor.Tools()\n@tools.action(description={NOTE})\ndef mend(): ...",
    ],
)
def test_tool_gets_one_notice_and_the_rules_for_any_sdk(source):
    found = {each.code: each.message for each in lint(IMPORTS + source)}
    assert sorted(codes(IMPORTS + source)) == ["TD301", "TD802"] and "'sailor'" in found["TD802"]


def test_fields_of_a_class_are_searched():
    source = IMPORTS + MEND.replace("TODO", "Also") + FIELD.replace("metres", SECRET)
    assert sorted(codes(source)) == ["TD302", "TD802"]


@pytest.mark.parametrize(
    "source",
    [
        MEND,
        f"import matplotlib\n{MEND}{FIELD}".replace("sailor", "matplotlib"),
        f"{MEND.replace('run', 'on_drag')}sailor.Plot(tools=[Mend()])",
        f"class Pan:\n    {NOTE}\n{RUN}sailor.Plot(tools=[Pan()])",
        f"sailor.Bom(tools=[sailor.Component({PAIR}, properties=[])])",
        f"sailor.Report(tools=[dict({PAIR}, version='1')])",
        f"import other\nsailor.Agent(tools=[other.Search({PAIR})])",
        f"from .base import BaseTool\n{MEND}{FIELD}".replace("sailor.", ""),
    ],
)
def test_tool_with_no_sign_of_a_model_is_left_alone(source):
    assert codes(IMPORTS + source) == []


def test_definition_that_is_read_in_full_is_not_read_again():
    source = f"import sailor\nsailor.chat(tools=[dict({PAIR}, input_schema={{'type': 'object'}})])"
    assert codes(source).count("TD301") == 1 and "TD802" not in codes(source)


@pytest.mark.parametrize(
    "imported, reported",
    [("defs", "catalog.py"), ("kit", "catalog.py"), ("relay", "main.py")],
)
def test_catalogue_with_no_sign_of_its_own(project, imported, reported):
    files = {"requirements.txt": "sailor", "defs.py": HELPER, "main.py": SENDING}
    files |= dict.fromkeys(("kit/__init__.py", "relay.py"), "from defs import define")
    project({**files, "catalog.py": f"from {imported} import define\nALL = [define('a', {NOTE})]"})
    assert flake8("--select=TD301", "--format=%(path)s").stdout.split() == [f"./{reported}"]


def test_objects_in_a_file_with_no_sign_are_reported_where_they_are_sent(project):
    catalog = f"import sailor\nALL = [sailor.Function({PAIR})]"
    project({"requirements.txt": "sailor", "main.py": SENDING, "catalog.py": catalog})
    printed = flake8("--select=TD", "--format=%(path)s:%(code)s").stdout.split()
    assert sorted(printed) == ["./main.py:TD301", "./main.py:TD802"]


@pytest.mark.parametrize("more, expected", [("", []), (", description='Open it.'", ["TD802"])])
def test_a_lambda_in_a_librarys_object_is_a_tool_only_if_it_is_described(more, expected):
    source = f"""
        import far
        far.Agent(tools=[far.Client(lambda: far.connect(){more})])
    """
    assert codes(source) == expected


def test_functions_that_a_registry_has_a_library_convert_are_announced():
    source = f"""
        import openai, sailor
        def convert(function):
            return sailor.Tools([function]).schemas()[0]
        def mend():
            {NOTE}
        openai.OpenAI().chat.completions.create(messages=[], tools=[convert(mend)])
    """
    assert sorted(codes(source)) == ["TD301", "TD802"]


@pytest.mark.parametrize("use", ["tools = [mend]", "sailor.tool(mend)", "sailor.Tools([mend])"])
@pytest.mark.parametrize("name, expected", [("mend", ["mend"]), ("cast", ["cast", "mend"])])
def test_the_handler_of_a_definition_is_no_second_tool(project, use, name, expected):
    source = f"""{HELPER}
    import sailor
    def mend():
        "Do the work."
    {use}
    sailor.chat.create(messages=[], tools=[define({name!r}, "See to a net.")])
    """
    project({"a.py": dedent(source)})
    assert sorted(view["name"] for view in views_of_file("a.py")) == expected


def test_a_record_that_has_lost_its_texts_is_not_named_after_its_class():
    source = """
        import dataclasses, sailor
        @dataclasses.dataclass
        class Entry:
            name: str
            description: str
        def ask(given):
            sailor.chat(messages=[], tools=[Entry(given.name, given.description)])
    """
    assert codes(source) == []
