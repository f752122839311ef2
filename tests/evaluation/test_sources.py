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


def test_since_shows_what_got_better_and_worse(evaluate, api, project, commit):
    commit({"q.toml": TWO_QUESTIONS})
    project({"post.py": REWORDED})
    api.answer = lambda request: RIGHT if is_reworded(request) else Says()
    done = evaluate("--since=HEAD", "--repeat=2")
    assert done.status == 1 and len(api.requests) == 8
    assert (
        "Since HEAD\n"
        "  better  0/2 -> 2/2  Where is PX-771?\n"
        "  worse   2/2 -> 0/2  Hello\n"
        "  1 better, 1 worse, 0 the same: from 50% to 50%.\n"
    ) in done.out
    assert "800 input" in done.out
    assert "Would send 4 requests" in evaluate("--since=HEAD", "--dry-run").out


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
    assert done.status == 2 and "0 better" in done.out and "at HEAD: the request" in done.out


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
