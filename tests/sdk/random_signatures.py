"""Generate parameters that are described in every way that some SDK reads."""

from dataclasses import dataclass
from random import Random

TYPES = ("str", "int", "bool", "list[str]", "Optional[str]", "int | None", 'Literal["a", "b"]')
ANNOTATIONS = (
    'Annotated[{type}, "Text for {name}."]',
    'Annotated[{type}, Field(description="Field for {name}.")]',
    'Annotated[{type}, Field(title="Title for {name}.")]',
    'Annotated[{type}, "Text for {name}.", Field(description="Field for {name}.")]',
    'Annotated[{type}, Field(description="Field for {name}."), "Text for {name}."]',
    'Optional[Annotated[{type}, "Text for {name}."]]',
    'Optional[Annotated[{type}, Field(description="Field for {name}.")]]',
)
DEFAULTS = ("None", "None", "None", 'Field(None, description="Default for {name}.")', "Field(None)")


@dataclass(frozen=True)
class Parameter:
    name: str
    annotation: str = ""
    default: str = ""

    def __str__(self) -> str:
        annotation = f": {self.annotation}" if self.annotation else ""
        return self.name + annotation + (f" = {self.default}" if self.default else "")


def random_annotation(random: Random, name: str, described: float) -> str:
    form = random.choice(ANNOTATIONS) if random.random() < described else "{type}"
    return form.format(type=random.choice(TYPES), name=name)


def random_parameters(random: Random) -> list[Parameter]:
    # Some templates refer to `bed` and `litres`, and need the second to have a default.
    names = ["bed", "litres", *random.sample(("hose", "run_time", "nozzle"), random.randrange(3))]
    if random.random() < 0.03:
        names.append("_trace")
    # Half are plain, because several SDKs refuse a Field and then never read the docstring.
    described = random.choice((0, 0.5))
    parameters = []
    for name in names:
        annotation = "" if random.random() < 0.02 else random_annotation(random, name, described)
        default = random.choice(DEFAULTS).format(name=name) if described else "None"
        parameters.append(Parameter(name, annotation, "" if name == "bed" else default))
    if random.random() < 0.1:
        parameters.insert(random.randint(1, len(names) - 1), Parameter("*"))
    elif random.random() < 0.04:
        parameters.append(Parameter("*extras", "str"))
    if random.random() < 0.04:
        parameters.append(Parameter("**options", "str"))
    return parameters


def random_fields(random: Random) -> str:
    names = ("bed", "hose", "litres")
    return "\n".join(f"{name}: {random_annotation(random, name, 0.7)}" for name in names)
