"""The examples in the README and the manual do what they show."""

import re
import shlex
from textwrap import dedent

import pytest

from flake8_tooldocs.config.settings import OPTIONS
from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS
from flake8_tooldocs.rules import all_rules
from tests.support import REPOSITORY, WEAK_TOOL, flake8, printed_codes


def page(name):
    return (REPOSITORY / name).read_text(encoding="utf-8")


def blocks(name, language):
    found = re.finditer(rf"(?m)^( *)\.\. code:: {language}\n((?:\n|\1    .*\n)+)", page(name))
    return [dedent(block[2]).strip() + "\n" for block in found]


def test_readme_shows_real_output():
    assert blocks("README.rst", "python") == [page("docs/shop.py")]
    command, _, output = blocks("README.rst", "console")[0].partition("\n")
    assert flake8(*shlex.split(command.partition("&& flake8")[2]), cwd=REPOSITORY).stdout == output


def test_ci_runs_the_readme_test_command():
    assert blocks("README.rst", "console")[1].strip("$ \n") in page(".ci/run")


def test_readme_lists_every_page():
    pages = {f"docs/{path.name}" for path in (REPOSITORY / "docs").glob("*.rst")}
    assert set(re.findall(r"docs/\w+\.rst", page("README.rst"))) == pages


@pytest.mark.parametrize("name", ["docs/reference.rst", "docs/integrations.rst"])
def test_configuration_example_works(project, name):
    project({"a.py": WEAK_TOOL, ".flake8": blocks(name, "ini")[0]})
    assert "TD101" in printed_codes(flake8())


def test_pyproject_example_works(project):
    table = blocks("docs/reference.rst", "toml")[0]
    files = dict.fromkeys(("a.py", "examples/b.py", "tests/c.py"), WEAK_TOOL)
    project({**files, "pyproject.toml": table})
    assert printed_codes(flake8("a.py")) == ["TD101", "TD903", "TD201"]
    assert printed_codes(flake8("examples", "tests")) == ["TD903", "TD201"]


@pytest.mark.parametrize("block, name", [(3, "docs/changes.rst"), (4, "docs/eval.rst")])
def test_readme_quotes_output_that_is_tested(block, name):
    _, *quoted = blocks("README.rst", "console")[block].splitlines()
    shown = "".join(blocks(name, "console")).splitlines()
    assert {line for line in quoted if line not in shown} == {"..."}


def test_api_example_passes():
    namespace = {}
    exec(blocks("docs/reference.rst", "python")[0], namespace)
    assert namespace["test_description"]() is None


def test_every_option_and_framework_is_documented():
    assert all(f"``{option.name}``" in page("docs/reference.rst") for option in OPTIONS)
    assert all(f"``{name}``" in page("docs/frameworks.rst") for name in FRAMEWORKS)


def test_readme_names_real_codes():
    assert set(re.findall(r"TD\d{3}", page("README.rst"))) <= {rule.code for rule in all_rules()}
