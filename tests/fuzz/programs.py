"""Random set-up code that changes a few values in many ways, and what Python makes of it."""

import sys
from textwrap import indent
from types import SimpleNamespace
from unittest import mock

PREAMBLE = """\
import collections, contextlib, copy, dataclasses, functools, itertools, operator, os, far
from anthropic import beta_tool
class Base:
    text = "base"
    shared = ["held"]
    def __init__(self):
        self.own = {"a": "own"}
    def put(self, value):
        self.own["a"] = value
        return self
class Heir(Base): ...
@dataclasses.dataclass
class Record:
    text: str = "record"
    rows: list = dataclasses.field(default_factory=list)
def noted():
    "noted"
def first(value, *others, **named):
    return value
def store(table, key="a", value="stored"):
    table[key] = value
def rebind(value):
    global s
    s = value
def remember(value, seen=[]):
    seen.append(value)
    return seen
def lazily(rows):
    for row in list(rows):
        rows.append("lazy")
        yield row
s, t, turns = "one", "two", 0
d, e = {"a": "da", "b": "db"}, {"a": "ea"}
p, q = ["p1", "p2"], ["q1"]
n = {"table": d, "rows": q}
o, r = Heir(), Record()
"""
# A capital letter between braces stands for one of these.
PARTS = {
    "S": (
        *("s", "t", "'new'", "'other'", "{D}.get('a', 'none')", "{D}['a']", "' '.join({L})"),
        *("o.text", "Heir.text", "r.text", "noted.__doc__", "noted.__name__", "far.text()"),
        *("f'{{s}}+{{t:>5}}'", "s + t", "'%s %r' % (s, t)", "s.upper()", "t[1:]", "{L}[0]"),
        *("{L}[-1]", "(s if {C} else t)", "os.getenv('UNSET_HERE', t)", "str(len({L}))"),
        *("' '.join({D})", "' '.join({D}.values())", "min({L}, default='none')", "first({S})"),
        *("getattr(o, 'more', 'absent')", "'{{a}}'.format(**{D})", "next(iter({L}), 'end')"),
        *("({D}.get('c') or 'or')", "str({C})", "' '.join(sorted(set({L})))", "{D}.pop('b', 'x')"),
    ),
    "D": (
        *("d", "d", "e", "n['table']", "o.own", "first(d)", "dict({D})", "{{**d, **e}}", "(d | e)"),
        *("(d if {C} else e)", "far.same({D})", "copy.copy(n)['table']", "[d, e][{C}]"),
        *("copy.deepcopy(n)['table']", "{{k: v for k, v in {D}.items() if {C}}}", "(d or e)"),
        *("vars(o)['own']", "globals()['e']", "dict(zip({L}, {L}), a='z')", "n.get(far.key(), d)"),
        *("collections.ChainMap(d, e)", "operator.itemgetter('table')(n)", "max([d, e], key=len)"),
    ),
    "L": (
        *("p", "p", "q", "n['rows']", "o.shared", "r.rows", "list({L})", "(p + q)", "[*p, {S}]"),
        *("(p if {C} else q)", "far.same({L})", "[x for x in {L} if {C}]", "sorted({L})", "p[1:]"),
        *("list({D}.values())", "remember({S})", "list(lazily(q))", "s.split('n')", "[q, p].pop()"),
        *("list(map(str.title, {L}))", "dataclasses.replace(r).rows", "list(reversed({L}))"),
        *("list(itertools.chain(p, q))", "list(filter(None, {L}))", "next(iter([q]))"),
    ),
    "C": (
        *("far.yes()", "far.no()", "far.yes()", "far.no()", "True", "False", "'c' in {D}"),
        *("bool(os.getenv('UNSET_HERE'))", "(not os.getenv('UNSET_HERE'))", "(len({L}) > 2)"),
        *("({S} == 'new')", "({D} is d)", "hasattr(o, 'more')", "({C} and {C})", "bool({L})"),
        *("('new' in {L})", "({L} == p)", "isinstance({S}, str)", "any({C} for x in {L})"),
    ),
}
SIMPLE = (
    *("s = {S}", "t += {S}", "s, t = t, s", "e = {D}", "q = {L}", "n['table'] = {D}", "(s := {S})"),
    *("{D}['a'] = {S}", "{D}['c'] = {S}", "{D}[{S}] = {S}", "{D}.update({D})", "d |= {D}"),
    *("{D}.update(a={S})", "{D}.setdefault('c', {S})", "{D}.pop('b', None)", "del {D}['b']"),
    *("{D}.popitem()", "{D}.__setitem__('a', {S})", "dict.update({D}, a={S})", "{D}['a'] += {S}"),
    *("{L}.append({S})", "{L}.extend(list({L}))", "{L}.insert(1, {S})", "{L}.pop()", "p *= 2"),
    *("{L}.reverse()", "{L}.sort()", "{L}.clear()", "{L}[0] = {S}", "{L}[:1] = {L}", "p += {L}"),
    *("{L}.remove('p1')", "del {L}[0]", "list.append({L}, {S})", "s, *q = {L}", "r.rows = {L}"),
    *("o.text = {S}", "Base.text = {S}", "Heir.text = {S}", "o.more = {S}", "r.text = {S}"),
    *("setattr(o, 'text', {S})", "setattr(o, far.name(), {S})", "vars(o)['text'] = {S}"),
    *("o.__dict__.update(text={S})", "o.put({S})", "del o.text", "o = copy.copy(o)", "o.own = {D}"),
    *("noted.__doc__ = {S}", "noted.__name__ = {S}", "noted = functools.wraps(first)(noted)"),
    *("store({D})", "store({D}, 'c', {S})", "store(*[{D}, 'a'], value={S})", "rebind({S})"),
    *("functools.partial(store, {D})(value={S})", "(lambda: {L}.append({S}))()", "lazily({L})"),
    *("list(map(store, [d, e]))", "map(store, [d, e])", "[{L}.append(x) for x in 'ab']"),
    *("far.spoil({D})", "far.spoil({L})", "far.spoil(n)", "far.spoil(o)", "far.run(rebind)"),
    *("far.run(lambda x: store(d))", "far.run({L}.append)", "far.run(o.put)", "exec('s = t')"),
    *("operator.setitem({D}, 'a', {S})", "operator.iadd({L}, ['op'])", "globals()['t'] = {S}"),
    *("globals().update(s={S})", "far.run(functools.partial(store, e, 'a'))", "far.fail({C})"),
    *("sorted([d, e], key=lambda x: store(x) or 0)", "type(o).text = {S}", "any(map(store, [e]))"),
    *("functools.reduce(lambda x, y: store(y), [d, e])", "far.spoil(*[{L}])", "{C} and store({D})"),
    *("getattr({L}, far.method())({S})", "far.spoil(value={D})", "far.spoil({{1: [({D},)]}})"),
)
# `{B}` is a block.
COMPOUND = (
    *("if {C}:{B}", "if {C}:{B}else:{B}", "if {C}:{B}elif {C}:{B}", "for s in list({L}):{B}"),
    *("for _ in range(2):{B}", "for _ in far.rows():{B}", "for e in d, e:{B}"),
    "for _ in range(3):\n    if {C}:\n        break{B}else:{B}",
    "for _ in far.rows():\n    if {C}:\n        continue{B}",
    *("try:{B}except Exception:{B}", "try:{B}except KeyError:{B}else:{B}", "try:{B}finally:{B}"),
    "try:\n    far.fail({C}){B}except ValueError:{B}",
    "try:\n    if {C}:\n        raise ValueError{B}except ValueError:{B}",
    "with contextlib.suppress(Exception):{B}",
    "match {S}:\n  case 'one' | 'new':{B}  case t:{B}",
    "match {D}:\n  case {{'c': t}}:{B}  case _:{B}",
    "while turns < 3 and {C}:\n    turns += 1{B}",
    "def step():\n    global s, t, d, e, p, q, o, noted, turns{B}"
    "    if {C}:\n        return{B}step()",
    "def step(_):\n    global s, t, d, e, p, q, o, noted, turns{B}far.run(step)",
)
WATCHED = (
    *("s", "t", "d['a']", "e['a']", "' '.join(d)", "' '.join(p)", "' '.join(q)", "o.text"),
    *("n['table']['a']", "' '.join(n['rows'])", "o.own['a']", "Heir.text", "noted.__doc__"),
    *("r.text", "' '.join(r.rows)", "' '.join(Base.shared)", "d.get('c', 'none')"),
)


