"""Each API, through its real SDK, against the mock."""

import threading

import pytest

from flake8_tooldocs.evaluation.apis import PROVIDERS
from flake8_tooldocs.evaluation.asking import FAILURES_IN_A_ROW
from tests.evaluation.mock import MockApi, Raw, Says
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
        "max_tokens": 50_000,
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


@each_provider
def test_reply_that_shows_no_choice_is_never_a_pass(evaluate, api, project, provider):
    project({"q.toml": '[[question]]\nask = "Hello"\nnever = "*"'})
    as_text = [
        '<tool_call>[{"name": "made_up", "arguments": {}}]</tool_call>',
        'Sure:\n```json\n{"name": "find_parcel", "parameters": {"code": "1"}}\n```',
        '[find_parcel(code="1")]',
        'find_letter("1")',
        "Action: find_parcel\nAction Input: 1",
    ]
    errors = [
        ("is empty", Says(text=" \n")),
        ("is empty", Says(text="<think>Hm.</think>")),
        ("unknown reason: abort", Says(ending="abort")),
        *(("written as text", Says(text=text)) for text in as_text),
    ]
    prose = "I could use find_parcel (with a code), or find_letter."
    api.answers(Says(text=prose), *(reply for _, reply in errors))
    done = evaluate(f"--repeat={len(errors) + 1}", "--format=json", provider=provider)
    first, *others = done.report["questions"][0]["replies"]
    assert (done.status, first["outcome"]) == (2, "pass")
    for (cause, _), reply in zip(errors, others, strict=True):
        assert reply["outcome"] == "error" and cause in reply["cause"]


@pytest.mark.parametrize(
    "message, ending, cause",
    [
        ({"function_call": {"name": "find_parcel"}}, "function_call", "a forbidden tool"),
        ({"content": "Hello"}, None, "unknown reason: none is given"),
        ({"content": "Hello"}, "tool_calls", "holds no call"),
    ],
)
def test_odd_chat_reply(evaluate, api, project, message, ending, cause):
    project({"q.toml": '[[question]]\nask = "Hello"\nnever = "*"'})
    api.answers(Raw(200, {"choices": [{"message": message, "finish_reason": ending}]}))
    done = evaluate()
    assert done.status and cause in done.out


def test_older_name_of_the_limit_is_dropped_where_it_is_refused(evaluate, api):
    refusal = Raw(400, {"error": {"message": "Unsupported parameter: 'max_tokens'"}})
    api.answer = lambda request: refusal if "max_tokens" in request.body else RIGHT
    assert evaluate("--repeat=2").status == 0 and len(api.requests) == 3


@each_provider
def test_used_up_quota_stops_the_run(evaluate, api, provider):
    api.answers(Raw(429, {"error": {"message": "Pay up.", "code": "insufficient_quota"}}))
    out = evaluate("--repeat=50", provider=provider).out
    assert "quota is used up" in out and "49 requests left" in out


@each_provider
def test_error_in_a_200_keeps_its_message(evaluate, api, provider):
    api.answers(Raw(200, {"error": {"message": "No capacity."}}))
    assert "an error (HTTP 200): No capacity." in evaluate(provider=provider).out


def test_timeout_bounds_a_reply_that_drips(evaluate, api):
    over = threading.Event()

    def drip(stream):
        stream.write(b"HTTP/1.1 200 OK\r\ncontent-length: 100\r\n\r\n")
        for _ in range(100):
            stream.write(b" ")
            over.wait(0.1)

    api.answers(drip)
    out = evaluate("--request-timeout=1").out
    over.set()
    assert "timed out" in out


@each_provider
def test_redirect_is_not_followed(evaluate, api, provider):
    with MockApi() as other:
        api.answer = lambda request: Raw(307, {}, {"location": other.address + request.path})
        done = evaluate("--repeat=3", provider=provider)
    assert "the address redirects" in done.out and (len(api.requests), other.requests) == (1, [])
    assert KEY in str(api.requests[0].headers)


@each_provider
def test_no_credential_goes_over_plain_http_to_another_machine(evaluate, monkeypatch, provider):
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", f"X-Gateway: {KEY}")
    try:
        other = MockApi("127.0.0.2")  # Only the usual names count as this machine.
    except OSError:
        pytest.skip("loopback has one address here")
    with other:
        other.answers(RIGHT, Raw(401, {}))
        address = other.address + "/v1" * (provider != "anthropic")
        out = evaluate("--repeat=2", f"--base-url={address}", provider=provider).out
    assert "1 of 1 passed" in out and "no key is sent over plain HTTP" in out
    assert KEY not in str(other.requests)


@each_provider
def test_key_for_this_machine_goes_past_a_proxy(evaluate, api, monkeypatch, provider):
    with MockApi() as proxy:
        monkeypatch.setenv("http_proxy", proxy.address)
        evaluate(provider=provider)
    assert (len(api.requests), proxy.requests) == (1, [])
