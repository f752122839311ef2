"""The frameworks under test: one for each file in cases/, described by its settings."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tests.sdk.casefile import CASES, read_settings


@dataclass(frozen=True)
class Framework:
    name: str
    cases: Path
    environment: str
    distribution: str
    reader: str
    sdk_versions: str | None
    filler: str | None
    """A pattern for text that the SDK invents, which comparisons leave out."""
    name_prefix: str
    """A pattern for what the SDK puts before a name, from outside the declaration."""


@cache
def framework_named(name: str) -> Framework:
    path = CASES / f"{name}.txt"
    settings = read_settings(path)
    return Framework(
        name=name,
        cases=path,
        environment=settings["environment"],
        distribution=settings["distribution"],
        reader=settings.get("reader", name.replace("-", "_")),
        sdk_versions=settings.get("sdk-versions"),
        filler=settings.get("filler"),
        name_prefix=settings.get("name-prefix", ""),
    )


def all_frameworks() -> list[Framework]:
    return [framework_named(path.stem) for path in sorted(CASES.glob("*.txt"))]


def frameworks_in(environment: str) -> list[Framework]:
    return [framework for framework in all_frameworks() if framework.environment == environment]
