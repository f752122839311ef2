"""Reading a page of the manual, to hold it to what the commands do."""

import re
from textwrap import dedent

from tests.support import REPOSITORY


def table_rows(name, heading):
    """Return the cells of each row in the first table that has this heading."""
    text = (REPOSITORY / name).read_text(encoding="utf-8")
    rule, body = re.search(rf"(?ms)^([= ]+)\n{heading} [^\n]*\n\1\n(.*?)\n\1$", text).groups()
    starts = [column.start() for column in re.finditer("=+", rule)]
    rows = (line for line in body.splitlines() if not line.startswith(" "))
    return [[row[a:b].strip() for a, b in zip(starts, [*starts[1:], None])] for row in rows]


def documented_options(name):
    """Map each option in a page's table to its default."""
    return {row[0].strip("`").split()[0]: row[1] for row in table_rows(name, "Option")}


def transcript(block):
    """Return each command of a console block with its output."""
    steps = re.split(r"(?m)^\$ ", dedent(block))[1:]
    return [step.partition("\n")[::2] for step in steps]
