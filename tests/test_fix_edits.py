"""Which of its proposed edits `tooldocs fix` keeps."""

from pathlib import Path

import pytest

from flake8_tooldocs.cli import main
from flake8_tooldocs.engine import results
from flake8_tooldocs.fixes import proposals
from flake8_tooldocs.fixes.linting import Linter
from tests.published.growth import many_files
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


def tools(template):
    return lambda count: "".join(template.replace("NTH", str(each)) for each in range(count))


def parameters(template):
    def source(count):
        head = "@anthropic.beta_tool\ndef find(\n"
        return f'{head}{tools(template)(count)}):\n    """{GOOD}"""\n'

    return source


def sharing(constant):
    tool = "@anthropic.beta_tool(description=TEXT)\ndef findNTH(): ...\n"
    return lambda count: f"TEXT = {constant}\n{tools(tool)(count)}"


DEF = "@anthropic.beta_tool\ndef findNTH(city: str):\n"
REFUSED = {
    "leaves no description": tools(f'{DEF}    """TODO: describe NTH."""\n'),
    "breaks the string": tools(f'{DEF}    """{GOOD} Say "NTH"\u200b"""\n'),
    "removes the string": tools(
        '@anthropic.beta_tool(description=(\n    "TODO: describe NTH."\n))\ndef findNTH(): ...\n'
    ),
    "harms another tool": tools(
        f'{DEF}    """{GOOD}\n\n    Args:\n    city: Its name.\n    pageNTH: One of ten.\n    """\n'
        "anthropic.beta_tool(findNTH, name='againNTH')\n"
    ),
    "in one shared string": sharing('"""TODO: describe."""'),
    "in one tool": parameters('    pNTH: str = Field(description="""Say "NTH"\u200b"""),\n'),
}
KEPT = {
    "in many tools": tools(f'{DEF}    """{GOOD}\u200b"""\n'),
    "in one tool": parameters('    pNTH: str = Field(description="Its na\u200bme."),\n'),
}


def lints_to_fix(project, monkeypatch, body):
    check, lints = Linter.check, []
    source = f"import anthropic\nfrom pydantic import Field\n{body}"
    with monkeypatch.context() as patch:
        patch.setattr(Linter, "check", lambda *given: lints.append(given) or check(*given))
        return fixed(project, source) != source, len(lints)


@pytest.mark.parametrize("make", [*REFUSED.values(), *KEPT.values()], ids=[*REFUSED, *KEPT])
def test_ten_times_the_edits_take_no_more_lints(project, monkeypatch, make):
    few, many = (lints_to_fix(project, monkeypatch, make(count)) for count in (4, 40))
    assert few == many and few[0] is (make in KEPT.values())


def test_one_harmful_edit_does_not_hold_back_the_others_of_its_tool(project, monkeypatch):
    note = '    pNTH: str = Field(description="""Its name.\n    TODO: more.\n    """),\n'
    body = parameters(note)(32).replace(GOOD, "TODO: describe.")
    is_changed, lints = lints_to_fix(project, monkeypatch, body)
    text = Path("a.py").read_text(encoding="utf-8")
    assert is_changed and text.count("# TODO: more.") == 32 and '"""TODO: describe."""' in text
    assert lints < 32


def test_ten_times_the_files_have_the_project_followed_no_more_often(project, monkeypatch):
    def surveys(count):
        project(many_files(count, text="Fi\u200bnd."))
        follow, calls = results.survey, []
        with monkeypatch.context() as patch:
            patch.setattr(results, "survey", lambda *given: calls.append(0) or follow(*given))
            main(["fix", "--isolated"])
        assert '"""Find."""' in Path(f"shop/part{count - 1}.py").read_text(encoding="utf-8")
        return len(calls)

    assert surveys(2) == surveys(20)
