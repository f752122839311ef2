"""Which of its proposed edits `tooldocs fix` keeps."""

from pathlib import Path

import pytest

from flake8_tooldocs.cli import main
from flake8_tooldocs.fixes import proposals
from tests.support import GOOD
from tests.test_fix_command import REPAIRS, defined


def fixed(project, source):
    project({"a.py": source})
    main(["fix"])
    return Path("a.py").read_text(encoding="utf-8")


def test_constant_that_describes_a_field_of_a_model_is_edited(project):
    source = f'''\
import anthropic, pydantic
CITY = "Its na\u200bme."
class Query(pydantic.BaseModel):
    city: str = pydantic.Field(description=CITY)
@anthropic.beta_tool
def find(query: Query):
    """{GOOD}"""
'''
    assert fixed(project, source) == source.replace("\u200b", "")


@pytest.mark.parametrize(
    "ending", ['"""; print(); """', '"""('], ids=["adds a statement", "does not parse"]
)
def test_edit_that_changes_code_is_refused_and_its_neighbour_is_kept(project, monkeypatch, ending):
    prose, tidy = REPAIRS["prose"]
    careless = (tidy.split('"""')[1] + ending).split("\n")
    monkeypatch.setattr(proposals, "lift_prose", lambda *_: [careless])
    before, after = (each.replace("def find", "def other") for each in REPAIRS["typo"])
    assert fixed(project, prose + before) == prose + after


def in_pieces(*lines):
    return defined("(\n" + "".join(f"    {line}\n" for line in lines) + ")")


def test_note_between_pieces_is_moved_if_it_is_one_whole_sentence(project):
    first, last = f'"{GOOD} "', '"It is slow."'
    source = in_pieces(first, '"TODO: add paging. "', last)
    assert fixed(project, source) == in_pieces(first, "# TODO: add paging.", last)


def test_piece_that_holds_more_than_its_note_stays(project):
    source = in_pieces(f'"{GOOD} "', '"TODO: add paging. Always confirm first."')
    assert fixed(project, source) == source
