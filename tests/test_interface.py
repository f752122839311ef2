"""What has been released stays. Add to these lists; never take from them."""

import inspect
import json

import pytest

import flake8_tooldocs
from flake8_tooldocs.rules import all_rules
from tests.support import WEAK_TOOL, flake8, printed_codes, tooldocs

CODES = """
    TD100 no-description  TD101 short-description  TD102 long-description  TD103 dropped-text
    TD104 duplicate-description  TD201 undescribed-parameter  TD202 unknown-parameter
    TD203 undelivered-parameter-text  TD204 wrong-default  TD205 unavailable-choice
    TD206 mispublished-parameter  TD301 developer-note  TD302 secret  TD303 private-host
    TD304 invisible-character  TD305 competing-instruction  TD306 directive-in-text
    TD401 no-when-not  TD402 misspelled-tool  TD501 invalid-name  TD502 duplicate-name
    TD503 required-but-absent  TD504 array-without-items  TD505 root-not-object
    TD506 unsatisfiable  TD507 refused-declaration  TD511 strict-open-object
    TD512 strict-keyword  TD513 strict-optional-property  TD514 forced-tool-choice
    TD601 undocumented-result  TD602 long-summary  TD603 broken-variants  TD604 broken-acl
    TD605 undescribed-attribute  TD606 undocumented-error  TD801 not-analysed
    TD901 no-when-to-use  TD902 no-result  TD903 no-limit  TD904 no-confirmation
    TD905 restated-name  TD906 unexplained-omission  TD907 implementation-detail
    TD908 constraint-in-prose  TD909 no-format  TD910 unstated-no-input
""".split()
FRAMEWORKS = """
    agno anthropic autogen claude-agent-sdk crewai dspy fastmcp google-adk haystack langchain
    llama-index mcp openai-agents pydantic-ai semantic-kernel smolagents statek strands
""".split()
CONFIGURATION = f"""\
[flake8]
tooldocs-min-sentences = 1
tooldocs-max-length = 5
tooldocs-decorators = {", ".join(f"a.b{n}={name}" for n, name in enumerate(FRAMEWORKS))}
tooldocs-injected = database, order_id
tooldocs-sdk-versions = fastmcp=3
"""


def test_codes_keep_their_names():
    released = dict(zip(CODES[::2], CODES[1::2]))
    assert released.items() <= {rule.code: rule.name for rule in all_rules()}.items()


def test_stored_configuration_is_read(project):
    project({"a.py": WEAK_TOOL, ".flake8": CONFIGURATION})
    assert printed_codes(flake8()) == ["TD102", "TD401"]


@pytest.mark.parametrize(
    "command, status",
    [
        ("check a.py", 1),
        ("show a.py", 0),
        ("show --summary --format text a.py", 0),
        ("fix --diff a.py", 1),
        ("fix --add-noqa a.py", 0),
        ("explain TD101", 0),
        ("--version", 0),
    ],
)
def test_commands(project, command, status):
    project({"a.py": WEAK_TOOL})
    assert tooldocs(*command.split()).returncode == status


def test_json_keys(project):
    source = """
        import statek
        @statek.tool
        def find(days: int = 3, **kwargs):
            '''Find.

            Args:
                days: How many.

            Note:
                Slow.
            '''
    """
    project({"a.py": source})
    [tool] = json.loads(tooldocs("show", "--format=json").stdout)
    assert tool.keys() >= {
        *"path line framework kind name description parameters dropped unknown".split(),
        *"characters estimated_tokens views classes".split(),
    }
    assert tool["parameters"][0].keys() >= {
        *"name description type required choices limits default".split()
    }
    assert tool["dropped"][0].keys() >= {"line", "text"}


def test_check_tool():
    keywords = {"ignore", "extend_select", "min_sentences", "max_length", "injected"}
    first, *others = inspect.signature(flake8_tooldocs.check_tool).parameters
    assert first == "tool" and keywords <= set(others)
    [finding] = flake8_tooldocs.check_tool({"name": "a", "description": "One."}, ignore=["TD4"])
    code, message, line, column = finding
    assert finding == flake8_tooldocs.Finding(code=code, message=message, line=line, column=column)
    assert (finding.code, finding.line, finding.column) == ("TD101", 1, 0)
