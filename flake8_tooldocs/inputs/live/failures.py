"""Explaining in one line why a server's tools could not be listed."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.inputs.live.server import Closed, Server, ServerFailure, Traffic
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.prose.secrets import redact

_LONGEST_QUOTE = 300


def code_of(raised: BaseException) -> int | None:
    """Return the code of an error that the protocol carried."""
    codes = (getattr(getattr(each, "error", None), "code", None) for each in _leaves(raised))
    return next((code for code in codes if code is not None), None)


def _leaves(error: BaseException) -> Iterator[BaseException]:
    for each in getattr(error, "exceptions", ()):
        yield from _leaves(each)
    if not hasattr(error, "exceptions"):
        yield error


def cause(raised: Exception, server: Server, traffic: Traffic) -> str:
    errors = list(_leaves(raised))
    error = next((each for each in errors if not isinstance(each, Closed)), errors[0])
    try:
        traffic.count(0)  # Whatever else went wrong follows from this.
    except LimitExceeded as excess:
        return str(excess)
    if isinstance(error, (ServerFailure, LimitExceeded)):
        return str(error)
    if traffic.refusal:
        status, words, _, hint = traffic.refusal
        quoted = _quoted(words, server)[:_LONGEST_QUOTE]
        return f"{status}{': ' * bool(quoted)}{quoted}{'; ' * bool(hint)}{hint}"
    if isinstance(error, TimeoutError):
        return f"the server did not list its tools in {server.timeout:g} s (see --timeout)"
    if isinstance(error, Closed):
        return f"the server {_ending(traffic.exit_status)} before it listed its tools"
    if isinstance(error, ValueError):  # pydantic's message quotes the input, cut anywhere.
        return "the server's answer is not valid MCP"
    what = (
        "the connection failed" if code_of(error) is None else "the server answered with an error"
    )
    return f"{what}: {_quoted(str(error) or type(error).__name__, server)[:_LONGEST_QUOTE]}"


def _ending(status: int | None) -> str:
    if status is None:
        return "closed the connection"
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"


def notes(server: Server, traffic: Traffic) -> Iterator[str]:
    if traffic.noise:
        noise = _quoted(traffic.noise[:10_000], server)[:80]
        yield f"the server printed {noise!r} on standard output, which must carry only MCP"
    if errors := _quoted(traffic.errors, server):
        cut = "..." * (len(errors) > _LONGEST_QUOTE)
        yield f"its standard error ends: {cut}{errors[-_LONGEST_QUOTE:]}"


def _quoted(text: str, server: Server) -> str:
    """Put a server's words on one line. Secrets go first, since a cut could hide one from us."""
    lines = redact(server.without_settings(text)).splitlines()
    return " | ".join(" ".join(line.split()) for line in lines if line.strip())
