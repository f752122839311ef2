"""Write what is generated: the rules' reference and their messages.

python -m tests.manual
"""

from flake8_tooldocs.rules import all_rules
from tests.support import REPOSITORY, lint

FIXTURES = REPOSITORY / "tests" / "fixtures"
CODES = [rule.code for rule in all_rules()]
# Nearly every short example has these two, so only their own fixtures are held to them.
NOISE = {"TD802", "TD101", "TD401"}
SNAPSHOT = FIXTURES / "messages.txt"
REFERENCE = REPOSITORY / "docs" / "rules.rst"
_OPENING = """\
.. Generated from the rules' docstrings by "python -m tests.manual".

Rules
=====

Every code is on by default, except TD9. ``tooldocs explain CODE`` prints one of these pages.

- A rule judges the text as the framework delivers it. A rule about something missing stays silent
  when a value is only known at run time.
- One mistake gets one code. A misspelled entry is TD202, and not TD201 too.
- A finding goes where its text is edited, whichever file registers the tool.
- Rules about English phrases stay silent on other languages.
- STATEK tools get TD6 in place of TD101 and TD401.

.. contents::
   :local:
"""


def reference():
    return "\n".join([_OPENING, *(f"{rule.page}\n" for rule in all_rules())])


def findings_of(code):
    found = lint((FIXTURES / f"{code}.py").read_text(encoding="utf-8"), select=[code])
    return [finding for finding in found if finding.code not in NOISE - {code}]


def messages():
    return "".join(
        f"{code}.py:{f.line}:{f.column + 1}: {f.code} {f.message}\n"
        for code in CODES
        for f in findings_of(code)
    )


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
    SNAPSHOT.write_text(messages(), encoding="utf-8")
