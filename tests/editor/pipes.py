"""The language server protocol on a process's pipes, with no library."""

import json


def send(server, method, params, **envelope):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **envelope}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def receive(server, key, value):
    while True:
        headers = dict(
            line.split(b":", 1) for line in iter(lambda: server.stdout.readline().strip(), b"")
        )
        message = json.loads(server.stdout.read(int(headers[b"Content-Length"])))
        if message.get(key) == value:
            return message
