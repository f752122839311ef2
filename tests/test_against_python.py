"""A value that we call known is the one that Python computes. These programs are our own."""

import sys
from pathlib import Path

import pytest

from tests.programs import libraries
from tests.support import ALONE, codes, views

IMPORTS = (
    "import argparse, asyncio, collections.abc, contextlib, copy, dataclasses, enum, functools\n"
    "import inspect, itertools, json, os, pathlib, string, textwrap, threading, types, typing\n"
)
POINT = "@dataclasses.dataclass\nclass Point:\n    x: int\n    y: int = 2\n"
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
    *(
        (f"def f(a): return a\ntry:\n    T = f({given})\nexcept TypeError:\n    T = 'old'", "T")
        for given in ("'a'", "", "'a', 'b'", "'a', b=1")
    ),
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
    ("D = {'a': 'x'}\nlist(map(D.__setitem__, 'a', 'y'))", "D['a']"),
    ("P = ['a', 'b', 'c']\nfor p in P:\n    P.remove(p)", "''.join(P)"),
    ("P = ['a', 'b']\nassert P.pop()", "''.join(P)"),
    ("P = ['a']\nimport re\nre.sub('x', lambda _: P.append('b') or '', 'x')", "''.join(P)"),
    ("I = iter('abc')\nfor _ in I:\n    break", "'<' + ''.join(I)"),
    *((f"I = iter('abc')\n{use}", "'<' + ''.join(I)") for use in ("any(I)", "'a' in I")),
    ("I = iter('abcd')", "'<' + ''.join(a + b for a, b in zip(I, I))"),
    ("D = collections.OrderedDict(a=1, b=2)\nD.move_to_end('a')", "list(D)[0]"),
    ("@functools.singledispatch\ndef f(_): return 'a'\nf.register(str, lambda _: 'b')", "f('')"),
    ("class K:\n    def __format__(s, _): return 'a'\n    def __str__(s): return 'b'", "f'{K()}'"),
    ("class K:\n    t = 'a'\n    def __getattribute__(s, _): return 'b'", "K().t"),
    (f"{BASE}k = Base()\nk.__dict__ = dict(t='b')", "k.t"),
    (
        "class F:\n    def __set__(s, o, v): vars(o)['t'] = v + '!'\nclass K:\n    t = F()\n"
        "k = K()\nk.t = 'a'",
        "k.t",
    ),
    (
        "class A:\n    __t = 'a'\n    def get(s): return s.__t\nclass K(A):\n    __t = 'b'",
        "K().get()",
    ),
    (
        "class A:\n    def f(s): 'Doc.'\nclass K(A):\n    def f(s): ...",
        "inspect.getdoc(K.f) or 'none'",
    ),
    (
        "class M(type):\n    def __new__(m, n, b, s): return super().__new__(m, n, b, {'t': 'b'})\n"
        "class K(metaclass=M):\n    t = 'a'",
        "K.t",
    ),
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
# The second part of these is one value or several, of any type.
KNOWN_DATA = [
    ("", "json.dumps({'a': [1, None, True]}, indent=1)"),
    ("", 'json.loads(\'{"a": ["b", 1]}\')'),
    ("D = {'a': ['x']}\nE = json.loads(json.dumps(D))\nE['a'].append('y')", "D, E"),
    ("S = {'a'}\nS.add('b')\nS.update(['c', 'a'])", "sorted(S)"),
    ("S = {'a', 'b'}\nS.discard('a')", "sorted(S.union('c')), sorted(S.difference('b'))"),
    ("A, B = {1, 2}, {2, 3}", "sorted(A | B), sorted(A & B), sorted(A - B)"),
    ("P = [1, 2, 3]\nP[1:] = [4]\ndel P[0]", "P"),
    ("P = [1, 2, 3]\nP.reverse()\nlast = P.pop()", "P, last, P.index(2), P.count(3)"),
    ("P = ['bb', 'a', 'ccc']\nP.sort(key=len, reverse=True)", "P"),
    ("P = [1]\nQ = P.copy()\nP.clear()\nQ.extend((2, 3))", "P, Q"),
    ("P = Q = [1]\nP += [2]\nP = P + [3]", "P, Q"),
    ("P = [1, 2, 3, 4]", "P[::-2], P[1:-1], P[-1], P[:1] * 2"),
    ("a, *b, c = 1, 2, 3, 4", "a, b, c"),
    ("D = {'a': 1}\nD.setdefault('a', 2)\nD.setdefault('b', 3)", "D"),
    ("D = {'a': 1, 'b': 2}\nx = D.pop('a'), D.pop('c', 0)", "D, x"),
    ("D = E = {'a': 1}\nD |= {'b': 2}\nD = D | {'a': 3}", "D, E"),
    ("D = {'a': 1}\nE = D.copy()\nD.clear()\nE.update([('b', 2)], c=3)", "D, E"),
    ("D = collections.defaultdict(list)\nD['a'].append(1)", "dict(D)"),
    ("", "dict.fromkeys('ab', 0), dict(zip('ab', range(2)))"),
    ("D = {'a': [1]}\nE = copy.copy(D)\nE['a'].append(2)\nE['b'] = 3", "D"),
    ("D = {'a': [1]}\nE = copy.deepcopy(D)\nE['a'].append(2)", "D, E"),
    ("P = [1]\nQ = copy.copy(P)\nQ.append(2)", "P, Q"),
    ("", "7 // 2, 7 % 4, 2**3, 1 / 2, -(1 - 3), 2 * 3"),
    ("", "1 < 2 <= 2, 2 > 3, 'a' >= 'b', 1 != 1, 1 < 0 < 2"),
    ("", "[1] == [1], (1,) == [1], {'a': 1} == {'a': 2}, {1, 2} == {2, 1}"),
    ("", "'a' in 'cat', 'a' not in {'a': 1}, 2 in (1, 3), 1 in {1}"),
    ("", "0 or '' or 'c', 1 and 2 and 3, 1 and 0 and 3, not []"),
    ("", "list(enumerate('ab', 1)), list(zip('ab', 'cde')), list(range(5, 0, -2))"),
    ("", "list(filter(None, [0, 1])), list(reversed([1, 2]))"),
    ("", "list(filter(lambda n: n > 1, [1, 2])), list(map(lambda a, b: a + b, [1], [2]))"),
    ("", "any([0, 1]), any([]), all([1, 0]), all([]), sum([1, 2], 3)"),
    ("", "min(2, 1), max(['a', 'bb'], key=len), abs(-1), round(1.26, 1), int('3')"),
    ("", "next(iter([1, 2])), next((n for n in [] if n), 0), len({'a': 1}), bool('')"),
    ("I = iter([1, 2])\nnext(I)", "next(I)"),
    ("", "list(itertools.chain([1], (2,))), list(itertools.chain.from_iterable(['ab', 'c']))"),
    ("", "functools.reduce(lambda a, b: a - b, [1, 2], 10)"),
    ("", "isinstance(True, int), isinstance('a', (list, dict)), isinstance(None, type(None))"),
    ("", "isinstance({}, collections.abc.Mapping), isinstance(1, int | str), issubclass(int, str)"),
    ("", "issubclass(pathlib.Path, dict), issubclass(pathlib.Path, str)"),
    ("", "callable(len), callable('a'), type('a') is str, type([]).__name__"),
    ("", "'%s %d %r %%' % ('a', 1, 'b'), '%(a)s' % {'a': 'x'}, '%5.1f' % 1.25"),
    ("", "f\"{1234:,} {'a':>3} {'b'!r} {0.5:.0%}\", format(3, '03d')"),
    ("", "'{{}} {0:>2}'.format('y'), '{a}'.format_map({'a': 1})"),
    ("", "'a b c'.split(' ', 1), 'a=b'.partition('='), 'aaa'.replace('a', 'b', 2), 'abc'[::-1]"),
    ("", "'xax'.strip('x'), 'a_b'.title(), 'ab'.startswith(('c', 'a')), '-' * 3"),
    ("T = string.Template('$a ${b} $$')", "T.substitute({'a': 1}, b=2), T.safe_substitute(a=1)"),
    (
        "",
        "textwrap.indent('a\\n\\nb', '> '), textwrap.dedent('  a\\n   b'), textwrap.fill('a b', 1)",
    ),
    ("P = pathlib.PurePath('a') / 'b.txt'", "P.name, P.stem, P.suffix, P.parent.name"),
    ("P = pathlib.Path('a/b.txt')", "P.with_suffix('.md').name, P.with_name('c').name"),
    ("n, P = 0, []\nwhile n < 3:\n    n += 1\n    P.append(n)", "P"),
    ("n = 0\nwhile True:\n    n += 1\n    if n == 2:\n        break\nelse:\n    n = 9", "n"),
    ("n = 0\nwhile n:\n    n = 5\nelse:\n    n = 9", "n"),
    (
        "P = []\nfor n in range(3):\n    if n == 1:\n        continue\n    P.append(n)\nelse:\n"
        "    P.append(9)",
        "P",
    ),
    ("try:\n    T = {}['a']\nexcept KeyError:\n    T = 'b'\nfinally:\n    T += 'c'", "T"),
    ("try:\n    T = 'a'\nexcept KeyError:\n    T = 'b'\nelse:\n    T += 'c'", "T"),
    (
        "try:\n    raise KeyError\nexcept TypeError:\n    T = 'a'\nexcept LookupError:\n"
        "    T = 'b'",
        "T",
    ),
    ("match [1, 2, 3]:\n    case [a]:\n        T = 0\n    case [a, *b]:\n        T = a, b", "T"),
    (
        "match 'b':\n    case 'b' if False:\n        T = 0\n    case ('a' | 'b') as T:\n"
        "        pass",
        "T",
    ),
    (
        "match None:\n    case True:\n        T = 0\n    case str():\n        T = 1\n"
        "    case _:\n        T = 2",
        "T",
    ),
    ("T = 'a'\ndef f():\n    global T\n    T = 'b'\nf()", "T"),
    ("def f(n):\n    def g():\n        nonlocal n\n        n += 1\n    g()\n    return n", "f(1)"),
    ("P = [y for x in [1, 2] if (y := x * 2) > 2]", "P, y"),
    ("if typing.TYPE_CHECKING:\n    T = 'a'\nelse:\n    T = 'b'", "T"),
    ("def f():\n    yield from 'ab'\n    yield 'c'", "list(f())"),
    (
        "def f(a, b=2, *c, d=4, **e):\n    return a, b, c, d, e",
        "f(1), f(*[1, 5, 6], **{'d': 7, 'x': 8})",
    ),
    ("def f(a, b, c):\n    return a, b, c\ng = functools.partial(f, 1, c=2)", "g(3), g(3, c=4)"),
    (
        "def f(a, *, b=1):\n    'Doc.'\nS = inspect.signature(f).parameters",
        "list(S), S['b'].default, inspect.getdoc(f)",
    ),
    (
        "def f(): ...\n@functools.wraps(f)\nasync def g(): ...",
        "inspect.unwrap(g) is f, g.__name__, inspect.iscoroutinefunction(g)",
    ),
    (
        "def f(a: list[int]): ...\nH = typing.get_type_hints(f)['a']",
        "typing.get_origin(H) is list, typing.get_args(H)[0] is int",
    ),
    ("", "typing.get_args(typing.Literal['a', 'b']), typing.cast(str, 'c')"),
    (f"{BASE}a = Base()\nb = copy.copy(a)\nb.t = 'b'", "a.t, b.t"),
    (f"{BASE}a = Base()\nb = copy.deepcopy(a)\nb.t = 'b'", "a.t, b.t"),
    (
        f"{BASE}a = Base()\nsetattr(a, 'u', 1)\ndel a.t",
        "vars(a), hasattr(a, 't'), getattr(a, 't', 0)",
    ),
    (f"{BASE}a = Base()\na.__dict__.update(t='b')", "a.t, a.__class__.__name__"),
    (
        f"{BASE}K = type('K', (Base,), dict(u=1))",
        "K().t, K.u, K.__name__, issubclass(K, Base), issubclass(Base, K)",
    ),
    ("K = dataclasses.dataclass(type('K', (), {'u': 1}))", "K().u"),
    (f"{BASE}a = Base() if os.getpid() else Base()", "a.t"),
    ("class K:\n    def __iter__(self):\n        yield 'a'", "list(K())"),
    ("class K:\n    def __len__(self):\n        return 0", "bool(K()), len(K())"),
    ("class K:\n    def __contains__(self, x):\n        return x == 1", "1 in K(), 2 in K()"),
    ("class K:\n    def __add__(self, x):\n        return x + 1", "K() + 1"),
    ("class K:\n    def __getattr__(self, name):\n        return name", "K().a"),
    ("class K:\n    def __call__(self, a):\n        return a", "K()(1)"),
    ("class K:\n    def __str__(self):\n        return 'k'", "str(K()), f'{K()}', '%s' % K()"),
    ("class K:\n    def __setitem__(self, k, v):\n        self.t = k, v\nk = K()\nk[1] = 2", "k.t"),
    (
        "class K:\n    @property\n    def t(self):\n        return self.u\n    @t.setter\n"
        "    def t(self, v):\n        self.u = v + 1\nk = K()\nk.t = 1",
        "k.t",
    ),
    (
        "class K:\n    @classmethod\n    def f(cls):\n        return cls.__name__\n"
        "class L(K): ...",
        "L.f(), L().f()",
    ),
    (
        "P = []\nclass K:\n    def __init_subclass__(cls, t):\n        P.append(t)\n"
        "class L(K, t=1): ...",
        "P",
    ),
    ("class A:\n    t = 'a'\nclass B(A): ...\nclass C(A):\n    t = 'c'\nclass D(B, C): ...", "D.t"),
    (f"{POINT}p = Point(1)\nq = dataclasses.replace(p, y=3)", "dataclasses.asdict(p), q.x, q.y"),
    (
        "class N(typing.NamedTuple):\n    a: int\n    b: int = 2\nn = N(1)._replace(b=3)",
        "list(n), n[1], dict(n._asdict())",
    ),
    ("class D(typing.TypedDict):\n    a: int", "D(a=1), types.SimpleNamespace(a=1).a"),
    (
        "class E(enum.Enum):\n    A, B = enum.auto(), enum.auto()",
        "E(2).name, E['A'].value, list(E.__members__)",
    ),
    ("class E(enum.IntEnum):\n    A = 3", "E.A == 3, E.A + 1"),
    ("f = os.path.join if os.getpid() else os.path.join", "f is os.path.join"),
    ("D = dict(**os.environ, key='a')", "D['key']"),
    (f"{BASE}a = Base()", "json.dumps(a.__dict__)"),
    (f"{POINT}", "'{x} {y}'.format(**vars(Point(1))), str(vars(Point(1)))"),
    (
        "match {'a': 1, 'b': 2}:\n    case {'c': x}:\n        T = 0\n    case {'a': x}:\n"
        "        T = x",
        "T",
    ),
    (
        f"{POINT}match Point(1):\n    case Point(x=2):\n        T = 0\n    case Point(y=y):\n"
        "        T = y",
        "T",
    ),
    ("n = 3", "-n, +n"),
    (
        f"{BASE}class A(Base):\n    def __init__(self):\n        super().__init__()\n"
        "class B(Base):\n    def __init__(self):\n        self.t = 'b'\nclass C(A, B): ...",
        "C().t",
    ),
    ("class A:\n    def f(self):\n        'Doc.'", "inspect.getdoc(A().f)"),
    (
        "def f(a): ...\ndef g(b): ...\ng.__signature__ = inspect.signature(g)\n"
        "functools.update_wrapper(g, f)",
        "list(inspect.signature(g).parameters)",
    ),
    ("def f():\n    if os.getpid():\n        return 'a'\n    return 'a'", "f()"),
    ("", "'{a}'.strip('{}'), 'a…'.rstrip('…')"),
    ("", "typing.get_origin(list[int] | None) is types.UnionType, typing.get_origin(int)"),
    (
        "T = typing.Annotated[list[int], 'a']",
        "typing.get_origin(T) is typing.Annotated, typing.get_args(T)[1]",
    ),
    ("N = collections.namedtuple('N', ['a', 'b'])", "N(1, b=2).b, list(N(1, 2))"),
    (
        "P = []\nclass K:\n    @functools.cached_property\n    def t(self):\n"
        "        P.append(1)\n        return len(P)\nk = K()",
        "k.t, k.t",
    ),
    (
        "P = []\nclass K:\n    @property\n    def t(self):\n        P.append(1)\n"
        "        return len(P)\nk = K()",
        "k.t, k.t",
    ),
    (
        "class E(enum.Enum):\n    A = 1, 'a'\n    def __init__(self, n, t):\n" "        self.t = t",
        "E.A.t",
    ),
    ("class E(enum.Enum):\n    A, B = 1, 2\nD = {E.A: 'a', E.B: 'b'}", "D[E.B], E.A in D"),
    (f"{BASE}a, b = Base(), Base()\nD = {{a: 1, b: 2}}", "D[a], len(D)"),
    ("", "[1] + [2], (1,) + (2,), sorted({1, 2} ^ {2, 3})"),
    (
        "match (1, 2):\n    case [1, 2, 3, *_]:\n        T = 0\n    case [1]:\n"
        "        T = 1\n    case _:\n        T = 2",
        "T",
    ),
    (
        "match 'ab':\n    case [a, b]:\n        T = 0\n    case {'a': a}:\n        T = 1\n"
        "    case _:\n        T = 2",
        "T",
    ),
]
HARD_DATA = [
    ("try:\n    T = json.loads('{')\nexcept ValueError:\n    T = 'b'", "T"),
    (
        "match {'a': 1, 'b': 2}:\n    case {'c': x}:\n        T = 0\n    case {'a': x, **r}:\n"
        "        T = x, r",
        "T",
    ),
    (
        f"{POINT}match Point(1, 2):\n    case Point(x=2):\n        T = 0\n"
        "    case Point(1, y):\n        T = y",
        "T",
    ),
    ("def f(a='a'):\n    return a\nf.__defaults__ = ('b',)", "f()"),
    ("def f(*, a='a'):\n    return a\nf.__kwdefaults__ = {'a': 'b'}", "f()"),
    ("P = []\ndef f():\n    P.append(1)\nt = threading.Thread(target=f)\nt.start()\nt.join()", "P"),
    ("P = []\ndef g():\n    P.append(2)\nasyncio.run(asyncio.to_thread(g))", "P"),
    (
        "p = argparse.ArgumentParser()\np.add_argument('--a', default='x')",
        "p.parse_args(['--a', 'y']).a",
    ),
    ("class K:\n    def __eq__(self, x):\n        return True", "K() == 1, K() != 1"),
    (f"{POINT}", "Point(1) == Point(1), Point(1) == Point(2)"),
    ("N = collections.namedtuple('N', 'a b', defaults=[2])", "N(1).a, N(1).b"),
    ("f = os.path.join if os.getpid() < 0 else os.path.basename", "f('a/b')"),
    ("f = textwrap.dedent if os.getpid() else inspect.cleandoc", "f('a\\n b')"),
    ("P = []\nos.getpid() or P.append(1)", "P"),
    (f"{BASE}a = Base()\nsetattr(a, os.sep, 1)", "vars(a)"),
    ("n = 3", "~n"),
    (
        "class A:\n    def f(self):\n        'Doc.'\nclass B(A):\n    def f(self): ...",
        "inspect.getdoc(B().f)",
    ),
    ("def f():\n    if os.getpid() < 0:\n        return 'a'\n    return 'b'", "f()"),
    ("T = 'a'\nif os.getpid() < 0:\n    T = 'b'", "T"),
    ("D = {'a': 1}\nif os.getpid() < 0:\n    D['a'] = 2", "D"),
    ("", "json.dumps([f'a{os.getpid()}'])"),
    ("try:\n    json.loads('{')\n    T = 'a'\nexcept ValueError:\n    T = 'b'", "T"),
    (
        "class K:\n    def __eq__(self, x):\n        return True\n    def __hash__(self):\n"
        "        return 0",
        "len({K(): 1, K(): 2})",
    ),
    ("P = [1]\ntry:\n    P[3] = 2\n    T = 'a'\nexcept IndexError:\n    T = 'b'", "T"),
    ("P = ['a', 'b']", "P[: os.getpid()]"),
]
KNOWN += [(before, f"repr([{values}])") for before, values in KNOWN_DATA]
HARD += [(before, f"repr([{values}])") for before, values in HARD_DATA]


