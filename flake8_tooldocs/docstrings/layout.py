"""A docstring's blocks and entries as its author meant them, however a parser reads them."""

from __future__ import annotations

import enum
import re
from collections.abc import Sequence, Set
from typing import NamedTuple

from flake8_tooldocs.docstrings.entries import Head, read_field_head, read_head
from flake8_tooldocs.prose.sentences import is_unfinished


class Kind(enum.Enum):
    PROSE = enum.auto()  # Notes, warnings and blocks under any other heading too.
    PARAMETERS = enum.auto()
    RESULTS = enum.auto()
    ERRORS = enum.auto()
    EXAMPLES = enum.auto()
    REFERENCE = enum.auto()


_TITLES = {
    Kind.PARAMETERS: "args,arg,arguments,argument,parameters,parameter,params,param,inputs,"
    "keyword args,keyword arguments,kwargs,other parameters,other args,参数,引数",
    Kind.RESULTS: "returns,return,yields,yield,return value,output,outputs,返回",
    Kind.ERRORS: "raises,raise,exceptions,except,throws,warns",
    Kind.EXAMPLES: "example,examples,example usage,usage example,usage examples,示例",
    Kind.REFERENCE: "attributes,methods,references,tags,statek-acl,type parameters",
}
_KINDS = {title: kind for kind, titles in _TITLES.items() for title in titles.split(",")}
_FIELD_KINDS = {"return": Kind.RESULTS, "yield": Kind.RESULTS, "raise": Kind.ERRORS}
_HEADING = re.compile(r"(#{1,6} |\*\*)?(\w[\w -]{0,39}?)(\*\*)? ?(?:([:：])(?:\*\*)?(?: +(.*))?)?")
_LABELS = frozenset(
    "example examples e.g eg note notes detail details default defaults format syntax values "
    "options choices range unit units warning important hint tip see usage".split()
)
_CODE = re.compile(r">>>|\.\.\. |```|[#$\[{]|[-*•] |\d+\. |(await )?[\w.]+ ?(\(|= )")


class Line(NamedTuple):
    text: str  # Without white space at either end.
    start: int
    indent: int  # Relative to the docstring's margin.
    follows_blank: bool

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Entry(NamedTuple):
    head: Head
    lines: list[Line]
    text_start: int

    @property
    def end(self) -> int:
        return self.lines[-1].end

    @property
    def has_text(self) -> bool:
        return self.text_start < self.end


class Block(NamedTuple):
    kind: Kind
    style: str  # "google", "numpy" or "sphinx"; empty for plain prose.
    title: str
    heading: Sequence[Line]  # Its lines that hold nothing else.
    body: list[Line]
    entries: list[Entry]

    @property
    def lines(self) -> list[Line]:
        return [*self.heading, *self.body]


def read_layout(docstring: str, names: Set[str]) -> list[Block]:
    """Split a docstring into blocks. `names` are the parameters that entries may name."""
    lines = _read_lines(docstring)
    blocks: list[Block] = []
    index, is_fenced = 0, False
    while index < len(lines):
        line = lines[index]
        block = None if is_fenced else _open_block(lines, index, names, blocks[-1:])
        if block is None and not (blocks and _continues(blocks[-1], line, names, is_fenced)):
            block = Block(Kind.PROSE, "", "", (), [], [])
        if block:
            blocks.append(block)
        if block and block.heading:
            index += len(block.heading)
        else:
            _add_line(blocks[-1], line, names)
            is_fenced ^= line.text.startswith("```") and line.text.count("```") == 1
            index += 1
    return blocks


def _read_lines(docstring: str) -> list[Line]:
    margins = re.findall(r"\n([^\S\n]*)\S", docstring)
    margin = min((len(each.expandtabs()) for each in set(margins)), default=0)
    lines, offset, follows_blank = [], 0, False
    for raw in docstring.split("\n"):
        if text := raw.strip():
            leading = raw[: raw.index(text[0])]
            indent = len(leading.expandtabs()) - margin if offset else 0
            lines.append(Line(text, offset + len(leading), indent, follows_blank))
        follows_blank = not text
        offset += len(raw) + 1
    return lines


def _open_block(
    lines: Sequence[Line], index: int, names: Set[str], current: Sequence[Block]
) -> Block | None:
    line, following = lines[index], lines[index + 1 : index + 2]
    if line.text.endswith(".") and ":" not in line.text:
        return None
    if line.text[0] in ":@" and (
        field := re.match(r":(\w+)[^:]{0,200}:|[:@](param|return)\w* ", line.text)
    ):
        return _field_block(line, field[1] or field[2])
    is_example = line.text.startswith("Example ") and line.text.endswith(":")  # With a long title.
    heading = _HEADING.fullmatch(line.text) or is_example and _HEADING.fullmatch("Example:")
    if not heading or heading[2] in names:
        return None
    markup, title, _, colon, inline = heading.groups()
    kind = _KINDS.get(title.lower())
    if following and not colon and re.fullmatch(r"[-=]{3,}", following[0].text):
        return Block(kind or Kind.PROSE, "numpy", title, [line, *following], [], [])
    has_body = bool(following) and following[0].indent > line.indent
    if not kind and has_body and not inline and _misspells_args(title, following[0], names):
        kind = Kind.PARAMETERS
    if current and current[0].style and line.indent > current[0].lines[0].indent:
        # Inside a section, only a standard heading that is level with the entries starts another.
        is_level = bool(current[0].entries) and line.indent <= current[0].body[0].indent
        # What looked like a section may be a "Warning: ..." above a heading that is a little off.
        is_level |= current[0].kind is Kind.PROSE and not current[0].heading and line.follows_blank
        if not (kind and is_level and title[0].isupper() and not inline):
            return None
    heads_list = title.istitle() and any(each.text.startswith(("- ", "* ")) for each in following)
    if kind and (colon or markup or has_body or heads_list):
        return Block(kind, "google", title, [] if inline else [line], [], [])
    if has_body and colon and not (current and _takes_entries_at(current[0], line)):
        kind = _kind_of_own_heading(title, inline or following[0].text, names)
        return Block(kind, "google", title, [] if inline else [line], [], [])
    return None


