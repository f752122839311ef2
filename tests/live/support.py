"""Starting the servers of this folder, and running a command in this process."""

import json
import runpy
import shlex
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO, TextIOWrapper
from pathlib import Path
from unittest import mock

from flake8_tooldocs.cli import main
from tests.live.scripted import answer
from tests.support import GOOD, complaints

SHOP = Path(__file__).with_name("shop.py")
SHOP_FINDINGS = [("(instructions)", "TD301"), *(("find_order", f"TD{n}01") for n in (1, 4, 2))]


def tool(name, description=GOOD, **properties):
    schema = {"type": "object", "properties": properties}
    return {"name": name, "description": description, "inputSchema": schema}


def scripted(*tools, **script):
    """Return the command of a server. Its script is saved in the working folder."""
    Path("script").write_text(json.dumps({"pages": [tools], **script}))
    return shlex.join([sys.executable, "-S", str(SHOP.with_name("scripted.py")), "script"])


def command(*arguments):
    streams = [TextIOWrapper(BytesIO(), "utf-8", write_through=True) for _ in range(2)]
    with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
        status = main(arguments)
    out, err = (stream.buffer.getvalue().decode() for stream in streams)
    return subprocess.CompletedProcess(arguments, status, out, complaints(err))


def findings(done):
    """Return each finding's file or tool, line and code."""
    rows = (line.split(" ")[:2] for line in done.stdout.splitlines())
    return [(place.split(":")[0], int(place.split(":")[1]), code) for place, code in rows]


@contextmanager
def scripted_http(*tools, status=200, headers=(), as_events=False, refusals=(), **script):
    """Yield the address of a server, and the headers of the requests that it gets.

    It first answers with each of `refusals`: a status, headers and a body.
    """
    seen, refusals = [], iter(refusals)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            seen.append(self.headers)
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            reply = answer({"pages": [tools], **script}, request)
            body = f"data: {json.dumps(reply)}\n\n" if as_events else json.dumps(reply)
            kind = "text/event-stream" if as_events else "application/json"
            usual = (status, headers, body) if reply else (202, headers, "")
            code, more, body = next(refusals, usual)
            self.send_response(code)
            for name, value in {"Content-Type": kind, **dict(more)}.items():
                self.send_header(name, value)
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/mcp", seen
        finally:
            server.shutdown()


@contextmanager
def serving_http(*start):
    """Yield the address of a server that is handed a listening socket."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        descriptor, port = listener.fileno(), listener.getsockname()[1]
        process = subprocess.Popen([*map(str, start), str(descriptor)], pass_fds=[descriptor])
    try:
        yield f"http://127.0.0.1:{port}/mcp"
    finally:
        process.kill()
        process.wait()


@contextmanager
def serving_shop():
    """Yield the address of the real server, run in this process, which has imported its SDK."""
    import uvicorn

    with mock.patch("logging.basicConfig"):  # The SDK would set up logging for all later tests.
        application = runpy.run_path(str(SHOP))["mcp"].streamable_http_app()
    server = uvicorn.Server(uvicorn.Config(application, log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join(30)
