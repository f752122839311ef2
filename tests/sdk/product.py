"""Run the plugin's command over a batch of cases, as a user would."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tests.processes import run_module
from tests.sdk.corpus import Case
from tests.sdk.frameworks import framework_named
from tests.sdk.recording import Json

REPOSITORY = Path(__file__).parents[2]
FINDING = re.compile(r"^(?P<path>.+?\.py):\d+:\d+: (?P<code>TD\d{3}) ", re.MULTILINE)


@dataclass
class Report:
    """What `show` and `check` said about one case."""

    tools: list[Json] = field(default_factory=list)
    codes: set[str] = field(default_factory=set)


def run(*arguments: str, directory: Path) -> str:
    # Beside a real SDK every socket is blocked, so it takes a process that is started afresh.
    afresh = {**os.environ, "PYTHONPATH": str(REPOSITORY)}
    environment = afresh if "TOOLDOCS_SDK_ENV" in os.environ else None
    done = run_module("flake8_tooldocs", [*arguments, "cases"], cwd=directory, env=environment)
    # `check` exits with 1 when it has findings, but so does a crash.
    assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stderr
    assert done.stdout or not done.returncode, done.stderr
    return done.stdout


def report_on(
    cases: Sequence[Case], directory: Path, versions: str | None = None
) -> dict[str, Report]:
    """Return a report for the name of each case. The cases belong to one framework."""
    versions = versions or framework_named(cases[0].framework).sdk_versions
    option = f"tooldocs-sdk-versions = {versions}\n" if versions else ""
    (directory / ".flake8").write_text(f"[flake8]\n{option}", encoding="utf-8")
    (directory / "cases").mkdir()
    for case in cases:
        (directory / "cases" / f"{case.name}.py").write_text(case.source, encoding="utf-8")

    reports = {case.name: Report() for case in cases}
    for tool in json.loads(run("show", "--format", "json", directory=directory)):
        reports[Path(tool["path"]).stem].tools.append(tool)
    for finding in FINDING.finditer(run("check", directory=directory)):
        reports[Path(finding["path"]).stem].codes.add(finding["code"])
    return reports
