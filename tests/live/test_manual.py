"""docs/servers.rst does what it shows."""

import argparse
import os
import subprocess
import sysconfig

from flake8_tooldocs.cli.export import SHAPES
from flake8_tooldocs.cli.server import add_server_options
from flake8_tooldocs.inputs.live.server import LISTING, PAGES
from flake8_tooldocs.model.limits import MODULE
from tests.manual_pages import documented_options, table_rows, transcript
from tests.support import complaints
from tests.test_docs import blocks, page

PAGE = "docs/servers.rst"


def test_examples_show_real_output(project, monkeypatch):
    project({"shop.py": blocks(PAGE, "python")[0]})
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    _needs_network, *examples = blocks(PAGE, "console")
    for command, shown in (step for block in examples for step in transcript(block)):
        done = subprocess.run(command, shell=True, capture_output=True, text=True)
        assert done.stdout + complaints(done.stderr) == shown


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