def _misspells_args(title: str, first: Line, names: Set[str]) -> bool:
    head = read_head(first.text)
    if not (head and head.name in names):
        return False
    from difflib import get_close_matches

    return bool(get_close_matches(title.lower(), ["args", "arguments", "parameters"], cutoff=0.74))


def _kind_of_own_heading(title: str, first_line: str, names: Set[str]) -> Kind:
    words = set(title.lower().split())
    if words & {"when", "not", "note", "notes", "warning", "important"}:
        return Kind.PROSE
    is_code = re.match(r">>>|```|[$\[{]|(?:await |with )?[\w.]+(?:\(| = )", first_line)
    # Calls under "Actions:" are the values of a parameter `action`.
    is_on_values = any(word.removesuffix("s") in names for word in words)
    if (is_code and not is_on_values) or words & {"example", "examples", "sample"}:
        return Kind.EXAMPLES
    is_result = words & {"return", "returns", "response", "output", "result"}
    return Kind.RESULTS if is_result else Kind.PROSE


def _field_block(line: Line, field: str) -> Block | None:
    if read_field_head(line.text):
        return Block(Kind.PARAMETERS, "sphinx", f":{field}", (), [], [])
    if "`" in line.text[len(field) + 2 : len(field) + 3]:
        return None  # A role, such as :class:`Order`.
    kind = Kind.PROSE if field in ("note", "warning") else _FIELD_KINDS.get(field.rstrip("s"))
    return Block(kind or Kind.REFERENCE, "sphinx", f":{field}", (), [], [])


def _takes_entries_at(block: Block, line: Line) -> bool:
    is_flush = block.kind is Kind.PARAMETERS and bool(block.heading)
    is_flush = is_flush and (not block.body or block.body[0].indent == line.indent)
    return is_flush and not line.follows_blank


def _continues(block: Block, line: Line, names: Set[str], is_fenced: bool) -> bool:
    opening = block.heading[0] if block.heading else block.body[0]
    if is_fenced or not block.style or not block.body or line.indent > opening.indent:
        return True
    if block.kind is Kind.EXAMPLES and (block.style == "numpy" or _CODE.match(line.text)):
        return True
    if block.kind is Kind.RESULTS and line.text[:2] in ("- ", "* "):
        return block.body[-1].text.endswith(":") or block.body[-1].text[:2] == line.text[:2]
    if block.heading and block.body[0].indent > opening.indent:
        return False
    if not line.follows_blank:
        return True
    if block.kind is Kind.PARAMETERS:
        head = read_head(line.text)
        return bool(head and block.heading and _starts_entry(block, head, line, names))
    is_short = len(line.text.split()) <= 3 or " : " in line.text
    return block.kind is Kind.PROSE or (block.style == "numpy" and is_short)


def _add_line(block: Block, line: Line, names: Set[str]) -> None:
    block.body.append(line)
    if block.kind is not Kind.PARAMETERS:
        return
    if block.style == "sphinx":
        head = None if block.entries else read_field_head(line.text)
    else:
        head = read_head(line.text) if block.heading or len(block.body) > 1 else None
        head = head if head and _starts_entry(block, head, line, names) else None
    if head:
        text_start = line.end if block.style == "numpy" else line.start + head.text_offset
        block.entries.append(Entry(head, [line], text_start))
    elif block.entries:
        block.entries[-1].lines.append(line)


def _starts_entry(block: Block, head: Head, line: Line, names: Set[str]) -> bool:
    is_known = head.name in names
    if block.entries and line.indent > block.entries[0].lines[0].indent:
        return False
    if block.entries and head.has_bullet and not block.entries[0].head.has_bullet:
        return is_known
    if not head.separator.strip():
        is_alone = block.style == "numpy" and head.text_offset == len(line.text)
        return is_known and (is_alone or not line.follows_blank)
    if is_known:
        return True
    # "Format: ISO 8601" on a line of its own is more text, not a parameter called Format.
    if head.name.isalpha() and (head.name.istitle() or head.name.isupper()):
        return head.name.lower() in names
    if block.entries and block.style == "google" and _runs_on(block, head, line):
        # Unless it is what a rename left: "format:" beside a parameter `output_format`.
        documented = {entry.head.name for entry in block.entries}
        return head.name in _LABELS and any(head.name in name for name in names - documented)
    return not line.text[head.text_offset :].startswith("//")


def _runs_on(block: Block, head: Head, line: Line) -> bool:
    """Tell whether a line that looks like an entry carries on from the entry above it."""
    entry = block.entries[-1]
    if head.name in _LABELS or re.match(r"\S*:[a-z\d]", line.text):
        return not head.type
    first, last = entry.lines[0], entry.lines[-1]
    # A sentence goes on, or its values follow: "One of:", and then "asc: ..." and "desc: ...".
    is_open = first.text[-1] == ":" or last.text[-1] == ":" or is_unfinished(last.text)
    return is_open and entry.has_text and last.indent <= line.indent and not line.follows_blank
