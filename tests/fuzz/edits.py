"""Typing into a project at random, beside a run that starts anew after each edit."""

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.project.text_filter import Projects
from flake8_tooldocs.render.views import view_of
from flake8_tooldocs.wire.definitions import definition
from tests.fuzz.keystrokes import KINDS, edited


def run_of(texts, is_in_editor=False):
    run = Run(Projects(Settings()))
    for path, text in texts.items():
        run.workspace(path).is_in_editor = is_in_editor
        run.open(str(path), text)
    return run


def seen(run, paths):
    problems = [(p.finding, p.at.end) for path in paths for p in run.problems(path)]
    tools = dict.fromkeys(tool for path in paths for tool in run.tools(path))
    return problems, [(view_of(t, t.at.path), definition(t, "mcp"), t.at.use) for t in tools]


def is_kept(run, path, text):
    """Make an edit, and tell whether that did without following the project again."""
    before = run._of(path).kept_run
    run.edit(run.projects.of(path), path, text)
    return run._of(path).kept_run is before


def type_into(paths, random, edits):
    """Return how many of the edits kept the run."""
    texts, kept = {path: path.read_text(encoding="utf-8") for path in paths}, 0
    run = run_of(texts, is_in_editor=True)
    seen(run, paths)
    for path in random.choices(paths, k=edits):
        texts[path] = edited(texts[path], random.choice(KINDS), random) or texts[path] + "\n"
        kept += is_kept(run, path, texts[path])
        assert seen(run, paths) == seen(run_of(texts), paths), texts[path]
    return kept
