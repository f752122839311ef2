"""Show how findings and tool counts on published packages changed since a commit.

python -m tests.published.compare main
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections import Counter

from tests.published.download import FOLDER, download
from tests.support import REPOSITORY, tooldocs


def survey(checkout, packages, selection):
    """Return the findings and the tools that the plugin in a checkout sees."""
    where = {"cwd": FOLDER, "env": {**os.environ, "PYTHONPATH": str(checkout)}}
    findings = tooldocs("check", "--isolated", f"--select={selection}", *packages, **where)
    tools = json.loads(tooldocs("show", "--isolated", "--format=json", *packages, **where).stdout)
    return set(findings.stdout.splitlines()), Counter(
        tool["path"].split(os.sep)[0] for tool in tools
    )


def print_counts(title, before, after):
    print(f"\n{title:<48} before  after")
    for key in sorted({*before, *after}):
        print(f"{key:<48} {before[key]:>6} {after[key]:>6}{' *' * (before[key] != after[key])}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("commit")
    parser.add_argument("--select", default="TD")
    options, packages = parser.parse_args(), download()
    with tempfile.TemporaryDirectory() as old:
        archive = ["git", "archive", options.commit, "flake8_tooldocs"]
        files = subprocess.run(archive, cwd=REPOSITORY, stdout=subprocess.PIPE, check=True).stdout
        subprocess.run(["tar", "-x", "-C", old], input=files, check=True)
        before, tools_before = survey(old, packages, options.select)
    after, tools_after = survey(REPOSITORY, packages, options.select)
    for line in sorted(before ^ after):
        print("+" if line in after else "-", line)
    print_counts("Tools", tools_before, tools_after)
    print_counts(
        "Findings", *(Counter(line.split()[1] for line in lines) for lines in (before, after))
    )


if __name__ == "__main__":
    main()
