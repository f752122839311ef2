"""`tooldocs fix` and `tooldocs fix --add-noqa`."""

import os
from pathlib import Path
from textwrap import indent

import pytest

from flake8_tooldocs.cli import main
from flake8_tooldocs.fixes import proposals
from tests.support import GOOD, SECRET, WEAK_TOOL, flake8, tooldocs, views_of_file

ARGS = "Args:\n    city: Its name.\n    days: How many."
TIDY = f"{GOOD}\n\n{ARGS}"


def module(docstring, after="", decorator="anthropic.beta_tool"):
    body = indent(f'"""{docstring}\n"""{after}', "    ")
    package = decorator.partition(".")[0]
    return f"import {package}\n\n\n@{decorator}\ndef find(city: str, days: int):\n{body}\n"


def defined(text):
    return f"TEXT = {text}\nask(tools=[{{'name': 'find', 'description': TEXT}}])\n"


AGENTS = {"decorator": "agents.function_tool"}
FASTMCP = {"decorator": "fastmcp.tools.tool"}
REPAIRS = {
    "typo": (module(TIDY.replace("city:", "cty:")), module(TIDY)),
    "bullets": (
        module(f"{GOOD}\n\nArgs:\n    - city: Its name.\n    - `days`: How many."),
        module(TIDY),
    ),
    "flush": (module(f"{GOOD}\nargs:\ncity: Its name.\ndays: How many."), module(TIDY)),
    "blank line": (module(TIDY.replace("Args:", "Args:\n"), **AGENTS), module(TIDY, **AGENTS)),
    "misspelled heading": (module(TIDY.replace("Args:", "Agrs:")), module(TIDY)),
    "over-indented": (module(TIDY.replace("days:", "    days:")), module(TIDY)),
    "continuation": (
        module(f"{TIDY}\n    At most nine."),
        module(f"{TIDY}\n        At most nine."),
    ),
    "shared": (
        module(f"{GOOD}\n\nArgs:\n    city, days: As asked."),
        module(f"{GOOD}\n\nArgs:\n    city: As asked.\n    days: As asked."),
    ),
    "prose": (module(f"{TIDY}\n\nIt is slow."), module(f"{GOOD}\n\nIt is slow.\n\n{ARGS}")),
    "note block": (
        module(f"{TIDY}\n\nNote:\n    It is slow.", **FASTMCP),
        module(f"{GOOD}\n\nNote: It is slow.\n\n{ARGS}", **FASTMCP),
    ),
    "indented list": (
        module(f"{GOOD}\n\nNot for:\n    - rivers\n\n{ARGS}", **AGENTS),
        module(f"{GOOD}\n\nNot for:\n- rivers\n\n{ARGS}", **AGENTS),
    ),
    "invisible": (module(TIDY.replace("one", "o\u200bn\\u200be")), module(TIDY)),
    "note": (
        module(f"{GOOD}\n\nTODO: add paging\nand sorting.\n\n{ARGS}"),
        module(TIDY, "\n# TODO: add paging\n# and sorting."),
    ),
    "directive": (
        module(TIDY.replace("name.", "name.  # noqa: E501"), "  # noqa: W291"),
        module(TIDY, "  # noqa: W291, E501"),
    ),
    "several notes": (
        module(f"{GOOD}\n\nTODO:\n1. Cache\n2. Page\n\nFIXME: slow\nTODO: why?\n{ARGS}"),
        module(TIDY, "\n# TODO:\n# 1. Cache\n# 2. Page\n# FIXME: slow\n# TODO: why?"),
    ),
    "note in its own piece": (
        defined(f'(\n    "{GOOD} "\n    "TODO: add paging.\\n"\n)'),
        defined(f'(\n    "{GOOD} "\n    # TODO: add paging.\n)'),
    ),
    "directive in a short string": (
        defined(f'"{GOOD}  # type: ignore"'),
        defined(f'"{GOOD}"  # type: ignore'),
    ),
    "type field": (
        module(f"{GOOD}\n\n:param cty: Its name.\n:type cty: str\n:param days: How many."),
        module(f"{GOOD}\n\n:param city: Its name.\n:type city: str\n:param days: How many."),
    ),
    "line that would grow too long": (
        module(f"{GOOD}\n\nArgs:\ncity: {'word ' * 13}end.\ndays: How many."),
        module(TIDY.replace("Its name.", f"{'word ' * 12}word\n        end.")),
    ),
    "nested list": (
        module(f"{TIDY}\n\nWarning:\n    - rivers\n        - wide ones", **FASTMCP),
        module(f"{GOOD}\n\nWarning:\n- rivers\n    - wide ones\n\n{ARGS}", **FASTMCP),
    ),
    "all at once": (
        module(
            f"{GOOD}\n\nArgs:\n  * cty: Its name.\n  * days: How many.\n\nIt is slow.\n\n"
            f"FIXME: why?"
        ),
        module(f"{GOOD}\n\nIt is slow.\n\n{ARGS}", "\n# FIXME: why?"),
    ),
}
LEFT_ALONE = {
    "ambiguous typo": module(f"{GOOD}\n\nArgs:\n    cit: One.\n    cityy: Two."),
    "opposite name": module(TIDY.replace("days:", "max_days:")).replace(
        "days: int", "min_days: int"
    ),
    "code example": module(f"{GOOD}\n\n```\n# TODO: yours\ngo()  # type: ignore\n```\n\n{ARGS}"),
    "note with no clear end": module(f"{GOOD}\n\nTODO: add paging\nreturns ten at most\n\n{ARGS}"),
    "note that reads as a coding line": defined(f'"""{GOOD}\nTODO: fix coding: latin-1\n"""'),
    "note in a sentence": module(TIDY.replace("refunds.", "refunds. TODO: more.")),
    "note that is the whole description": module(f"TODO: describe.\n\n{ARGS}"),
    "noqa": module(TIDY.replace("city:", "cty:"), "  # noqa: TD202"),
    "secret": module(f"{GOOD}\n\nTODO: rotate {SECRET}\n\n{ARGS}"),
    "backspace": module(TIDY.replace("one", "\\bone")),
    "invisible in another file": (
        "import anthropic\nfrom b import T\n" "anthropic.beta_tool(len, description=T)\n"
    ),
}


