"""A server that needs no SDK, and so can break any rule: scripted.py SCRIPT.json.

The script has "pages" of tools, and optionally "instructions" and a "fault".
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path


def answer(script, request):
    """Return the reply to a message, or None if it needs none."""
    method, fault = request.get("method"), script.get("fault")
    if "id" not in request:
        return None
    reply = {"jsonrpc": "2.0", "id": request["id"]}
    if method == "initialize" and fault != "modern":
        version, info = request["params"]["protocolVersion"], {"name": "shop", "version": "1"}
        offers = {} if fault == "toolless" else {"tools": {}}
        result = {"protocolVersion": version, "capabilities": offers, "serverInfo": info}
        return {**reply, "result": {**result, "instructions": script.get("instructions")}}
    if method == "server/discover" and fault == "modern":
        result = {"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}}
        stamps = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
        return {**reply, "result": {**result, **stamps, "instructions": script["instructions"]}}
    if method != "tools/list" or fault == "toolless":
        return {**reply, "error": {"code": -32601, "message": "Method not found"}}
    if fault == "error":
        return {**reply, "error": {"code": -32603, "message": script["words"]}}
    number = int((request.get("params") or {}).get("cursor") or 0)
    page = {"tools": script["pages"][number]}
    if fault == "circle" or number + 1 < len(script["pages"]):
        page["nextCursor"] = str((number + 1) % len(script["pages"]))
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
    with open("methods", "w") as methods:
        for request in map(json.loads, sys.stdin):
            print(request.get("method"), file=methods, flush=True)
            if reply := answer(script, request):
                print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    serve(json.loads(Path(sys.argv[1]).read_text()))
