"""From what a running server answered to its tools."""

from __future__ import annotations


from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.frameworks.handwritten import Surroundings, definition_tool
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.finding import Failure
from flake8_tooldocs.model.guidance import server_instructions
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.raw_strings import stand_in_for
from flake8_tooldocs.model.request import toolsets_of
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Place, Tool
from flake8_tooldocs.syntax.json_positions import parse_with_positions, raw_strings_of_json

SERVER = "server"  # The path of a position in its answer.


class Builder:
    """Makes the tools of a listing, with positions in its JSON."""

    def __init__(self, settings: Settings, server: str) -> None:
        self._server = server  # The name that it gives itself.
        self._injected = settings.injected

    def tool(self, written: Table) -> Tool:
        around = Surroundings(is_listed=True, is_served=True, is_verbatim=True)
        tool = definition_tool(written, around, injected=self._injected)
        served = tool.served and tool.served._replace(server=self._server)
        return tool.altered(place=Place(frozenset({SERVER})), served=served)

    def instructions(self, text: Text, at: Position) -> Tool:
        return server_instructions(text, at, self._server)


def read_listing(text: str, builder: Builder) -> Contents:
    """Read a JSON object with "tools" and maybe "instructions". Each entry counts as a tool."""
    contents, answer = Contents(), parse_with_positions(text, SERVER).content
    assert isinstance(answer, dict) and isinstance(answer["tools"].content, list)
    for node in answer["tools"].content:
        with contents.containing(node.at, raw_strings=raw_strings_of_json(node)):
            written = node.value()
            if isinstance(written, Table) and written.string("name") is not None:
                tool = builder.tool(written)
                served = tool.served and tool.served._replace(is_modern="resultType" in answer)
                contents.tools.append([tool.altered(served=served)])
            else:
                reason = 'it has no "name", so clients refuse the whole list'
                contents.failures.append(Failure(node.at, "this tool", reason))
                contents.stand_ins.append(stand_in_for(node.at, raw_strings_of_json(node)))
    contents.toolsets += toolsets_of(each[0] for each in contents.tools)
    if "instructions" in answer:
        node = answer["instructions"]
        with contents.containing(node.at, "this text", raw_strings_of_json(node)):
            if isinstance(instructions := node.value(), Text):
                contents.guidance.append(builder.instructions(instructions, node.at))
    return contents
