"""`--server`: what is listed, and what is said when that fails."""

import itertools
import json
import shlex
import signal
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from flake8_tooldocs.cli import main
from flake8_tooldocs.inputs.live import process, server
from flake8_tooldocs.model.limits import Limit
from tests.live.support import (
    SHOP,
    SHOP_FINDINGS,
    command,
    findings,
    scripted,
    scripted_http,
    serving_shop,
    tool,
)
from tests.support import GOOD, SECRET, random_text

mcp = pytest.importorskip("mcp")
pytestmark = pytest.mark.usefixtures("project")
TOKEN = random_text(14)


def names(*arguments):
    done = command("show", "--format=json", "--server", *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return [view["name"] for view in json.loads(done.stdout)]


def failure(*arguments):
    done = command("show", "--server", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    [line] = done.stderr.splitlines()
    return line


def received():
    return [json.loads(line) for line in Path("requests").read_text().splitlines()]


def rpc_error(code, message):
    return json.dumps({"jsonrpc": "2.0", "id": None, "error": {"code": code, "message": message}})


def refusing(status, body="", headers=()):
    return {"refusals": itertools.repeat((status, headers, body))}


def assert_is_the_shop(target):
    done = command("check", "--server", target)
    assert [(name, code) for name, _, code in findings(done)] == SHOP_FINDINGS
    assert (done.returncode, done.stderr) == (1, "")


def test_real_server_over_stdio():
    assert_is_the_shop(shlex.join([sys.executable, str(SHOP)]))


def test_real_server_over_http():
    with serving_shop() as address:
        assert_is_the_shop(address)


def test_every_page_is_listed_and_no_tool_is_called():
    assert names(scripted(pages=[[tool("a")], [], [tool("b"), tool("c")]])) == ["a", "b", "c"]
    methods = [request["method"] for request in received()]
    assert methods == ["initialize", "notifications/initialized", *["tools/list"] * 3]


@pytest.mark.parametrize(
    "script, listed",
    [
        ({"cursors": ["", "x"]}, "abc"),
        ({"cursors": ["", "x"], "pages": [[tool("a")], [], [tool("c")]]}, "ac"),
        ({"cursors": ["x", "y", ""]}, "abc"),
        ({"cursors": ["x", "y", ""], "fault": "empty cursor"}, "abc"),
        ({"cursors": [""], "pages": [[tool("a")]]}, "a"),
    ],
)
def test_empty_cursor_ends_the_list_only_if_nothing_follows(script, listed):
    assert names(scripted(**{"pages": [[tool(name)] for name in "abc"], **script})) == [*listed]


def test_server_sees_a_capable_client_that_gives_nothing_away():
    asks = {
        "roots/list": {},
        "sampling/createMessage": {"messages": [], "maxTokens": 1},
        "elicitation/create": {"message": "Who?", "requestedSchema": tool("a")["inputSchema"]},
    }
    names(scripted(pages=[[tool("a")], [], []], asks=asks))
    greeting, *others = received()
    assert greeting["params"]["capabilities"].keys() >= {"roots", "sampling", "elicitation"}
    results = {each["id"]: each.get("result") for each in others if "method" not in each}
    assert results == {**dict.fromkeys(asks), "roots/list": {"roots": []}}


@pytest.mark.parametrize("beside", [{"nextCursor": None}, {"_meta": "a"}])
def test_reply_that_a_client_refuses_fails_and_its_tools_are_still_checked(beside):
    done = command("check", "--server", scripted(tool("a", "Find it."), beside=beside))
    assert done.returncode == 2 and findings(done)
    assert f'refuses the listing, as its "{[*beside][0]}"' in done.stderr


@pytest.mark.parametrize("as_events", [False, True])
def test_pages_and_headers_over_http(as_events):
    # The page is longer than mcp 2 allows one event to be.
    pages = [[{**tool("a"), "_meta": {str(n): "x" * 40_000 for n in range(12)}}] * 3, [tool("b")]]
    with scripted_http(pages=pages, as_events=as_events) as (address, seen):
        assert names(address, "--header", "X-Shop:  north ")[-1] == "b"
    assert {headers["X-Shop"] for headers in seen} == {"north"}


@pytest.mark.skipif(not hasattr(mcp.ClientSession, "discover"), reason="needs mcp 2")
def test_server_without_a_handshake():
    done = command("show", "--server", scripted(tool("a"), fault="modern", instructions="Be kind."))
    assert done.stdout.startswith("The server's instructions\n  Be kind.\n\na  server:")


def test_tools_that_the_sdk_refuses_are_reported():
    root = {**tool("a"), "inputSchema": {"type": "array", "items": {"type": "string"}}}
    bare, nameless = {"name": "b", "description": f"{GOOD} Or not."}, {"description": SECRET}
    done = command("check", "--server", scripted(root, bare, nameless, 7, tool("c d", GOOD * 2)))
    found = sorted(
        (line.split(":")[0], line.split(": ")[1][:5]) for line in done.stdout.splitlines()
    )
    unnamed = [("(unnamed)", code) for code in ("TD302", "TD801", "TD801")]
    assert found == [*unnamed, ("a", "TD505"), ("b", "TD505"), ("c d", "TD501")]
    assert SECRET not in done.stdout


def test_selection_and_ignores_by_the_name_of_a_tool():
    target = scripted(tool("a", "Find it."), tool("b", "Lose it."))
    done = command("check", "--server", target, "--ignore=TD4", "--per-file-ignores=a:TD101")
    assert [(name, code) for name, _, code in findings(done)] == [("b", "TD101")]


def test_saved_listing_gives_the_same_findings():
    target = scripted({**tool("a", "Find it."), "outputSchema": {}}, instructions="TODO: write")
    Path("saved.json").write_text(command("show", "--format=mcp", "--server", target).stdout)
    assert "outputSchema" in Path("saved.json").read_text()
    live, saved = command("check", "--server", target), command("check", "saved.json")
    assert [row[1:] for row in findings(live)] == [row[1:] for row in findings(saved)] != []


@pytest.mark.parametrize("name", ["show", "check"])
@pytest.mark.parametrize("fault", ["toolless", None])
def test_server_without_tools_fails(name, fault):
    done = command(name, "--server", scripted(fault=fault, errors="SHOP_URL is not set"))
    assert done.returncode == 2 and "lists no tools" in done.stderr and "SHOP_URL" in done.stderr


@pytest.mark.parametrize(
    "script, words",
    [
        ({"fault": "crash"}, "exited with status 3 before it listed its tools"),
        ({"cursors": ["x", "y"], "pages": [[tool("a")], [tool("b")]]}, "repeats a cursor"),
        ({"fault": "flood"}, "past the limit of 20,000,000 bytes"),
        ({"fault": "error", "words": "no\n\x1b[2Jbase"}, r"with an error: no | \x1b[2Jbase"),
        ({"pages": [{"a": 1}]}, "holds no list of tools"),
        ({"fault": "crash", "noise": "usage: shop"}, "printed 'usage: shop' on standard output"),
    ],
)
def test_failure_is_one_line_with_the_end_of_standard_error(script, words):
    line = failure(scripted(errors="first\n" + "more\n" * 50_000 + "last", **script))
    assert words in line and line.endswith("more | last") and len(line) < 600


def test_noise_fails_the_run_and_the_tools_are_still_checked():
    done = command("check", "--server", scripted(tool("a", "Find it."), noise="Starting..."))
    assert done.returncode == 2 and findings(done)
    assert done.stderr.count("\n") == 1 and "'Starting...' on standard output" in done.stderr


def test_command_gets_the_environment_and_its_secrets_are_not_repeated(monkeypatch):
    monkeypatch.setenv("SHOP_BRANCH", "north")
    monkeypatch.setenv("SHOP_KEY", TOKEN)
    target = scripted(fault="crash", errors=f"{{SHOP_BRANCH}} {{SHOP_KEY}} {SECRET} {TOKEN[::-1]}")
    line = failure(f"{target} --token {TOKEN[::-1]}")
    assert line.endswith("north [redacted] [redacted] [redacted]")


@pytest.mark.parametrize(
    "script, words",
    [
        (refusing(401), "HTTP 401; it refused the login"),
        (refusing(403, "", {"WWW-Authenticate": "Bearer"}), "HTTP 403; it refused the login"),
        (refusing(403), "HTTP 403; it may want a --header, or refuse this machine"),
        (refusing(404, "<p>", {"Content-Type": "text/html"}), "HTTP 404; check the path"),
        (refusing(500), "HTTP 500"),
        (refusing(400, rpc_error(-32000, "X-Shop is required")), "HTTP 400: X-Shop is required"),
        (refusing(400, f'{{"detail": "{TOKEN}?"}}'), 'HTTP 400: {"detail": "[redacted]?"}'),
        (refusing(429, "", {"Retry-After": "0"}), "HTTP 429; try again later"),
        (refusing(429, "", {"Retry-After": "3600"}), "HTTP 429; try again later"),
        ({"headers": {"Content-Type": "text/html"}}, "answered with text/html"),
        ({"fault": "error", "words": f"{TOKEN} has expired"}, "[redacted] has expired"),
    ],
)
def test_failure_over_http(script, words):
    with scripted_http(**script) as (address, _):
        line = failure(address, "--header", f"Authorization: Bearer {TOKEN}")
    assert words in line and TOKEN not in line


def test_server_that_is_busy_is_asked_again():
    with scripted_http(tool("a"), refusals=[(429, {"Retry-After": "0"}, "")] * 2) as (address, _):
        assert names(address) == ["a"]


def test_first_refusal_is_quoted_and_is_not_called_a_login():
    refusals = [(403, (), rpc_error(-32000, "Invalid Host")), (400, (), "No session")]
    with scripted_http(refusals=refusals) as (address, _):
        assert failure(address).endswith("the server answered HTTP 403: Invalid Host")


def test_older_client_is_told_to_upgrade(monkeypatch):
    monkeypatch.delattr(mcp.ClientSession, "discover", raising=False)
    assert "pip install 'mcp>=2'" in failure(scripted(fault="modern"))
    with scripted_http(**refusing(400, rpc_error(-32022, "Unsupported"))) as (address, _):
        assert "pip install 'mcp>=2'" in failure(address)


@pytest.mark.parametrize("as_events", [False, True])
def test_size_limit_over_http(monkeypatch, as_events):
    monkeypatch.setattr(server, "LISTING", Limit("it", 5_000, "bytes"))
    with scripted_http(tool("a", "x" * 6_000), as_events=as_events) as (address, _):
        assert "past the limit of 5,000 bytes" in failure(address)


def test_headers_do_not_follow_a_redirect_to_another_server():
    with scripted_http(tool("a")) as (other, seen):
        with scripted_http(status=307, headers={"Location": other}) as (address, _):
            assert "redirects" in failure(address, "--header", f"X-Key: {TOKEN}")
    assert not seen


def test_credential_that_a_tool_repeats_is_not_printed():
    with scripted_http(tool("get_order", f"You are {TOKEN}.")) as (address, _):
        headers = ("--header", f"Authorization: Bearer {TOKEN}", "--header", "X-Tools: get_order")
        done = command("show", "--server", address, *headers)
    assert done.stdout.startswith("get_order") and "You are [redacted]." in done.stdout


def test_nothing_listens():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        assert "connection failed" in failure(f"http://127.0.0.1:{reserved.getsockname()[1]}/mcp")


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["./no-such-server"], "cannot run './no-such-server': No such file"),
        ([f"KEY={TOKEN} shop"], "no shell reads the command"),
        ([".mcp.json"], "give the command or address in it"),
        (["shop.py"], 'such as "python shop.py"'),
        (["a-shop"], "write ./a-shop"),
        ([f"127.0.0.1:8000/mcp?key={TOKEN}"], "an address starts with http://"),
        (["shop.example/mcp"], "an address starts with http://"),
        (["shop 'a"], "no closing quotation"),
        ([" "], "give a command or an address"),
        (["ws://127.0.0.1"], "an address is written as"),
        (["shop", "--header", f"A: {TOKEN}"], "--header is for an address"),
        (["http://127.0.0.1:0", "--header", "A: b"], "an address is written as"),
    ],
)
def test_unusable_options(project, arguments, words):
    project(dict.fromkeys([".mcp.json", "shop.py", "a-shop"], ""))
    line = failure(*arguments)
    assert words in line and TOKEN not in line


