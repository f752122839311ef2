"""Running the plugin in this process, and its commands as a user would."""

import json
import os
import random
import re
import string
from pathlib import Path
from textwrap import dedent

from flake8.plugins import finder

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.project.text_filter import Projects
from flake8_tooldocs.render.views import view_of
from tests.processes import run_module

REPOSITORY = Path(__file__).parents[1]
EXAMPLES = int(os.environ.get("TOOLDOCS_EXAMPLES", "25"))  # Of each generated kind.
NOWHERE = "/nowhere"  # In no project, and beside no other file.
ALONE = f"{NOWHERE}/checked.py"
GOOD = "Find one order. Use it for deliveries. Do not use it for refunds."
WEAK_TOOL = '''\
from anthropic import beta_tool


@beta_tool
def find_order(order_id: str) -> str:
    """Find an order."""
'''


class _NoFiles:
    def entries(self, folder):
        return {}

    def read(self, path):
        return None


def opened(source, filename=ALONE, **options):
    """Return a run that holds a source, and its path unless the text filter rules it out."""
    source, selected = dedent(source), options.pop("select", ())
    files = _NoFiles() if str(filename).startswith(NOWHERE) else None
    projects = Projects(Settings.parse(options, selected), files)
    run = Run(projects)
    path = run.open(filename, source).path
    return run, path if projects.of(path).may_concern_tools(path) else None


def lint(source, filename=ALONE, **options):
    run, path = opened(source, filename, **options)
    return [problem.finding for problem in run.problems(path)] if path else []


def codes(source, filename=ALONE, **options):
    return [finding.code for finding in lint(source, filename, **options)]


def judged_codes(source, filename=ALONE, **options):
    """Leave out the finding that says what could not be judged."""
    return [code for code in codes(source, filename, **options) if code != "TD802"]


def views(source, filename=ALONE, **options):
    run, path = opened(source, filename, **options)
    tools = [candidates[0] for candidates in run.contents(path).tools] if path else []
    return [view_of(tool, filename) for tool in tools]


def names(source):
    return sorted(str(each["name"]) for each in views(source))


def notices(source):
    return [each.message for each in lint(source) if each.code == "TD802"]


def lint_file(path, **options):
    return lint(Path(path).read_text(encoding="utf-8"), str(path), **options)


def views_of_file(path, **options):
    return views(Path(path).read_text(encoding="utf-8"), str(path), **options)


def find_plugins_once():
    """flake8 reads the metadata of every installed package for each command."""
    plugins = list(finder._find_importlib_plugins())
    finder._find_importlib_plugins = lambda: plugins


def write_files(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, (dict, list)):
            content = json.dumps(content, indent=2)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())


def run(module, *arguments, **options):
    done = run_module(module, arguments, **options)
    assert "Traceback" not in str(done.stderr), done.stderr
    return done


def flake8(*arguments, **options):
    return run("flake8", *arguments, **options)


def tooldocs(*arguments, **options):
    return run("flake8_tooldocs", *arguments, **options)


def complaints(stderr):
    """Return standard error without the line that says how much was checked."""
    return re.sub(r"(?m)^(?:[\d,]+ tools? whole, |No tools found\.).*\n", "", stderr)


def printed_codes(done):
    return [line.split()[1] for line in done.stdout.splitlines()]


def random_text(length, alphabet=string.ascii_letters + string.digits):
    """Secret-shaped strings are made at run time, so that no scanner trips on the repository."""
    return "".join(random.Random(length).choices(alphabet, k=length))


SECRET = "sk-" + "ant-api03-" + random_text(48)
