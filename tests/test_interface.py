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
    TD207 untyped-parameter  TD208 mismatched-handler  TD307 placeholder  TD403 missing-tool
    TD404 false-read-only-hint  TD508 invalid-schema  TD509 invalid-property-name
    TD510 past-a-count  TD802 unseen-tools  TD911 no-annotations  TD912 too-many-tools
    TD913 null-default  TD914 long-qualified-name
""".split()
FRAMEWORKS = """
    agno anthropic autogen claude-agent-sdk crewai dspy fastmcp google-adk haystack langchain
    llama-index mcp openai-agents pydantic-ai semantic-kernel smolagents statek strands google-genai
""".split()
CONFIGURATION = f"""\
[flake8]
tooldocs-min-sentences = 1
tooldocs-max-length = 5
tooldocs-decorators = {", ".join(f"a.b{n}={name}" for n, name in enumerate(FRAMEWORKS))}
tooldocs-injected = database, order_id
tooldocs-sdk-versions = fastmcp=3
"""
TABLE = """\
[tool.tooldocs]
min-sentences = 1
max-length = 5
max-tools = 9
max-tokens = 900
when-not = "rivals"
decorators = { "a.b" = "mcp" }
functions = ["c.*=mcp"]
injected = ["database", "order_id"]
sdk-versions = { fastmcp = "3.2.4" }
extend-select = ["TD912"]
extend-ignore = ["TD301"]
extend-exclude = ["b.py"]
per-file-ignores = { "c.py" = ["TD"] }
"""
QUESTIONS = """\
version = 1
system = "You staff a shop."

[[question]]
ask = "Where is order 7?"
call = "find"
with = { number = "7" }
never = "*"
"""
LATER_QUESTIONS = """\
model = "chat:any"

[[question]]
id = "second-look"
before = ["Where is my order?", "Which one?"]
ask = "The seventh."
call = ["find"]
like = { number = "7" }
results = { find = "On its way." }
tools = ["find"]

[[question]]
ask = "Hello!"
never = "*"
"""


def test_codes_keep_their_names():
    released = dict(zip(CODES[::2], CODES[1::2]))
    assert released.items() <= {rule.code: rule.name for rule in all_rules()}.items()


def test_stored_configuration_is_read(project):
    project({"a.py": WEAK_TOOL, ".flake8": CONFIGURATION})
    assert printed_codes(flake8()) == ["TD102", "TD401"]


def test_stored_table_is_read(project):
    project({**dict.fromkeys(("a.py", "b.py", "c.py"), WEAK_TOOL), "pyproject.toml": TABLE})
    assert printed_codes(flake8()) == ["TD102"]


FIND = "import anthropic\n@anthropic.beta_tool\ndef find(number: str): 'Find an order.'"


@pytest.mark.parametrize(
    "command",
    [
        "eval q.toml a.py --fresh",
        "eval --draft 3 a.py --model chat:any",
        "improve q.toml a.py --writer chat:other --write --send-source",
    ],
)
def test_commands_that_ask_a_model(project, command):
    project({"a.py": FIND, "q.toml": LATER_QUESTIONS})
    assert "Would send" in tooldocs(*command.split(), "--dry-run").stdout


def test_stored_questions_are_read(project):
    project({"a.py": FIND, "q.toml": QUESTIONS})
    done = tooldocs("eval", "q.toml", "a.py", "--model=chat:any", "--dry-run", "--format=json")
    assert json.loads(done.stdout)["question_count"] == 1


@pytest.mark.parametrize(
    "command, status",
    [
        ("check a.py", 1),
        ("check --fail-on error a.py", 0),
        ("show a.py", 0),
        ("show --summary --format text a.py", 0),
        ("fix --diff a.py", 1),
        ("fix --add-noqa a.py", 0),
        ("fix --remove-unused-noqa --exit-zero a.py", 0),
        *((f"check --format {name} a.py", 1) for name in ("text", "json", "github", "sarif")),
        *((f"show --format {name} a.py", 0) for name in ("mcp", "anthropic", "openai")),
        ("diff --sdk fastmcp=4 --format markdown --fail-on breaking a.py", 0),
        ("explain TD101", 0),
        ("--version", 0),
    ],
)
def test_commands(project, command, status):
    project({"a.py": WEAK_TOOL})
    assert tooldocs(*command.split()).returncode == status


@pytest.mark.parametrize("command", ["lsp", "lsp --stdio --extend-select=TD9"])
def test_language_server(project, command):
    body = json.dumps(dict(jsonrpc="2.0", id=1, method="initialize", params={"capabilities": {}}))
    done = tooldocs(*command.split(), stdin=f"Content-Length: {len(body)}\r\n\r\n{body}")
    capabilities = json.loads(done.stdout.partition("\n\n")[2])["result"]["capabilities"]
    assert capabilities["hoverProvider"] and capabilities["textDocumentSync"]
    kinds = capabilities["codeActionProvider"]["codeActionKinds"]
    assert {"quickfix", "source.fixAll.tooldocs"} <= set(kinds)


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
        *"characters estimated_tokens views classes end_line sdk_version".split(),
    }
    assert tool["parameters"][0].keys() >= {
        *"name description type required choices limits default".split()
    }
    assert tool["dropped"][0].keys() >= {"line", "text"}


def test_check_tool():
    keywords = {"ignore", "extend_select", "min_sentences", "max_length", "injected", "when_not"}
    first, *others = inspect.signature(flake8_tooldocs.check_tool).parameters
    assert first == "tool" and keywords <= set(others)
    [finding] = flake8_tooldocs.check_tool({"name": "a", "description": "One."}, ignore=["TD4"])
    code, message, line, column = finding
    assert finding == flake8_tooldocs.Finding(code=code, message=message, line=line, column=column)
    assert (finding.code, finding.line, finding.column) == ("TD101", 1, 0)
