"""Each kind of node and each method of a container is modelled, or else it forgets."""

import ast

import pytest

import flake8_tooldocs.discovery.survey  # noqa: F401
from flake8_tooldocs.interpreter.frames import EXPRESSIONS, METHODS, STATEMENTS
from tests.support import views

# These are parts of another node, which reads them.
PARTS = {"FormattedValue", "Interpolation", "Slice"}
# Their value is unknown, and they change nothing.
UNKNOWN = {"TemplateStr"}
FORGETTING = {
    dict: "fromkeys popitem",
    list: "",
    tuple: "",
    set: "difference_update intersection_update isdisjoint issubset issuperset "
    "symmetric_difference symmetric_difference_update",
}


def kinds_of(base):
    return {each for each in base.__subclasses__() if each.__module__ in ("ast", "_ast")}


def test_each_statement_is_modelled():
    assert {each.__name__ for each in kinds_of(ast.stmt)} <= STATEMENTS.keys()


def test_each_expression_is_modelled_or_unknown():
    assert {each.__name__ for each in kinds_of(ast.expr) - EXPRESSIONS.keys()} <= PARTS | UNKNOWN


@pytest.mark.parametrize("kind", FORGETTING)
def test_each_method_is_modelled_or_listed(kind):
    names = {name for name in vars(kind) if not name.startswith("_")}
    assert {name for name in names if (kind, name) not in METHODS} == set(FORGETTING[kind].split())


@pytest.mark.parametrize(
    "made, change",
    [
        ("{'One.': 1}", "popitem()"),
        ("{'One.'}", "difference_update({'One.'})"),
        ("{'One.'}", "intersection_update({'Two.'})"),
        ("{'One.'}", "symmetric_difference_update({'One.', 'Two.'})"),
        ("['One.']", "__delitem__(0)"),
    ],
)
def test_method_that_is_not_modelled_forgets(made, change):
    tool = "from anthropic import beta_tool\n@beta_tool(description=' '.join(held))\ndef f(): ..."
    assert not views(f"held = {made}\n{tool}")[0]["unknown"]
    assert views(f"held = {made}\nheld.{change}\n{tool}")[0]["unknown"]
