"""Throwaway environments for servers, each installed once."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path(tempfile.gettempdir(), "tooldocs-servers")


def environment(*pins):
    """Return the folder of a virtual environment that has these packages."""
    folder = FOLDER / re.sub(r"[^\w.]+", "-", " ".join(pins))
    if not (folder / "complete").exists():
        subprocess.run(["uv", "venv", "-q", "--clear", "-p", sys.executable, folder], check=True)
        wheel_only = f"--only-binary={pins[0].partition('==')[0]}"
        subprocess.run(["uv", "pip", "install", "-q", wheel_only, "-p", folder, *pins], check=True)
        (folder / "complete").touch()
    return folder
