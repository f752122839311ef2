"""Read the files under cases/: settings, then texts that each follow a `--- name` line."""

import re
from dataclasses import dataclass
from pathlib import Path

CASES = Path(__file__).with_name("cases")
HEADING = re.compile(r"^--- (\w+)(?::(.*))?\n", re.MULTILINE)
SETTING = re.compile(r"^([\w-]+) = (.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Section:
    name: str
    crossed_with: tuple[str, ...]
    text: str


def read_settings(path: Path) -> dict[str, str]:
    return dict(SETTING.findall(HEADING.split(path.read_text(encoding="utf-8"))[0]))


def read_sections(path: Path) -> list[Section]:
    _, *parts = HEADING.split(path.read_text(encoding="utf-8"))
    return [
        Section(name, tuple((groups or "").split()), text.strip("\n"))
        for name, groups, text in zip(parts[::3], parts[1::3], parts[2::3])
    ]
