"""Strings that look like credentials."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

REDACTED = "[redacted]"
_SHORTEST = len("pwd=abc123")

_VENDOR_SHAPES = {
    "Anthropic key": r"sk-ant-[\w-]{20,}",
    "API key": r"sk-[\w-]{20,}|(?:gsk_|xai-|pplx-|r8_|tvly-|pcsk_|lsv2_|dapi|ntn_)[\w-]{28,}",
    "AWS key": r"(?:AKIA|ASIA)[A-Z0-9]{16}\b",
    "GitHub token": r"gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}",
    "Google key": r"AIza[\w-]{30,}|ya29\.[\w-]{30,}|GOCSPX-[\w-]{20,}",
    "Slack token": r"(?:xox[abeprs]|xapp)-[\w-]{18,}|hooks\.slack\.com/services/T\w+/B\w+/\w{20,}",
    "Stripe key": r"(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}",
    "Hugging Face token": r"hf_[A-Za-z0-9]{30,}",
    "access token": r"(?:glpat-|npm_|pypi-|shpat_|dop_v1_|lin_api_)[\w-]{20,}"
    r"|SG\.[\w-]{20,30}\.[\w-]{30,}",
    "JWT": r"eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{10,}",
}
_VENDOR_HINTS = (
    *("sk-", "gsk_", "xai-", "pplx-", "r8_", "tvly-", "pcsk_", "lsv2_", "dapi", "ntn_", "AKIA"),
    *("ASIA", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "AIza", "ya29.", "GOCSPX"),
    *("xox", "xapp-", "hooks.slack", "k_live_", "k_test_", "whsec_", "hf_", "glpat-", "npm_"),
    *("pypi-", "shpat_", "dop_v1_", "lin_api_", "SG.", "eyJ"),
)
_PRIVATE_KEY = (
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)*((?:[\w+/=]{16,}(?:\s|\\n)*)+)"
)
_ADDRESS = r"://(?P<user>[^\s:/@]{0,100}):(?P<password>[^\s/@]{3,200})@[\w\[]"
_AUTHORIZATION = r"\b(?:[Bb]earer|Basic) {1,3}([\w.~+/=-]{16,})"
_ASSIGNMENT = (
    r"(?i)(?P<name>pass(?:word|wd|phrase)|(?<=_)pass|pwd|secret|token|"
    r"(?:api|access|secret|private|auth|"
    r"signing|account)[_ -]?key)[\"'`]?(?P<sign> {0,3}[=:] {0,3}| is )(?P<quote>[\"'`]?)"
    r"(?P<value>[^\s\"'`,;&()\[\]]{6,500})"
)
_PLACEHOLDER_WORDS = r"your|example|placeholder|redacted|changeme|dummy|sample|[_-]here|xxxx"
_TOKEN_KINDS = ("api", "access", "auth", "bot", "refresh")
_NOT_CREDENTIALS = (
    "page",
    "next",
    "continuation",
    "sync",
    "cursor",
    "pagination",
    "resume",
    "idempotency",
)


class Secret(NamedTuple):
    kind: str
    start: int
    end: int


def find_secrets(text: str) -> list[Secret]:
    """Return the secrets in order, one for each stretch of text."""
    if len(text) < _SHORTEST:
        return []
    found = [*_vendor_keys(text), *_private_keys(text), *_in_headers(text), *_assigned(text)]
    kept: list[Secret] = []
    for secret in sorted(found, key=lambda secret: secret.start):
        if kept and secret.start < kept[-1].end:
            kept[-1] = kept[-1]._replace(end=max(secret.end, kept[-1].end))
        else:
            kept.append(secret)
    return kept


def redact(text: str) -> str:
    parts: list[str] = []
    offset = 0
    for secret in find_secrets(text):
        parts += text[offset : secret.start], REDACTED
        offset = secret.end
    return "".join(parts) + text[offset:]


def _vendor_keys(text: str) -> Iterator[Secret]:
    # Compiling the shapes costs more than checking a file, so most texts never get that far.
    if any(map(text.__contains__, _VENDOR_HINTS)):
        for kind, shape in _VENDOR_SHAPES.items():
            for match in re.finditer(rf"(?<![\w-])(?:{shape})", text, re.ASCII):
                if not _is_placeholder(match[0]) and _has_random_run(match[0]):
                    yield Secret(kind, *match.span())


def _private_keys(text: str) -> Iterator[Secret]:
    for match in re.finditer(_PRIVATE_KEY, text) if "PRIVATE KEY" in text else ():
        if not _is_placeholder(match[1]):
            yield Secret("private key", match.start(1), match.start(1) + len(match[1].rstrip()))


def _in_headers(text: str) -> Iterator[Secret]:
    for match in re.finditer(_ADDRESS, text) if "@" in text else ():
        password = match["password"]
        if password == match["user"]:  # As in guest:guest, a product's published default.
            continue
        is_named = re.fullmatch(r"(?i)\D*(?:pass|pwd|secret|token|key|user)\D*|\d{1,5}", password)
        if not (_is_placeholder(password) or is_named or re.fullmatch(r"[A-Z_]+", password)):
            yield Secret("password in an address", *match.span("password"))
    for match in re.finditer(_AUTHORIZATION, text) if "earer " in text or "Basic " in text else ():
        if _looks_real(match[1].removesuffix("."), 16) and not match[1].endswith("..."):
            yield Secret("bearer token", *match.span(1))


def _assigned(text: str) -> Iterator[Secret]:
    lowered = text.lower()
    if not any(word in lowered for word in ("pass", "pwd", "secret", "token", "key")):
        return
    for match in re.finditer(_ASSIGNMENT, text):
        name, value = match["name"].lower(), match["value"].rstrip(".")
        if match["value"].endswith("..."):
            continue
        before = text[max(match.start() - 14, 0) : match.start()].lower().rstrip("_- ")
        is_password = name.startswith("p") and "key" not in name
        # In `password: Base64 text`, a sentence goes on where a value would have ended.
        end = match.start("value") + len(value)
        goes_on = re.match(r" [a-z]", text[end : end + 2]) and "=" not in match["sign"]
        shortest = (10 if goes_on else 6) if is_password else 16
        is_identifier = name == "token" and (
            before.endswith(_NOT_CREDENTIALS)
            or (not before.endswith(_TOKEN_KINDS) and _is_address(value))
        )
        if not is_identifier and _looks_real(value, shortest):
            start = match.start("value")
            yield Secret("password" if is_password else "credential", start, start + len(value))


def _is_address(value: str) -> bool:
    """A bare "token" is often a hash, or a coin's address in hexadecimal or base 58."""
    return bool(re.fullmatch(r"(?:0x)?[0-9a-fA-F]+|[1-9A-HJ-NP-Za-km-z]{43,44}", value))


