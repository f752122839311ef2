"""`--server` with each major of the client, against servers on other SDKs."""

import json
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.live.listings import DROPPED, REFUSED, TAKEN
from tests.live.support import SHOP, SHOP_FINDINGS, findings, serving_http
from tests.servers.environments import environment
from tests.support import REPOSITORY

MAJORS = ["mcp==1.24.0", "mcp==2.4.1"]
FILESYSTEM = "@modelcontextprotocol/server-filesystem"
NPM_PINS = [f"{FILESYSTEM}@2026.8.31", "@modelcontextprotocol/sdk@1.32.3", "zod@4.6.7"]
DROPPING = """
import json, sys
from mcp.shared.inbound import find_invalid_x_mcp_header
for case, entry in json.load(sys.stdin).items():
    if find_invalid_x_mcp_header(entry.get("inputSchema")):
        print(case)
"""


@pytest.fixture(scope="module", params=MAJORS)
def check(request):
    folder = environment(request.param, f"--editable={REPOSITORY}")

    def run(*arguments, cwd=None):
        command = [folder / "bin" / "tooldocs", "check", "--isolated", "--server", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, cwd=cwd)
        assert (done.returncode, done.stderr) == (1, "")
        return findings(done)

    return run


@pytest.fixture(scope="module")
def npm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("npm")
    (folder / "package.json").write_text("{}")
    options = ["--silent", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run(["npm", "install", *options, *NPM_PINS], cwd=folder, check=True)
    return folder


def codes(found):
    return [(name, code) for name, _, code in found]


@pytest.mark.parametrize("major", MAJORS)
def test_python_server(check, major):
    python = environment(major) / "bin" / "python"
    assert codes(check(shlex.join(map(str, [python, SHOP])))) == SHOP_FINDINGS
    with serving_http(python, SHOP) as address:
        assert codes(check(address)) == SHOP_FINDINGS


def test_typescript_server_over_http(check, npm):
    script = shutil.copy(Path(__file__).with_name("shop.mjs"), npm)
    with serving_http("node", script) as address:
        assert codes(check(address)) == SHOP_FINDINGS
        assert {line for _, line, _ in check(address, "shop.mjs", cwd=npm)} == {10, 13}


def test_published_typescript_server(check, npm):
    server, folder = "node_modules/.bin/mcp-server-filesystem .", f"node_modules/{FILESYSTEM}"
    listed, placed = check(server, cwd=npm), check(server, folder, cwd=npm)
    assert ("read_file", "TD101") in codes(listed)
    assert sorted(row[2] for row in placed) == sorted(row[2] for row in listed)
    source = npm / folder / "dist" / "index.js"
    [(name, line, _)] = (row for row in placed if row[2] == "TD101")
    assert npm / name == source and '"read_file"' in source.read_text().splitlines()[line - 1]


def test_entries_that_we_report_are_those_that_the_clients_refuse(npm):
    entries = {**REFUSED, **DROPPED, **TAKEN}
    script = shutil.copy(Path(__file__).with_name("refusing.mjs"), npm)
    python = [environment(MAJORS[-1]) / "bin" / "python", "-c", DROPPING]
    for client, expected in ((["node", script], REFUSED), (python, DROPPED)):
        printed = subprocess.check_output(client, input=json.dumps(entries), text=True)
        assert printed.splitlines() == [*expected]
