"""The GitHub Action's own scripts, run on clones like those that a job is given."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
import yaml

from tests.changes.sources import HEAD, tool
from tests.repositories import commit, git
from tests.support import GOOD, REPOSITORY, write_files
from tests.test_docs import blocks

pytestmark = pytest.mark.slow
ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_text(encoding="utf-8"))
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
WORKFLOW = next(each for each in blocks("docs/integrations.rst", "yaml") if "jobs:" in each)
SCRIPTS = sysconfig.get_path("scripts")


def run_steps(folder, names, context, **variables):
    """Do what a runner does with some steps. Return the last one's process, and the summary."""
    temporary = folder.parent / "runner"
    temporary.mkdir(exist_ok=True)
    context = {
        **{f"inputs.{name}": each["default"] for name, each in ACTION["inputs"].items()},
        "steps.install.outputs.command": os.path.join(SCRIPTS, "tooldocs"),
        "github.event.repository.default_branch": "main",
        **context,
    }

    def evaluate(match):
        return next(filter(None, map(context.get, match[1].split(" || "))), "")

    outputs, summary = temporary / "outputs", temporary / "summary"
    summary.write_text("")
    for name in names:
        own = {k: re.sub(r"\$\{\{ (.*) \}\}", evaluate, v) for k, v in STEPS[name]["env"].items()}
        outputs.write_text("")
        environment = {
            **{key: value for key, value in os.environ.items() if not key.startswith("GITHUB_")},
            **dict(GITHUB_OUTPUT=outputs, GITHUB_STEP_SUMMARY=summary, RUNNER_TEMP=temporary),
            **variables,
            **own,
        }
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", STEPS[name]["run"]]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        if done.returncode:
            break
        for line in outputs.read_text().splitlines():
            key, _, value = line.partition("=")
            context[f"steps.{name}.outputs.{key}"] = value
    return done, summary.read_text(encoding="utf-8"), context


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    """A pull request adds `new`, while `later` is added to main."""
    folder, commits = tmp_path_factory.mktemp("origin"), {}

    def add(name):
        source = f'from anthropic import beta_tool\n@beta_tool\ndef {name}():\n    "Do {name}."\n'
        (folder / "my tools").mkdir(exist_ok=True)
        (folder / "my tools" / f"{name}.py").write_text(source)
        commits[name] = commit(folder)

    add("old")
    git("-C", folder, "switch", "-c", "topic")
    add("new")
    git("-C", folder, "switch", "main")
    add("later")
    git("-C", folder, "switch", "-c", "merged")
    git("-C", folder, "merge", "topic", "--message=Merge")
    return folder, commits


def checkout(origin, branch, tmp_path, *options):
    git("clone", *options, "--branch", branch, origin[0].as_uri(), tmp_path / "job")
    return tmp_path / "job"


def test_pull_request_gets_annotations_and_a_summary(origin, tmp_path):
    job = checkout(origin, "merged", tmp_path, "--depth=1")
    event = dict(GITHUB_REF="refs/pull/1/merge", GITHUB_SHA=git("-C", job, "rev-parse", "HEAD"))
    inputs = {
        "inputs.paths": "my tools\n",
        "inputs.args": "--extend-ignore=TD401 --max-doc-length 9",
    }
    done, summary, _ = run_steps(job, ["base", "check"], inputs, **event, GITHUB_BASE_REF="main")
    assert done.returncode == 1
    assert re.fullmatch(r"::warning file=my tools/new.py,.*TD101.*\n", done.stdout)
    assert "`new` (added)" in summary and "1 added, 2 unchanged" in summary
    assert "\n    warning: my tools/new.py:3:1: TD101 " in summary


@pytest.mark.parametrize("options", [[], ["--depth=1"]])
@pytest.mark.parametrize(
    "event",
    [
        {"GITHUB_BASE_REF": "main"},
        {"github.event.before": "old"},
        {"github.event.before": "0" * 40, "GITHUB_REF": "refs/heads/topic"},
        {"github.event.before": "1" * 40, "GITHUB_REF": "refs/heads/topic"},
        {"inputs.since": "origin/main..."},
        {"inputs.since": "main...HEAD"},
        {"inputs.since": "main~"},
        {"inputs.since": "topic", "github.event.before": "old"},
    ],
)
def test_base_is_fetched_for_each_event(origin, tmp_path, event, options):
    job, fork = checkout(origin, "topic", tmp_path, *options), origin[1]["old"]
    event = {key: origin[1].get(value, value) for key, value in event.items()}
    base = run_steps(job, ["base"], event, **event)[2]["steps.base.outputs.revision"]
    assert base == fork
    git("-C", job, "cat-file", "-e", fork)
    assert options or not (job / ".git/shallow").exists()


