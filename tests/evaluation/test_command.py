"""`tooldocs eval`: what it sends, what it refuses to send, and its report."""

import json
import os
import signal
import sys
import threading

import pytest

from flake8_tooldocs.cli import main
from tests.evaluation.mock import Says, calls
from tests.evaluation.post_office import ONE_QUESTION, RIGHT, TOOLS, TWO_QUESTIONS, WRONG
from tests.support import SECRET

LEAKY = f'@beta_tool\ndef sign():\n    """Sign with {SECRET}."""\n'
VAGUE = "import os\n@beta_tool(description=os.environ['TEXT'])\ndef vague(): ...\n"


def offered(request):
    return [tool["function"]["name"] for tool in request.body["tools"]]


@pytest.mark.parametrize("provider, shape", [("anthropic", "anthropic"), ("chat", "openai")])
def test_model_gets_exactly_the_export(evaluate, api, project, capsys, provider, shape):
    main(["show", f"--format={shape}"])
    exported = capsys.readouterr().out
    project({"tools.json": exported})
    evaluate("post.py", provider=provider)
    evaluate("tools.json", provider=provider)
    assert [request.body["tools"] for request in api.requests] == [json.loads(exported)] * 2


def test_responses_is_told_not_to_be_strict(evaluate, api):
    evaluate(provider="openai")
    tool = api.requests[0].body["tools"][0]
    assert (tool["type"], tool["name"], tool["strict"]) == ("function", "find_parcel", False)


def test_report_says_what_to_improve(evaluate, api, project):
    project({"q.toml": TWO_QUESTIONS})
    api.answers(WRONG, RIGHT)
    assert evaluate("post.py")[:2] == (
        1,
        """\
q.toml:1: FAIL: Where is PX-771?
  expected  find_parcel(code="PX-771")
  called    find_letter(code="PX-771")
  problem   the wrong tool was called
  improve   post.py:8: find_parcel
            post.py:17: find_letter

q.toml:6: FAIL: Hello
  expected  no tool
  called    find_parcel(code="PX-771")
  problem   a forbidden tool was called
  improve   post.py:8: find_parcel: say when not to use it

Wrong choices
    1 x find_letter in place of find_parcel
    1 x find_parcel where it should not be called

If a call was a fair first step, answer it under 'results' and reword nothing.

No question expects: find_letter
0 of 2 passed (0%). chat:m reported 200 input and 14 output tokens.
""",
    )


def test_advice_is_given_where_it_cannot_be_wrong(evaluate, api, project):
    letter = ONE_QUESTION.replace("parcel", "letter")
    project({"q.toml": f'{ONE_QUESTION}never = "find_letter"\n{letter}{ONE_QUESTION}'})
    api.answers(WRONG, calls("find_letter", code="1"), calls("find_parcel", code="1"))
    questions = evaluate("--format=json").report["questions"]
    assert [[lead["advice"] for lead in q["replies"][0]["improve"]] for q in questions] == [
        ["say when to use it", "say when not to use it"],
        ["say what it takes"],
        [""],
    ]


def test_model_may_be_named_in_the_file(command, api, project):
    assert "name a model" in command("eval", "q.toml").err
    project({"q.toml": f'model = "m"\n{ONE_QUESTION}'})
    assert "for 'model', write one of" in command("eval", "q.toml").err
    project({"q.toml": f'model = "chat:own"\n{ONE_QUESTION}'})
    command("eval", "q.toml")
    command("eval", "q.toml", "--model=chat:given")
    assert [request.body["model"] for request in api.requests] == ["own", "given"]


def test_extra_call_is_not_in_place_of_the_right_one(evaluate, api, project):
    project({"q.toml": f'{ONE_QUESTION}never = "*"'})
    api.answers(Says(RIGHT.calls + WRONG.calls))
    assert "1 x find_letter where it should not be called" in evaluate().out


def test_wrong_argument_leads_to_its_entry(evaluate, api):
    api.answers(calls("find_parcel", code="771"))
    out = evaluate("post.py").out
    assert "post.py:11: find_parcel, parameter code" in out and "Wrong choices" not in out


def test_description_in_another_file_is_where_to_go(evaluate, project):
    source = "from anthropic import beta_tool\nfrom texts import TEXT\n"
    source += "@beta_tool(description=TEXT)\ndef find_parcel(code: str): ...\n"
    project({"post.py": source, "texts.py": "\n\nTEXT = 'Find a parcel.'\n"})
    assert "improve   texts.py:3: find_parcel" in evaluate("post.py").out


def test_repeat_marks_the_unsteady(evaluate, api, project):
    project({"q.toml": TWO_QUESTIONS})
    api.answers(RIGHT, Says(), WRONG, Says(), RIGHT, Says())
    out = evaluate("--repeat=3").out
    assert "  2/3  UNSTEADY  Where is PX-771?\n  3/3  pass      Hello\n" in out
    assert "5 of 6 passed (83.3%)" in out and len(api.requests) == 6


@pytest.mark.parametrize("share, status", [("0.7", 0), ("70%", 0), ("70.1%", 1), ("1", 1)])
def test_min_pass(evaluate, api, share, status):
    api.answers(WRONG, WRONG, WRONG, RIGHT)
    assert evaluate("--repeat=10", f"--min-pass={share}").status == status


