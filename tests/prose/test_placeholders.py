"""What is left to be filled in, and the dots and brackets that are meant."""

import pytest

from flake8_tooldocs.prose.placeholders import find_placeholders
from tests.support import codes


def found(text):
    return [text[start:end] for start, end in find_placeholders(text, {"job_id"})]


@pytest.mark.parametrize(
    "text, placeholders",
    [
        ("...", ["..."]),
        ("\n    …\n", ["…"]),
        ("TBD.", ["TBD"]),
        ("Books a job. TBD", ["TBD"]),
        ("Books. Do not use it for ...", ["Do not use it for ..."]),
        ("Books. Don't use this tool when...\n\nArgs:", ["Don't use this tool when..."]),
        ("Use it when ... Returns ...", ["Use it when ...", "Returns ..."]),
        ("Books. For ..., use move_job.", ["For ..."]),
        ("Books; add a sentence such as 'Do not use it for ...'", ["Do not use it for ..."]),
        ("Use it when <case>. It books.", ["Use it when <case>"]),
        ("Returns <what it gives>.", ["Returns <what it gives>"]),
        ("<Purpose goes here>.", ["<Purpose goes here>"]),
        ("Args:\n    job_id: <meaning>", ["<meaning>"]),
        ("Args:\n    job_id (str): ...\n", ["..."]),
        (":param job_id: tbd", ["tbd"]),
        ("Books.\n\nReturns:\n    ...", ["..."]),
        ("_summary_\n\nReturns:\n    _type_: _description_", ["_summary_", "_description_"]),
        ("[summary]", ["[summary]"]),
        ("Add your description here", ["Add your description here"]),
        ("Lorem ipsum dolor sit amet.", ["Lorem ipsum dolor sit amet"]),
        ("To be documented.", ["To be documented"]),
    ],
)
def test_found(text, placeholders):
    assert found(text) == placeholders


@pytest.mark.parametrize(
    "text",
    [
        "Takes rows 1, 2, ...",
        "Books repairs, services...",
        "Use it for repairs, services, ...",
        "Use it when ...\n- the bike is broken",
        "Use it when...\n  the bike is broken",
        "Gives:\n  row 1\n  ...\n  row n",
        "The reply has:\n  total: ...",
        "Example:\n    job_id: ...",
        "```\njob_id: <meaning>\n```",
        'Use it when asked "what is ..."',
        "<description>\nBooks a job.\n</description>",
        "<instructions>",
        "Use it for <table>.",
        "Returns <job number>.",
        "job_id: <shop>-<number>",
        "job_id: <the number on the receipt>",
        "Saves it to <folder>.",
        "The date may be TBD.",
        "One of OPEN, TBD",
        "TBD jobs have no date.",
        "Sets the _description_ of a job.",
        "Pass the description here.",
        "The text to be written.",
        "Makes lorem ipsum text.",
        "Lorem ipsum generator.",
        "job_id: <TODO describe>",
        "Do not use it for {…}",
    ],
)
def test_not_found(text):
    assert found(text) == []


@pytest.mark.parametrize(
    "description, expected",
    [
        ("Book a job. It is kept. Do not use it for ...", ["TD307"]),
        ("Book a job. It is kept. Do not use it for <case>.", ["TD307"]),
        ("Book a job. It is kept. Use it when ...", ["TD401", "TD307"]),
        ("TBD", ["TD307"]),
    ],
)
def test_an_unfilled_when_not_gets_one_code(description, expected):
    source = f'from anthropic import beta_tool\n@beta_tool\ndef book():\n    "{description}"\n'
    assert [code for code in codes(source) if code != "TD101"] == expected
