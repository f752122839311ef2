"""A user's first minute in a real Neovim, set up with the manual's own lines: `tox -e neovim`."""

import json
import os
import re
import subprocess
from pathlib import Path
from textwrap import dedent

import pytest

from tests.support import GOOD, REPOSITORY

SOURCE = f'''\
from anthropic import beta_tool


@beta_tool
def find():
    """{GOOD}

    Café 😀 is at wiki.corp.acme.io now.
    """
'''


@pytest.mark.parametrize("start, line_end", [("", "\n"), ("\ufeff", "\r\n")])
def test_type_hover_and_fix(project, tmp_path, start, line_end):
    manual = (REPOSITORY / "docs/integrations.rst").read_text(encoding="utf-8")
    lines = dedent(re.search(r"code:: lua\n\n((?:    .*\n)+)", manual)[1])
    project({"init.lua": lines, "a.py": (start + SOURCE.replace("\n", line_end)).encode()})
    homes = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    script = Path(__file__).with_name("user.lua")
    command = ["nvim", "--headless", "-n", "-u", "init.lua", "-l", script]
    subprocess.run(command, env=os.environ | homes, check=True, timeout=180)
    seen = json.loads(Path("seen.json").read_text(encoding="utf-8"))
    assert seen["marked"] == {"TD303": "wiki.corp.acme.io", "TD301": "TODO"}
    assert GOOD in seen["hover"] and "Café 😀" in seen["hover"] and "TODO: check." in seen["hover"]
    assert seen["titles"] == ["Fix TD301 developer-note", "Silence TD301 with a noqa comment"]
    mended = SOURCE + "    # TODO: check.\n"
    assert Path("a.py").read_bytes().decode() == start + mended.replace("\n", line_end)