def written_in(name):
    """Blank lines part the programs, and the last line of each is its expression."""
    programs = Path(libraries.__file__).with_name(name).read_text().strip().split("\n\n")
    return [each.rpartition("\n")[::2] for each in programs]


KNOWN += [*libraries.KNOWN, *written_in("known.txt")]
HARD += [*libraries.HARD, *written_in("hard.txt")]
if sys.version_info >= (3, 11):
    GROUP = "T = 'a'\ntry:\n    raise ExceptionGroup('', [KeyError(), OSError()])\n"
    HARD += [(f"{GROUP}except* KeyError:\n    T += 'b'\nexcept* OSError:\n    T += 'c'", "T")]
FILES = {
    "texts/a.txt": "One.",
    "texts/b.json": '{"b": ["Two.", 2]}',
    "texts/more/c.txt": "Three.",
}


@pytest.fixture(autouse=True)
def empty_command_line(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["shop"])


def compared(before, expression, filename=ALONE):
    program, names = f"{IMPORTS}{before}\n", {"__name__": __name__, "__file__": filename}
    exec(program, names)
    tool = f"from anthropic import beta_tool\n@beta_tool(description={expression})\ndef f0(): ...\n"
    [view] = views(program + tool, filename)
    return view, eval(expression, names)


@pytest.mark.parametrize("before, expression", KNOWN)
def test_value_is_known_and_right(before, expression):
    view, real = compared(before, expression)
    assert (view["description"], view["unknown"]) == (real, [])


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
@pytest.mark.parametrize("before, expression", HARD)
def test_value_is_right_or_unknown(before, expression):
    view, real = compared(before, expression)
    assert view["unknown"] or view["description"] == real


