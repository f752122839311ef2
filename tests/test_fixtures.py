"""Each rule's fixture gets exactly the findings that its `# expect:` comments name."""

import io
import re
import tokenize

import pytest

from tests.manual import CODES, FIXTURES, SNAPSHOT, findings_of, messages
from tests.support import flake8


def comment_lines(source):
    """Map each line to the line on which a comment about it can stand."""
    mapping, first = {}, 1
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type in (tokenize.NL, tokenize.NEWLINE):
            mapping |= dict.fromkeys(range(first, token.start[0] + 1), token.start[0])
            first = token.start[0] + 1
    return mapping


def expectations(source):
    marks = (
        (n, re.search(r"# expect: (TD\d+)", line)) for n, line in enumerate(source.split("\n"), 1)
    )
    return [(line, mark[1]) for line, mark in marks if mark]


@pytest.mark.parametrize("code", CODES)
def test_findings_are_those_expected(code):
    source = (FIXTURES / f"{code}.py").read_text(encoding="utf-8")
    lines = comment_lines(source)
    assert [(lines[f.line], f.code) for f in findings_of(code)] == expectations(source)


@pytest.mark.parametrize("code", CODES)
def test_fixture_has_a_true_case_a_near_miss_and_an_unknown_value(code):
    source = (FIXTURES / f"{code}.py").read_text(encoding="utf-8")
    assert re.search(rf"(?s)# expect: {code}.*# Near misses.*# Unknown values", source)


def test_messages_and_columns():
    assert messages() == SNAPSHOT.read_text(encoding="utf-8"), "run: python -m tests.manual"


@pytest.fixture(scope="module")
def with_and_without_noqa(tmp_path_factory):
    """Real flake8's findings on each fixture, and on a copy whose first mark is a noqa."""
    folder = tmp_path_factory.mktemp("noqa")
    for code in CODES:
        source = (FIXTURES / f"{code}.py").read_text(encoding="utf-8")
        (folder / f"plain_{code}.py").write_text(source, encoding="utf-8")
        silenced = source.replace(f"# expect: {code}", f"# noqa: {code}", 1)
        (folder / f"noqa_{code}.py").write_text(silenced, encoding="utf-8")
    done = flake8("--isolated", "--select=TD,TD9", "--format=%(path)s %(row)d %(code)s", cwd=folder)
    return [line[2:].split() for line in done.stdout.splitlines()]


@pytest.mark.slow
@pytest.mark.parametrize("code", CODES)
def test_noqa_silences_one_finding_and_nothing_else(code, with_and_without_noqa):
    plain, silenced = (
        [(int(row), found) for path, row, found in with_and_without_noqa if path == name]
        for name in (f"plain_{code}.py", f"noqa_{code}.py")
    )
    # The copies share their unknown values, and such a cause is given once.
    plain, silenced = (
        [f for f in each if f[1] != "TD802" or code == "TD802"] for each in (plain, silenced)
    )
    plain.remove(next(finding for finding in plain if finding[1] == code))
    assert silenced == plain
