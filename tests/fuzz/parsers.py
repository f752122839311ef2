"""Fuzz the interpreter and the parsers that we wrote, guided by coverage. It needs atheris.

python -m tests.fuzz.parsers -max_total_time=1200 -timeout=10 -len_control=0 -max_len=300
"""

import json
import os
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["flake8_tooldocs"]):
    from flake8_tooldocs.compare.words import word_diff
    from flake8_tooldocs.config.settings import Settings
    from flake8_tooldocs.engine.judging import judge
    from flake8_tooldocs.evaluation.questions import CannotAsk, read_questions
    from flake8_tooldocs.evaluation.replies import from_chat
    from flake8_tooldocs.inputs.notebooks import NotANotebook, Notebook
    from flake8_tooldocs.model.contents import RERAISE
    from flake8_tooldocs.project.files import Disk
    from flake8_tooldocs.project.tree import Workspace
    from flake8_tooldocs.project.versions import from_project
    from flake8_tooldocs.render.reflow import reflowed
    from flake8_tooldocs.rules import all_rules
    from flake8_tooldocs.wire.exports import NotAnExport, decode_export, read_export
    from tests.support import lint

# Byte values from 128 stand for these, so that the fuzzer reaches past the keywords.
PROSE = (
    *("Args:\n", "Returns:\n", "Note:\n", "Attributes:\n", "STATEK-ACL:\n", "VARIANTS/", "/TOOL:"),
    *("Parameters\n----------\n", ":param ", "city", "days", "\n    ", "\n\n", "TODO", "```", "é"),
    *("Defaults to ", "one of ", "password=", "10.1.2.3", "\u200d", "# noqa", "use ", "not ", "。"),
    *("Call ", "find_city", " tool", "- ", "Do not ", "instead"),
)
JSON = (
    *('{"type":"object",', '"properties":{"a":{', '"type":', '"array"', '"items":{', "}", "]"),
    *('"required":["a"]', '"anyOf":[{', '"$ref":"#"', '"enum":[', "null", '"default":', '"x"'),
    *('{"result":{"tools":[{"name":"a",', '"inputSchema":', "data: ", "event: message\n", "\n\n"),
)
TOML = (
    *("[[package]]\n", 'name = "fastmcp"\n', "version = ", '"3.2.4"\n', "[project]\n", "fastmcp"),
    *("dependencies = [", "[tool.poetry.dependencies]\n", ">=2", "~=3.1", "[[question]]\n"),
    *('ask = "a"\n', 'call = "b"\n', "with = {", "never = ", '"*"\n', "system-file = ", "}\n"),
)
CODE = (
    *(
        "a = ",
        "a += ",
        "a.append(",
        "a[",
        "def f(a=1):\n ",
        "class K:\n ",
        "return ",
        "yield ",
        "f(",
    ),
    *(
        "while ",
        "for a in ",
        "if ",
        "else",
        "try:\n ",
        "except:\n ",
        "match a:\n case ",
        "lambda a:",
    ),
    *(
        "'a'",
        "9**9",
        "range(",
        "{**a}",
        "[*a]",
        ".format(",
        "f'{a:{a}}'",
        "K(",
        "self",
        "far",
        "\n",
    ),
    *("import ", "functools.partial(", "dataclasses.", "copy.deepcopy(", "getattr(", "app.tool("),
)
CELL = ("%%time\n", "%%writefile a.py\n", "%pip ", "a = !ls", "\\\n", '"""', "if a:\n    ", "a?\n")
SCRATCH = tempfile.TemporaryDirectory()


def check_docstring(declaration, text):
    imports = "import langchain_core, smolagents, statek, strands"
    signature = "def find(city: str, days: int = 3, **kwargs):"
    lint(f"{imports}\n{declaration}\n{signature}\n {text!r}", select=["TD9"])


def check_set_up(text):
    imports = "import copy, dataclasses, functools, far, fastmcp\napp = fastmcp.FastMCP()\na = []"
    with suppress(SyntaxError):
        lint(f"{imports}\n{text}\n@app.tool(description=a)\ndef find(city: a = a): ...")


def check_class(text):
    docstring = f"A.\n\nSTATEK-ACL:\n{text}"
    lint(f"class Till:\n {docstring!r}\n city: str")


def check_prompt(text):
    agent = f"Agent(instruction={text!r}, tools=[get_city])"
    lint(f"from google.adk import Agent\ndef get_city(): 'A.'\n{agent}")


def check_reply(text):
    with suppress(NotAnExport):
        judge(read_export(decode_export(text.encode()), "tools.json", Settings()), Settings())


def check_schema(text):
    check_reply(f'{{"name": "a", "description": "A.", "inputSchema": {text}}}')


def check_cell(text):
    saved = {"nbformat": 4, "cells": [{"cell_type": "code", "source": text}] * 2}
    with suppress(NotANotebook):
        lint(Notebook(json.dumps(saved).encode()).text)


def check_manifest(name, text):
    path = _saved(name, text)
    from_project("fastmcp", ["2.3.0", "4.0.0"], path.parent, Workspace(path.parent, Disk()))


def check_questions(text):
    with suppress(CannotAsk):
        read_questions(str(_saved("questions.toml", text)))


def check_arguments(text):
    call = {"function": {"name": "a", "arguments": text}}
    reply = from_chat({"choices": [{"message": {"tool_calls": [call]}}]})
    assert bool(reply.calls) != bool(reply.error)


def check_layout(text):
    old, new = text[: len(text) // 2], text[len(text) // 2 :]
    kept = "".join(run.text for run in word_diff(old, new) if run.kind != "removed")
    assert "".join(kept.split()) == "".join(new.split())
    reflowed(text, 20)


def _saved(name, text):
    path = Path(SCRATCH.name, f"{name}.d", name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


DECLARATIONS = (
    "@langchain_core.tool(parse_docstring=True)",
    *("@statek.tool", "@smolagents.tool", "@strands.tool", "@server.tool()"),
)
MANIFESTS = ("uv.lock", "Pipfile.lock", "pyproject.toml", "requirements.txt", "setup.cfg")
TARGETS = (
    *((partial(check_docstring, each), PROSE) for each in DECLARATIONS),
    *((check, PROSE) for check in (check_class, check_prompt, check_layout)),
    *((check, JSON) for check in (check_reply, check_schema, check_arguments)),
    *((partial(check_manifest, name), TOML) for name in MANIFESTS),
    (check_questions, TOML),
    (check_cell, CELL),
    *[(check_set_up, CODE)] * 4,
)


def check_one(data):
    check, words = TARGETS[data[0] % len(TARGETS) if data else 0]
    check("".join(chr(byte) if byte < 128 else words[byte % len(words)] for byte in data[1:]))


if __name__ == "__main__":
    os.environ[RERAISE] = "1"
    with atheris.instrument_imports(include=["flake8_tooldocs"]):
        all_rules()
    atheris.Setup(sys.argv, check_one)
    atheris.Fuzz()
