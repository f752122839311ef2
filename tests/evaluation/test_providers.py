"""Each API, through its real SDK, against the mock."""

import threading

import pytest

from flake8_tooldocs.evaluation.providers import PROVIDERS
from flake8_tooldocs.evaluation.trials import FAILURES_IN_A_ROW
from tests.evaluation.mock import Raw, Says
from tests.evaluation.post_office import KEY, ONE_QUESTION, RIGHT, WRONG

each_provider = pytest.mark.parametrize("provider", PROVIDERS)
ASK = {"role": "user", "content": "Where is PX-771?"}
BODIES = {
    "anthropic": {"system": "Be brief.", "messages": [ASK], "max_tokens": 50_000},
    "openai": {
        "instructions": "Be brief.",
        "input": ASK["content"],
        "max_output_tokens": 50_000,
        "store": False,
    },
    "chat": {
        "messages": [{"role": "system", "content": "Be brief."}, ASK],
        "max_completion_tokens": 50_000,
    },
}


@each_provider
def test_request_holds_the_question_and_no_temperature(evaluate, api, project, provider):
    project({"q.toml": f'system = "Be brief."\n{ONE_QUESTION}'})
    api.answers(RIGHT)
    done = evaluate("--max-tokens=50000", provider=provider)
    assert done.status == 0 and "100 input and 7 output tokens" in done.out
    (request,) = api.requests
    assert len(request.body.pop("tools")) == 2
    assert request.body == {"model": "m", **BODIES[provider]}


@each_provider
def test_unusable_replies_are_errors_and_not_wrong_choices(evaluate, api, provider):
    unusable = {
        "raise --max-tokens": RIGHT._replace(ending="cut"),
        "declined": Says(ending="refused"),
        "'find_parcel' are not a JSON object": Says([("find_parcel", '{"code": ')]),
        "'a' are not a JSON object": Says([("a", "[1]")]),
        "'b' are not a JSON object": Says([("b", '{"n": NaN}')]),
        "is not a reply": Raw(200, "<html>"),
        "check the address": Raw(200, {"content": 1, "output": None, "choices": []}),
        "(HTTP 400): too long": Raw(400, {"error": {"message": "too long"}}),
    }
    api.answers(RIGHT, WRONG, *unusable.values())
    done = evaluate("--repeat=10", "--format=json", "--min-pass=0", provider=provider)
    totals = done.report["totals"]
    assert (done.status, totals["errors"], totals["pass_rate"]) == (2, len(unusable), 0.5)
    for cause, reply in zip(unusable, done.report["questions"][0]["replies"][2:], strict=True):
        assert cause in reply["cause"]


@each_provider
def test_sdk_retries_a_rate_limit(evaluate, api, provider):
    busy = Raw(429, {"error": {"message": "slow down"}})
    api.answers(busy, RIGHT, busy)
    done = evaluate("--repeat=2", provider=provider)
    assert done.status == 2 and len(api.requests) == 2 + 3
    assert "rate limit outlasted the retries" in done.out and "1 of 1 passed" in done.out


@each_provider
def test_refused_key_stops_the_run_and_is_not_repeated(evaluate, api, provider):
    api.answers(Raw(401, {"error": {"message": f"{KEY} is wrong\x1b[2J"}}))
    done = evaluate("--repeat=50", provider=provider)
    assert done.status == 2 and len(api.requests) == 1
    assert "the key was refused" in done.out and "49 requests left" in done.out
    assert KEY not in done.out + done.err and "\x1b" not in done.out


def test_run_of_failures_stops_the_run(evaluate, api):
    api.answers(Raw(400, "no"))
    assert evaluate("--repeat=50").status == 2 and len(api.requests) == FAILURES_IN_A_ROW


@pytest.mark.parametrize("provider", ["anthropic", "chat"])
def test_local_server_needs_no_key(evaluate, api, monkeypatch, provider):
    monkeypatch.delenv(f"{PROVIDERS[provider].sdk.upper()}_API_KEY")
    api.answers(RIGHT)
    assert evaluate(provider=provider).status == 0


def test_missing_key_is_named(evaluate, monkeypatch):
    monkeypatch.setattr("openai.AsyncOpenAI", None)  # Without an address, none may be made.
    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.delenv("OPENAI_BASE_URL")
    done = evaluate()
    assert done.status == 2 and "set OPENAI_API_KEY" in done.err


def test_key_with_a_line_end_is_not_repeated(evaluate, api, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\r\n")
    done = evaluate()
    assert done.status == 2 and "line end" in done.err and KEY not in done.err


def test_base_url_wins_over_the_environment(evaluate, api):
    api.answers(Raw(404, {}))
    assert "address was not found" in evaluate(f"--base-url={api.address}/other").out
    assert [request.path for request in api.requests] == ["/other/chat/completions"]


@pytest.mark.parametrize("address", ["", "nonsense", "http://", "http://127.0.0.1:x"])
def test_bad_address_is_refused(evaluate, api, address):
    done = evaluate(f"--base-url={address}")
    assert done.status == 2 and "base address" in done.err and not api.requests


def test_jobs_run_together_and_are_bounded(evaluate, api):
    together, under_way, seen = threading.Barrier(3, timeout=30), [], []

    def answer(request):
        under_way.append(request)
        seen.append(len(under_way))
        together.wait()
        under_way.pop()
        return RIGHT

    api.answer = answer
    assert evaluate("--repeat=9", "--jobs=3").status == 0 and max(seen) == 3
