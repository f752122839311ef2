"""Fuzz the parsers that we wrote, guided by coverage. It needs atheris.

python -m tests.fuzz.parsers -max_total_time=600 -timeout=5 -len_control=0 -max_len=300
"""

import json
import os
import sys

import atheris

with atheris.instrument_imports(include=["flake8_tooldocs"]):
    from flake8_tooldocs.engine.contents import RERAISE
    from flake8_tooldocs.engine.exports import NotAnExport, decode_export, read_export
    from flake8_tooldocs.engine.judging import judge
    from flake8_tooldocs.rules import all_rules
    from flake8_tooldocs.settings import Settings
    from tests.support import lint

# Byte values from 128 stand for these, so that the fuzzer reaches past the keywords.
WORDS = (
    *("Args:\n", "Returns:\n", "Note:\n", "Attributes:\n", "STATEK-ACL:\n", "VARIANTS/", "/TOOL:"),
    *("Parameters\n----------\n", ":param ", "city", "days", "\n    ", "\n\n", "TODO", "```", "é"),
    *("Defaults to ", "one of ", "password=", "10.1.2.3", "\u200d", "# noqa", "use ", "not ", "。"),
)
DECLARATIONS = (
    "@langchain_core.tool(parse_docstring=True)",
    *("@statek.tool", "@smolagents.tool", "@strands.tool", "@server.tool()"),
)


def check_one(data):
    text = "".join(chr(byte) if byte < 128 else WORDS[byte % len(WORDS)] for byte in data[1:])
    choice = data[0] % (len(DECLARATIONS) + 2) if data else 0
    if choice < len(DECLARATIONS):
        imports = "import langchain_core, smolagents, statek, strands"
        signature = "def find(city: str, days: int = 3, **kwargs):"
        lint(f"{imports}\n{DECLARATIONS[choice]}\n{signature}\n {text!r}", select=["TD9"])
    elif choice == len(DECLARATIONS):
        docstring = f"A.\n\nSTATEK-ACL:\n{text}"
        lint(f"class Till:\n {docstring!r}\n city: str")
    else:
        _check_export(text)


def _check_export(text):
    export = json.dumps({"name": "a", "description": text, "inputSchema": None})
    try:
        valid = decode_export(export.replace("null}", f"{text}}}").encode())
        judge(read_export(valid, "tools.json", Settings()), Settings())
    except NotAnExport:
        pass


if __name__ == "__main__":
    os.environ[RERAISE] = "1"
    with atheris.instrument_imports(include=["flake8_tooldocs"]):
        all_rules()
    atheris.Setup(sys.argv, check_one)
    atheris.Fuzz()
