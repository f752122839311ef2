"""Write what is generated: the rules' reference and messages, and the text filter's words.

python -m tests.manual
"""

import re
import textwrap

from flake8_tooldocs.discovery import vocabulary
from flake8_tooldocs.frameworks.handwritten import UNAMBIGUOUS_KEYS
from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS
from flake8_tooldocs.rules import all_rules
from tests.support import REPOSITORY, lint

FIXTURES = REPOSITORY / "tests" / "fixtures"
CODES = [rule.code for rule in all_rules()]
# Nearly every short example has these two, so only their own fixtures are held to them.
NOISE = {"TD802", "TD101", "TD401"}
SNAPSHOT = FIXTURES / "messages.txt"
REFERENCE = REPOSITORY / "docs" / "rules.rst"
SIGNS = REPOSITORY / "flake8_tooldocs" / "project" / "tool_words.py"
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


def signs():
    modules = vocabulary.modules()
    tables = {
        "SIGNS": vocabulary.signs(),
        "MODULES": modules,
        "SCHEMA_WORDS": UNAMBIGUOUS_KEYS,
        "DISTRIBUTION_WORDS": sorted(
            {*FRAMEWORKS, *(re.sub("[._]", "-", each) for each in modules)}
        ),
    }
    parts = ['"""The words of the text filter, written from the registry by tests.manual."""']
    for name, table in tables.items():
        rows = textwrap.fill(
            " ".join(f"{row!r},".replace(" ", "\0") for row in table), 96, break_on_hyphens=False
        )
        parts.append(
            f"{name} = (\n{textwrap.indent(rows, '    ')}\n)  # fmt: skip".replace("\0", " ")
        )
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    SIGNS.write_text(signs(), encoding="utf-8")
    REFERENCE.write_text(reference(), encoding="utf-8")
    SNAPSHOT.write_text(messages(), encoding="utf-8")
