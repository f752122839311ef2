"""What the plugin makes of a case, from one reading of it."""

from dataclasses import dataclass, field

from flake8_tooldocs.cli.inputs import Input
from flake8_tooldocs.engine.inventory import Inventory
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.render.views import view_of
from tests.sdk.corpus import Case
from tests.sdk.frameworks import framework_named
from tests.sdk.observe import MODULE_NAME
from tests.sdk.recording import Json
from tests.support import NOWHERE, opened


@dataclass
class Report:
    tools: list[Json]  # As `show` prints them.
    codes: set[str] = field(default_factory=set)  # Those that `check` reports.
    found: list[Tool] = field(default_factory=list)


def report_on(case: Case, versions: str | None = None) -> Report:
    versions = versions or framework_named(case.framework).sdk_versions or ""
    run, path = opened(case.source, f"{NOWHERE}/{MODULE_NAME}.py", sdk_versions=versions)
    inventory = Inventory()
    inventory.add(Input(case.name, (), run.contents(path), path), run)
    views = [view_of(tool, tool.at.path) for tool in inventory.tools]
    return Report(views, {problem.code for problem in run.problems(path)}, inventory.tools)
