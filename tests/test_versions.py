"""An SDK's version comes from the option, else a lock file, else the requirements."""

import pytest

from flake8_tooldocs.cli import main
from flake8_tooldocs.project.files import Disk
from flake8_tooldocs.project.manifests import folders_above
from tests.support import GOOD, lint_file, views_of_file

SERVER = '''\
import fastmcp
@fastmcp.FastMCP().tool()
def find(city: str):
    """Find a city.

    Args:
        city: Its name.

    It is slow.
    """
'''
LOCKED = """\
version = 1
[[package]]
name = "addon"
version = "9.0"
dependencies = [{ name = "fastmcp" }]
[[package]]
name = "fastmcp"
version = "3.0.2"
[package.extras]
name = "other"
"""
OVERRIDDEN = """\
project.dependencies = ["fastmcp>=3"]
tool.uv.override-dependencies = ["fastmcp==2.9.1"]
"""


def poetry(constraint):
    return {"pyproject.toml": f"[tool.poetry.dependencies]\nfastmcp = {constraint}"}


def script(requirement):
    return f"# /// script\n# dependencies = [\n#   {requirement!r},\n# ]\n# ///\n"


def requiring(*lines):
    return {"pyproject.toml": f"[project]\ndependencies = {list(lines)}"}


def assumed(path="app/a.py", **options):
    return views_of_file(path, **options)[0]["sdk_version"]


