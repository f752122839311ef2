"""Views laid out for a terminal."""

from __future__ import annotations

import json
import shutil
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from flake8_tooldocs.prose.quoting import count, printable
from flake8_tooldocs.render.reflow import reflowed
from flake8_tooldocs.render.terminal import style
from flake8_tooldocs.render.views import View, where

_INDENT = "  "
_NARROWEST, _WIDEST = 30, 100
_WHAT_TO_TRY = (
    "If the project has some, give the folder that holds them, or name them in flake8's settings:",
    "  tooldocs-functions = shop.tools.*=fastmcp   for functions that no registration shows",
    "  tooldocs-decorators = my_tool=mcp           for a home-made decorator or base class",
    "For tools that are made at run time or in another language, ask the MCP server for them with",
    "'tooldocs show --server COMMAND_OR_URL', or save them for 'tooldocs show FILE.json'.",
)


def page(view: View) -> str:
    size = f"{view['characters']:,} characters, about {view['estimated_tokens']:,} tokens"
    facts = f"{_sdk(view)}, {size}"
    title = style(printable(view["name"] or "(unknown name)"), "bold")
    lines = [f"{title}  {printable(where(view))}  {style(f'({facts})', 'dim')}"]
    if view["kind"] != "class":
        is_unknown = any(reason.startswith("description") for reason in view["unknown"])
        missing = [style("(unknown)" if is_unknown else "(none)", "red")]
        lines += _section("Description", _block(view["description"]) or missing)
        lines += _section(
            "Parameters", [line for p in view["parameters"] for line in _parameter(p)]
        )
    for name, listing in view.get("views", {}).items():
        code = [printable(line.expandtabs()) for line in (listing or "").strip("\n").split("\n")]
        shown = code if listing else [style("(STATEK raises)", "red")]
        lines += _section(f"{name.capitalize()} listing", shown)
    for dropped in view["dropped"]:
        cell = f" of cell {dropped['cell']}" if "cell" in dropped else ""
        # Its first line is not a docstring's, whose indentation would be set apart.
        text = _block(f"\n{dropped['text']}")
        lines += _section(f"Not sent, from line {dropped['line']}{cell}", text, "yellow")
    lines += _section("Could not be resolved", list(map(printable, view["unknown"])), "yellow")
    return "\n\n".join(["\n".join(lines), *map(page, view.get("classes", ()))])


def instructions_page(view: View) -> str:
    lines = _block(view["description"], 1)
    return "\n".join([style("The server's instructions", "bold"), *_indented(lines)])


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


def _section(title: str, lines: Sequence[str], colour: str = "cyan") -> list[str]:
    return [_INDENT + style(title, colour), *_indented(_indented(lines))] if lines else []


def _indented(lines: Iterable[str]) -> list[str]:
    return [_INDENT + line if line else line for line in lines]


def _width(depth: int) -> int:
    columns = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)
    return max(columns - depth * len(_INDENT), _NARROWEST)


def _block(text: str | None, depth: int = 2) -> list[str]:
    return reflowed(text, _width(depth)) if text else []


def _parameter(parameter: View, depth: int = 2) -> Iterator[str]:
    facts = [parameter["type"] or "any type"] + ["required"] * bool(parameter["required"])
    if "default" in parameter:
        facts.append(f"default {_literal(parameter['default'])}")
    if parameter["choices"]:
        facts.append(f"one of {' | '.join(map(_literal, parameter['choices']))}")
    facts += (f"{name} {_literal(limit)}" for name, limit in parameter["limits"].items())
    name = printable(parameter["name"])
    first, *others = textwrap.wrap(
        printable(", ".join(facts)),
        _width(depth),
        initial_indent=f"{name}: ",
        subsequent_indent=_INDENT * 2,
        break_long_words=False,
        break_on_hyphens=False,
    )
    yield from (style(name, "bold") + first[len(name) :], *others)
    yield from _indented(_block(parameter["description"], depth + 1) or [_why_blank(parameter)])
    fields = parameter.get("fields", ())
    yield from _indented(line for field in fields for line in _parameter(field, depth + 1))


def _why_blank(parameter: View) -> str:
    if parameter.get("explained_in_description"):
        return style("(explained in the description)", "dim")
    if parameter.get("description_unknown"):
        return style("(unknown)", "yellow")
    filler = f", so the SDK sends {parameter['filler']!r}" if "filler" in parameter else ""
    return style(f"(no description{filler})", "red")


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
