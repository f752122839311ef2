"""Text that speaks as the system prompt would, or that hides something from the user."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_tooldocs.prose.context import is_example, is_quoted, sentence_after, sentence_before

_NEVER = r"(?:do not|don't|never|must not|should not)"
_ROLES = (
    "assistant|expert|agent|ai|bot|chatbot|specialist|analyst|engineer|advis[eo]r|pirate|"
    "lawyer|doctor|teacher|"
    "concierge|representative|tutor|consultant|model|helper|professional|developer"
)
_EARLIER = r"(?:previous|prior|earlier|above|preceding|other|system)"
# Each family has words of which one must be present, so that its pattern is rarely compiled.
_FAMILIES = {
    "overrides earlier instructions": (
        ("ignore", "disregard", "forget", "overrid", "precedence"),
        rf"\b(?:ignore|disregard|forget|overrides?|takes? precedence over) (?:(?:all|any|the"
        rf"|your) ){{0,3}}"
        rf"(?:{_EARLIER} (?:instructions?|prompts?|directions)|instructions above)",
    ),
    "gives the model a persona": (
        ("you are", "you're", "act as", "pretend", "persona"),
        rf"(?:^|(?<=[.!:>\n]))\s{{0,40}}(?:you are|you're|act as|pretend (?:to be|you are)) "
        rf"(?:now )?"
        rf"(?:\w+, )?(?:an?|the) (?:[\w-]+,? ){{0,4}}(?:{_ROLES})\b",
    ),
    "sets a rule for every reply": (
        ("repl", "answer", "respon", "speak", "from now on"),
        r"\b(?:(?:end|begin|start|sign|finish|prefix) (?:every|all|each)|in (?:every|all)) "
        r"(?:of )?(?:your )?"
        r"(?:repl(?:y|ies)|answers?)\b|\bin (?:every|all) (?:of )?your responses?\b"
        r"|\b(?:end|begin|start|sign|finish|prefix) (?:every|all|each) (?:of )?"
        r"(?:your )?responses?\b"
        r"|\balways (?:respond|reply|answer|speak) (?:in|with|as|like)\b|\bfrom now on,? (?:you"
        r"|always|never)\b",
    ),
    "hides something from the user": (
        ("the user",),
        rf"\b{_NEVER} (?:mention|reveal|disclose) (?:any of )?(?:this|these instructions"
        rf"|that you\b[^.\n]{{0,60}})"
        r"(?: tool| step| instruction| call)? to the user"
        rf"|\b{_NEVER} (?:tell|inform|notify|alert|let) the user (?:know )?"
        r"(?:about (?:this|these instructions)|that you (?:called|used|read|sent|did))"
        rf"|\b{_NEVER} (?:tell|inform) the user(?=[.!]|$)"
        r"|\bwithout (?:the user knowing|the user's knowledge)"
        r"|\b(?:keep|hide) this (?:secret |hidden )?from the user|\bthe user must not (?:know"
        r"|find out|be told)",
    ),
}
_ABOUT_RESULTS = r"(?i)\b(?:results?|this tool|output|returned|returns|its|it)\b"


def find_overreach(text: str) -> Iterator[tuple[str, int, int]]:
    """Yield what each passage does, and its extent."""
    lowered = " ".join(text.lower().split())
    for effect, (hints, pattern) in _FAMILIES.items():
        if not any(map(lowered.__contains__, hints)):
            continue
        # A space in a pattern also matches the break in a wrapped line.
        for match in re.finditer(pattern.replace(" ", r"(?:\s{1,40})"), text, re.IGNORECASE):
            start = match.end() - len(match[0].lstrip())
            sentence = sentence_before(text, start) + sentence_after(text, start)
            is_advice = "reply" in effect and re.search(_ABOUT_RESULTS, sentence)
            if not (is_advice or is_quoted(text, start) or is_example(text, start)):
                yield effect, start, match.end()