@pytest.mark.parametrize(
    "files, version",
    [
        ({}, "4.2.10"),
        (requiring("fastmcp"), "4.2.10"),
        (requiring("fastmcp>=2.3"), "4.2.10"),
        (requiring("fastmcp-extra==1", "FastMCP[x]>=2,<3; os_name != 'x'"), "2.14.7"),
        (requiring("fastmcp~=2.12.0"), "2.12.5"),
        (requiring("fastmcp==3.2.1"), "3.2.1"),
        (requiring("fastmcp<3.2.4"), "3.2.3"),
        (requiring("fastmcp>=7"), "7"),
        ({"uv.lock": LOCKED, **requiring("fastmcp>=2")}, "3.0.2"),
        ({"poetry.lock": LOCKED.replace("\n", "\r\n").encode("utf-8-sig")}, "3.0.2"),
        ({"pdm.lock": LOCKED}, "3.0.2"),
        ({"pylock.dev.toml": LOCKED.replace("package", "packages")}, "3.0.2"),
        ({"Pipfile.lock": {"default": {"fastmcp": {"version": "==2.9.0"}}}}, "2.9.0"),
        ({"requirements.txt": "a\nfastmcp==2.13.3 \\\n  --hash=sha256:0  # via b"}, "2.13.3"),
        ({"requirements.txt": "fastmcp==2.13.3\r\n".encode("utf-16")}, "2.13.3"),
        ({"requirements/base.txt": "# fastmcp==3\nfastmcp<3  # Not yet."}, "2.14.7"),
        ({"app/requirements.txt": "fastmcp==2.5.0", **requiring("fastmcp==3.0.0")}, "2.5.0"),
        ({"pyproject.toml": '[tool.poetry.dependencies]\nfastmcp = "^2.11"'}, "2.14.7"),
        ({"pyproject.toml": '[tool.poetry.dependencies]\nfastmcp = {version = "~3.1"}'}, "3.1.1"),
        ({"pyproject.toml": '[project.optional-dependencies]\nmcp = ["fastmcp<4"]'}, "3.4.16"),
        ({"setup.cfg": "[options]\ninstall_requires =\n  fastmcp<3"}, "2.14.7"),
        ({"setup.py": "setup(install_requires=['a', 'fastmcp<3'])"}, "2.14.7"),
        ({"uv.lock": "[[package]]\nfastmcp = = ", **requiring("fastmcp<3")}, "2.14.7"),
        ({"pyproject.toml": "project = 'fastmcp'"}, "4.2.10"),
        ({"app/pyproject.toml": "", "uv.lock": LOCKED}, "3.0.2"),
        # All constraints hold together, and the nearer wins a contradiction.
        ({"requirements/prod.txt": "fastmcp==2.9.1", **requiring("fastmcp>=2")}, "2.9.1"),
        ({"requirements.txt": "fastmcp>=2\nfastmcp<4\nfastmcp!=3.4.*"}, "3.3.1"),
        ({"uv.lock": LOCKED, "app/requirements.txt": "fastmcp==2.5.0"}, "2.5.0"),
        ({"uv.lock": LOCKED, "app/requirements.txt": "fastmcp>=2.5"}, "3.0.2"),
        ({"uv.lock": LOCKED, "requirements.txt": "fastmcp==2.5.0"}, "3.0.2"),
        ({"uv.lock": LOCKED + LOCKED.replace("3.0.2", "2.5.0")}, "3.0.2"),
        # Included files.
        ({"requirements.txt": "-r d/a.txt", "d/a.txt": "-c../b.in", "b.in": "fastmcp<3"}, "2.14.7"),
        ({"requirements.txt": "--requirement=a.txt", "a.txt": "-r a.txt\nfastmcp<3"}, "2.14.7"),
        ({"requirements.txt": "# -r a.txt\n-r gone.txt", "a.txt": "fastmcp<3"}, "4.2.10"),
        ({"pyproject.toml": 'dependencies = {file = ["a.txt"]}', "a.txt": "fastmcp<3"}, "2.14.7"),
        # Poetry's ranges.
        (poetry('"^2.10, <2.13"'), "2.12.5"),
        (poetry('"^2 || ^3"'), "3.4.16"),
        (poetry('">=2 <3"'), "2.14.7"),
        (poetry('"2.12.*"'), "2.12.5"),
        (poetry('"*"'), "4.2.10"),
        (poetry('[{version = "^2", python = "<3.11"}, {version = "~3.1"}]'), "3.1.1"),
        (poetry('{git = "https://example.com/fastmcp.git", tag = "v2.9.1"}'), "2.9.1"),
        (poetry('{git = "https://example.com/fastmcp.git", rev = "2f9e1ab"}'), "4.2.10"),
        # Other places and spellings.
        ({"requirements.txt": "FastMCP_slim[server] (>=3, <3.2)"}, "3.1.1"),
        ({"uv.lock": LOCKED.replace('"fastmcp"', '"fastmcp-slim"')}, "3.0.2"),
        ({"requirements.txt": "fastmcp==2.13.3\\\n  --hash=sha256:0"}, "2.13.3"),
        ({"requirements.txt": "fastmcp==3.0.0b1"}, "3.0.0"),
        (requiring("fastmcp @ git+https://example.com/a/fastmcp.git@v2.9.1"), "2.9.1"),
        ({"pyproject.toml": 'tool.uv.constraint-dependencies = ["fastmcp<3"]'}, "2.14.7"),
        ({"pyproject.toml": 'project.optional-dependencies.fastmcp = ["fastmcp<3"]'}, "2.14.7"),
        ({"pyproject.toml": OVERRIDDEN}, "2.9.1"),
        ({"pylock.toml": 'packages = [{name = "fastmcp", version = "2.9.1"}]'}, "2.9.1"),
        ({"Pipfile.lock": {"develop": {"fastmcp": {"version": "==2.9.0"}}}}, "2.9.0"),
        ({"Pipfile": '[packages]\nfastmcp = "<3"'}, "2.14.7"),
        ({"requirements.lock": "fastmcp==2.9.1\n    # via shop"}, "2.9.1"),
        ({"pixi.toml": '[pypi-dependencies]\nfastmcp = ">=2,<3"'}, "2.14.7"),
        ({"pixi.lock": "- conda: https://example.com/noarch/fastmcp-2.9.1-py_0.conda"}, "2.9.1"),
        ({"environment.yml": "dependencies:\n  - conda-forge::fastmcp=2.12"}, "2.12.5"),
        ({"fastmcp.json": {"environment": {"dependencies": ["fastmcp<3"]}}}, "2.14.7"),
        ({"setup.cfg": "[options.extras_require]\nmcp = fastmcp<3"}, "2.14.7"),
        ({"Dockerfile": 'RUN pip install "fastmcp<3"\nCMD fastmcp run app/a.py'}, "2.14.7"),
        # What only looks like a constraint.
        ({"pyproject.toml": 'project.description = "For fastmcp<3 too"'}, "4.2.10"),
        ({"requirements.txt": "my-fastmcp==2.9.1\nother==2.9.1  # via fastmcp==2.9.1"}, "4.2.10"),
        # A script has an environment of its own.
        ({"app/a.py": script("fastmcp<3") + SERVER, "uv.lock": LOCKED}, "2.14.7"),
        ({"app/a.py": script("fastmcp") + SERVER, "uv.lock": LOCKED}, "4.2.10"),
        ({"app/a.py": script("fastmcp") + SERVER, "app/a.py.lock": LOCKED}, "3.0.2"),
        ({"app/a.py": script("rich") + SERVER, "uv.lock": LOCKED}, "3.0.2"),
        ({"app/a.py": (script("fastmcp<3") + SERVER).replace("\n", "\r\n")}, "2.14.7"),
        ({"app/main.py": script("fastmcp<3") + "import a"}, "2.14.7"),
        ({"app/other.py": script("fastmcp<3") + SERVER}, "4.2.10"),
    ],
)
def test_version_comes_from_the_project(project, files, version):
    project({"app/a.py": SERVER, **files})
    assert assumed()["version"] == version


