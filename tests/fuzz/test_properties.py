"""What holds for any module."""

import ast
import json
import re
from collections import Counter

from hypothesis import HealthCheck, given, settings

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.fixes.document import Document
from flake8_tooldocs.fixes.linting import Linter
from flake8_tooldocs.fixes.noqa import add_noqa
from flake8_tooldocs.fixes.repair import repair
from flake8_tooldocs.fixes.widths import Widths
from tests.fuzz.modules import FOR_DEVELOPERS, modules, repairable_modules
from tests.support import ALONE, EXAMPLES, SECRET, lint, views

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=EXAMPLES,
    suppress_health_check=list(HealthCheck),
)
FLAKE8 = Configuration(["--isolated"])
LINTER = Linter(ALONE, FLAKE8.run, lambda *found: FLAKE8.reported(ALONE, *found))


def code_of(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.body[0].value.value = ""
    return ast.dump(tree)


def prose_of(source):
    """Count the words that no repair is meant to touch: not names, headings or escapes."""
    # A directive that is written twice is moved once.
    words = re.findall(r"\b[A-Za-z]{3,}\b", re.sub(r"\\[ux]\w+|# type: ignore", " ", source))
    return Counter(
        w for w in words if w not in ("cty", "args", "Args", "Keyword", "Parameters", "param")
    )


@seeded
@given(modules)
def test_findings_are_inside_the_file_and_hold_no_secret(source):
    lines, findings = source.split("\n"), lint(source, select=["TD9"])
    for finding in findings:
        assert 1 <= finding.line <= len(lines) and 0 <= finding.column < len(
            lines[finding.line - 1]
        )
        assert finding.message.isprintable()
    assert SECRET[12:] not in json.dumps([findings, views(source)])


@seeded
@given(modules)
def test_line_ends_a_bom_and_tabs_change_no_code(tmp_path_factory, source):
    path = tmp_path_factory.getbasetemp() / "saved.py"
    tabbed = re.sub(r"(?m)^(?:    )+", lambda spaces: "\t" * (len(spaces[0]) // 4), source)
    expected = [(finding.code, finding.line) for finding in lint(source)]
    variants = [source.replace("\n", "\r\n").encode(), source.encode("utf-8-sig")]
    if not re.search(r"(?m)^(?:    )* {1,3}\S", source):  # Such a line has no equal in tabs.
        variants.append(tabbed.encode())
    for content in variants:
        path.write_bytes(content)
        saved = "".join(FLAKE8.read_lines(str(path)))
        assert [(finding.code, finding.line) for finding in lint(saved)] == expected


@seeded
@given(modules)
def test_fix_keeps_its_guarantees(source):
    outcome = repair(Document(source, "utf-8"), LINTER, 79).outcome
    fixed = outcome.after.document.text
    assert code_of(fixed) == code_of(source)
    assert not prose_of(source) - prose_of(fixed)
    assert (fixed != source) is bool(outcome.resolved)
    assert repair(outcome.after.document, LINTER, 79).outcome.after.document.text == fixed
    assert SECRET[12:] not in outcome.diff(ALONE).content.decode()


def sent_words(view):
    texts = [part["description"] or "" for part in (view, *view["parameters"])]
    return set(prose_of(" ".join(texts))) | {each["name"] for each in view["parameters"]}


@seeded
@given(modules | repairable_modules)
def test_model_gets_all_that_it_got_but_the_notes_and_directives(source):
    fixed = repair(Document(source, "utf-8"), LINTER, 79).outcome.after.document.text
    may_go = set(prose_of(" ".join(FOR_DEVELOPERS))) | {"str", "int"}
    for before, after in zip(views(source), views(fixed), strict=True):
        assert sent_words(before) - sent_words(after) <= may_go


@seeded
@given(modules)
def test_add_noqa_silences_all_but_secrets_and_writes_in_no_string(source):
    before = LINTER.check(Document(source, "utf-8"))
    outcome = add_noqa(before, LINTER, Widths(79), LINTER.keep_reported)
    assert SECRET[12:] not in outcome.diff(ALONE).content.decode()
    assert ast.dump(ast.parse(outcome.after.document.text)) == ast.dump(ast.parse(source))
    assert {each.code for each in LINTER.check(outcome.after.document).reported} <= {"TD302"}