def _is_placeholder(value: str) -> bool:
    is_marked = re.search(rf"(?i){_PLACEHOLDER_WORDS}|\.\.\.|…|\*\*\*|[<>{{}}]|^[$%]", value)
    return bool(is_marked) or (len(value) >= 12 and len(set(value[-12:])) <= 2)


def _has_random_run(value: str) -> bool:
    """Tell a key from words with a prefix, such as `sk-learn-compatible-estimator`."""
    runs = re.findall(r"[A-Za-z0-9]{8,}", value)
    return any(len(run) >= 20 or not re.fullmatch(r"[A-Z]?[a-z]+\d?", run) for run in runs)


def _looks_real(value: str, shortest: int) -> bool:
    if len(value) < shortest or _is_placeholder(value) or value[0] in "/~" or "://" in value:
        return False
    if re.fullmatch(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}", value):
        return False
    parts = re.split(r"[-_./:|+]", value)
    is_words = all(re.fullmatch(r"[A-Za-z]{0,20}\d{0,4}", part) for part in parts)
    if is_words and (len(parts) > 1 or re.match(r"(?i)sha|base|oauth|utf|argon|pbkdf|pass", value)):
        return False
    if re.fullmatch(r"(?:[A-Z]{1,5}[a-z]{2,12}\d?){3,8}", value) and shortest > 10:
        return False  # A class, such as OAuth2AccessToken.
    case_changes = len(re.findall(r"[a-z][A-Z]", value))
    has_digits = re.search(r"\d", value) and re.search("[A-Za-z]", value)
    return bool(has_digits) or (len(value) >= 24 and case_changes * 5 >= len(value))
