"""Not paying twice."""

import os
import shutil

import pytest

from flake8_tooldocs.evaluation.cache import FOLDER
from tests.evaluation.mock import Raw
from tests.evaluation.post_office import KEY, RIGHT, TOOLS, WRONG
from tests.repositories import commit, git


@pytest.fixture
def paid(evaluate, api, project):
    """Return a function that compares with a revision, and counts the requests."""
    commit()
    project({"post.py": TOOLS.replace("a letter", "mail")})

    def paid(*arguments):
        api.requests.clear()
        evaluate("--since=HEAD", *arguments)
        return len(api.requests)

    assert paid() == 2
    return paid


def test_revision_is_paid_for_once_and_today_is_asked(paid, evaluate):
    plan = evaluate("--since=HEAD", "--dry-run").out
    assert "Would send 1 request " in plan and "The cache answers 1 more" in plan
    assert paid() == 1
    assert "The cache answered 1 request; --fresh" in evaluate("--since=HEAD").out


def test_todays_replies_serve_once_it_is_a_revision(paid, project):
    commit()
    project({"post.py": TOOLS})
    assert paid() == 1 and ".tooldocs_cache" not in git("ls-files")


@pytest.mark.parametrize(
    "option, requests",
    [("--fresh", 2), ("--model=chat:n", 2), ("--max-tokens=9", 2), ("--repeat=2", 3)],
)
def test_other_request_is_asked(paid, option, requests):
    assert paid(option) == requests


def test_other_address_is_asked(paid, api):
    assert paid(f"--base-url={api.address}/v1/") == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"\xff["),
        lambda path: path.write_text("[[1], 2, 3]"),
        lambda path: path.write_text('[[["find_parcel", 1, ""]], null, 3]'),
        lambda path: os.utime(path, (0, 0)),
        lambda path: shutil.rmtree(FOLDER.parent, ignore_errors=True),
    ],
)
def test_damaged_or_old_cache_is_asked_again(paid, damage):
    for path in list(FOLDER.iterdir()):
        damage(path)
    assert paid() == 2


def test_old_replies_are_removed(paid):
    for path in FOLDER.iterdir():
        os.utime(path, (0, 0))
    paid("--model=chat:n")
    assert len(list(FOLDER.iterdir())) == 2


def test_cache_that_cannot_be_written_does_not_block(evaluate, api, project):
    project({".tooldocs_cache": ""})
    api.answers(RIGHT)
    assert evaluate().status == 0


def test_stopped_run_goes_on_once_and_keeps_no_error_or_key(evaluate, api):
    api.answers(WRONG._replace(text=KEY), RIGHT._replace(ending="cut"), Raw(402, {}), RIGHT)
    evaluate("--repeat=4")
    [kept] = FOLDER.iterdir()
    assert KEY not in kept.read_text()
    assert "3 of 4 passed" in evaluate("--repeat=4").out
    assert "4 of 4 passed" in evaluate("--repeat=4").out
