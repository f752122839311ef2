"""Typing into a project at random, beside a run that starts anew after each edit."""

import ast
import re

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.engine.edits import KeptRun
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


def _run_of(texts, keep=None):
    run = Run(Projects(Settings()))
    run.keep = keep
    for path, text in texts.items():
        run.open(str(path), text)
    return run


def _seen(run, paths):
    problems = [(p.finding, p.at.end) for path in paths for p in run.problems(path)]
    tools = [(view_of(t, t.at.path), t.at.use) for path in paths for t in run.tools(path)]
    return problems, tools


def type_into(paths, random, edits):
    """Return how many of the edits did without following the project again."""
    texts, surveys = {path: path.read_text(encoding="utf-8") for path in paths}, []
    run = _run_of(texts, lambda observer: surveys.append(None) or KeptRun(observer))
    _seen(run, paths)
    for path in random.choices(paths, k=edits):
        texts[path] = edited(texts[path], random)
        run.edit(run.projects.of(path), path, texts[path])
        assert _seen(run, paths) == _seen(_run_of(texts), paths), texts[path]
    return edits + 1 - len(surveys)
