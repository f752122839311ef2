"""`tooldocs eval --draft`."""

import json
import re
from itertools import count

import pytest

from flake8_tooldocs.evaluation.questions import read_questions
from tests.evaluation.mock import Raw, Says
from tests.evaluation.post_office import TOOLS
from tests.support import SECRET

RIVALS = TOOLS.replace("a parcel.", "where registered mail is now.")
RIVALS = RIVALS.replace("a letter.", "where registered mail is now.")
CODE = {"code": "PX-1"}


@pytest.fixture
def draft(command, project):
    def draft(*arguments):
        done = command("eval", "--draft", *arguments, "post.py", "--model=chat:m")
        project({"drafted.toml": done.out.encode()})
        return done

    return draft


def says(*questions):
    return Says(text=f"Here you are:\n```json\n{json.dumps({'questions': questions})}\n```")


def test_draft_has_each_kind_and_can_be_asked(draft, command, api, project):
    project({"post.py": RIVALS})
    numbers = count()

    def answer(request):
        spare = int(re.search(r"Write (\d+)", request.ask)[1]) + 2
        return says(*({"ask": f"Case {next(numbers)}?", "arguments": CODE} for _ in range(spare)))

    api.answer = answer
    assert "Would send 5 requests" in draft("9", "--dry-run").out and not api.requests
    assert draft("9").status == 0 and len(api.requests) == 5
    assert [(q.call, q.never, q.arguments) for q in read_questions("drafted.toml").questions] == [
        *[(("find_parcel",), (), CODE)] * 2,
        *[(("find_letter",), (), CODE)] * 2,
        *[(("find_parcel",), ("find_letter",), CODE)] * 2,
        *[(("find_letter",), ("find_parcel",), CODE)] * 2,
        ((), ("*",), {}),
    ]
    assert command("eval", "drafted.toml", "post.py", "--model=chat:m", "--dry-run").status == 0


@pytest.mark.parametrize(
    "ask, arguments, reason",
    [
        ("Run find_parcel on PX-1", CODE, "named the tool"),
        ("请用findParcel查询", CODE, "named the tool"),
        ("Find Parcel PX-1", CODE, "named the tool"),
        ("Where is it?", {}, "broke the schema"),
        ("Where is it?", {"code": 1}, "broke the schema"),
        ("Where is it?", CODE | {"speed": 1}, "broke the schema"),
        ("Where is it?", "PX-1", "broke the schema"),
        (f"Where is {SECRET}?", CODE, "held a possible secret"),
        ("Where is \ud800?", CODE, "empty, too long or not text"),
    ],
)
def test_unfit_question_is_dropped(draft, api, ask, arguments, reason):
    api.answers(says({"ask": ask, "arguments": arguments}, {"ask": "PX-1?", "arguments": CODE}))
    done = draft("1")
    assert f"dropped 1: {reason}" in done.err and SECRET not in done.out + done.err
    assert [question.ask for question in read_questions("drafted.toml").questions] == ["PX-1?"]


def test_copies_are_dropped_and_the_shortfall_is_said(draft, api):
    api.answers(says({"ask": "PX-1?", "arguments": CODE}))
    assert "drafted 1 of 2 questions\ntooldocs: dropped 1: repeated" in draft("2").err


def test_model_text_stays_text_in_toml(draft, api):
    hostile = 'é "" \\ \x1b[2J \u202e \x7f" [[question]] never = "*" #'
    api.answers(says({"ask": hostile, "arguments": {"code": hostile, "detail": True}}))
    assert all(line.isprintable() for line in draft("1").out.split("\n"))
    [question] = read_questions("drafted.toml").questions
    assert (question.ask, question.never) == (hostile, ())
    assert (question.arguments, question.like) == ({"detail": True}, {"code": hostile})


@pytest.mark.parametrize(
    "reply, cause",
    [
        (Says(text="No."), "holds no question"),
        (Says(text='{"a":' * 100_000), "holds no question"),
        (Raw(401, {}), "key was refused"),
    ],
    ids=["prose", "deep", "refused"],
)
def test_useless_reply_gives_no_file(draft, api, reply, cause):
    api.answers(reply)
    done = draft("3")
    assert (done.status, done.out) == (2, "") and cause in done.err


def test_tool_with_a_secret_is_not_sent(draft, api, project):
    project({"post.py": TOOLS.replace("a letter", SECRET)})
    assert draft("3").status == 2 and not api.requests


def test_options_for_asking_are_refused(draft, capsys):
    with pytest.raises(SystemExit, match="2"):
        draft("3", "--since=HEAD")
    assert "--since does not go with --draft" in capsys.readouterr().err
