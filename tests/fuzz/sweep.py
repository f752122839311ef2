"""Run every rule and view on every file below some folders, with our own failures raised.

python -m tests.fuzz.sweep path/to/stdlib path/to/site-packages
"""

import os
import sys
import traceback
from collections import Counter
from pathlib import Path

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import Unreadable, read_input
from flake8_tooldocs.engine.judging import judge
from flake8_tooldocs.model.contents import RERAISE
from flake8_tooldocs.render.pages import page
from flake8_tooldocs.render.views import view_of


def main(folders):
    os.environ[RERAISE] = "1"
    configuration, tally = Configuration(["--isolated", "--select=TD,TD9"]), Counter()
    for path in (str(path) for folder in folders for path in Path(folder).rglob("*.py")):
        try:
            contents = read_input(path, configuration).contents
            judge(contents, configuration.settings)
            tally["tools"] += len([page(view_of(tool, path)) for tool, *_ in contents.tools])
            tally["files"] += 1
            for failure in contents.failures:
                print(f"{path}:{failure.at.line}: {failure.reason}")
        except Unreadable:
            tally["files that do not parse"] += 1
        except Exception:
            print(path, traceback.format_exc(), sep="\n")
            tally["crashes"] += 1
    print(dict(tally))
    return int(bool(tally["crashes"]))


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
