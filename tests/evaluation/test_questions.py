"""The questions file, which is a stored format."""

import codecs

import pytest

from flake8_tooldocs.evaluation.questions import (
    QUESTIONS,
    QUESTIONS_FILE,
    CannotAsk,
    Question,
    read_questions,
)
from tests.evaluation.post_office import ONE_QUESTION
from tests.support import SECRET

# People have files like this one. Never edit it: add a sample for a later version instead.
VERSION_1 = '''\
version = 1
system = """
You staff the counter
of a post office."""

[[question]]
ask = "Where is parcel PX-771?"
call = "find_parcel"
with = { code = "PX-771" }

[[question]]
ask = "Has my letter arrived?"
never = ["find_parcel", "quote_postage"]

[[question]]
ask = "Grüß Gott"
never = "*"

[[question]]  # Every kind of value.
ask = "Collect two boxes on 5 January."
call = "book_pickup"
never = "find_parcel"

[question.with]
day = 2027-01-05
boxes = [{ grams = 500 }, { grams = 1.5e3, fragile = true }]
'''
BOXES = [{"grams": 500}, {"grams": 1500, "fragile": True}]


def refusal(project, content):
    project({"q.toml": content})
    with pytest.raises(CannotAsk) as caught:
        read_questions("q.toml")
    return "\n".join(caught.value.args)


@pytest.mark.parametrize(
    "content",
    [
        VERSION_1.encode(),
        codecs.BOM_UTF8 + VERSION_1.replace("\n", "\r\n").encode(),
        VERSION_1.encode("utf-16"),
    ],
    ids=["plain", "BOM and CRLF", "UTF-16"],
)
def test_version_1_opens_whole(project, content):
    project({"q.toml": content})
    _, system, questions, *_ = read_questions("q.toml")
    assert system == "You staff the counter\nof a post office."
    booking = ("book_pickup",), {"day": "2027-01-05", "boxes": BOXES}, ("find_parcel",)
    assert questions == [
        Question(1, 6, "Where is parcel PX-771?", ("find_parcel",), {"code": "PX-771"}, ()),
        Question(2, 11, "Has my letter arrived?", (), {}, ("find_parcel", "quote_postage")),
        Question(3, 15, "Grüß Gott", (), {}, ("*",)),
        Question(4, 19, "Collect two boxes on 5 January.", *booking),
    ]


def test_system_file_is_beside_the_questions(project):
    system = codecs.BOM_UTF8 + b"One.\r\nTwo.\r\n"
    project({"t/q.toml": f'system-file = "s.txt"\n{ONE_QUESTION}', "t/s.txt": system})
    assert read_questions("t/q.toml").system == "One.\nTwo."


def test_questions_without_headers_have_no_line(project):
    message = refusal(project, 'question = [{ ask = "A", never = "*" }, { ask = "B" }]')
    assert message == "q.toml: question 2: it expects nothing; add 'call' or 'never'"


ASK = '[[question]]\nask = "A"\n'
FAULTS = {
    "line 2, column 7": "[[question]]\nask = A\n",
    "line 2 is not UTF-8": b'[[question]]\nask = "\xe9"\n',
    "there is no [[question]]": "",
    "in double brackets": '[question]\nask = "A"\n',
    "unknown key 'questions'; did you mean 'question'?": '[[questions]]\nask = "A"\n',
    "did you mean 'system-file'?": f'system_file = "s"\n{ONE_QUESTION}',
    "'ask' belongs under a [[question]]": 'ask = "A"',
    "'system' belongs above": f'{ONE_QUESTION}system = "S"',
    "'version = 1' only": f"version = 2\nnovelty = 1\n{ONE_QUESTION}",
    "not both": f'system = "S"\nsystem-file = "s"\n{ONE_QUESTION}',
    "system-file 's': No such file": f'system-file = "s"\n{ONE_QUESTION}',
    "system prompt contains a possible": f'system = "Use {SECRET}"\n{ONE_QUESTION}',
    "q.toml:5: question 2: unknown key 'cal'; did you mean 'call'?": f"{ONE_QUESTION}{ASK}cal = 1",
    "'ask' is missing": '[[question]]\ncall = "a"',
    "'ask' must be one string": '[[question]]\nask = " "\ncall = "a"',
    "'call' must be a list of tool names, or one name": f"{ASK}call = []",
    "'tools' must be a list": f'{ASK}call = "a"\ntools = [1]',
    "'b' is not among its 'tools'": f'{ASK}call = "a"\nnever = "b"\ntools = ["a"]',
    "'before' must list turns in pairs": f'{ASK}call = "a"\nbefore = ["Hello"]',
    "'like' must be a table of strings": f'{ASK}call = "a"\nlike.n = 1',
    "'like' needs 'call'": f'{ASK}never = "*"\nlike.n = "1"',
    "'results' must be a table": f'{ASK}call = "a"\nresults = "b"',
    "under both 'results' and 'never'": f'{ASK}never = "a"\nresults.a = "b"',
    "question 2: question 1 has the same 'id'": f'{ASK}never = "*"\nid = "a"\n' * 2,
    "'model' belongs above": f'{ONE_QUESTION}model = "chat:m"',
    "'never' must be a list": f"{ASK}never = true",
    "'with' must be a table": f'{ASK}call = "a"\nwith = "b"',
    "'with' needs 'call'": f'{ASK}never = "*"\nwith.a = 1',
    "under both 'call' and 'never'": f'{ASK}call = "a"\nnever = ["a"]',
    "holds a time; quote it": f'{ASK}call = "a"\nwith.at = 09:30:00',
    "holds nan": f'{ASK}call = "a"\nwith.n = nan',
    "nested too deeply": f"{ASK}with = {'[' * 5000}",
    "nesting is past the limit": f"{ASK}with{'.a' * 200_000} = 1",
    "limit of 1,000 questions": ONE_QUESTION * (QUESTIONS.most + 1),
    "limit of 1,000,000 bytes": "#" * (QUESTIONS_FILE.most + 1),
}


@pytest.mark.parametrize("message", FAULTS)
def test_fault_is_named(project, message):
    said = refusal(project, FAULTS[message])
    assert message in said and SECRET not in said


def test_every_faulty_question_is_named_at_once(project):
    assert refusal(project, ASK + ONE_QUESTION + ASK).count("expects nothing") == 2
