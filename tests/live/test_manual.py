"""docs/servers.rst does what it shows."""

import argparse
import os
import shlex
import subprocess
import sysconfig
from pathlib import Path

from flake8_tooldocs.cli.export import SHAPES
from flake8_tooldocs.cli.server import add_server_options
from flake8_tooldocs.inputs.live import session
from flake8_tooldocs.inputs.live.server import LISTING, PAGES
from flake8_tooldocs.model.limits import MODULE
from tests.live.support import command
from tests.manual_pages import documented_options, table_rows, transcript
from tests.test_docs import blocks, page

PAGE = "docs/servers.rst"


def printed_by(line):
    if not line.startswith("tooldocs "):
        return subprocess.getoutput(line)
    line, _, file = line.partition(" > ")
    done = command(*shlex.split(line)[1:])
    if file:
        Path(file).write_text(done.stdout)
    return ("" if file else done.stdout) + done.stderr


def test_examples_show_real_output(project, monkeypatch):
    project({"shop.py": blocks(PAGE, "python")[0]})
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    # The server takes long to start, and is the same for each command.
    ask, answers = session.ask, {}

    def ask_once(server, version):
        if (key := tuple(server.command)) not in answers:
            answers[key] = ask(server, version)
        return answers[key]

    monkeypatch.setattr(session, "ask", ask_once)
    _needs_network, *examples = blocks(PAGE, "console")
    for line, shown in (step for block in examples for step in transcript(block)):
        assert printed_by(line) == shown


def test_options_and_formats_are_listed():
    parser = argparse.ArgumentParser()
    add_server_options(parser)
    options = documented_options(PAGE)
    assert list(options) == [f"--{name}" for name in vars(parser.parse_args([]))]
    assert f"(default: {options['--timeout']})" in " ".join(parser.format_help().split())
    assert all(f"``--format {shape}``" in page(PAGE) for shape in SHAPES)


def test_limits_are_those_that_apply():
    stated = [limit for _, limit in table_rows(PAGE, "What")]
    assert stated == [f"{each.most:,} {each.unit}" for each in (LISTING, PAGES, MODULE)]
