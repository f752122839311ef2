"""A server that needs no SDK, and so can break any rule: scripted.py SCRIPT.json.

The script has "pages" of tools, and optionally the "cursors" that follow them, keys that stand
"beside" the tools, "instructions" and a "fault".
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

STAMPS = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}


def answer(script, request):
    """Return the reply to a message, or None if it needs none."""
    method, fault = request.get("method"), script.get("fault")
    if "id" not in request or not method:
        return None
    reply = {"jsonrpc": "2.0", "id": request["id"]}
    if method == "initialize" and fault != "modern":
        version, info = request["params"]["protocolVersion"], {"name": "shop", "version": "1"}
        offers = {} if fault == "toolless" else {"tools": {}}
        result = {"protocolVersion": version, "capabilities": offers, "serverInfo": info}
        return {**reply, "result": {**result, "instructions": script.get("instructions")}}
    if method == "server/discover" and fault == "modern":
        result = {"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}}
        return {**reply, "result": {**result, **STAMPS, "instructions": script.get("instructions")}}
    if method != "tools/list" or fault == "toolless":
        return {**reply, "error": {"code": -32601, "message": "Method not found"}}
    if fault == "error":
        return {**reply, "error": {"code": -32603, "message": script["words"]}}
    cursor = (request.get("params") or {}).get("cursor")
    cursors = script.get("cursors") or [*map(str, range(1, len(script["pages"])))]
    if cursor == "" and fault == "empty cursor":
        return {**reply, "error": {"code": -32602, "message": "Invalid cursor"}}
    # The cursor after the last page leads back to the first.
    number = (cursors.index(cursor) + 1) % len(script["pages"]) if cursor is not None else 0
    page = {"tools": script["pages"][number], **script.get("beside", {})}
    if fault == "modern":
        page = {**STAMPS, **page}
    if number < len(cursors):
        page["nextCursor"] = cursors[number]
    return {**reply, "result": page}


def serve(script):
    fault = script.get("fault")
    if script.get("has_helper"):
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # The helper inherits this.
        helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        Path("pids.tmp").write_text(f"{os.getpid()} {helper.pid}")
        os.rename("pids.tmp", "pids")
    print(script.get("errors", "").format_map(os.environ), file=sys.stderr, flush=True)
    print(script.get("noise", ""), flush=True)
    if fault == "crash":
        sys.exit(3)
    if fault == "hang":
        time.sleep(60)
    while fault == "flood":
        sys.stdout.write("x" * 100_000)
    with open("requests", "w") as requests:
        for request in map(json.loads, sys.stdin):
            print(json.dumps(request), file=requests, flush=True)
            if request.get("method") == "notifications/initialized":
                for method, params in script.get("asks", {}).items():
                    asked = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
                    print(json.dumps(asked), flush=True)
            if reply := answer(script, request):
                print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    serve(json.loads(Path(sys.argv[1]).read_text()))
