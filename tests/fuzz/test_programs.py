"""Whatever set-up code does to a value, we say what Python says, or that we do not know."""

import random

import pytest

from flake8_tooldocs.model.text import GAP
from tests.fuzz.programs import PREAMBLE, program, real_values
from tests.support import EXAMPLES, views


def compared(statements, expressions):
    """Yield each expression with its real value and ours, which may have gaps."""
    if (real := real_values(statements, expressions)) is None:
        return
    tools = (
        f"@beta_tool(description='<' + {each} + '>')\ndef tool_{index}(): ...\n"
        for index, each in enumerate(expressions)
    )
    found = {each["name"]: each for each in views(PREAMBLE + statements + "".join(tools))}
    for index, (expression, value) in enumerate(zip(expressions, real)):
        if isinstance(value, str):
            yield expression, f"<{value}>", found[f"tool_{index}"]["description"] or GAP


def agrees(real, ours):
    return real == ours or GAP in ours


@pytest.mark.parametrize("seed", range(EXAMPLES // 25 or 1))
def test_value_is_right_or_unknown(seed):
    source, known, count = random.Random(seed), 0, 0
    for statements, expressions in (program(source) for _ in range(100)):
        for expression, real, ours in compared(statements, expressions):
            assert agrees(real, ours), f"{expression} after:\n{statements}"
            known, count = known + (real == ours), count + 1
    assert known > 0.7 * count > 0
