"""Each adapter bears types, defaults and texts that it cannot read, at any depth."""

from random import Random

import pytest

from flake8_tooldocs.wire.definitions import definition, omissions
from tests.sdk.frameworks import all_frameworks
from tests.sdk.generator import template_pools
from tests.sdk.random_types import FORMS
from tests.sdk.templates import Shape, build_module
from tests.support import EXAMPLES, opened

DEFINITIONS = """\
from elsewhere import Far, far
import enum, typing
from typing import NewType
class Heir(Far):
    size: Far = far
class Open(BaseModel):
    again: Optional["Open"] = None
    other: Far = Field(far, description=far)
@dataclass
class Held:
    again: "list[Held]"
    other: Far
class Keys(TypedDict):
    again: "Keys"
    other: Annotated[Far, far]
class Choice(enum.Enum):
    A = far
class Empty(enum.Enum): ...
Loop = list["Loop"]
Id = NewType("Id", Far)
"""
TYPES = (
    *"Far far() Heir Open Held Keys Choice Empty Loop Id None 3 ... 'Far' '(' [int]".split(),
    *("Literal[far]", "Literal[*far]", "Literal[()]", "Literal[Choice.A]", "tuple[()]", "Far[int]"),
    *("Annotated[int, far]", "Annotated[int, Field(description=far)]", "Annotated[int]"),
    *("Annotated[int, Field(**far)]", "typing.Union[()]", "typing.Union", "dict[str]", "Optional"),
    *("Annotated", "Literal"),
)
DEFAULTS = ("None", "far", "far()", "Field(far)", "Field(description=far)", "[far]", "Choice.A")


def random_type(random):
    written = random.choice(TYPES).replace("*far", "(*far,)")
    for _ in range(random.randrange(3)):
        written = random.choice(FORMS).format(written, "int")
    return written


@pytest.mark.parametrize("framework", all_frameworks(), ids=lambda framework: framework.name)
def test_tool_is_still_found_and_exported(framework):
    random, templates = Random(framework.name), template_pools(framework.name)[0]
    for _ in range(EXAMPLES // 4):
        second = f"{random_type(random)} = {random.choice(DEFAULTS)}"
        first = random_type(random)
        function = f"def water_bed(bed: {first}, litres: {second}) -> str:\n    $prose"
        source = build_module(random.choice(templates), Shape(function, DEFINITIONS))
        run, path = opened(source, sdk_versions=framework.sdk_versions or "")
        tool, *_ = run.contents(path).tools[-1]
        codes = {each.finding.code for each in run.problems(path)}
        assert "TD801" not in codes, source
        assert "litres" in str(definition(tool, "anthropic")) or omissions(tool), source
