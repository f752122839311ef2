"""Questions with earlier turns, canned results, several right calls and their own tools."""

import pytest

from flake8_tooldocs.evaluation.apis import PROVIDERS
from flake8_tooldocs.evaluation.trials import MOST_TURNS
from tests.evaluation.mock import Says, calls
from tests.support import SECRET

SHOP = """\
from anthropic import beta_tool

@beta_tool
def get_order(order_id: str): "Look an order up."

@beta_tool
def refund_order(order_id: str, reason: str): "Refund an order."

@beta_tool
def open_claim(order_id: str): "Open a claim."

@beta_tool
def close_shop(): "Close the shop."
"""
VASE = """\
[[question]]
id = "broken-vase"
before = ["I ordered a vase.", "What is the order's number?"]
ask = "A-17. It came broken, and I want my money back."
call = ["refund_order", "open_claim"]
with = { order_id = "A-17" }
like = { reason = "broken" }
results = { get_order = "A-17: delivered on Monday" }
tools = ["get_order", "refund_order", "open_claim"]
never = "*"
"""
LOOK = calls("get_order", order_id="A-17")
REFUND = calls("refund_order", order_id="A-17", reason="It came BROKEN")
RESULT = "A-17: delivered on Monday"
USE = {"type": "tool_use", "id": "t", "name": "get_order", "input": {"order_id": "A-17"}}
FUNCTION = {"name": "get_order", "arguments": '{"order_id": "A-17"}'}
FOLLOW_UPS = {
    "anthropic": [
        {"role": "assistant", "content": [{"type": "thinking"}, USE]},
        {
            "role": "user",
            "content": [{"type": "tool_result", "tool_use_id": "t", "content": RESULT}],
        },
    ],
    "openai": [
        {"type": "function_call", "call_id": "t", **FUNCTION},
        {"type": "function_call_output", "call_id": "t", "output": RESULT},
    ],
    "chat": [
        {"role": "assistant", "tool_calls": [{"id": "t", "function": FUNCTION}]},
        {"role": "tool", "tool_call_id": "t", "content": RESULT},
    ],
}


@pytest.fixture(autouse=True)
def shop(command, project):
    project({"post.py": SHOP, "q.toml": VASE})


@pytest.mark.parametrize("provider", PROVIDERS)
def test_model_may_look_before_it_acts(evaluate, api, provider):
    api.answers(LOOK, REFUND)
    done = evaluate(provider=provider)
    assert done.status == 0 and "200 input" in done.out
    first, second = api.requests
    assert [turn["role"] for turn in first.turns] == ["user", "assistant", "user"]
    assert second.turns == first.turns + FOLLOW_UPS[provider]
    assert len(second.body["tools"]) == 3
    assert all(("type" in turn) == (provider == "openai") for turn in first.turns)


@pytest.mark.parametrize(
    "replies, cause",
    [
        ([calls("open_claim", order_id="A-17")], None),
        ([calls("open_claim", order_id="A-18")], 'order_id should be "A-17"'),
        ([calls("refund_order", order_id="A-17", reason="late")], 'reason should hold "broken"'),
        (
            [LOOK, Says(text='I ran get_order(order_id="A-17").')],
            "no right call followed the results",
        ),
        ([LOOK] * MOST_TURNS, "no right call followed the results"),
        ([LOOK, calls("close_shop")], "the wrong tool was called"),
        ([LOOK, Says(text="")], "the reply is empty"),
    ],
)
def test_verdict_covers_every_turn(evaluate, api, replies, cause):
    api.answers(*replies)
    [reply] = evaluate("--format=json").report["questions"][0]["replies"]
    assert (reply["cause"], len(api.requests)) == (cause, len(replies))


def test_forbidden_call_after_the_right_one_is_seen(evaluate, api, project):
    question = 'ask = "A-17?"\ncall = "get_order"\nresults.get_order = "Late"'
    project({"q.toml": f'[[question]]\n{question}\nnever = "refund_order"'})
    api.answers(LOOK, REFUND)
    assert "a forbidden tool was called" in evaluate().out


def test_report_shows_the_whole_question(evaluate):
    out = evaluate().out
    assert "FAIL: broken-vase: A-17." in out
    assert 'refund_order(order_id="A-17", reason like "broken") or open_claim(' in out
    assert "Up to 4 more would follow" in evaluate("--dry-run").out


@pytest.mark.parametrize(
    "right, slip, message",
    [
        ("reason", "reasn", "'like' does not fit 'refund_order': there is no parameter 'reasn'"),
        ("get_order", "get_ordr", "no tool 'get_ordr' is offered; did you mean 'get_order'?"),
        ("open_claim", "open_clam", "no tool 'open_clam' is offered"),
    ],
)
def test_slip_is_found_beforehand(evaluate, api, project, right, slip, message):
    project({"q.toml": VASE.replace(right, slip)})
    assert message in evaluate().err and not api.requests


def test_tool_that_no_question_offers_does_not_block(evaluate, project):
    project({"post.py": SHOP.replace("Close the shop.", SECRET)})
    done = evaluate("--dry-run")
    assert done.status == 0 and "Not offered: close_shop" in done.out


@pytest.mark.parametrize("words", ["a vase", "money", "Monday"])
def test_question_with_a_secret_is_an_error_and_is_not_sent(evaluate, api, project, words):
    other = '[[question]]\nask = "Hello"\nnever = "*"'
    project({"q.toml": VASE.replace(words, SECRET) + other})
    done = evaluate()
    assert done.status == 2 and "1 of 1 passed" in done.out and "possible secret" in done.out
    assert SECRET not in done.out + str(api.requests)