def program(random):
    """Return some statements, and the expressions whose values are then to be compared."""
    statements = "".join(_statement(random, 2) for _ in range(random.randint(1, 4)))
    return statements, WATCHED


def _statement(random, depth):
    is_compound = depth and random.random() < 0.45
    return (
        _filled(random.choice(COMPOUND if is_compound else SIMPLE), random, depth).rstrip() + "\n"
    )


def _filled(template, random, depth, level=0):
    class Parts(dict):
        def __missing__(self, kind):
            if kind == "B":
                body = "".join(_statement(random, depth - 1) for _ in range(random.randint(1, 2)))
                return "\n" + indent(body, "    ")
            plain = [each for each in PARTS[kind] if "{" not in each]
            options = PARTS[kind] if level < 2 and random.random() < 0.6 else plain[:4]
            return _filled(random.choice(options), random, depth, level + 1)

    return template.format_map(Parts())


def real_values(statements, expressions):
    """Run a program. Return None if it raises, and None for each expression that does."""
    names = {}
    stand_ins = {"far": _FAR, "anthropic": SimpleNamespace(beta_tool=None)}
    try:
        with mock.patch.dict(sys.modules, stand_ins):
            exec(PREAMBLE + statements, names)
    except Exception:
        return None
    return [_value(each, names) for each in expressions]


def _value(expression, names):
    try:
        return eval(expression, names)
    except (KeyError, TypeError):
        return None


def _spoil(value):
    if isinstance(value, (dict, list, tuple)):
        for part in list(value.values() if isinstance(value, dict) else value):
            _spoil(part)
    if isinstance(value, dict):
        value.update({key: "spoilt" for key in "ac"})
    elif isinstance(value, list):
        value.insert(0, "spoilt")
    elif hasattr(value, "own"):
        value.text = "spoilt"
        _spoil(value.own)


def _fail(does):
    if does:
        raise ValueError


# A library whose source the interpreter does not have.
_FAR = SimpleNamespace(
    yes=lambda: True,
    no=lambda: False,
    text=lambda: "far",
    key=lambda: "table",
    name=lambda: "text",
    method=lambda: "append",
    rows=lambda: range(3),
    same=lambda value: value,
    run=lambda function: function("run"),
    spoil=_spoil,
    fail=_fail,
)
