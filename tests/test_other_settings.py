"""A tool that another setting turns on is found, whichever way the setting travels."""

import pytest

from tests.support import views

SET_UP = """import dataclasses, enum, functools, json, os, pathlib
import fastmcp, pydantic, pydantic_settings
app = fastmcp.FastMCP()
def find(): "Find a city."
class Mode(enum.Enum):
    READ, WRITE = "read", "write"
class Flags(pydantic.BaseModel):
    writes: bool = False
class Settings(pydantic_settings.BaseSettings):
    mode: Mode = Mode.READ
    checked: Mode = "read"
    flags: Flags = Flags()
    @pydantic.field_validator("checked", mode="before")
    def check(cls, given): return Mode(given)
class Plain:
    writes = False
class Full:
    writes = True
@dataclasses.dataclass
class Options:
    writes: bool = dataclasses.field(default_factory=lambda: "WRITES" in os.environ)
    @functools.cached_property
    def is_open(self): return "OPEN" in os.environ
@functools.lru_cache
def writes(): return "WRITES" in os.environ
options, settings = Options(), Settings()
writes(), options.is_open
"""


def names(statements):
    return [each["name"] for each in views(SET_UP + statements)]


@pytest.mark.parametrize(
    "value, condition",
    [
        ("Mode(os.getenv('MODE', 'read'))", "value is Mode.WRITE"),
        ("settings.mode", "value is Mode.WRITE"),
        ("settings.checked", "value is Mode.WRITE"),
        ("settings.flags", "value.writes"),
        ("{'plain': Plain, 'full': Full}[os.getenv('KIND', 'plain')]", "value.writes"),
        ("Full() if os.getenv('FULL') else Plain()", "isinstance(value, Full)"),
        ("Flags(**json.loads(os.getenv('FLAGS', '{}')))", "value.writes"),
        ("options.writes", "value"),
        ("options.is_open", "value"),
        ("writes()", "value"),
        ("pathlib.Path(os.getenv('MODE', 'read'))", "value.name == 'write'"),
        ("[]; value.append(os.getenv('KIND', 'read'))", "'write' in value"),
        ("set(); value.update(os.getenv('KINDS', '').split())", "'write' in value"),
    ],
)
def test_tool_that_is_off_by_default_is_found(value, condition):
    assert names(f"value = {value}\nif {condition}:\n    app.tool(find)") == ["find"]


def test_each_item_of_a_setting_may_be_another():
    loop = "for each in os.getenv('KINDS', 'read').split():\n"
    assert names(f"{loop}    if each == 'write':\n        app.tool(find)") == ["find"]


@pytest.mark.parametrize("value", ["Plain", "Plain()", "Flags()", "Flags(writes=False)"])
def test_tool_that_no_setting_turns_on_is_not_shown(value):
    assert names(f"value = {value}\nif value.writes:\n    app.tool(find)") == []


def test_list_that_no_setting_fills_rules_a_tool_out():
    filled = "kinds = []\nprint(os.getenv('KIND'))\nkinds.append('read')\n"
    assert names(f"{filled}if 'write' in kinds:\n    app.tool(find)") == []


@pytest.mark.parametrize("mode", ["settings.mode", "settings.checked"])
def test_default_decides_a_text(mode):
    assert names(f"app.tool(find, name={mode}.value)") == ["read"]