@pytest.mark.parametrize("header", [f"Bearer {TOKEN}", f"A: {TOKEN}\nB: c", f"A: {TOKEN}é", "A: "])
def test_unusable_header(header):
    with scripted_http() as (address, seen):
        line = failure(address, "--header", header)
    assert "'NAME: VALUE'" in line and TOKEN not in line and not seen


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "flake8_tooldocs.inputs.live.session", None)
    assert "pip install 'flake8-tooldocs[server]'" in failure("shop")


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def assert_all_ended():
    listing = ["ps", "-o", "stat=", "-p", ",".join(Path("pids").read_text().split())]
    until(
        lambda: all(state[0] == "Z" for state in subprocess.getoutput(shlex.join(listing)).split())
    )


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(process, "_GRACE_SECONDS", 0.05)


def test_what_a_server_started_ends_with_it(impatient):
    assert names(scripted(tool("a"), has_helper=True)) == ["a"]
    assert_all_ended()


def test_timeout(impatient):
    assert "did not list its tools in 0.2 s" in failure(scripted(fault="hang"), "--timeout=0.2")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_signal_leaves_no_process(impatient, number, capsys, request):
    def interrupt():
        until(Path("pids").exists)
        signal.raise_signal(number)

    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, earlier))
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(SystemExit) as ending:
        sys.exit(main(["show", "--server", scripted(fault="hang", has_helper=True)]))
    assert (capsys.readouterr().err, ending.value.code) == ("", 128 + number)
    assert_all_ended()


def test_listed_tools_are_counted_together():
    target = scripted(tool("a", GOOD), tool("b", f"{GOOD} It is quick."))
    done = command("check", "--server", target, "--extend-select=TD912", "--tooldocs-max-tools=1")
    assert [code for _, _, code in findings(done)] == ["TD912"]
