"""Typing into a project at random, beside a run that starts anew after each edit."""

import ast
import re

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.project.text_filter import Projects
from flake8_tooldocs.render.views import view_of

_LINES = (
    *("\n", "# é\n", "TODO: later\n", "city: Its name.\n", "count = 1\n", "yield 1\n"),
    *("TOOLS.clear()\n", "server.tool(print)\n", "import os\n", "return arguments['cty']\n"),
)
_WORDS = ("TODO ", "é", "x", " ", "Do not use it for refunds. ")


def edited(text, random):
    """Return a text that parses, with a line added, removed or changed."""
    lines = text.splitlines(keepends=True) or ["\n"]
    for _ in range(20):
        row = random.randrange(len(lines))
        line = lines[row]
        column = random.choice([0, *(word.start() for word in re.finditer(r"\w+", line))])
        added = re.match(" *", line)[0] + random.choice(_LINES) + line
        changed = line[:column] + random.choice(_WORDS) + line[column:]
        replacement = random.choice([added, added, changed, changed, ""])
        candidate = "".join([*lines[:row], replacement, *lines[row + 1 :]])
        try:
            ast.parse(candidate)
        except SyntaxError:
            continue
        return candidate
    return text


def run_of(texts, is_in_editor=False):
    run = Run(Projects(Settings()))
    for path, text in texts.items():
        run.workspace(path).is_in_editor = is_in_editor
        run.open(str(path), text)
    return run


def _seen(run, paths):
    problems = [(p.finding, p.at.end) for path in paths for p in run.problems(path)]
    tools = [(view_of(t, t.at.path), t.at.use) for path in paths for t in run.tools(path)]
    return problems, tools


def is_kept(run, path, text):
    """Make an edit, and tell whether that did without following the project again."""
    before = run._of(path).kept_run
    run.edit(run.projects.of(path), path, text)
    return run._of(path).kept_run is before


def type_into(paths, random, edits):
    """Return how many of the edits kept the run."""
    texts, kept = {path: path.read_text(encoding="utf-8") for path in paths}, 0
    run = run_of(texts, is_in_editor=True)
    _seen(run, paths)
    for path in random.choices(paths, k=edits):
        texts[path] = edited(texts[path], random)
        kept += is_kept(run, path, texts[path])
        assert _seen(run, paths) == _seen(run_of(texts), paths), texts[path]
    return kept
