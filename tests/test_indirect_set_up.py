"""Tools that reach a model through a loader, a filter or a registry: each once, and no others."""

import pytest

from flake8_tooldocs.model import limits
from tests.support import lint, tooldocs, views

SEND = "openai.OpenAI().chat.completions.create(model='m', messages=[], tools=%s)"
SPEC = """import far, openai
class ToolSpec:
    def __init__(self, name, description, run=None):
        self.name, self.description, self.run = name, description, run
def convert(tool):
    schema = {"type": "object", "properties": {}}
    own = {"name": tool.name, "description": tool.description, "parameters": schema}
    return {"type": "function", "function": own}
"""


def unseen(source):
    return [each.message for each in lint(source) if each.code == "TD802"]


def test_loader_of_many_classes_is_followed_and_hides_nothing_when_called_again():
    classes = "".join(
        f"class Tool{n}:\n    name = 'mend_{n}'\n    description = 'Mend net {n}.'\n"
        "    def execute(self): ...\n"
        for n in range(12)
    )
    source = f"""{SPEC}import json
{classes}
def discover(config):
    found = []
    for cls in ({", ".join(f"Tool{n}" for n in range(12))}):
        for _ in range(40):
            pass
        found.append(cls())
    return found
def ask():
    found = discover(json.load(open(far.path)))
    {SEND % "[convert(each) for each in found]"}
def main():
    {"; ".join(["ask()"] * 5)}
"""
    assert len(views(source)) == 12 and not unseen(source)


@pytest.mark.parametrize("more, count", [("", 1), (", 'file_path': each", 0)])
def test_cut_loop_that_lists_records_makes_no_tools(more, count):
    source = f"""{SPEC}{SEND % "[convert(ToolSpec('tar', 'Tar a hull.'))]"}
def listing():
    rows = []
    for each in ["a", "b"]:
        for _ in range(1000):
            for _ in range(1000):
                pass
        rows.append({{"name": far.a, "description": far.b, "parameters": far.c{more}}})
"""
    assert len(unseen(source)) == count


def test_object_whose_text_was_forgotten_is_announced_once():
    source = f"""{SPEC}tool = ToolSpec("tar", "Tar a hull.", lambda: 1)
def dump(value):
    return dump([value, far.more()])
dump(tool)
schema = {{"type": "object", "properties": {{}}}}
sent = {{"name": "tar", "description": tool.description, "parameters": schema}}
{SEND % "[{'type': 'function', 'function': sent}]"}"""
    assert len(views(source)) == len(unseen(source)) == 1


def test_question_about_a_class_is_answered_after_many_about_unknown_items():
    source = f"""import functools, pydantic_ai
class Ending:
    "End the turn."
def is_kind(item, kind):
    return isinstance(item, type) and issubclass(item, kind)
def tar(hull: str):
    "Tar a hull."
def main(item):
    {"; ".join(["is_kind(item, Ending)"] * 30)}
    items = [each for each in (tar, Ending) if not is_kind(each, Ending)]
    items = [functools.wraps(each)(lambda: 1) for each in items]
    pydantic_ai.Agent("m", tools=items)
"""
    assert [each["name"] for each in views(source)] == ["tar"] and not unseen(source)


def test_chain_of_calls_that_is_cut_in_two_places_is_one_finding():
    source = f"""import pydantic_ai
def tar(hull: str):
    "Tar a hull."
def make(tools):
    return pydantic_ai.Agent("m", tools=tools)
def inner(tools, turns):
    for _ in range(turns):
        for _ in range(1000):
            pass
    return make(tools)
def outer(tools, turns, more):
    for _ in range(turns):
        for _ in range(1000):
            pass
    return inner(tools, more)
outer([tar], 0, 0)
outer([tar], {limits.RESERVE.most // 1000}, 0)
outer([tar], 0, {limits.RESERVE.most // 1000})
"""
    assert len(unseen(source)) == 1


def test_each_version_of_a_tool_keeps_its_description():
    source = f"""{SPEC}tool = ToolSpec("tar", "Coat a hull.")
if far.is_dry():
    tool = ToolSpec("tar", "Seal a deck.")
{SEND % "[convert(each) for each in [tool]]"}"""
    assert {each["description"] for each in views(source)} == {"Coat a hull.", "Seal a deck."}


def test_heirs_of_a_numbered_base_with_a_model_of_inputs_are_announced():
    source = """
        import far, openai, pydantic
        from harbour.tooling import CallableTool2
        class Hull(pydantic.BaseModel):
            size: int
        class Tar(CallableTool2[Hull]):
            name = "tar"
            description = far.text()
            params = Hull
            def __call__(self, params): ...
    """
    [message] = unseen(source)
    assert "'harbour' sends for 'tar'" in message


@pytest.mark.parametrize("listed, count", [("[convert(t) for t in config.tools]", 1), ("[]", 0)])
def test_functions_from_a_folder_are_announced_if_unknown_tools_are_sent(project, listed, count):
    source = f"""{SPEC}import importlib.util, inspect
module = importlib.util.module_from_spec(far.spec())
FUNCTIONS = dict(inspect.getmembers(module, inspect.isfunction))
def ask(config):
    {SEND % listed}
"""
    project({"a.py": source})
    assert tooldocs("check").stdout.count("TD802 the tools that reflection finds") == count
