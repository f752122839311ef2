"""The language server's latency and memory while someone types into a file of tools."""

import re
import statistics
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.editor.pipes import receive, send

_ROUNDS = 15
_EDITS = 1000
_PAUSE_SECONDS = 1.5  # In a pause, the server frees memory.
# What is replaced, and by what. Every other edit of the docstring adds a line.
_KINDS = {
    "a docstring": (r'(:\n +""")', lambda n: rf"\1TODO: edit {n}. " + "\n    " * (n % 2)),
    "a signature": (r"(\ndef \w+\()", lambda n: rf"\1added_{n}, "),
    # No run is kept. The note is there so that the edit gets a finding.
    "a statement": (r'(?s)(\n\n\n(?:def |@).*?:\n +""")', lambda n: rf"\nADDED = {n}\1TODO: x. "),
}


@contextmanager
def _typing_into(path, tooldocs, kind):
    """Yield the server's process, and what makes one more edit and waits for its diagnostics."""
    uri, text, versions = path.as_uri(), path.read_text(encoding="utf-8"), iter(range(1, 10**6))

    def edit():
        version = next(versions)
        pattern, replacement = _KINDS[kind]
        typed = re.sub(pattern, replacement(version), text, count=1)
        assert typed != text
        changes = {"contentChanges": [{"text": typed}]}
        document = {"textDocument": {"uri": uri, "version": version}}
        send(server, "textDocument/didChange", document | changes)
        published = receive(server, "method", "textDocument/publishDiagnostics")["params"]
        assert published["version"] == version and published["diagnostics"]

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([tooldocs, "lsp", "--isolated"], **pipes) as server:
        send(server, "initialize", {"capabilities": {}}, id=1)
        receive(server, "id", 1)
        opened = {"uri": uri, "languageId": "python", "version": 0, "text": text}
        send(server, "textDocument/didOpen", {"textDocument": opened})
        receive(server, "method", "textDocument/publishDiagnostics")
        yield server, edit


def _seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def latency(path, tooldocs, bare_flake8, kind):
    """Return the wait from an edit to its diagnostics, relative to flake8's on that file.

    A user waits by the clock, so these take turns and are not compared by CPU time.
    """
    ratios = []
    with _typing_into(path, tooldocs, kind) as (server, edit):
        for _ in range(_ROUNDS):
            time.sleep(_PAUSE_SECONDS)
            # Once it answers, it is idle, and takes no time from flake8.
            nowhere = {
                "textDocument": {"uri": "untitled:"},
                "position": {"line": 0, "character": 0},
            }
            send(server, "textDocument/hover", nowhere, id=2)
            receive(server, "id", 2)
            bare = _seconds(lambda: subprocess.run([*bare_flake8, path], capture_output=True))
            ratios.append(_seconds(edit) / bare)
    return statistics.median(ratios)


def memory(path, tooldocs, kind, edits=_EDITS):
    """Return the server's peak in MB after a tenth of the edits, and after all of them."""
    peaks = []
    with _typing_into(path, tooldocs, kind) as (server, edit):
        for count in (edits // 10, edits - edits // 10):
            for _ in range(count):
                edit()
            status = Path(f"/proc/{server.pid}/status").read_text()
            peaks.append(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024)
    return peaks


def report(large, small, tooldocs, bare_flake8):
    """`large` is a file of the 104-file server, and `small` a server of 20 tools."""
    for kind in _KINDS:
        for what, path in (("the 104-file server", large), ("a file of 20 tools", small)):
            ratio = latency(path, tooldocs, bare_flake8, kind)
            print(f"From an edit of {kind} in {what} to its diagnostics, times flake8: {ratio:.2f}")
    for kind, path in zip(_KINDS, (large, large, small)):
        early, late = memory(path, tooldocs, kind)
        print(f"Peak after {_EDITS // 10} edits of {kind}: {early:.0f} MB; {_EDITS}: {late:.0f} MB")