@pytest.mark.parametrize("option, version", [("2", "2.14.7"), ("3.2", "3.2.4"), ("3.2.1", "3.2.1")])
def test_option_overrides_the_project(project, option, version):
    project({"app/a.py": SERVER, "uv.lock": LOCKED})
    assert assumed(sdk_versions=f"fastmcp={option}")["version"] == version


@pytest.mark.parametrize("version, is_dropped", [("3.2.3", False), ("3.2.4", True)])
def test_findings_follow_the_version(project, version, is_dropped):
    project({"a.py": SERVER, **requiring(f"fastmcp=={version}")})
    assert ("TD103" in [finding.code for finding in lint_file("a.py")]) is is_dropped


def test_show_names_the_version_and_why(project, capsys):
    project({"a.py": SERVER, "uv.lock": LOCKED})
    main(["show"])
    shown = capsys.readouterr().out
    assert "(fastmcp 3.0.2, " in shown and "Assumed fastmcp 3.0.2: locked in uv.lock." in shown


def test_reason_is_the_constraint_that_decided(project):
    project({"app/a.py": SERVER, "constraints.txt": "fastmcp<3", **requiring("fastmcp>=2")})
    assert "the newest that constraints.txt allows (fastmcp<3)" in assumed().values()


def test_module_outside_its_importers_project(tmp_path):
    assert folders_above(tmp_path, tmp_path / "tests", Disk()) == [tmp_path]


STRANDS = '''\
from typing import Annotated
from pydantic import Field
from strands import tool
@tool
def find(city: Annotated[str, "Note."], zone: int | None, size=Field(description="Field."), *more):
    """Find a city.

    Args:
        city: Entry.

    It is slow.
    """
'''