def test_json_keys(evaluate, api):
    api.answers(Says(text="Who knows?"))
    tally = {"passed": 0, "failed": 1, "errors": 0, "pass_rate": 0}
    place = {"path": "post.py", "line": 8, "cell": None}
    lead = {"tool": "find_parcel", "parameter": None, **place, "advice": ""}
    reply = {"outcome": "fail", "cause": "no tool was called", "calls": [], "text": "Who knows?"}
    question = {"number": 1, "line": 1, "ask": "Where is PX-771?", "call": "find_parcel"}
    question |= {"with": {"code": "PX-771"}, "never": [], **tally, "unsteady": False}
    question |= {"id": None, "before": [], "like": {}}
    assert evaluate("post.py", "--format=json").report == {
        **{"outcome": "fail", "min_pass": 1, "stopped": None, "model": "chat:m", "path": "q.toml"},
        **{"repeat": 1, "tools": ["find_parcel", "find_letter"], "left_out": [], "unseen": []},
        **{"uncovered": ["find_letter"], "notices": [], "cached": 0},
        "totals": {**tally, "not_asked": 0, "input_tokens": 100, "output_tokens": 7},
        "questions": [{**question, "replies": [{**reply, "improve": [lead]}]}],
        "confusions": [{"expected": "find_parcel", "called": None, "count": 1}],
        "since": None,
    }


@pytest.mark.parametrize("output", ["text", "json"])
def test_model_text_stays_text(evaluate, api, project, output):
    project({"q.toml": TWO_QUESTIONS})
    hostile = f"\x1b[2J\n::error::\u202e\ud800 {SECRET}"
    api.answers(Says(text=hostile), Says([(hostile, {hostile: hostile})]))
    out = evaluate(f"--format={output}").out
    assert out.count("[2J") >= 4 and SECRET not in out and "\n::" not in out
    assert all(line.isprintable() for line in out.split("\n"))


def test_dry_run_counts_and_sends_nothing(evaluate, api, project, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    project({"q.toml": TWO_QUESTIONS})
    once, often = (evaluate("--dry-run", "--format=json", f"--repeat={n}").report for n in (1, 5))
    assert often["estimated_input_tokens"] == 5 * once["estimated_input_tokens"] > 1000
    assert "Would send 10 requests to chat:m" in evaluate("--dry-run", "--repeat=5").out
    assert not api.requests


REFUSED = {
    "q.toml:1: question 1: no tool 'find_parcl' is offered; did you mean 'find_parcel'?": {
        "q.toml": ONE_QUESTION.replace("parcel", "parcl")
    },
    "q.toml:6: question 2: no tool 'find_leter'": {
        "q.toml": TWO_QUESTIONS.replace("*", "find_leter")
    },
    "no parameter 'cod'": {"q.toml": ONE_QUESTION.replace("code", "cod")},
    "q.toml: not valid TOML": {"q.toml": "["},
    "'sign' contains a possible secret": {"post.py": TOOLS + LEAKY},
    "'vague' is partly unknown": {"post.py": TOOLS + VAGUE},
    "also the name of the tool at": {"other.py": TOOLS.replace("a letter", "mail")},
    "other.py: does not parse": {"other.py": TOOLS + "def ("},
    "there are more": {"q.toml": ONE_QUESTION.replace("parcel", "box") * 1000},
    "no tools": {"post.py": ""},
}


@pytest.mark.parametrize("message", REFUSED)
def test_nothing_is_sent_before_all_is_checked(evaluate, api, project, message):
    project(REFUSED[message])
    done = evaluate()
    assert (done.status, done.out, api.requests) == (2, "", [])
    assert message in done.err and SECRET not in done.err


def test_without_leaves_tools_out_and_says_so(evaluate, api, project):
    project({"post.py": TOOLS + LEAKY + VAGUE})
    api.answers(RIGHT)
    done = evaluate("post.py", "--without=sign", "--without=v*", "--without=post.py:16")
    assert done.status == 0 and "Not offered: find_letter, sign, vague\n" in done.out
    assert offered(api.requests[0]) == ["find_parcel"]


def test_without_must_match(evaluate):
    assert "did you mean 'find_letter'?" in evaluate("--without=find_leter").err


def test_unseen_registration_is_reported(evaluate, project):
    source = "from fastmcp import FastMCP\nimport plugins\nmcp = FastMCP()\n"
    project({"more.py": f"{source}for f in plugins.load():\n    mcp.tool(f)\n"})
    assert "may be missing: more.py:5" in evaluate("post.py", "more.py", "--dry-run").out


@pytest.mark.parametrize(
    "option",
    ["--model=m", "--model=chat:", "--jobs=33", "--repeat=0", "--min-pass=90", "--min-pass=nan"],
)
def test_bad_option(evaluate, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        evaluate(option)
    assert f"argument {option.partition('=')[0]}: write" in capsys.readouterr().err


@pytest.mark.parametrize("package", ["openai", "jsonschema"])
def test_missing_extra_gives_the_command(evaluate, monkeypatch, package):
    monkeypatch.setitem(sys.modules, package, None)
    done = evaluate()
    assert done.status == 2 and "pip install 'flake8-tooldocs[eval]'" in done.err


@pytest.mark.skipif(os.name == "nt", reason="it has no SIGINT to send")
def test_interrupt_prints_the_results_so_far(evaluate, api):
    over = threading.Event()

    def answer(request):
        if len(api.requests) == 3:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            over.wait(30)
        return WRONG

    api.answer = answer
    before = signal.signal(
        signal.SIGINT, signal.default_int_handler
    )  # A background job ignores it.
    try:
        done = evaluate("--repeat=5")
    finally:
        over.set()
        signal.signal(signal.SIGINT, before)
    assert done.status == 130 and "0 of 2 passed" in done.out
    assert "3 requests left: interrupted" in done.out
    api.requests.clear()
    api.answers(RIGHT)
    assert "3 of 5 passed" in evaluate("--repeat=5").out and len(api.requests) == 3


def test_progress_is_for_a_terminal(evaluate, monkeypatch):
    assert evaluate("--repeat=2").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "\r0 of 2 requests\r1 of 2 requests" in evaluate("--repeat=2").err
