"""Strings that look like credentials."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

REDACTED = "[redacted]"
_SHORTEST = len("pwd=abc123")

# The kind of secret, the prefixes that it has, and a pattern for what follows them.
_VENDOR_SHAPES = (
    ("Anthropic key", "sk-ant-", r"[\w-]{20,}"),
    ("API key", "sk-", r"[\w-]{20,}"),
    ("API key", "gsk_ xai- pplx- r8_ tvly- pcsk_ lsv2_ dapi ntn_ nvapi- csk-", r"[\w-]{28,}"),
    ("API key", "sk_ fc- SK", r"[0-9a-f]{32,}\b"),
    ("API key", "sb_secret_ PMAK-", r"[\w-]{28,}"),
    ("AWS key", "AKIA ASIA", r"[A-Z0-9]{16}\b"),
    ("Bedrock key", "ABSK bedrock-api-key-", r"[A-Za-z0-9+/]{28,}={0,2}"),
    ("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", r"[A-Za-z0-9]{30,}"),
    ("GitHub token", "github_pat_", r"\w{30,}"),
    ("GitLab token", "glpat- glrt- gldt- glptt-", r"[\w-]{20,}(?:\.\w{2,9}\b){0,2}"),
    ("Google key", "AIza ya29. AQ.", r"[\w-]{30,}"),
    ("Google key", "GOCSPX-", r"[\w-]{20,}"),
    ("Grafana token", "glc_ glsa_ eyJrIjoi", r"[\w+/]{32,}={0,2}"),
    ("Slack token", "xoxa- xoxb- xoxc- xoxe- xoxp- xoxr- xoxs- xapp-", r"[\w-]{18,}"),
    ("Stripe key", "sk_ rk_", r"(?:live|test|prod)_[A-Za-z0-9]{16,}"),
    ("Stripe key", "whsec_", r"[A-Za-z0-9]{16,}"),
    ("Hugging Face token", "hf_", r"[A-Za-z0-9]{30,}"),
    ("Vault token", "hvs. hvb.", r"[\w-]{24,}"),
    ("access token", "shpat_ shpca_ shppa_ shpss_ dop_v1_ lin_api_", r"[\w-]{20,}"),
    ("access token", "npm_", r"[A-Za-z0-9]{36}\b"),
    ("access token", "pypi-AgE", r"[\w-]{50,}"),
    ("access token", "sntrys_ sntryu_ ATATT3", r"[\w+/=-]{60,}"),
    ("access token", "SG.", r"[\w-]{20,30}\.[\w-]{30,}"),
    ("JWT", "eyJ", r"[\w-]{8,}\.[\w-]{8,}\.[\w-]{10,}"),
    ("webhook", "hooks.slack.com/", r"(?:services|workflows|triggers)/(?:\w+/){2,3}\w{20,}"),
    ("webhook", "webhook.office.com/webhookb2/", r"[\w@-]{73}/IncomingWebhook/[\w/-]{32,}"),
    ("webhook", "discord.com/ discordapp.com/", r"api/webhooks/\d{15,22}/[\w-]{50,}"),
)
_PREFIXES = {prefix for _, prefixes, _ in _VENDOR_SHAPES for prefix in prefixes.split()}
# These have no telling prefix, so each has a hint that spares most texts the search.
_UNPREFIXED_SHAPES = (
    ("Airtable token", "pat", r"\bpat[A-Za-z0-9]{14}\.[0-9a-f]{64}\b"),
    ("Azure secret", "Q~", r"(?<![\w~.-])[\w~.]{3}\dQ~[\w~.-]{31,34}(?![\w~-])"),
    ("Telegram token", ":AA", r"(?<!\d)\d{8,12}:AA[\w-]{32,34}(?![\w-])"),
)
_PRIVATE_KEY = (
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)*"
    r"(?:[A-Z][\w-]{1,20}: [^\n\\]{0,200}(?:\n|\\n)(?:\s|\\n)*){0,5}"
    r"((?:[\w+/=]{16,}(?:\s|\\n)*)+)"
)
_IN_QUERY = r"[?&](?:key|sig)=([\w%+=-]{24,})(?![\w/]|\.[\w.])"
_ADDRESS = r"://(?P<user>[^\s:/@]{0,100}):(?P<password>[^\s/@]{3,200})@[\w\[]"
_AUTHORIZATION = (
    r"\b(?:[Bb]earer|Basic|(?i:authorization['\"]?: ['\"]?(?:token|bot|api-?key|key)))"
    r" {1,3}([\w.~+/=-]{16,})"
)
_ASSIGNMENT = (
    r"(?i)(?P<name>pass(?:word|wd|phrase)|(?<=_)pass|pwd|secret|token|"
    r"(?:api|access|secret|private|auth|"
    r"signing|account)[_ -]?key)[\"'`]?(?P<sign> {0,3}[=:] {0,3}| is )(?P<quote>[\"'`]?)"
    r"(?P<value>[^\s\"'`,;&()\[\]]{6,500})"
)
_PLACEHOLDER_WORDS = r"your|example|placeholder|redacted|changeme|dummy|sample|[_-]here|xxxx"
_SPECIMEN = r"(?i)(?:test|demo)[\W_]?123(?:4|45|456)?"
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
    for kind, shape in _likely_shapes(text):
        for match in re.finditer(shape, text, re.ASCII):
            if not _is_placeholder(match[0]) and _has_random_run(match[0]):
                yield Secret(kind, *match.span())


def _likely_shapes(text: str) -> Iterator[tuple[str, str]]:
    """Compiling the shapes costs more than checking a file, so most never get that far."""
    for kind, prefixes, rest in _VENDOR_SHAPES if any(map(text.__contains__, _PREFIXES)) else ():
        for prefix in filter(text.__contains__, prefixes.split()):
            yield kind, rf"(?<![\w-]){re.escape(prefix)}{rest}"
    yield from ((kind, shape) for kind, hint, shape in _UNPREFIXED_SHAPES if hint in text)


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
    for match in re.finditer(_IN_QUERY, text) if "key=" in text or "sig=" in text else ():
        if _looks_real(match[1], 24):
            yield Secret("key in an address", *match.span(1))
    has_scheme = "earer " in text or "Basic " in text or "uthorization" in text
    for match in re.finditer(_AUTHORIZATION, text) if has_scheme else ():
        if _looks_real(match[1].removesuffix("."), 16) and not match[1].endswith("..."):
            yield Secret("bearer token", *match.span(1))


def _assigned(text: str) -> Iterator[Secret]:
    lowered = text.lower()
    if not any(word in lowered for word in ("pass", "pwd", "secret", "token", "key")):
        return
    for match in re.finditer(_ASSIGNMENT, text):
        name, value = match["name"].lower(), match["value"].rstrip(".")
        if match["value"].endswith("...") or re.fullmatch(_SPECIMEN, value):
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
    return not all(map(_is_wording, runs))


def _is_wording(run: str) -> bool:
    if run.isalpha() and run.isupper():  # Random capitals are seldom two fifths vowels.
        return sum(map(run.count, "AEIOU")) * 5 >= len(run) * 2 and not run.startswith("AKIA")
    return bool(re.fullmatch(r"[a-z]{0,19}(?:[A-Z][a-z]{2,18})*\d?", run))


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
