"""Tools from a revision, a notebook and a running server."""

import shlex
import subprocess
import sys

import pytest

from tests.evaluation.mock import Raw, Says, calls
from tests.evaluation.post_office import ONE_QUESTION, RIGHT, TOOLS, TWO_QUESTIONS, WRONG
from tests.support import SECRET

REWORDED = TOOLS.replace("Find a parcel.", "Find a parcel by its PX code.")
SERVER = """\
import json, sys

TOOL = {"name": "find_parcel", "description": "Live.", "inputSchema": {"type": "object"}}
HELLO = {"capabilities": {"tools": {}}, "serverInfo": {"name": "post", "version": "1"}}
for request in map(json.loads, sys.stdin):
    print(request["method"], file=open("methods.txt", "a"), flush=True)
    if request["method"] == "initialize":
        answer = {"result": {**HELLO, "protocolVersion": request["params"]["protocolVersion"]}}
    elif request["method"] == "tools/list":
        answer = {"result": {"tools": [TOOL]}}
    else:
        answer = {"error": {"code": -32601, "message": "no such method"}}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
"""


@pytest.fixture
def commit(evaluate, project):
    def commit(files):
        project(files)
        for command in ("init -q", "add .", "-c user.name=t -c user.email=t@t commit -qm t"):
            subprocess.run(["git", *command.split()], check=True, capture_output=True)

    return commit


def is_reworded(request):
    return "PX code" in request.body["tools"][0]["function"]["description"]


def test_since_gives_one_verdict(evaluate, api, project, commit):
    asks = [ONE_QUESTION.replace("Where", f"{n}. Where") for n in range(9)]
    commit({"q.toml": "".join(asks) + '[[question]]\nask = "Hello"\nnever = "*"'})
    project({"post.py": REWORDED})
    api.answer = lambda request: RIGHT if is_reworded(request) else Says()
    assert "Would send 20 requests" in evaluate("--since=HEAD", "--dry-run").out
    done = evaluate("--since=HEAD")
    assert done.status == 1 and "2,000 input" in done.out
    assert "The pass rate went from 10% to 90%." in done.out
    assert done.out.endswith("Mended 9, broken 1, unchanged 0: better (p = 0.02).\n")
    since = evaluate("--since=HEAD", "--format=json").report["since"]
    assert [since[key] for key in ("verdict", "mended", "broken")] == ["better", 9, 1]
    assert since["p"] == 22 / 1024


def test_repeats_and_copies_count_once(evaluate, api, project, commit):
    commit({"q.toml": ONE_QUESTION * 6})
    project({"post.py": REWORDED})
    api.answer = lambda request: RIGHT if is_reworded(request) else Says()
    assert evaluate("--since=HEAD", "--repeat=2").out.endswith(
        "Mended 1, broken 0, unchanged 0: cannot tell. "
        "About 120 questions find a gain of ten points.\n"
    )


def test_both_sides_get_the_tools_in_one_order(evaluate, api, project, commit):
    head, parcel, letter = TOOLS.split("@")
    commit({"post.py": "@".join([head, letter, parcel])})
    project({"post.py": TOOLS})
    assert "nothing to compare" in evaluate("--since=HEAD", "--dry-run").out
    project({"post.py": REWORDED})
    evaluate("--since=HEAD")
    names = [[tool["function"]["name"] for tool in each.body["tools"]] for each in api.requests]
    assert names == [["find_parcel", "find_letter"]] * 2


INLINE, FILED = (f"{key}\n{ONE_QUESTION}" for key in ('system = "{}"', 'system-file = "s.txt"'))


@pytest.mark.parametrize(
    "then, now, systems",
    [
        (
            {"q.toml": INLINE.replace("{}", "Old")},
            {"q.toml": INLINE.replace("{}", "New")},
            ["New", "Old"],
        ),
        ({"q.toml": FILED, "s.txt": "Old"}, {"s.txt": "New"}, ["New", "Old"]),
        ({"q.toml": "[", "s.txt": "Old"}, {"q.toml": FILED, "s.txt": "New"}, ["New", "Old"]),
        ({"q.toml": FILED}, {"s.txt": "New"}, ["New"]),
        ({"q.toml": "["}, {"q.toml": INLINE.replace("{}", "New")}, ["New"]),
    ],
)
def test_system_prompt_is_compared_too(evaluate, api, project, commit, then, now, systems):
    commit(then)
    project(now)
    evaluate("--since=HEAD")
    assert [request.turns[0]["content"] for request in api.requests] == systems


def test_question_that_the_change_does_not_reach_is_asked_once(evaluate, api, project, commit):
    commit({"q.toml": f'{TWO_QUESTIONS}tools = ["find_letter"]'})
    project({"post.py": REWORDED})
    assert "broken 0, unchanged 2" in evaluate("--since=HEAD", "--fresh").out
    assert [request.ask for request in api.requests].count("Hello") == 1


def test_same_definitions_are_not_paid_for_twice(evaluate, api, project, commit):
    commit({})
    project({"post.py": f"# Moved.\n{TOOLS}"})
    assert "nothing to compare" in evaluate("--since=HEAD").out and len(api.requests) == 1


def test_question_about_a_new_tool_is_not_put_to_the_revision(evaluate, api, project, commit):
    commit({"post.py": TOOLS.replace("find_parcel", "find_box")})
    project({"post.py": TOOLS})
    api.answers(RIGHT)
    done = evaluate("--since=HEAD")
    assert (done.status, len(api.requests)) == (0, 1)
    assert "there was no tool 'find_parcel'" in done.out


def test_error_at_the_revision_is_no_improvement(evaluate, api, project, commit):
    commit({})
    project({"post.py": REWORDED})
    api.answers(RIGHT, Raw(400, "no"))
    done = evaluate("--since=HEAD")
    assert (
        done.status == 2
        and "Mended 0, broken 0, unchanged 0, not compared 1" in done.out
        and "at HEAD: the request" in done.out
    )


def test_secret_that_was_removed_since_is_not_sent(evaluate, api, project, commit):
    commit({"post.py": TOOLS.replace("a letter", SECRET)})
    project({"post.py": TOOLS})
    done = evaluate("--since=HEAD")
    assert (done.status, api.requests) == (2, [])
    assert "at HEAD: post.py:16" in done.err and SECRET not in done.err


def test_unknown_revision(evaluate, api, commit):
    commit({})
    done = evaluate("--since=absent")
    assert (done.status, api.requests) == (2, []) and "absent" in done.err


def test_notebook_offers_the_last_definition(evaluate, api, project):
    cells = [{"cell_type": "code", "source": source} for source in (TOOLS, REWORDED)]
    project({"post.ipynb": {"nbformat": 4, "metadata": {}, "cells": cells}})
    api.answers(WRONG)
    assert "post.ipynb:cell 2:8: find_parcel" in evaluate("post.ipynb").out
    assert is_reworded(api.requests[0])


def test_server_is_listed_and_never_called(evaluate, api, project, tmp_path):
    pytest.importorskip("mcp")
    project({"server.py": SERVER, "q.toml": ONE_QUESTION * 2})
    api.answers(RIGHT, calls("other"))
    done = evaluate("--server", shlex.join([sys.executable, "server.py"]))
    assert "1 of 2 passed" in done.out and "improve   server: find_parcel" in done.out
    assert [tool["function"]["description"] for tool in api.requests[0].body["tools"]] == ["Live."]
    assert "tools/call" not in (tmp_path / "methods.txt").read_text()
