"""An SDK's version comes from the option, else a lock file, else the requirements."""

import pytest

from tests.support import lint_file, tooldocs, views_of_file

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


def test_show_names_the_version_and_why(project):
    project({"a.py": SERVER, "uv.lock": LOCKED})
    shown = tooldocs("show").stdout
    assert "(fastmcp 3.0.2, " in shown and "Assumed fastmcp 3.0.2: locked in uv.lock." in shown
