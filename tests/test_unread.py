"""Work that could not be done gets one line and a failing status."""

import multiprocessing
import subprocess
import sys

import pytest
from concurrent import futures

from flake8_tooldocs.cli import main
from tests.support import WEAK_TOOL, complaints, printed_codes, tooldocs

STATUS = {"check": 2, "fix": 1, "show": 1}
UNREAD = {
    "missing.py": (None, "No such file"),
    "server.ts": ("export const a = 1;", "not Python"),
    "tools.yaml": ("name: find", "not Python"),
    "broken.py": (WEAK_TOOL + "(", "does not parse"),
    "null.py": (WEAK_TOOL + "\0", "null bytes"),
    "deep.py": (WEAK_TOOL + "x = " + "-" * 100_000 + "1", "does not parse"),
}


@pytest.mark.parametrize("command", STATUS)
def test_each_unread_file_is_named_and_the_others_are_read(project, command):
    project({"a.py": WEAK_TOOL} | {name: text for name, (text, _) in UNREAD.items() if text})
    done = tooldocs(command, "a.py", *UNREAD)
    causes = dict(line.split(": ", 2)[1:] for line in complaints(done.stderr).splitlines())
    assert causes.keys() == UNREAD.keys()
    assert all(cause in causes[name] for name, (_, cause) in UNREAD.items())
    assert done.returncode == STATUS[command] and ("TD101" in done.stdout or command == "show")


@pytest.mark.parametrize("name", UNREAD)
def test_unread_file_alone_fails_the_check(project, name):
    project({name: UNREAD[name][0]} if UNREAD[name][0] else {})
    assert main(["check", name]) == 2


def test_script_of_any_name_is_read(project):
    project({"serve": WEAK_TOOL, "run.cgi": "#!/usr/bin/python\nprint(1)\n"})
    done = tooldocs("check", "serve", "run.cgi")
    assert "TD101" in printed_codes(done) and (done.returncode, complaints(done.stderr)) == (1, "")


def assert_one_line(done, words):
    [line] = complaints(done.stderr).splitlines()
    assert line.startswith("tooldocs: ") and words in line and done.returncode == 2


@pytest.mark.parametrize("command", [*STATUS, "explain"])
@pytest.mark.parametrize("redirection, words", [(">&-", "closed"), (">/dev/full", "No space")])
def test_output_that_cannot_be_written(project, command, redirection, words):
    project({"a.py": WEAK_TOOL})
    script = f'"$0" -m flake8_tooldocs {command} {redirection}'
    done = subprocess.run(["sh", "-c", script, sys.executable], capture_output=True, text=True)
    assert_one_line(done, words)


@pytest.mark.parametrize("command", STATUS)
@pytest.mark.parametrize("name, words", [("bad.cfg", "section"), ("none.cfg", "not exist")])
def test_configuration_that_cannot_be_read(project, command, name, words):
    project({"bad.cfg": "no heading\n"})
    assert_one_line(tooldocs(command, "--config", name), words)


@pytest.mark.parametrize(
    "command, plugin",
    [
        ("check", "def check(tree):\n    raise KeyError('oops')"),
        ("check", "def check(tree):\n    yield {}['oops']"),
        *((command, "raise KeyError('oops')") for command in STATUS),
    ],
)
def test_plugin_that_fails(project, command, plugin):
    configuration = "[flake8:local-plugins]\nextension = X = failing:check\npaths = .\n"
    project({"a.py": WEAK_TOOL, "failing.py": plugin, ".flake8": configuration})
    assert_one_line(tooldocs(command, "--extend-select=X", "--jobs=2"), "oops")


def test_worker_that_dies_does_not_hang_the_check(project):
    configuration = "[flake8:local-plugins]\nextension = X = dying:check\npaths = .\n"
    plugin = "import os\ndef check(tree):\n    os._exit(1)"
    project({"a.py": WEAK_TOOL, "dying.py": plugin, ".flake8": configuration})
    assert_one_line(tooldocs("check", "--extend-select=X", "--jobs=2"), "a plugin failed")


def test_files_are_checked_serially_if_no_pool_starts(project, monkeypatch, capfd):
    def no_pool(*_):
        raise OSError(38, "Function not implemented")

    monkeypatch.setattr(futures, "ProcessPoolExecutor", no_pool)
    project({f"m{number}.py": f"import os\n{WEAK_TOOL}" for number in range(3)})
    assert main(["check", "--jobs=2", "--select=F,TD1"]) == 1
    printed = [line.split()[1] for line in capfd.readouterr().out.splitlines()]
    assert printed == ["F401", "TD101"] * 3


def test_workers_that_are_spawned_get_the_options(project, monkeypatch, capfd):
    pool, spawn = futures.ProcessPoolExecutor, multiprocessing.get_context("spawn")
    monkeypatch.setattr(futures, "ProcessPoolExecutor", lambda n, _, *rest: pool(n, spawn, *rest))
    project({f"m{number}.py": WEAK_TOOL for number in range(3)})
    assert main(["check", "--jobs=2", "--select=E501,TD2", "--max-line-length=35"]) == 1
    printed = [line.split()[1] for line in capfd.readouterr().out.splitlines()]
    assert printed == ["TD201", "E501"] * 3
