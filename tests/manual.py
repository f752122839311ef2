"""Write the rule reference from the rules' docstrings: `python -m tests.manual`."""

from flake8_tooldocs.rules import all_rules
from tests.support import REPOSITORY

REFERENCE = REPOSITORY / "docs" / "rules.rst"
_OPENING = """\
.. Generated from the rules' docstrings by "python -m tests.manual".

Rules
=====

Every code is on by default, except TD9. ``tooldocs explain CODE`` prints one of these pages.

- A rule judges the text as the framework delivers it. A rule about something missing stays silent
  when a value is only known at run time.
- One mistake gets one code. A misspelled entry is TD202, and not TD201 too.
- Text from another file is reported where the checked file uses it.
- Rules about English phrases stay silent on other languages.
- STATEK tools get TD6 in place of TD101 and TD401.

.. contents::
   :local:
"""


def reference():
    return "\n".join([_OPENING, *(f"{rule.page}\n" for rule in all_rules())])


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
