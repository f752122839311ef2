"""The kinds of edit that someone makes to a function, each at random."""

import ast
import re
from contextlib import suppress

from flake8_tooldocs.syntax.nodes import (
    FunctionNode,
    default_of,
    docstring_node,
    parameters_of,
    start_of,
)
from flake8_tooldocs.syntax.parsing import parse_source

_LINES = (
    *("\n", "# é\n", "TODO: later\n", "city: Its name.\n", "count = 1\n", "yield 1\n"),
    *("TOOLS.clear()\n", "server.tool(print)\n", "import os\n", "return arguments['cty']\n"),
)
_WORDS = ("TODO ", "é", "x", " ", "Do not use it for refunds. ", "parameters ")
_TYPES = (
    *("int", "st", "dict", "list[NAME]", "NAME", "NAME | None", "'NAME'", "Context"),
    *("Literal['a', 'b']", "Optional[str]", "Annotated[int, Field(description='TODO', ge=1)]"),
)
_DEFAULTS = (
    *("None", "-1", "'a b'", "[]", "{}", "NAME", "NAME.x", "NAME()", "f'{NAME}'"),
    *("Field(description='TODO: say it')", "Field(3, description='Its size, 5 by default.')"),
)
_KEYWORDS = (
    *("name='find it'", "name='NAME'", "description='TODO'", "description=NAME", "title='A'"),
    *("annotations={'readOnlyHint': True}", "tags={'a'}", "structured_output=False"),
)


class _Typist:
    """Each kind returns a new text, which need not parse."""

    def __init__(self, text, function, random):
        self._text, self._function, self._random = text.encode(), function, random
        self._lines = self._text.splitlines(keepends=True)
        self._indent = " " * function.col_offset
        self._parameters = [each for each in parameters_of(function) if each.arg != "self"]
        names = (each.id for each in ast.walk(ast.parse(text)) if isinstance(each, ast.Name))
        self._names = sorted({"str", *names})

    def parameter(self):
        name, gap = f"added_{self._random.randrange(99)}", self._pick(
            [" ", f"\n{self._indent}    "]
        )
        typed = self._pick([name, f"{name}: {self._pick(_TYPES)}"])
        if not self._parameters:
            opening = self._text.index(b"(", self._start(self._function)) + 1
            closing = self._text.index(b")", opening)
            return self._put(closing, closing, ", " * (closing > opening) + typed)
        old = self._random.choice(self._parameters)
        start, end = self._start(old), self._end(self._default_of(old) or old)
        added = f",{gap}{typed}" + f" = {self._pick(_DEFAULTS)}" * bool(self._default_of(old))
        choices = [(end, end, added), (end, end, added), (start, start, "x"), (start, end + 1, "")]
        return self._put(*self._random.choice(choices))

    def annotation(self):
        old = self._random.choice(self._parameters)
        if self._function.returns and self._random.random() < 0.2:
            return self._replace(self._function.returns, self._pick(_TYPES))
        typed = self._pick([f"{old.arg}: {self._pick(_TYPES)}"] * 5 + [old.arg])
        return self._replace(old, typed)

    def default(self):
        old = self._random.choice(self._parameters)
        end = self._end(self._default_of(old) or old)
        return self._put(
            self._end(old), end, self._pick([f" = {each}" for each in _DEFAULTS] + [""])
        )

    def keyword(self):
        call = self._random.choice([d for d in self._function.decorator_list if hasattr(d, "func")])
        if call.keywords and self._random.random() < 0.5:
            return self._replace(self._random.choice(call.keywords), self._pick(_KEYWORDS))
        at = self._start(call.keywords[0]) if call.keywords else self._end(call) - 1
        return self._put(at, at, f"{self._pick(_KEYWORDS)}, ")

    def decorator(self):
        if self._function.decorator_list and self._random.random() < 0.5:
            old = self._random.choice(self._function.decorator_list)
            return self._put(self._at(old.lineno), self._at(old.end_lineno + 1), "")
        at = self._at(self._function.lineno)
        return self._put(at, at, f"{self._indent}@{self._pick(['NAME', 'functools.cache'])}\n")

    def docstring(self):
        node = docstring_node(self._function) or self._random.choice(())
        words = re.compile(rb"(?<=[ \"])\w").finditer(
            self._text, self._start(node), self._end(node)
        )
        at = self._random.choice(list(words)).start()
        return self._put(at, at, self._pick([*_WORDS, f"\n{self._indent}    "]))

    def body(self):
        old = self._function.body[-1]
        at, indent = self._at(start_of(old)[0]), " " * old.col_offset
        return self._put(at, at, indent + self._pick(["found = NAME\n", "# Later.\n", "\n"]))

    def new_tool(self):
        start, end = self._span()
        name = f"def {self._function.name}_{self._random.randrange(99)}"
        copy = self._text[start:end].decode().replace(f"def {self._function.name}", name, 1)
        return self._put(end, end, f"\n{copy}")

    def deletion(self):
        return self._put(*self._span(), "")

    def any_line(self):
        row = self._random.randrange(len(self._lines)) + 1
        line, at = self._lines[row - 1], self._at(row)
        column = self._random.choice([0, *(word.start() for word in re.finditer(rb"\b\w", line))])
        added = at, at, re.match(b" *", line)[0].decode() + self._random.choice(_LINES)
        changed = at + column, at + column, self._random.choice(_WORDS)
        return self._put(*self._random.choice([added, changed] * 2 + [(at, at + len(line), "")]))

    def _pick(self, templates):
        """NAME stands for one that the file uses."""
        return self._random.choice(templates).replace("NAME", self._random.choice(self._names))

    def _default_of(self, parameter):
        return default_of(parameter, self._function.args)

    def _span(self):
        return self._at(start_of(self._function)[0]), self._at(self._function.end_lineno + 1)

    def _at(self, line, column=0):
        return sum(map(len, self._lines[: line - 1])) + column

    def _start(self, node):
        return self._at(node.lineno, node.col_offset)

    def _end(self, node):
        return self._at(node.end_lineno, node.end_col_offset)

    def _replace(self, node, typed):
        return self._put(self._start(node), self._end(node), typed)

    def _put(self, start, end, typed):
        return (self._text[:start] + typed.encode() + self._text[end:]).decode()


KINDS = [name for name in vars(_Typist) if not name.startswith("_")]


def edited(text, kind, random, is_chosen=lambda function: True):
    """Return another text that parses, or None if it has no place for such an edit."""
    nodes = ast.walk(ast.parse(text))
    functions = [each for each in nodes if isinstance(each, FunctionNode) and is_chosen(each)]
    for _ in range(20):
        with suppress(IndexError, SyntaxError, UnicodeError):
            candidate = getattr(_Typist(text, random.choice(functions), random), kind)()
            parse_source(candidate)
            if candidate != text:
                return candidate
    return None
