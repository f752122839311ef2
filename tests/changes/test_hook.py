"""The manual's hook for a coding agent."""

import json
import os
import subprocess
import sysconfig

import pytest

from tests.changes.sources import HEAD, tool
from tests.test_docs import blocks


@pytest.mark.parametrize("text, status", [("Find a parcel.", 0), ("Find it. TODO: page.", 2)])
def test_new_findings_go_to_standard_error_with_status_2(edit, tmp_path, text, status):
    edit({"a.py": HEAD + tool()}, {"a.py": HEAD + tool(text=text)})
    settings = next(each for each in blocks("docs/integrations.rst", "json") if "hooks" in each)
    [[hook]] = (each["hooks"] for each in json.loads(settings)["hooks"]["PostToolUse"])
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "CLAUDE_PROJECT_DIR": str(tmp_path)}
    options = dict(cwd=tmp_path.parent, env=environment, capture_output=True, text=True)
    done = subprocess.run(hook["command"], shell=True, input="{}", **options)
    assert (done.returncode, done.stdout, "TD301" in done.stderr) == (status, "", bool(status))
    assert "TD101" not in done.stderr
