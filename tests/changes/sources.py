"""Pieces of small projects."""

HEAD = "from fastmcp import FastMCP\nfrom elsewhere import made\n\nmcp = FastMCP('shop')\n"


def tool(name="find", text="Find an order.", parameters=""):
    return f'\n\n@mcp.tool\ndef {name}({parameters}):\n    """{text}"""\n'


def export(description, **fields):
    schema = {"type": "object", "properties": fields}
    return [{"name": "find", "description": description, "input_schema": schema}]


def notebook(*cells):
    return {"cells": [{"cell_type": "code", "source": cell} for cell in cells]}


DOCUMENTED = HEAD + tool(
    text="Find it.\n\n    Args:\n        code: Its code.\n\n    Never guess a code.\n    ",
    parameters="code: str",
)
