"""The Python files of some pinned, published packages. They are read and never run."""

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

PINS = Path(__file__).with_name("packages.txt").read_text().split()
SERVERS = Path(__file__).with_name("servers.txt").read_text().split()
FOLDER = Path(tempfile.gettempdir(), "tooldocs-published")


def download(pins=PINS):
    """Return the packages' folders, relative to FOLDER. Each is fetched once."""
    FOLDER.mkdir(exist_ok=True)
    for pin in (pin for pin in pins if not (FOLDER / pin).exists()):
        with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
            options = ["-q", "--no-deps", "--only-binary=:all:", "--ignore-requires-python"]
            subprocess.run(
                [sys.executable, "-m", "pip", "download", *options, "-d", scratch, pin], check=True
            )
            with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
                sources = [
                    n for n in wheel.namelist() if n.endswith(".py") and "/_vendor/" not in n
                ]
                wheel.extractall(Path(scratch, pin), sources)
            Path(scratch, pin).rename(FOLDER / pin)
    return pins