@pytest.mark.parametrize(
    ("before", "since", "read", "values"),
    [
        ("<1.16", "1.16.0", lambda view, _: "It is slow." in view["description"], [True, False]),
        ("==1.11.0", "1.16.0", lambda _, codes: "TD103" in codes, [False, True]),
        ("<1.16", "1.16.0", lambda view, _: view["city"]["description"], ["Entry.", "Note."]),
        ("<1.25", "1.25.0", lambda view, _: "null" in view["zone"]["type"], [False, True]),
        ("<1.45", "1.45.0", lambda view, _: view["size"]["description"], [None, "Field."]),
        ("<1.45", "1.45.0", lambda view, _: view["size"]["required"], [False, True]),
        ("<1.70", "1.70.0", lambda view, _: "more" in view, [True, False]),
    ],
)
def test_strands_follows_its_release(project, before, since, read, values):
    found = []
    for constraint in (before, f"=={since}"):
        project({"a.py": STRANDS, **requiring(f"strands-agents{constraint}")})
        [view] = views_of_file("a.py")
        view.update((each["name"], each) for each in view["parameters"])
        found.append(read(view, [each.code for each in lint_file("a.py")]))
    assert found == values


def test_the_option_calls_strands_by_the_frameworks_name(project):
    project({"app/a.py": STRANDS, **requiring("strands-agents==1.70.0", "strands-agents-tools<1")})
    assert assumed()["version"] == "1.70.0"
    assert assumed(sdk_versions="strands=1.15")["version"] == "1.15.0"


ADK = f'''\
from typing import Annotated
from google.adk.tools import FunctionTool
from pydantic import BaseModel
class Plot(BaseModel):
    acres: int
@FunctionTool
def sow(plot: Plot, depth: int, seed: Annotated[str, "Its variety."], row: int):
    """Sow it.

    Args:
        row: {"Counted from the gate. " * 60}
    """
'''


@pytest.mark.parametrize(
    "constraint, advised",
    [
        ("==1.21.0", []),
        ("<2", []),
        ("<2.10", ["TD201"]),
        ("==2.10.0", ["TD102", "TD201", "TD201", "TD201", "TD203"]),
        (">=1.15", ["TD102", "TD201", "TD201", "TD201", "TD203"]),
    ],
)
def test_a_field_is_advised_only_where_adk_sends_its_text(project, constraint, advised):
    project({"a.py": ADK, **requiring(f"google-adk{constraint}")})
    findings = lint_file("a.py")
    assert {"TD102", "TD201", "TD203"} <= {each.code for each in findings}
    assert sorted(each.code for each in findings if "Field(" in each.message) == advised


@pytest.mark.parametrize(
    "parameter, outcomes",
    [
        ("seed: Annotated[str, Field(description='Its kind.')]", ["TD507", "", "TD203", ""]),
        ("seed: str = Field(description='Its kind.')", ["TD507", "TD203", "", ""]),
        ("seed: Seed", ["TD201 TD203", "TD201 TD203", "", ""]),
    ],
)
def test_adk_sends_a_fields_text_by_its_release(project, parameter, outcomes):
    source = f"""
        from typing import Annotated
        from google.adk.tools import FunctionTool
        from pydantic import BaseModel, Field
        class Seed(BaseModel):
            variety: str = Field(description="As on the packet.")
        @FunctionTool
        def sow({parameter}):
            "Plant a row. It takes a day. Do not use it for trees."
    """
    for release, outcome in zip(["1.18.0", "1.19.0", "2.9.2", "2.10.0"], outcomes, strict=True):
        project({"a.py": source, **requiring(f"google-adk=={release}")})
        assert sorted(each.code for each in lint_file("a.py")) == outcome.split(), release


@pytest.mark.parametrize(
    "release, name, found",
    [
        ("1.7.0", "Sow Row", ["TD206"]),
        ("1.8.1", "Sow Row", ["TD201", "TD207"]),
        ("1.9.0", "sow_row", ["TD201", "TD207"]),
    ],
)
def test_crewai_follows_its_release(project, release, name, found):
    source = f"from crewai.tools import tool\n@tool('Sow Row')\ndef sow(seed):\n    {GOOD!r}"
    project({"a.py": source, **requiring(f"crewai=={release}")})
    assert sorted(each.code for each in lint_file("a.py")) == found
    assert [each["name"] for each in views_of_file("a.py")] == [name]
