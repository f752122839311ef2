"""Generate functions whose parameters have nested types, as projects write them."""

from random import Random

from tests.sdk.templates import Shape, with_entries

# In the order in which they need each other.
DEFINITIONS = {
    "date": "from datetime import date, datetime",
    "Path": "from pathlib import Path",
    "UUID": "from uuid import UUID",
    "List[": "from typing import List",
    "Dict[": "from typing import Dict",
    "Sequence": "from collections.abc import Sequence",
    "Mode": 'class Mode(str, Enum):\n    """How it comes."""\n    DRIP = "drip"\n    MIST = "mist"',
    "Rank": "class Rank(Enum):\n    LOW = 1\n    HIGH = 2",
    "Label": 'Label = Annotated[str, Field(description="A label, from the alias.")]',
    "Names": "Names = list[str]",
    "Hose": 'class Hose(BaseModel):\n    """A hose.\n\n    It is green.\n    """\n'
    '    metres: int = 5\n    name: str = Field(description="Its name.")\n'
    "    colour: Optional[str] = None",
    "Job": 'class Job(BaseModel):\n    hose: Hose = Field(description="Which hose.")\n'
    '    spares: list[Hose] = []\n    mode: Mode | None = Field(None, description="Which mode.")',
    "Valve": "@dataclass\nclass Valve:\n    size: int\n    maker: Optional[str] = None\n"
    "    is_open: bool = True",
    "Tap": "class Tap(TypedDict):\n    size: int\n    rooms: list[str]",
}
# Each type, with a default that suits it.
PLAIN = {"str": '"a"', "int": "2", "float": "0.5", "bool": "False"}
OTHERS = {
    **dict.fromkeys("Any list dict date datetime Path UUID Names Hose Job Valve Tap".split(), ""),
    'Literal["a", "b"]': '"a"',
    'Literal["a"]': '"a"',
    "Literal[1, 2]": "1",
    "Mode": "Mode.DRIP",
    "Rank": "Rank.LOW",
    "Label": '"a"',
}
FORMS = (
    *("list[{0}]", "list[{0}]", "List[{0}]", "Sequence[{0}]", "dict[str, {0}]", "Dict[str, {0}]"),
    *("set[{1}]", "tuple[{0}, {1}]", "tuple[{0}, ...]", "Union[{0}, {1}]", "{0} | {1}"),
    *("Optional[{0}]", "Optional[{0}]", "{0} | None", "{0} | None", "{0} | {1} | None"),
    *('Annotated[{0}, "A note."]', 'Annotated[{0}, Field(description="A field.")]'),
)
LIMITED = ("Annotated[int, Field(ge=1, le=9)]", "Annotated[str, Field(max_length=9)]")


def random_type(random: Random, depth: int) -> str:
    if depth and random.random() < 0.6:
        inner = random_type(random, depth - 1)
        return random.choice(FORMS).format(inner, random.choice([*PLAIN]))
    return random.choice(random.choice(([*PLAIN], [*OTHERS, *LIMITED])))


def random_shape(random: Random) -> Shape:
    # Some templates refer to `bed` and `litres`, and need the second to have a default.
    first, second = random_type(random, 2), random_type(random, 2)
    default = {**PLAIN, **OTHERS}.get(second) or "None"
    function = f"def water_bed(bed: {first}, litres: {second} = {default}) -> str:\n    $prose"
    definitions = ""
    for name, definition in reversed(DEFINITIONS.items()):
        if name in function + definitions:
            definitions = f"{definition}\n\n{definitions}"
    shape = Shape(function, definitions)
    return with_entries(shape) if random.random() < 0.7 else shape
