"""docs/adopting.rst with uv itself, which downloads packages."""

import os
import subprocess
import sys
from pathlib import Path

from tests.adoption import follow_the_page
from tests.installed.test_installs import checkout  # noqa: F401


def test_page_leads_to_a_clean_project(checkout, tmp_path):  # noqa: F811
    environment = {**os.environ, "UV_PYTHON": sys.executable}
    for name in ("PYTHONPATH", "VIRTUAL_ENV"):
        environment.pop(name, None)

    def run(words):
        words = [word.replace("git+URL", f"git+{checkout.as_uri()}") for word in words]
        # `python -m uv` would set VIRTUAL_ENV again, which uv warns of.
        command = [Path(sys.executable).with_name(words[0]), *words[1:]]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        return done.returncode, done.stdout + done.stderr

    follow_the_page(tmp_path, run)
