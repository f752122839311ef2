"""A server on loopback that speaks the three APIs, and answers as a test tells it to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Says(NamedTuple):
    calls: list = []  # Pairs of a name and its arguments. A string is sent unparsed.
    text: str = "Very well."
    ending: str = "whole"  # Or "cut" or "refused". Any other is sent as it is.


class Raw(NamedTuple):
    status: int
    body: object
    headers: dict = {}


def calls(name, **arguments):
    return Says([(name, arguments)], "")


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def ask(self):
        return self.turns[-1].get("content")

    @property
    def turns(self):
        turns = self.body.get("input") or self.body["messages"]
        return [{"content": turns}] if isinstance(turns, str) else turns


class MockApi(ThreadingHTTPServer):
    def __init__(self, host="127.0.0.1"):
        super().__init__((host, 0), _Handler)
        self.address = f"http://{host}:{self.server_port}"
        self.requests = []
        self.answer = lambda request: Says()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,)).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def answers(self, *replies):
        """Give these in turn, and then the last for ever."""
        waiting = list(replies)
        self.answer = lambda request: waiting.pop(0) if len(waiting) > 1 else waiting[0]

    def handle_error(self, request, client_address):
        """A client that is interrupted hangs up."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # A connection and a thread for each request cost the most.
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.path, headers, body)
        self.server.requests.append(request)
        answer = self.server.answer(request)
        if isinstance(answer, Says):
            answer = Raw(200, _WRITERS[self.path](answer))
        if callable(answer):  # It writes the bytes itself.
            self.close_connection = True
            answer(self.wfile)
        else:
            self._send(*answer)

    def do_GET(self):
        self.server.requests.append(Request(self.path, {}, {}))
        self._send(200, {})

    def _send(self, status, body, headers={}):
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(content)))
        self.send_header("retry-after-ms", "1")
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


def _text(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def _messages(says):
    uses = [{"type": "tool_use", "id": "t", "name": n, "input": given} for n, given in says.calls]
    whole = "tool_use" if uses else "end_turn"
    endings = {"whole": whole, "cut": "max_tokens", "refused": "refusal"}
    return {
        "content": [{"type": "thinking"}, {"type": "text", "text": says.text}, *uses],
        "stop_reason": endings.get(says.ending, says.ending),
        "usage": {"input_tokens": 60, "cache_read_input_tokens": 40, "output_tokens": 7},
    }


def _responses(says):
    message = {"type": "message", "content": [{"type": "output_text", "text": says.text}]}
    uses = [
        {"type": "function_call", "id": "fc", "call_id": "t", "name": n, "arguments": _text(a)}
        for n, a in says.calls
    ]
    reason = {"whole": None, "cut": "max_output_tokens", "refused": "content_filter"}.get(
        says.ending, says.ending
    )
    return {
        "output": [{"type": "reasoning"}, message, *uses],
        "status": "incomplete" if reason else "completed",
        "incomplete_details": reason and {"reason": reason},
        "usage": {"input_tokens": 100, "output_tokens": 7},
    }


def _chat(says):
    uses = [{"id": "t", "function": {"name": n, "arguments": _text(a)}} for n, a in says.calls]
    endings = {"whole": "stop", "cut": "length", "refused": "content_filter"}
    message = {"content": says.text or None, "tool_calls": uses or None}
    return {
        "choices": [{"message": message, "finish_reason": endings.get(says.ending, says.ending)}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 7},
    }


_WRITERS = {"/v1/messages": _messages, "/v1/responses": _responses, "/v1/chat/completions": _chat}