@pytest.mark.parametrize("before, after", REPAIRS.values(), ids=REPAIRS)
def test_repair(project, before, after):
    project({"a.py": before})
    assert main(["fix"]) == 0
    assert Path("a.py").read_text(encoding="utf-8") == after


@pytest.mark.parametrize("source", LEFT_ALONE.values(), ids=LEFT_ALONE)
def test_left_alone(project, source):
    project({"a.py": source, "b.py": "T = 'a\u200bb'"})
    main(["fix"])
    assert Path("a.py").read_text(encoding="utf-8") == source


def test_edit_that_loses_words_is_refused(project, monkeypatch):
    careless = module(TIDY).split('"""')[1].split("\n")
    monkeypatch.setattr(proposals, "lift_prose", lambda *_: [careless])
    project({"a.py": REPAIRS["prose"][0]})
    assert main(["fix"]) == 1
    assert Path("a.py").read_text(encoding="utf-8") == REPAIRS["prose"][0]


def test_configuration_is_respected(project):
    project({"a.py": REPAIRS["typo"][0], ".flake8": "[flake8]\nper-file-ignores = a.py:TD202"})
    assert tooldocs("fix").stdout == "Fixed 0 findings in 0 files.\n0 findings left.\n"


@pytest.mark.parametrize(
    "encoding, first_line", [("utf-8-sig", "# é"), ("latin-1", "# coding: latin-1\n# é")]
)
def test_file_keeps_its_form(project, encoding, first_line):
    def saved(text):
        return f"{first_line}\n{text}".replace("    ", "\t").replace("\n", "\r\n").encode(encoding)

    before, after = REPAIRS["all at once"]
    project({"real/a.py": saved(before)})
    os.chmod("real/a.py", 0o751)
    os.symlink("real/a.py", "link.py")
    assert tooldocs("fix", "link.py").stdout.startswith("Fixed 4 findings in 1 file (TD103 x1, ")
    assert Path("real/a.py").read_bytes() == saved(after)
    assert os.stat("real/a.py").st_mode & 0o777 == 0o751 and os.listdir("real") == ["a.py"]


