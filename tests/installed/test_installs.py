"""The package in fresh environments, alone and beside others. These tests download packages."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.editor.pipes import receive, send
from tests.support import REPOSITORY, WEAK_TOOL

TOOL = '''
@{decorator}
def {name}(city: str, days: int) -> str:
    """Find a city by {name}.

    Args:
        city (str) : Its name.
        days (int): How many.

    Never sent.
    """
'''
# One tool for each parsing library.
PARSED_TOOLS = (
    "import agents, anthropic\n"
    + TOOL.format(decorator="agents.function_tool", name="map")
    + TOOL.format(decorator="anthropic.beta_tool", name="index")
)

SERVER = '''
from mcp.server import MCPServer
from subprocess import PIPE

server = MCPServer("shop")

@server.tool()
def ping() -> str:
    """Ping the shop."""

server.run()
'''


def call(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["PRE_COMMIT_HOME"] = str(cwd / ".cache")
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)


def succeed(*command, cwd):
    done = call(*command, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def commit_all(folder):
    succeed("git", "init", "-q", cwd=folder)
    succeed("git", "add", "-A", cwd=folder)
    identity = ["-c", "user.name=tests", "-c", "user.email=tests@example.com"]
    succeed("git", *identity, "commit", "-qm", "Test", cwd=folder)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository with the working tree's files, committed or not."""
    folder = tmp_path_factory.mktemp("checkout")
    shutil.copytree(REPOSITORY / "flake8_tooldocs", folder / "flake8_tooldocs")
    for name in (
        "setup.cfg",
        "pyproject.toml",
        "README.rst",
        ".pre-commit-hooks.yaml",
        ".gitignore",
    ):
        shutil.copy(REPOSITORY / name, folder)
    commit_all(folder)
    return folder


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    succeed(sys.executable, "-m", "build", "--outdir", folder, cwd=checkout)
    return next(folder.glob("*.whl"))


def environment_with(folder, *requirements):
    succeed(sys.executable, "-m", "venv", "env", cwd=folder)
    succeed(folder / "env/bin/pip", "install", "-q", *requirements, cwd=folder)
    return folder / "env/bin"


def test_distributions_render_on_pypi(wheel):
    files = [path.name for path in wheel.parent.iterdir()]
    assert (
        "PASSED"
        in succeed(
            sys.executable, "-m", "twine", "check", "--strict", *files, cwd=wheel.parent
        ).stdout
    )


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_install_and_lint(source, wheel, checkout, tmp_path):
    programs = environment_with(
        tmp_path, wheel if source == "wheel" else f"git+{checkout.as_uri()}"
    )
    (tmp_path / "a.py").write_text(WEAK_TOOL)
    linted = call(programs / "flake8", "--require-plugins=flake8-tooldocs", "a.py", cwd=tmp_path)
    assert [line.split()[1] for line in linted.stdout.splitlines()] == ["TD101", "TD401", "TD201"]
    assert call(programs / "tooldocs", "check", "a.py", cwd=tmp_path).stdout == linted.stdout
    assert list(tmp_path.glob("env/lib/*/site-packages/flake8_tooldocs/py.typed"))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_all_extras_run(source, wheel, checkout, tmp_path):
    address = wheel.as_uri() if source == "wheel" else f"git+{checkout.as_uri()}"
    uv, programs = (sys.executable, "-m", "uv"), tmp_path / "env/bin"  # pip takes minutes for them.
    succeed(*uv, "venv", "-p", sys.executable, "env", cwd=tmp_path)
    wanted = f"flake8-tooldocs[eval,lsp,server] @ {address}"
    succeed(*uv, "pip", "install", "-p", "env", wanted, cwd=tmp_path)
    (tmp_path / "server.py").write_text(SERVER)
    (tmp_path / "questions.toml").write_text('[[question]]\nask = "Anyone?"\ncall = "ping"\n')
    server = ["--server", f"{programs / 'python'} server.py"]
    assert "TD101 'ping'" in call(programs / "tooldocs", "check", *server, cwd=tmp_path).stdout
    asking = ["eval", "questions.toml", *server, "--model=chat:any", "--dry-run"]
    assert "1 question" in succeed(programs / "tooldocs", *asking, cwd=tmp_path).stdout
    succeed(programs / "python", "-c", "import anthropic, openai", cwd=tmp_path)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([programs / "tooldocs", "lsp"], cwd=tmp_path, **pipes) as lsp:
        send(lsp, "initialize", {"capabilities": {}}, id=1)
        assert receive(lsp, "id", 1)["result"]["capabilities"]["hoverProvider"]
        lsp.kill()


@pytest.mark.parametrize(
    "neighbour, its_code",
    [
        ("flake8-docstrings", "D100"),
        ("pydoclint[flake8]", "DOC201"),
        ("griffe==1.5.0", "TD103"),
        ("griffe<2", "TD103"),
    ],
)
def test_beside(neighbour, its_code, wheel, tmp_path):
    programs = environment_with(tmp_path, wheel)
    (tmp_path / "a.py").write_text(PARSED_TOOLS)
    (tmp_path / ".flake8").write_text("[flake8]\nstyle = google\n")  # pydoclint assumes NumPy.
    alone = call(programs / "flake8", "--select=TD", "a.py", cwd=tmp_path).stdout
    succeed(programs / "pip", "install", "-q", neighbour, cwd=tmp_path)
    together = call(programs / "flake8", "a.py", cwd=tmp_path).stdout.splitlines()
    assert [line for line in together if " TD" in line] == alone.splitlines()
    assert alone.count("TD103") == 2 and any(its_code in line for line in together)


def test_pre_commit_hook(checkout, tmp_path):
    revision = succeed("git", "rev-parse", "HEAD", cwd=checkout).stdout.strip()
    hooks = (
        f"repos:\n- repo: {checkout.as_uri()}\n  rev: '{revision}'\n  hooks:\n  - id: tooldocs\n"
    )
    (tmp_path / ".pre-commit-config.yaml").write_text(hooks)
    (tmp_path / "a.py").write_text(WEAK_TOOL)
    commit_all(tmp_path)
    hook = (sys.executable, "-m", "pre_commit", "run", "--all-files")
    failed = call(*hook, cwd=tmp_path)
    assert failed.returncode == 1 and "a.py:5:1: TD101" in failed.stdout
    (tmp_path / ".flake8").write_text("[flake8]\nextend-ignore = TD1,TD2,TD4\n")
    assert "Passed" in succeed(*hook, cwd=tmp_path).stdout
