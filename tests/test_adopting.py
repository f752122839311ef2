"""docs/adopting.rst, with this environment in the place of uv's. `tests/installed` uses uv."""

import subprocess
import sys

from flake8_tooldocs.cli import main
from tests.adoption import follow_the_page


def test_page_leads_to_a_clean_project(tmp_path, monkeypatch, capsys):
    def run(words):
        match words:
            case ["uv", "add", *_]:
                return 0, ""
            case ["uv", "run", "tooldocs", *arguments]:
                return main(arguments), "".join(capsys.readouterr())
            case ["uv", "run", "ruff", *arguments]:
                command = [sys.executable, "-m", "ruff", *arguments]
                done = subprocess.run(command, capture_output=True, text=True)
                return done.returncode, done.stdout + done.stderr
        raise AssertionError(words)

    monkeypatch.chdir(tmp_path)
    follow_the_page(tmp_path, run)