@pytest.mark.parametrize(
    "values, is_known",
    [
        ("text, (HERE / 'a.txt').read_text()", True),
        ("json.loads((HERE / 'b.json').read_text())", True),
        ("[each.name for each in HERE.glob('*.txt')], sorted(os.listdir(HERE))", True),
        ("HERE.is_dir(), HERE.is_file(), os.path.exists(os.path.join(HERE, 'a.txt'))", True),
        ("[each.name for each in HERE.glob('*/*.txt')]", False),
    ],
)
def test_files_are_read_as_python_does(project, tmp_path, values, is_known):
    project(FILES)
    before = (
        "HERE = pathlib.Path(__file__).parent / 'texts'\n"
        "with open(HERE / 'a.txt') as file:\n    text = file.read()"
    )
    view, real = compared(before, f"repr([{values}])", str(tmp_path / "app.py"))
    assert view["description"] == real or (view["unknown"] and not is_known)


def test_package_runs_before_its_module(project, tmp_path):
    project(
        {
            "texts.py": "PARTS = []",
            "shop/__init__.py": "import texts\ntexts.PARTS.append('One.')",
            "shop/orders.py": "import texts\nALL = ' '.join([*texts.PARTS, 'Two.'])",
        }
    )
    source = """
        from anthropic import beta_tool
        from shop.orders import ALL
        @beta_tool(description=ALL)
        def find(): ...
    """
    project({"app.py": source})
    assert views(source, str(tmp_path / "app.py"))[0]["description"] == "One. Two."


def test_arm_that_never_runs_registers_nothing():
    source = """
        from fastmcp import FastMCP
        app = FastMCP()
        if 1 < 2:
            @app.tool
            def find(): ...
        else:
            @app.tool
            def drop(): ...
    """
    assert [tool["name"] for tool in views(source)] == ["find"]


def test_long_function_is_followed_if_it_makes_a_schema():
    before = "def schema(x):\n    for n in range(3000):\n        t = str(n)\n    return t"
    view, real = compared(before, "schema(os.getpid())")
    assert view["description"] == real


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
