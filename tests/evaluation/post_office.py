"""The tools and questions that these tests share."""

from tests.evaluation.mock import calls

KEY = "key-for-the-mock"
TOOLS = '''\
from anthropic import beta_tool

raise SystemExit("this module must never be run")


@beta_tool
def find_parcel(code: str, detail: bool = False) -> str:
    """Find a parcel.

    Args:
        code: The code on the receipt.
    """


@beta_tool
def find_letter(code: str) -> str:
    """Find a letter."""
'''
ONE_QUESTION = """\
[[question]]
ask = "Where is PX-771?"
call = "find_parcel"
with = { code = "PX-771" }
"""
TWO_QUESTIONS = f"""\
{ONE_QUESTION}
[[question]]
ask = "Hello"
never = "*"
"""
RIGHT = calls("find_parcel", code="PX-771")
WRONG = calls("find_letter", code="PX-771")
