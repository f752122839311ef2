"""docs/eval.rst does what it shows. `tox -e local-model` gives the model's side of the example."""

import re
import shlex
import shutil

import pytest

from flake8_tooldocs.cli import main
from flake8_tooldocs.evaluation.asking import FAILURES_IN_A_ROW
from flake8_tooldocs.evaluation.cache import DAYS_KEPT
from flake8_tooldocs.evaluation.questions import QUESTIONS, QUESTIONS_FILE
from flake8_tooldocs.evaluation.trials import MOST_TURNS
from tests.evaluation.mock import Says, calls
from tests.evaluation.post_office import TOOLS
from tests.manual_pages import documented_options, transcript
from tests.repositories import commit
from tests.support import REPOSITORY, tooldocs
from tests.test_docs import blocks, page

PAGE = "docs/eval.rst"
EXAMPLE = REPOSITORY / "docs" / "eval"
REPLIES_TO_WEAK = [
    calls("find_parcel", code="PX-771"),
    calls("find_parcel", code="RL-204"),
    calls("find_parcel", code="PX-305"),
    calls("quote_postage", grams=500, country="France"),
    calls("find_parcel", code="12345"),
    Says(),
]


def test_example_is_the_report_on_the_models_replies(api, monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(shutil.copytree(EXAMPLE, tmp_path / "example"))
    api.answers(*REPLIES_TO_WEAK)
    [(command, shown)] = transcript(blocks(PAGE, "console")[1])
    assert main([*shlex.split(command)[1:], f"--base-url={api.address}"]) == 1
    assert capsys.readouterr().out.partition(" reported ")[0] == shown.partition(" reported ")[0]


def test_sample_questions_fit_the_good_tools(evaluate, project):
    project({"q.toml": blocks(PAGE, "toml")[0]})
    done = evaluate(shutil.copy(EXAMPLE / "good.py", "."), "--dry-run")
    assert done.status == 0 and done.out.startswith("3 questions about 3 tools.")


def test_options_and_defaults_are_listed():
    own = " ".join(tooldocs("eval", "--help").stdout.partition("a running MCP")[0].split())
    helps = dict(re.findall(r" (--[a-z-]+)(.*?)(?= --|$)", own.partition("and exit")[2]))
    options = documented_options(PAGE)
    assert list(options) == list(helps)
    numbers = {name: re.search(r"default: (\d+)", text) for name, text in helps.items()}
    assert all(options[name] == found[1] for name, found in numbers.items() if found)


def test_limits_are_those_that_apply():
    text = " ".join(page(PAGE).split())
    assert all(f"{each.most:,} {each.unit}" in text for each in (QUESTIONS, QUESTIONS_FILE))
    assert f"{FAILURES_IN_A_ROW} requests in a row" in text
    assert f"{MOST_TURNS} turns at most" in text and f"{DAYS_KEPT} days" in text


def keys_of(data):
    if isinstance(data, dict):
        yield from data
        data = [value for key, value in data.items() if key not in ("with", "like", "arguments")]
    for each in data if isinstance(data, list) else ():
        yield from keys_of(each)


@pytest.mark.parametrize("options", [[], ["--dry-run"]])
def test_every_json_key_is_named(evaluate, api, project, options):
    commit()
    project({"post.py": TOOLS.replace("Find a letter.", "Trace a letter.")})
    api.answers(calls("find_letter", code="PX-771"))
    keys = set(keys_of(evaluate("--format=json", "--since=HEAD", *options).report))
    assert "changed" in keys and {key for key in keys if f"``{key}``" not in page(PAGE)} == set()
