"""A type gets the same findings in source as in the JSON that the real SDK makes of it."""

from unittest import mock

import pytest

from flake8_tooldocs import check_tool
from tests.sdk.casefile import read_sections
from tests.sdk.corpus import DEFAULT_TEMPLATE, Case
from tests.sdk.environment import FRAMEWORKS
from tests.sdk.frameworks import framework_named
from tests.sdk.observe import imported, observe
from tests.sdk.templates import Shape, build_module
from tests.support import GOOD, lint

pytestmark = pytest.mark.usefixtures("no_network")
PRELUDE = """\
from collections import deque
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import Annotated, Any, Literal, Optional, Sequence, Union
from uuid import UUID
import pydantic as p

class Closed(p.BaseModel, extra="forbid"):
    pass

class Cat(Closed):
    kind: Literal["cat"]

class Dog(Closed):
    kind: Literal["dog"]

class Open(p.BaseModel):
    size: Any = p.Field(description="Its size.")

class Tree(Closed):
    below: list["Tree"] = p.Field(description="Its branches.")
"""
TYPES = [
    *"str int float bool bytes date datetime time timedelta UUID Path Decimal Any object".split(),
    *"list dict set tuple list[str] list[Any] set[int] frozenset[str] deque[int]".split(),
    *"Sequence[int] dict[str,int] dict[str,Any] tuple[int] tuple[int,int] tuple[int,...]".split(),
    *"IPv4Address IPv4Network Cat Open Tree Cat|Dog int|None Optional[Any] list[Open]".split(),
    *"Literal['a'] Literal['a','b'] Literal['a',1] Optional[Union[int,str]]".split(),
    *(f"p.{name}" for name in """
        HttpUrl AnyUrl AnyHttpUrl PostgresDsn SecretStr UUID4 FilePath PositiveInt NegativeFloat
        NonNegativeInt StrictInt AwareDatetime PastDate IPvAnyAddress Base64Str HttpUrl|None
        conint(ge=1) conint(strict=True) confloat(lt=1) constr(max_length=3) constr(pattern='a')
        conlist(int,min_length=1) conlist(int,min_length=2) conset(int) conbytes(max_length=3)
        """.split()),
    "list[p.HttpUrl]",
    "Annotated[int, p.Field(ge=None)]",
    "Annotated[int | None, p.Field(ge=1)]",
    "Annotated[list[int] | None, p.Field(min_length=1)]",
    "Annotated[str, p.StringConstraints(max_length=3)]",
    "Annotated[Cat | Dog, p.Field(discriminator='kind')]",
    "Annotated[Cat | Dog | None, p.Field(discriminator='kind')]",
    "Annotated[Union[Cat, Dog], p.Discriminator('kind')]",
    "list[Annotated[Cat | Dog, p.Field(discriminator='kind')]]",
]
FUNCTION = f'''
def water_bed(value: TYPE) -> str:
    """{GOOD}

    Args:
        value: What to set.
    """
'''
MODEL = f'''
class Bed(p.BaseModel):
    """{GOOD}"""
    value: TYPE = p.Field(description="What to set.")
'''


def from_anthropic(module):
    return module.water_bed.to_dict()


def from_agents(module):
    from agents.models.chatcmpl_converter import Converter

    return Converter.tool_to_openai(module.water_bed)


STRICT = {
    "anthropic": (f"import anthropic\n@anthropic.beta_tool(strict=True){FUNCTION}", from_anthropic),
    "agents": (f"import agents\n@agents.function_tool{FUNCTION}", from_agents),
    "openai": (f"import openai{MODEL}sent = openai.pydantic_function_tool(Bed)", lambda m: m.sent),
}


def about_schema(findings):
    return {each.code for each in findings if each.code.startswith(("TD2", "TD5"))}


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize("sdk", STRICT if "openai-agents" in FRAMEWORKS else ())
def test_strict_findings_agree(sdk, kind):
    from agents import UserError

    template, export = STRICT[sdk]
    source = PRELUDE + template.replace("TYPE", kind)
    try:
        with imported(source) as module:
            expected = about_schema(check_tool(export(module)))
    except UserError:
        expected = {"TD507"}
    assert about_schema(lint(source)) == expected


@pytest.mark.parametrize(
    "parameter", ["value", "value=2", "value=None", "value: Any", "value: object", "value: int"]
)
@pytest.mark.parametrize("framework", sorted({*FRAMEWORKS} - {"statek", "claude-agent-sdk"}))
def test_untyped_is_what_the_sdk_publishes(framework, parameter):
    known = framework_named(framework)
    templates = {section.name: section.text for section in read_sections(known.cases)}
    function = FUNCTION.replace("value: TYPE", parameter).strip()
    case = Case(framework, parameter, build_module(templates[DEFAULT_TEMPLATE], Shape(function)))
    with mock.patch("tests.sdk.readers.visible_description", lambda node, root: node):
        sent = observe(case)
    node = sent.get("parameters", {}).get("value")
    is_untyped = node is not None and node.keys().isdisjoint(
        {
            "type",
            "anyOf",
        }
    )
    findings = lint(case.source, sdk_versions=known.sdk_versions)
    if "error" in sent:
        assert parameter != "value: int", sent
        pytest.skip("the SDK refuses it")
    assert ("TD207" in about_schema(findings)) == is_untyped, node