@pytest.mark.parametrize("given", [{}, {"inputs.since": "main"}, {"github.event.before": "1" * 40}])
def test_without_an_earlier_revision_every_tool_is_checked(origin, tmp_path, given):
    job = checkout(origin, "main", tmp_path, "--depth=1")
    done, _, _ = run_steps(job, ["base", "check"], given, GITHUB_REF="refs/heads/main")
    assert done.returncode == 1 and "old.py" in done.stdout


@pytest.mark.parametrize("name", ["pull_request_target", "pull_request"])
def test_checkout_of_the_base_is_refused(origin, tmp_path, name):
    job = checkout(origin, "main", tmp_path, "--depth=1")
    event = dict(GITHUB_EVENT_NAME=name, GITHUB_SHA=origin[1]["later"], GITHUB_BASE_REF="main")
    done, _, _ = run_steps(job, ["base", "check"], {}, **event)
    assert done.returncode == 2 and "does not hold the pull request" in done.stdout


def test_revision_that_does_not_exist_is_refused(origin, tmp_path):
    job = checkout(origin, "main", tmp_path)
    done, _, _ = run_steps(job, ["base", "check"], {"inputs.since": "mian"})
    assert done.returncode == 2 and "'since' names no revision" in done.stdout


@pytest.fixture(scope="module")
def push(tmp_path_factory):
    """A push gives `shop` a new parameter, moves a submodule, and deletes another service."""
    top = tmp_path_factory.mktemp("push")
    folder, inner, commits = top / "outer", top / "inner", []
    for parameters in ("", "code: str"):
        write_files(inner, {"a.py": HEAD + tool("track", f"{GOOD} {parameters}".strip())})
        commit(inner)
        write_files(folder, {"services/shop/a.py": HEAD + tool("find", GOOD, parameters)})
        if commits:
            git("-C", folder, "submodule", "update", "--remote")
            (folder / "services/bank/gone.py").unlink()
        else:
            write_files(folder, {f"services/bank/{n}.py": HEAD + tool(n) for n in ("gone", "kept")})
            commit(folder)
            git("-C", folder, "config", "uploadpack.allowFilter", "true")
            git("-C", folder, "submodule", "add", inner.as_uri(), "inner")
        commits.append(commit(folder))
    return folder, commits[0]


@pytest.mark.parametrize(
    "options, paths, tally",
    [
        (
            "--filter=blob:none",
            "services/bank services/shop\n",
            "1 removed, 1 changed, 1 unchanged.",
        ),
        ("--filter=tree:0", "services/shop", ": 1 changed."),
        ("--filter=blob:none --sparse", ".", ": 1 changed."),
        ("--recurse-submodules --shallow-submodules", "inner\nservices/shop\n", ": 2 changed."),
    ],
)
def test_each_kind_of_checkout(push, tmp_path, options, paths, tally):
    job = checkout(push, "main", tmp_path, "--depth=1", *options.split())
    if "sparse" in options:
        git("-C", job, "sparse-checkout", "set", "--cone", "services/shop")
    given = {"inputs.paths": paths, "github.event.before": push[1]}
    done, summary, _ = run_steps(job, ["base", "check"], given, GIT_ALLOW_PROTOCOL="file")
    assert done.returncode == 1 and "TD201" in done.stdout and tally in summary, done.stderr


@pytest.mark.parametrize("given, status", [("error", 0), ("error, breaking", 1), ("all", 2)])
def test_what_fails_the_job(push, tmp_path, given, status):
    job = checkout(push, "main", tmp_path)
    inputs = {"inputs.fail-on": given, "steps.base.outputs.revision": push[1]}
    done, _, _ = run_steps(job, ["check"], inputs)
    assert done.returncode == status and ("Breaking change" in done.stdout) == (status == 1)


def test_inputs_reach_the_shell_as_data(origin, tmp_path):
    assert not any("${{" in step.get("run", "") for step in STEPS.values())
    job = checkout(origin, "main", tmp_path)
    done, _, _ = run_steps(job, ["check"], {"inputs.paths": "$(pwd) *"})
    assert done.returncode == 2 and "$(pwd): No such" in done.stderr and "*: No such" in done.stderr


def test_manual_names_every_input():
    manual = (REPOSITORY / "docs/integrations.rst").read_text(encoding="utf-8")
    assert all(f"``{name}``" in manual for name in ACTION["inputs"])


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_workflow_passes_actionlint(project):
    # actionlint reads an action's inputs but not its scripts, so those are a job of their own.
    scripts = [{"run": step["run"], "shell": "bash"} for step in STEPS.values() if "run" in step]
    own = {"on": "push", "jobs": {"scripts": {"runs-on": "ubuntu-latest", "steps": scripts}}}
    project(
        {
            "action.yml": Path(REPOSITORY, "action.yml").read_bytes(),
            ".github/workflows/manual.yml": WORKFLOW.replace("OWNER/REPOSITORY@COMMIT", "./"),
            ".github/workflows/scripts.yml": yaml.safe_dump(own),
        }
    )
    git("init")
    done = subprocess.run(["actionlint"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
