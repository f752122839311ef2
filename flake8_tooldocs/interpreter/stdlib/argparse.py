"""Command lines, which are taken to be empty: `argparse`, and the options of click and typer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from flake8_tooldocs.interpreter.containers import as_python, put
from flake8_tooldocs.interpreter.frames import (
    Call,
    NotKnown,
    Raised,
    library_call,
    method,
    with_any_arguments,
)
from flake8_tooldocs.interpreter.values import (
    DOUBT,
    Dict,
    Foreign,
    FunctionValue,
    Maybe,
    Native,
    Object,
    Provenance,
    bare,
)
from flake8_tooldocs.model.text import Text

_FLAGS = {"store_true": False, "store_false": True}


class Parser:
    """A parser or a group of its options. They all share the defaults."""

    def __init__(self, defaults: Dict) -> None:
        self.defaults = defaults


@library_call("argparse.ArgumentParser")
@with_any_arguments
def _parser(call: Call, /, *_: Object, **options: Object) -> Parser:
    if options.keys() & {"argument_default", "prefix_chars"}:
        raise NotKnown
    return Parser(Dict(call.frame, call.node))


@method(Parser, "add_argument_group", "add_mutually_exclusive_group")
def _group(call: Call, parser: Parser, /, *_: Object, **__: Object) -> Parser:
    return parser


def _option(
    call: Call, flags: Sequence[Object], options: Mapping[str, Object]
) -> tuple[str, Object]:
    """Return an option's name and its default, which is unknown if the user must give one."""
    words = [str(as_python(each, call.frame.run)) for each in flags] or ["?"]
    longest = next((each for each in words if not each.startswith("-")), max(words, key=len))
    name = str(as_python(options.get("dest"), call.frame.run) or longest.partition("/")[0])
    action = getattr(options.get("action"), "value", "")
    default = options.get(
        "default", _FLAGS.get(action, False if options.get("is_flag") is True else None)
    )
    is_converted = (
        type(default) is Text and "type" in options and options["type"] != Foreign("builtins.str")
    )
    default = call.listing([], "tuple") if default is None and "multiple" in options else default
    is_given = options.get("required", False) is not False or not words[0].startswith("-")
    if is_given or is_converted or options.keys() & {"callback", "count", "prompt"}:
        default = call.unknown("an option", Provenance.CALLER)
    return name.lstrip("-").replace("-", "_"), call.frame.run.assuming(
        default, frozenset({call.node})
    )


@method(Parser, "add_argument")
def _add_argument(call: Call, parser: Parser, /, *flags: Object, **options: Object) -> None:
    name, default = _option(call, flags, options)
    is_repeated = name in parser.defaults.slots
    if type(bare(default)) is Foreign or is_repeated and "default" in options:  # As SUPPRESS is.
        default, is_repeated = Maybe(call.unknown("an option", Provenance.CALLER)), False
    if not is_repeated:
        put(parser.defaults, call.text(name), default, call.frame)


@method(Parser, "set_defaults")
def _set_defaults(call: Call, parser: Parser, /, **defaults: Object) -> None:
    for name, value in defaults.items():
        put(
            parser.defaults,
            call.text(name),
            call.frame.run.assuming(value, frozenset({call.node})),
            call.frame,
        )


@method(Parser, "parse_args")
def _parse_args(call: Call, parser: Parser, /, args: Object = None) -> Object:
    if args is not None:
        return call.unknown("a command line", Provenance.CALLER)
    made = call.frame.call(Foreign("types.SimpleNamespace"), call.node)
    made.slots.update(parser.defaults.slots)
    made.slots[DOUBT] = call.unknown("an option", Provenance.CALLER)
    return made


@method(Parser, "parse_known_args")
def _parse_known_args(call: Call, parser: Parser, /, args: Object = None) -> Object:
    rest = call.frame.run.assuming(call.listing([]), frozenset({call.node}))
    return call.listing([_parse_args(call, parser, args), rest], "tuple")


@method(Parser, "error", "exit")
def _error(call: Call, /, *_: Object) -> None:
    raise Raised(Foreign("builtins.SystemExit"))


@library_call("click.option")
def _click_option(call: Call, /, *flags: Object, **options: Object) -> Object:
    name, default = _option(call, flags, options)

    def decorate(later: Call, function: Object) -> Object:
        if type(function) is FunctionValue:
            function.supplied = {**function.supplied, name: default}
        return function

    return Native(decorate)


@library_call("typer.Option")
def _typer_option(call: Call, default: Object = ..., /, *_: Object, **options: Object) -> Object:
    default = options.get("default", default)
    if default is ... or "callback" in options:
        return call.unknown("an option", Provenance.CALLER)
    call.frame.run.leaning |= {call.node}
    return default
