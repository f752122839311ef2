"""A value that we call known is the one that Python computes. These programs are our own."""

import pytest

from tests.support import codes, views

IMPORTS = "import contextlib, dataclasses, enum, os, typing\n"
BASE = "class Base:\n    def __init__(self):\n        self.t = 'base'\n"
PUSHING = """P = []
@contextlib.contextmanager
def push(part):
    P.append(part)
    try:
        yield
    finally:
        P.pop()
"""
KNOWN = [
    (f"{PUSHING}with push('a'), push('b'):\n    T = ''.join(P)", "T + ''.join(P)"),
    (f"{PUSHING}with push('a'):\n    with push('b'):\n        pass\n    T = ''.join(P)", "T"),
    ("class E(enum.Enum):\n    A, B = 'a', 'b'", "' '.join(e.value for e in E)"),
    ("class E(enum.Enum):\n    A = 'a'", "f'{E.A.value}'"),
    ("P = ['a', 'b']", "' '.join(p for p in [*P, 'c'])"),
    ("D = {'a': 'x'}", "' '.join(v for v in {**D, 'b': 'y'}.values())"),
    ("", "'{1} {0} {x}'.format('a', 'b', x='c')"),
    ("def f(a='d', /, **k):\n    return a", "f(a='y')"),
    ("def f():\n    yield 'a'\n    yield 'b'", "' '.join(f())"),
    (
        "@dataclasses.dataclass\nclass K:\n    a: typing.ClassVar[str] = 'c'\n    t: str = 'd'",
        "K('given').t",
    ),
    (
        f"{BASE}class K(Base):\n    def __init__(self):\n        super().__init__()\n"
        "        self.t = 'own'",
        "K().t",
    ),
    (f"{BASE}class K(Base):\n    t = 'class'\n    def __init__(self):\n        pass", "K().t"),
]
HARD = [
    (
        "def f():\n    d = {}\n    for k in 'ab':\n        d['k'] = k\n        yield d",
        "''.join(d['k'] for d in f())",
    ),
    (f"{PUSHING}with push('a'):\n    P.append('b')", "''.join(P) or 'none'"),
    ("class E(enum.Enum):\n    A = 'a'", "f'{E.A}'"),
    ("class E(enum.Enum):\n    A = 'a'\n    B = 'a'", "' '.join(e.value for e in E)"),
    ("def f():\n    if not os.getpid():\n        return 'a'", "f() or 'b'"),
    ("P = ['a']\nP.insert(0, 'b')", "' '.join(P)"),
    ("P = [*sorted(['b', 'a'])]", "' '.join(p for p in P)"),
    ("P = ['a']", "' '.join(p for p in [*P, *P])"),
    ("", "' '.join(v for v in {**{'a': 'x'}, 'a': 'y'}.values())"),
    ("", "'a' if [p for p in []] else 'b'"),
    ("e = os.linesep[:0]", "f'{e}{e}' or 'b'"),
    ("D = {'a': 'x'}\nD['a'], z = 'y', 1", "D['a']"),
    ("P = ['a', 'b']\nP[0] = 'c'\na, b = P", "a"),
    ("T = 'a'\nwith contextlib.suppress(KeyError):\n    {}[0]\n    T = 'b'", "T"),
    ("def f():\n    for x in range(2):\n        yield 'a'", "' '.join(f())"),
    ("def f():\n    yield 'a'\n    if False:\n        yield 'b'", "' '.join(f())"),
    ("D = {'a': 'x'}\ndef fill(t):\n    t['a'] = os.sep\nfill(t=D)", "D['a']"),
    ("D = {'a': 'x'}\nclass K:\n    def f(self, t):\n        t['a'] = os.sep\nK().f(D)", "D['a']"),
    (
        f"{BASE}class K(Base):\n    def __init__(self):\n        self.t = 'own'\n"
        "        super().__init__()",
        "K().t",
    ),
]


def compared(before, expression):
    program, names = f"{IMPORTS}{before}\n", {}
    exec(program, names)
    tool = f"from anthropic import beta_tool\n@beta_tool(description={expression})\ndef f0(): ...\n"
    [view] = views(program + tool)
    return view, eval(expression, names)


@pytest.mark.parametrize("before, expression", KNOWN)
def test_value_is_known_and_right(before, expression):
    view, real = compared(before, expression)
    assert (view["description"], view["unknown"]) == (real, [])


@pytest.mark.parametrize("before, expression", HARD)
def test_value_is_right_or_unknown(before, expression):
    view, real = compared(before, expression)
    assert view["unknown"] or view["description"] == real


def test_styled_field_takes_its_own_argument():
    view, _ = compared("", "'{!r} {}'.format('a', 'b')")
    assert view["description"].endswith(" b")


@pytest.mark.parametrize(
    "loop", ["k, v in P.items()", "v in list(P.values())", "i, (k, v) in enumerate(P.items())"]
)
def test_properties_that_a_loop_describes_are_not_undescribed(loop):
    properties = "P = {'city': {'type': 'string'}}\n"
    tool = "T = {'name': 'a', 'description': 'B.', 'input_schema': {'properties': P}}\n"
    assert "TD201" in codes(properties + tool)
    assert "TD201" not in codes(f"{properties}for {loop}:\n    v['description'] = 'C.'\n{tool}")


def test_function_that_is_removed_from_a_list_is_not_registered():
    source = """
        from fastmcp import FastMCP
        app = FastMCP()
        def find(): ...
        def drop(): ...
        WANTED = [find, drop]
        WANTED.remove(drop)
        for each in WANTED:
            app.tool(each)
    """
    assert [tool["name"] for tool in views(source)] == ["find"]


def test_mount_by_reflection_leaves_a_server_of_its_own_file_alone():
    source = """
        import importlib, sys
        from fastmcp import FastMCP
        own, parent = FastMCP(), FastMCP()
        @own.tool
        def find(): ...
        parent.mount(importlib.import_module(sys.argv[1]).server, namespace="x")
    """
    assert [tool["name"] for tool in views(source)] == ["find"]
