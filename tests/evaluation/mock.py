"""A server on loopback that speaks the three APIs, and answers as a test tells it to."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Says(NamedTuple):
    calls: list = []  # Pairs of a name and its arguments. A string is sent unparsed.
    text: str = ""
    ending: str = "whole"  # Or "cut" or "refused".


class Raw(NamedTuple):
    status: int
    body: object


def calls(name, **arguments):
    return Says([(name, arguments)])


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def ask(self):
        return self.body.get("input") or self.body["messages"][-1]["content"]


class MockApi(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.answer = lambda request: Says()

    def answers(self, *replies):
        """Give these in turn, and then the last for ever."""
        waiting = list(replies)
        self.answer = lambda request: waiting.pop(0) if len(waiting) > 1 else waiting[0]

    def handle_error(self, request, client_address):
        """A client that is interrupted hangs up."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.path, headers, body)
        self.server.requests.append(request)
        answer = self.server.answer(request)
        if isinstance(answer, Says):
            answer = Raw(200, _WRITERS[self.path](answer))
        self._send(*answer)

    def do_GET(self):
        self.server.requests.append(Request(self.path, {}, {}))
        self._send(200, {})

    def _send(self, status, body):
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(content)))
        self.send_header("retry-after-ms", "1")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


def _text(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


def _messages(says):
    uses = [{"type": "tool_use", "id": "t", "name": n, "input": given} for n, given in says.calls]
    endings = {"cut": "max_tokens", "refused": "refusal"}
    return {
        "content": [{"type": "thinking"}, {"type": "text", "text": says.text}, *uses],
        "stop_reason": endings.get(says.ending, "tool_use" if uses else "end_turn"),
        "usage": {"input_tokens": 60, "cache_read_input_tokens": 40, "output_tokens": 7},
    }


def _responses(says):
    message = {"type": "message", "content": [{"type": "output_text", "text": says.text}]}
    uses = [{"type": "function_call", "name": n, "arguments": _text(a)} for n, a in says.calls]
    reason = {"cut": "max_output_tokens", "refused": "content_filter"}.get(says.ending)
    return {
        "output": [{"type": "reasoning"}, message, *uses],
        "status": "incomplete" if reason else "completed",
        "incomplete_details": reason and {"reason": reason},
        "usage": {"input_tokens": 100, "output_tokens": 7},
    }


def _chat(says):
    uses = [{"function": {"name": name, "arguments": _text(given)}} for name, given in says.calls]
    reason = {"cut": "length", "refused": "content_filter"}.get(says.ending, "stop")
    message = {"content": says.text or None, "tool_calls": uses or None}
    return {
        "choices": [{"message": message, "finish_reason": reason}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 7},
    }


_WRITERS = {"/v1/messages": _messages, "/v1/responses": _responses, "/v1/chat/completions": _chat}
