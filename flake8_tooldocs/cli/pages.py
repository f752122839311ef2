"""Views laid out for a terminal."""

from __future__ import annotations

import json
import shutil
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from flake8_tooldocs.cli.terminal import style
from flake8_tooldocs.cli.views import View
from flake8_tooldocs.prose.quoting import count, printable

_INDENT = "  "
_WHAT_TO_TRY = (
    "If the project has some, give the folder that holds them, or name them in flake8's settings:",
    "  tooldocs-functions = shop.tools.*=fastmcp   for functions that no registration shows",
    "  tooldocs-decorators = my_tool=mcp           for a home-made decorator or base class",
    "Tools that are made at run time can be saved as JSON for 'tooldocs show FILE.json'.",
)


def page(view: View) -> str:
    size = f"{view['characters']:,} characters, about {view['estimated_tokens']:,} tokens"
    facts = f"{_sdk(view)}, {size}"
    title = style(printable(view["name"] or "(unknown name)"), "bold")
    lines = [f"{title}  {_place(view)}  {style(f'({facts})', 'dim')}"]
    if view["kind"] != "class":
        is_unknown = any(reason.startswith("description") for reason in view["unknown"])
        missing = [style("(unknown)" if is_unknown else "(none)", "red")]
        lines += _section("Description", _block(view["description"]) or missing)
        lines += _section(
            "Parameters", [line for p in view["parameters"] for line in _parameter(p)]
        )
    for name, listing in view.get("views", {}).items():
        lines += _section(
            f"{name.capitalize()} listing", _block(listing) or [style("(STATEK raises)", "red")]
        )
    for dropped in view["dropped"]:
        lines += _section(
            f"Not sent, from line {dropped['line']}", _block(dropped["text"]), "yellow"
        )
    lines += _section("Could not be resolved", list(map(printable, view["unknown"])), "yellow")
    return "\n\n".join(["\n".join(lines), *map(page, view.get("classes", ()))])


def summary_lines(views: Sequence[View]) -> Iterator[str]:
    header = ("Tool", "Where", "Framework", "Tokens (estimate)", "Findings")
    rows = [
        (
            printable(v["name"] or "?"),
            _place(v),
            v["framework"],
            f"{v['estimated_tokens']:,}",
            _tally(v["findings"]),
        )
        for v in views
    ]
    widths = [max(map(len, column)) for column in zip(header, *rows)]
    layout = "{:<%d}  {:<%d}  {:<%d}  {:>%d}  {}" % tuple(widths[:4])
    yield style(layout.format(*header), "bold")
    for *cells, findings in rows:
        yield layout.format(*cells, style(findings, "green" if findings == "none" else "red"))
    tokens = count(sum(view["estimated_tokens"] for view in views), "token")
    found = count(sum(len(view["findings"]) for view in views), "finding")
    yield f"\nTotal: {count(len(views), 'tool')}, an estimated {tokens}, {found}"


def closing_lines(
    views: Sequence[View], unseen: Sequence[str], *, is_spaced: bool
) -> Iterator[str]:
    """Say which versions were assumed, and how much of the tools could be seen."""
    if not views:
        yield "No tools found."
        if not unseen:
            yield from _WHAT_TO_TRY
            return
    elif is_spaced:
        yield ""
    versioned = (view for view in views if view["sdk_version"])
    for sdk, why in dict.fromkeys((_sdk(view), view["sdk_version"]["why"]) for view in versioned):
        yield f"Assumed {sdk}: {printable(why)}."
    partial = sum(bool(view["unknown"]) for view in views)
    places = f" ({printable(', '.join(unseen))}; see 'tooldocs explain TD802')" if unseen else ""
    yield (
        f"{count(len(views) - partial, 'tool')} whole, {partial:,} partly unknown, "
        f"{count(len(unseen), 'registration')} unseen{places}"
    )


def _sdk(view: View) -> str:
    return " ".join(
        [view["framework"], *([view["sdk_version"]["version"]] if view["sdk_version"] else [])]
    )


def _tally(codes: Sequence[str]) -> str:
    return " ".join(code + f"(x{n})" * (n > 1) for code, n in Counter(codes).items()) or "none"


def _place(view: View) -> str:
    return f"{printable(view['path'])}:{view['line']}"


def _section(title: str, lines: Sequence[str], colour: str = "cyan") -> list[str]:
    return [_INDENT + style(title, colour), *_indented(_indented(lines))] if lines else []


def _indented(lines: Iterable[str]) -> list[str]:
    return [_INDENT + line if line else line for line in lines]


def _block(text: str | None) -> list[str]:
    width = max(shutil.get_terminal_size().columns - 10, 40)
    lines = []
    for line in text.expandtabs().strip("\n").split("\n") if text else ():
        line = printable(line.rstrip())
        margin = line[: min(len(line) - len(line.lstrip()), width // 2)]
        # Words stay whole, so that an address or a name can be copied.
        lines += textwrap.wrap(
            line, width, subsequent_indent=margin, break_long_words=False, break_on_hyphens=False
        ) or [""]
    return lines


def _parameter(parameter: View) -> Iterator[str]:
    facts = [parameter["type"] or "any type"] + ["required"] * bool(parameter["required"])
    if "default" in parameter:
        facts.append(f"default {_literal(parameter['default'])}")
    if parameter["choices"]:
        facts.append(f"one of {' | '.join(map(_literal, parameter['choices']))}")
    facts += (f"{name} {_literal(limit)}" for name, limit in parameter["limits"].items())
    yield f"{style(printable(parameter['name']), 'bold')}: {printable(', '.join(facts))}"
    yield from _indented(_block(parameter["description"]) or [_why_blank(parameter)])
    yield from _indented(
        line for field in parameter.get("fields", ()) for line in _parameter(field)
    )


def _why_blank(parameter: View) -> str:
    if parameter.get("explained_in_description"):
        return style("(explained in the description)", "dim")
    if parameter.get("description_unknown"):
        return style("(unknown)", "yellow")
    filler = f", so the SDK sends {parameter['filler']!r}" if "filler" in parameter else ""
    return style(f"(no description{filler})", "red")


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
