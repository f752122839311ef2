"""`--server`, for each command that takes it."""

from __future__ import annotations

import argparse
import json
import math
from typing import TYPE_CHECKING

from flake8_tooldocs import __version__
from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.render.terminal import NOT_DONE, CannotRun, complain

if TYPE_CHECKING:
    from flake8_tooldocs.cli.server_listing import ServerListing

SERVER_USAGE = "[--server COMMAND_OR_URL [--header 'NAME: VALUE'] [--timeout SECONDS]]"
_TIMEOUT_SECONDS = 60


def add_server_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("a running MCP server")
    group.add_argument(
        "--server",
        metavar="COMMAND_OR_URL",
        help="list its tools, over stdio or streamable HTTP; none is called",
    )
    group.add_argument(
        "--header",
        action="append",
        default=[],
        metavar="'NAME: VALUE'",
        help="send this to the address; may be repeated",
    )
    group.add_argument(
        "--timeout",
        type=_seconds,
        metavar="SECONDS",
        help=f"for the whole listing (default: {_TIMEOUT_SECONDS})",
    )


def listing_of(options: argparse.Namespace, configuration: Configuration) -> ServerListing | None:
    """Ask the server that the options name, if any. Raise CannotRun if that fails."""
    if options.server is None:
        if options.header or options.timeout:
            raise CannotRun(f"--{'header' if options.header else 'timeout'} needs --server")
        return None
    from flake8_tooldocs.cli.server_listing import ServerListing
    from flake8_tooldocs.inputs.live.server import Server, ServerFailure

    try:
        server = Server.parse(options.server, options.header, options.timeout or _TIMEOUT_SECONDS)
        from flake8_tooldocs.inputs.live.session import ask

        answer = ask(server, __version__)
    except ImportError:
        extra = "pip install 'flake8-tooldocs[server]'"
        raise CannotRun(f"--server needs the mcp package, 1.24 or later: {extra}") from None
    except ServerFailure as error:
        raise CannotRun(f"--server: {error}") from None
    if answer.flaw:
        complain("--server", answer.flaw)
    instructions = {"instructions": answer.instructions} if answer.instructions else {}
    document = {"serverInfo": {"name": answer.name}, **instructions, "tools": answer.tools}
    document |= {"resultType": "complete"} if answer.is_modern else {}
    text = server.without_credentials(json.dumps(document, indent=2))
    return ServerListing(text, configuration, NOT_DONE if answer.flaw else 0)


def _seconds(written: str) -> float:
    try:
        if 0 < float(written) < math.inf:
            return float(written)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("give a number of seconds above 0")