def test_diff_writes_nothing_and_shows_no_secret(project):
    source = WEAK_TOOL.replace("Find an order.", SECRET)
    project({"a.py": REPAIRS["typo"][0], "b.py": source})
    diff = tooldocs("fix", "--diff").stdout + tooldocs("fix", "--diff", "--add-noqa").stdout
    assert "+        city: Its name.\n" in diff and "# noqa" in diff and SECRET not in diff
    assert Path("b.py").read_text() == source


@pytest.mark.parametrize(
    "comment, expected",
    [
        ("", "# noqa: TD101, TD201, TD401"),
        ("  # noqa: B950 - why", "# noqa: B950, TD101, TD201, TD401 - why"),
        ("  # type: ignore", "# type: ignore  # noqa: E501, TD101, TD201, TD401"),
    ],
)
def test_add_noqa_leaves_flake8_clean(project, comment, expected):
    project({"a.py": WEAK_TOOL.replace("-> str:", f"-> str:{comment}")})
    assert tooldocs("fix", "--add-noqa").returncode == 0
    assert Path("a.py").read_text().splitlines()[4].endswith(f"-> str:  {expected}")
    assert flake8().stdout == ""


def test_add_noqa_changes_nothing_that_the_model_sees(project):
    project({"a.py": REPAIRS["all at once"][0]})
    before = views_of_file("a.py")
    assert main(["fix", "--add-noqa"]) == 0
    assert views_of_file("a.py") == before and flake8("--select=TD").stdout == ""


def test_add_noqa_lists_what_it_will_not_silence(project):
    # A comment would make the last line too long, and flake8 would not see its E501.
    hidden = module(TIDY.replace("city: Its name.", "cty: Its name.  # noqa: W291"))
    hidden = hidden.replace('\n    """\n', f'{" Whole days." * 4}"""\n')
    project({"a.py": WEAK_TOOL.replace("Find an order.", SECRET), "b.py": hidden})
    done = tooldocs("fix", "--add-noqa")
    assert [line.split()[1] for line in done.stdout.splitlines()[:2]] == ["TD302", "TD202"]
    assert done.returncode == 1 and "TD302" not in Path("a.py").read_text()


def piped(content, *arguments):
    return tooldocs("fix", *arguments, "-", stdin=content)


def test_standard_input_is_fixed_and_the_file_is_left(project):
    before, after = (f"# é\n{each}".replace("\n", "\r\n") for each in REPAIRS["typo"])
    project({"a.py": "saved = True"})
    done = piped(before.encode("utf-8-sig"), "--stdin-display-name", "a.py")
    assert (done.stdout, done.returncode) == (after.encode("utf-8-sig"), 0)
    assert done.stderr.startswith(b"Fixed 1 finding") and Path("a.py").read_text() == "saved = True"


@pytest.mark.parametrize(
    "content, arguments, status",
    [
        (b"", [], 0),
        (WEAK_TOOL.encode(), [], 1),
        (WEAK_TOOL.encode(), ["--exit-zero"], 0),
        (WEAK_TOOL.encode() + b"def half(", [], 1),
        (WEAK_TOOL.encode() + b"# \xff", [], 1),
        (REPAIRS["typo"][0].encode(), ["--stdin-display-name=a.py", "--exclude=a.py"], 0),
        (REPAIRS["typo"][0].encode(), ["--stdin-display-name=a.ipynb"], 1),
        (REPAIRS["typo"][0].encode(), ["--tooldocs-when-not=never"], 2),
        (REPAIRS["typo"][0].encode(), ["other.py"], 2),
    ],
    ids="empty left exit-zero broken undecodable excluded notebook setting path".split(),
)
def test_editor_always_gets_its_buffer_back(project, content, arguments, status):
    done = piped(content, *arguments)
    assert (done.stdout, done.returncode) == (content, status)


def test_notebooks_are_not_edited(project, capsys):
    cell = {"cell_type": "code", "source": REPAIRS["typo"][0], "metadata": {}}
    project({"a.ipynb": {"nbformat": 4, "metadata": {}, "cells": [cell]}, "broken.ipynb": "{"})
    saved = Path("a.ipynb").read_bytes()
    assert main(["fix"]) == 1
    assert "Notebooks are not edited: 'tooldocs check' lists " in capsys.readouterr().out
    assert main(["fix", "--add-noqa", "a.ipynb"]) == 1
    assert "a.ipynb: notebooks are not edited" in capsys.readouterr().err
    assert Path("a.ipynb").read_bytes() == saved
