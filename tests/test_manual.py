"""The rule reference is current, and its examples do what it says."""

import re

import pytest

from flake8_tooldocs.rules import all_rules
from tests.manual import REFERENCE, reference
from tests.support import codes

each_rule = pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.code)


def example(rule, heading):
    return re.search(rf"(?m)^{heading}::\n((?:\n|    .*\n)+)", rule.page)[1]


@each_rule
def test_bad_example_is_reported(rule):
    assert rule.code in codes(example(rule, "Bad"), select=[rule.code])


@each_rule
def test_good_example_is_clean(rule):
    assert codes(example(rule, "Good"), select=[rule.code]) == []


def test_reference_is_current():
    assert REFERENCE.read_text(encoding="utf-8") == reference(), "run: python -m tests.manual"
