"""Compare our view of published servers' source with what they list: [NAME ...].

Each server is started with no network, an empty home folder and none of our environment. A listed
tool is *exact* if its name, description, parameters and their descriptions agree word for word.
If not, it is *declined* where we say that a part is unknown, and else *wrong* or *missed*.
"""

import json
import re
import shlex
import shutil
import sys
import tempfile
from collections import Counter
from importlib.metadata import distributions
from pathlib import Path

from tests.sdk.schemas import without_titles
from tests.servers.environments import environment
from tests.support import tooldocs

VERDICTS = ("exact", "declined", "wrong", "missed")
LEAST_EXACT = 0.95
ISOLATED = ["unshare", "--map-root-user", "--net", "env", "-i", "PATH=/usr/bin:/bin"]
QUIET = ["DO_NOT_TRACK=1", "FASTMCP_CHECK_FOR_UPDATES=off", "OTEL_SDK_DISABLED=true"]


def pinned():
    for line in Path(__file__).with_name("pins.txt").read_text().splitlines():
        if not line.startswith("#"):
            pins, _, start = line.partition(" : ")
            yield pins.split(), start.split()


def copy_source(installed, pins, project):
    """Make a project of the server's own files, with no setting but the versions of its SDK."""
    [packages] = installed.glob("lib/*/site-packages")
    [own] = distributions(name=pins[0].partition("==")[0], path=[str(packages)])
    for file in (each for each in own.files if each.parts[0] != ".."):
        (project / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file.locate(), project / file)
    (project / "pyproject.toml").write_text(f"[project]\ndependencies = {json.dumps(pins[1:])}\n")


def shown(*arguments, folder):
    done = tooldocs("show", *arguments, cwd=folder)
    if not done.stdout:
        raise SystemExit(done.stderr)
    return json.loads(done.stdout)


def texts(view):
    parameters = {each["name"]: words(each["description"]) for each in view["parameters"]}
    return words(view["description"]), parameters


def words(text):
    return re.findall(r"\w+", text or "")


def verdict(listed, views):
    namesakes = [view for view in views if view["name"] == listed["name"]]
    if any(texts(view) == texts(listed) for view in namesakes):
        return "exact"
    if any(view["unknown"] for view in namesakes):
        return "declined"
    return "wrong" if namesakes else "missed"


def definitions(export):
    return [
        (tool["name"], tool.get("description") or "", without_titles(tool["inputSchema"]))
        for tool in export["tools"]
    ]


def measure(pins, start):
    installed = environment(*pins)
    with tempfile.TemporaryDirectory() as project, tempfile.TemporaryDirectory() as home:
        copy_source(installed, pins, Path(project))
        script = str(installed / "bin" / start[0])
        server = shlex.join([*ISOLATED, f"HOME={home}", *QUIET, script, *start[1:]])
        sent = shown("--format=mcp", "--timeout=300", "--server", server, folder=home)
        Path(home, "sent.json").write_text(json.dumps(sent))
        listed = shown("--format=json", "sent.json", folder=home)
        views = shown("--format=json", folder=project)
        exported = definitions(shown("--format=mcp", folder=project))
    counts = Counter(verdict(each, views) for each in listed)
    counts["listed"] = len(listed)
    counts["same JSON"] = sum(each in exported for each in definitions(sent))
    return counts


def main(names):
    columns, total = ("listed", *VERDICTS, "same JSON"), Counter()

    def print_row(title, cells):
        print(f"{title:<45}", *(f"{cell:>9}" for cell in cells), flush=True)

    print_row("", columns)
    for pins, start in pinned():
        if not names or pins[0].partition("==")[0] in names:
            counts = measure(pins, start)
            print_row(pins[0], (counts[each] for each in columns))
            total += counts
    print_row("Total", (total[each] for each in columns))
    return int(total["wrong"] > 0 or total["exact"] < LEAST_EXACT * total["listed"])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
