"""Host names and addresses that only mean something inside a private network."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set

from flake8_tooldocs.prose.context import is_example, line_after, line_before, sentence_before
from flake8_tooldocs.prose.spelling import words_of

_HOST = r"(?i)(?<![\w.-])(?:[a-z0-9][a-z0-9-]{0,62}\.){1,8}[a-z]{2,12}(?![\w(-]|\.\w)"
_PRIVATE_ADDRESS = (
    r"(?<![\w.])(?:10\.\d{1,3}|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d{1,3}\.\d{1,3}(?!\w|\.\d|/\d)"
    r"|(?<![\w:])fd[0-9a-f]{2}:[0-9a-f:]{2,36}:[0-9a-f]{1,4}(?![\w/])"
)
_PRIVATE_LABELS = {"internal", "corp", "intranet", "intra"}
_PRIVATE_SUFFIXES = {*_PRIVATE_LABELS, "lan", "localdomain", "svc"}
_HOST_HINTS = [f".{label}" for label in (*_PRIVATE_SUFFIXES, "local")]
_PUBLIC_SUFFIXES = {"com", "net", "org", "io", "dev", "co", "cloud", "ai"}
_PACKAGE_ROOTS = {"com", "org", "net", "io", "jdk", "java", "sun", "android", "kotlin"}
_WELL_KNOWN = ("docker.internal", "google.internal", "localhost.localdomain", "kubernetes.default")
# In a tool that takes an address, one in the text shows the format, unless it is said to be in use.
_ADDRESS_WORDS = set(
    "ip ips ipv4 ipv6 address addresses addr cidr subnet gateway host hosts".split()
)
_OUR_OWN = r"(?i)\b(?:default\w*|our|production|prod|staging|server (?:at|is)|via|through)\b"
_VALUE_SO_FAR = r"[^\s'\"`]{0,40}$"  # A scheme or a user may stand before the host.
_NAMED_VALUE = rf"(\w[\w-]{{0,40}})(?: ?= ?|['\"]: ?| (?=['\"`]))\[?['\"`]?{_VALUE_SO_FAR}"
_IN_A_CALL = rf"\w\([^()]{{0,150}}['\"]{_VALUE_SO_FAR}"


def find_private_hosts(text: str, parameters: Set[str] = frozenset()) -> Iterator[tuple[int, int]]:
    """Yield the extent of each, unless it is an example, or a value for one of `parameters`."""
    matches: list[re.Match[str]] = []
    if any(map(text.__contains__, _HOST_HINTS)):
        matches += (match for match in re.finditer(_HOST, text) if _is_private_name(match))
    if re.search(r"\d\.\d+\.\d|fd..:", text):
        takes_one = any(_ADDRESS_WORDS.intersection(words_of(name)) for name in parameters)
        for match in filter(_is_address, re.finditer(_PRIVATE_ADDRESS, text)):
            if not takes_one or re.search(_OUR_OWN, sentence_before(text, match.start())):
                matches.append(match)
    for match in matches:
        if not (is_example(text, match.start()) or _is_argument(match, parameters)):
            yield match.span()


def _is_argument(match: re.Match[str], parameters: Set[str]) -> bool:
    before = line_before(match.string, match.start())
    if re.search("(?i)default", before):
        return False
    named = re.search(_NAMED_VALUE, before)
    return bool(named and named[1].replace("-", "_") in parameters or re.search(_IN_A_CALL, before))


def _is_private_name(match: re.Match[str]) -> bool:
    host, text = match[0].lower(), match.string
    first, *middle, suffix = labels = host.split(".")
    if "example" in labels or first in _PACKAGE_ROOTS or any(k in host for k in _WELL_KNOWN):
        return False  # A leading `com` or `org` makes it a package.
    if suffix == "local":  # Also an attribute and a file suffix, so it has to look like a host.
        is_in_address = line_before(text, match.start()).endswith(("://", "@"))
        has_port = re.match(r":\d| on port", line_after(text, match.end()))
        return bool(is_in_address or has_port or re.search(r"\d|\.(?:svc|cluster|corp)\.", host))
    is_subdomain = suffix in _PUBLIC_SUFFIXES and _PRIVATE_LABELS.intersection(middle[:-1])
    return suffix in _PRIVATE_SUFFIXES or bool(is_subdomain)


def _is_address(match: re.Match[str]) -> bool:
    numbers = [] if ":" in match[0] else list(map(int, match[0].split(".")))
    is_version = re.search(
        r"(?i)(?:version|release|build|firmware|v)\W*$", line_before(match.string, match.start())
    )
    is_range = numbers[-1:] in ([0], [255])
    return max(numbers, default=0) <= 255 and not is_version and not is_range
