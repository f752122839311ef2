"""Which server to ask, what it answered, and how that can fail."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from flake8_tooldocs.model.limits import Limit
from flake8_tooldocs.prose.secrets import REDACTED

LISTING = Limit("what the server sent", 20_000_000, "bytes")
PAGES = Limit("the list of tools", 1_000, "pages")
_HEADER = re.compile(r"([\w!#$%&'*+.^`|~-]+):[ \t]*([!-~](?:[\t -~]*[!-~])?)\s*", re.ASCII)
_CREDENTIAL = re.compile("auth|key|token|secret|pass|cookie|session|signature", re.IGNORECASE)
_SHORTEST_CREDENTIAL = 8  # A shorter value may be an ordinary word.


class ServerFailure(Exception):
    """The tools could not be listed. The message gives the cause."""


class Closed(Exception):
    """The server will send no more."""


class HttpRefusal(NamedTuple):
    """Why a request brought no message."""

    status: str
    words: str = ""  # The server's own.
    code: object = None  # That of the JSON-RPC error in the body.
    hint: str = ""


class Answer(NamedTuple):
    tools: list[Any]  # As they were sent, however broken.
    name: str  # The one that the server gives itself.
    instructions: str | None
    is_modern: bool  # It speaks only revision 2026-07-28 or later.
    flaw: str  # How the server broke the protocol, though it did answer.


@dataclass
class Traffic:
    """What a transport has seen, from which a failure is explained."""

    received: int = 0
    noise: str = ""  # The first line of standard output that was no message.
    errors: str = ""  # The end of standard error.
    exit_status: int | None = None
    refusal: HttpRefusal | None = None  # Of the latest request.

    def count(self, size: int) -> None:
        self.received += size
        LISTING.enforce(self.received)


@dataclass(frozen=True, repr=False)
class Server:
    timeout: float
    command: Sequence[str] = ()
    url: str = ""
    headers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def parse(cls, target: str, headers: Sequence[str], timeout: float) -> Server:
        """Read the options as the user typed them. No complaint repeats their values."""
        if re.match(r"\s*\w+://", target):
            return cls(timeout, url=_address(target.strip()), headers=dict(map(_header, headers)))
        if headers:
            raise ServerFailure("--header is for an address; a command reads the environment")
        try:
            # A backslash is part of a path on Windows.
            command = shlex.split(target.replace("\\", "\\\\") if os.name == "nt" else target)
        except ValueError as error:
            raise ServerFailure(f"the command cannot be read: {str(error).lower()}") from None
        if not command:
            raise ServerFailure("give a command or an address")
        return cls(timeout, command)

    def without_credentials(self, text: str) -> str:
        """Remove the credentials that we sent, which a server may repeat in its tools."""
        values = (value for name, value in self.headers.items() if _CREDENTIAL.search(name))
        return _without(text, (w for w in _words(values) if len(w) >= _SHORTEST_CREDENTIAL))

    def without_settings(self, text: str) -> str:
        """Remove from a complaint every header's value, and whatever else may be a credential."""
        address = urlsplit(self.url)
        pairs = [*os.environ.items(), *zip(self.command, self.command[1:])]
        pairs += (each.partition("=")[::2] for each in (*self.command, *address.query.split("&")))
        pairs.append(("password", address.password or ""))
        named = (value for name, value in pairs if _CREDENTIAL.search(name))
        long = [each for v in named for each in (v, unquote(v)) if len(v) >= _SHORTEST_CREDENTIAL]
        return _without(text, [*long, *_words(self.headers.values())])


def is_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _address(target: str) -> str:
    if not is_address(target):
        raise ServerFailure("an address is written as https://HOST/PATH or http://HOST:PORT/PATH")
    return target


def _header(written: str) -> tuple[str, str]:
    if not (header := _HEADER.fullmatch(written)):
        raise ServerFailure("write --header as 'NAME: VALUE', in quotes, in ASCII and on one line")
    return header[1], header[2]


def _words(values: Iterable[str]) -> list[str]:
    """Return each value, and its token without a word such as `Bearer` or a cookie's name."""
    found = []
    for value in values:
        parts = re.split(r"[\s;,]+|=(?=[^=])", value)
        found += [value, *(part for part in parts if len(part) >= _SHORTEST_CREDENTIAL), parts[-1]]
    return found


def _without(text: str, secrets: Iterable[str]) -> str:
    # A short value is removed only where it stands alone, so that the message stays readable.
    patterns = [
        re.escape(each) if len(each) >= _SHORTEST_CREDENTIAL else rf"(?<!\w){re.escape(each)}(?!\w)"
        for each in sorted(set(filter(None, secrets)), key=len, reverse=True)
    ]
    return re.sub("|".join(patterns), REDACTED, text) if patterns else text
