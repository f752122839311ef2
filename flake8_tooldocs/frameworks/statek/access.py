"""`STATEK-ACL:` rules: who sees which member, and where the rules do not do what they say."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from flake8_tooldocs.frameworks.statek.sections import lines_of
from flake8_tooldocs.model.listing import Access, AccessFlaw
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.prose.spelling import close_matches

HEADING = "STATEK-ACL"
_MISSPELLED_HEADING = r"(?im)^[ \t]*(stat\w{1,3}[-_ ]?acls?|acl):?[ \t]*\n\s*[-+]"


class Rule(NamedTuple):
    allows: bool
    pattern: str
    agents: frozenset[str]
    line: Text

    def matches(self, name: str) -> bool:
        is_prefix = self.pattern.endswith("*")
        return name.startswith(self.pattern[:-1]) if is_prefix else name == self.pattern


class AccessRules(NamedTuple):
    rules: Sequence[Rule] | None  # None if the class has no such section.

    @classmethod
    def read(cls, body: Text | None) -> AccessRules:
        if body is None:
            return cls(None)
        return cls([_rule(line) for line in lines_of(body) if line.value.strip()[:1] in ("+", "-")])

    def allows(self, name: str, agent: str | None = None) -> bool:
        """The last rule that matches wins, and no match denies."""
        if self.rules is None:
            return True
        applying = (r for r in reversed(self.rules) if not r.agents or agent in r.agents)
        return next((rule.allows for rule in applying if rule.matches(name)), False)

    def allows_anyone(self, name: str) -> bool:
        agents = {agent for rule in self.rules or () if rule.matches(name) for agent in rule.agents}
        return any(self.allows(name, agent) for agent in (None, *agents))


def has_heading(docstring: str) -> bool:
    if re.search(rf"(?m)^[ \t]*{HEADING}:[ \t]*$", docstring):
        return True
    return bool((found := re.search(_MISSPELLED_HEADING, docstring)) and len(found[1]) > 3)


def access_flaws(
    docstring: Text, body: Text | None, members: Set[str] | None
) -> Iterator[AccessFlaw]:
    """Check a class's rules. `members` is None if they cannot all be listed."""
    if body is None:
        if heading := re.search(_MISSPELLED_HEADING, docstring.value):
            yield AccessFlaw(Access.UNREAD_HEADING, docstring.position(heading.start(1)))
        return
    rules = AccessRules.read(body).rules or ()
    malformed = list(_malformed(body))
    yield from malformed
    if not malformed and not any(rule.allows or rule.pattern == "*" for rule in rules):
        yield AccessFlaw(Access.ALLOWS_NOTHING, rules[0].line.at if rules else body.at)
    overruling: dict[bool, list[Rule]] = {True: [], False: []}
    for rule in reversed(rules):
        if members is not None and rule.pattern.isidentifier() and rule.pattern not in members:
            meant = close_matches(rule.pattern, sorted(members)[:200])
            yield AccessFlaw(Access.NO_MEMBER, rule.line.at, rule.pattern, *meant[:1])
        later = (r for r in overruling[not rule.allows] if r.matches(rule.pattern.rstrip("*")))
        if undoing := next(later, None):
            yield AccessFlaw(Access.UNDONE, rule.line.at, rule.line.value, undoing.line.value)
        if rule.pattern.endswith("*") and not rule.agents:
            overruling[rule.allows].append(rule)


def _rule(line: Text) -> Rule:
    written = line.value.strip()
    pattern, _, agents = written[1:].partition(":")
    names = frozenset(filter(None, map(str.strip, agents.split(","))))
    return Rule(written[0] == "+", pattern.strip(), names, line)


def _malformed(body: Text) -> Iterator[AccessFlaw]:
    for line in (line for line in lines_of(body) if not line.is_blank):
        written = line.value.strip()
        if written[0] not in "+-":
            # Comments and sentences are skipped as their author expects.
            if re.fullmatch(r"[\w*]+(?::.*)?", written) and not written.endswith(":"):
                yield AccessFlaw(Access.UNSIGNED, line.at, written)
        elif not re.fullmatch(r"\w+\*?|\*", _rule(line).pattern) or "#" in written:
            yield AccessFlaw(Access.MALFORMED, line.at, written)
