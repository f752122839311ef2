"""A few cases, recorded with the FastMCP releases on both sides of each change in what it sends."""

import json
import re
from functools import cache
from pathlib import Path

from tests.sdk.corpus import Case, named_sources
from tests.sdk.recording import Json

HERE = Path(__file__).parent
RECORDING = HERE / "recording.json"
PINS = re.compile(r"^fastmcp==(\S+).*", re.MULTILINE)
SINCE = re.compile(r"^# since (\S+)$", re.MULTILINE)


def numbers(release: str) -> tuple[int, ...]:
    return tuple(map(int, release.split(".")))


@cache
def pins() -> dict[str, list[str]]:
    """Return the packages to install for each release."""
    lines = PINS.finditer((HERE / "pins.txt").read_text(encoding="utf-8"))
    return {line[1]: line[0].split() for line in lines}


def cases_for(release: str) -> list[Case]:
    return [
        Case("fastmcp", name, source)
        for name, source in named_sources(HERE / "cases.txt")
        if all(numbers(since) <= numbers(release) for since in SINCE.findall(source))
    ]


def load() -> dict[str, Json]:
    """Return, for each release that was run, the result of each case."""
    stored = json.loads(RECORDING.read_text(encoding="utf-8"))
    results, latest = {}, {}
    for release in stored["releases"]:
        for name, changes in stored["cases"].items():
            if release in changes:
                latest[name] = changes[release]
        results[release] = dict(latest)
    return results


def save(results: dict[str, Json]) -> None:
    """Write a line for a case only at the releases where its result changes."""
    releases = sorted(results, key=numbers)
    rows: dict[str, list[str]] = {}
    previous: Json = {}
    for release in releases:
        for name, sent in results[release].items():
            if sent != previous.get(name):
                rows.setdefault(name, []).append(f'      "{release}": {json.dumps(sent)}')
        previous = results[release]
    cases = ",\n".join(
        f'    "{name}": {{\n' + ",\n".join(rows[name]) + "\n    }" for name in sorted(rows)
    )
    text = f'{{\n  "releases": {json.dumps(releases)},\n  "cases": {{\n{cases}\n  }}\n}}\n'
    RECORDING.write_text(text, encoding="utf-8")
