"""We see the tools that a generated project registers when it is run, and report each once."""

import importlib
import sys
from functools import partial
from types import SimpleNamespace
from unittest import mock

from hypothesis import given

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.project.text_filter import Projects
from tests.fuzz.projects import projects
from tests.fuzz.test_properties import seeded
from tests.support import lint_file, write_files


class RecordingServer:
    def __init__(self, _name):
        self.tools = {}

    def tool(self, function=None, name=None):
        if function is None:
            return partial(self.tool, name=name)
        self.tools[name or function.__name__] = function.__doc__
        return function


def really_registered(root):
    with (
        mock.patch.dict(sys.modules, fastmcp=SimpleNamespace(FastMCP=RecordingServer)),
        mock.patch.object(sys, "path", [str(root), *sys.path]),
    ):
        return importlib.import_module("shop.main").core.server.tools


@seeded
@given(projects)
def test_tools_are_those_that_running_it_registers(tmp_path_factory, files):
    root = tmp_path_factory.mktemp("project")
    write_files(root, {"pyproject.toml": "", **files})
    real, run = really_registered(root), Run(Projects(Settings()))
    tools = (candidates[0] for name in files for candidates in run.contents(root / name).tools)
    assert {tool.name.value: tool.description.value for tool in tools} == real

    # Each file is checked alone, as an editor does.
    notes = [
        files[name].splitlines()[finding.line - 1].strip(' "')
        for name in files
        for finding in lint_file(root / name)
        if finding.code == "TD301"
    ]
    assert sorted(notes) == sorted(real.values())
