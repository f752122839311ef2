"""Every case: a complete module that declares one tool, and what the real SDK made of it."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tests.sdk.casefile import CASES, read_sections
from tests.sdk.frameworks import all_frameworks, framework_named
from tests.sdk.recording import Json, load_recording
from tests.sdk.templates import (
    DECLARE,
    TYPE_STATEMENT,
    Shape,
    build_module,
    parse_shape,
    with_entries,
)

DEFAULT_TEMPLATE = "google"


@dataclass(frozen=True)
class Case:
    framework: str
    name: str
    source: str

    @property
    def id(self) -> str:
        return f"{self.framework}/{self.name}"

    @property
    def can_be_parsed(self) -> bool:
        return sys.version_info >= (3, 12) or not TYPE_STATEMENT.search(self.source)

    @property
    def recording(self) -> Json:
        return load_recording(self.framework)["cases"][self.name]


@cache
def shapes_in(group: str) -> dict[str, Shape]:
    if group == "documented":
        signatures = shapes_in("signatures").items()
        return {f"{name}_documented": with_entries(shape) for name, shape in signatures}
    sections = read_sections(CASES / "shapes" / f"{group}.txt")
    return {section.name: parse_shape(section.text) for section in sections}


def named_sources(path: Path) -> Iterator[tuple[str, str]]:
    sections = read_sections(path)
    templates = {section.name: section.text for section in sections}
    for section in sections:
        if DECLARE in section.text:
            yield section.name, build_module(templates[DEFAULT_TEMPLATE], parse_shape(section.text))
        else:
            yield section.name, build_module(section.text)
        prefix = "" if section.name == DEFAULT_TEMPLATE else f"{section.name}_"
        for group in section.crossed_with:
            for name, shape in shapes_in(group).items():
                yield prefix + name, build_module(section.text, shape)


@cache
def cases_of(framework: str) -> tuple[Case, ...]:
    sources = named_sources(framework_named(framework).cases)
    return tuple(Case(framework, name, source) for name, source in sources)


def all_cases() -> list[Case]:
    return [case for framework in all_frameworks() for case in cases_of(framework.name)]
