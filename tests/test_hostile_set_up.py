"""Endless or prying set-up code ends in an unknown value, and the other tools are still read."""

import json
import os
import sys

import pytest

from tests.support import WEAK_TOOL, tooldocs

DESCRIBED = "\n@beta_tool(description=TEXT)\ndef described(): ...\n"
ENDLESS = {
    "loop": "TEXT = 'a'\nwhile True:\n    TEXT = TEXT.swapcase()\n    if not TEXT:\n        break",
    "growing list": "parts = ['a']\nfor each in parts:\n    parts.append(each)\nTEXT = str(parts)",
    "list that grows between branches": "import far\na = []\nfor n in range(200_000):\n"
    "    if far.x:\n        pass\n    a.append(n)\nTEXT = str(len(a))",
    "recursion": "def f(n):\n    return f(n + 1)\nTEXT = f(0)",
    "wide recursion": "def f(n):\n    return f(n - 1) + f(n - 1) if n else ''\nTEXT = f(35) or 'a'",
    "long range": "TEXT = 'a'\nfor n in range(10**12):\n    TEXT = str(n)",
    "nested loops": "r = range(999)\nTEXT = str(len([0 for a in r for b in r for c in r]))",
    "power": "TEXT = str(9**9**9**9)",
    "squares": "n = 3\nfor _ in range(99):\n    n *= n\nTEXT = str(n)",
    "shift": "TEXT = str(1 << 10**12)",
    "repeated text": "TEXT = 'a' * 10**10",
    "repeated list": "TEXT = str([[0] * 10**5] * 10**10)",
    "doubled text": "TEXT = 'a'\nfor _ in range(99):\n    TEXT += TEXT",
    "doubled list": "a = ['a']\nfor _ in range(99):\n    a = [a, a]\nTEXT = str(a)",
    "doubled copy": "import copy, json\na = {}\nfor _ in range(50):\n    a = {1: a, 2: a}\n"
    "TEXT = json.dumps(copy.deepcopy(a))",
    "padding": "TEXT = 'a'.ljust(10**10) + f'{1:{10**10}}' + '%9999999999d' % 1",
    "replacing": "TEXT = 'aaaaaaaa'\nfor _ in range(9):\n    TEXT = TEXT.replace('a', TEXT)",
    "generator": "def f():\n    while True:\n        yield 'a'\nTEXT = ''.join(f())",
    "circle": "a = []\na.append(a)\nTEXT = str(a == [a])",
    "property": "class K:\n    def __getattr__(self, n):\n        return self.a\nTEXT = K().b",
    "nested pattern": "import re\nTEXT = re.sub('(a+)+b', '', 'a' * 99)",
    "long pattern": "import re\nTEXT = re.sub('a*' * 20 + 'b', '', 'a' * 99)",
    "optional pattern": "import re\nTEXT = re.sub('a?' * 50 + 'a' * 50, '', 'a' * 50)",
    "repeated pattern": "import re\nfor n in range(99_999):\n"
    "    TEXT = re.sub('a*b', '', 'a' * 3_000) + str(n)",
    "wide pattern": "import re\nfor n in range(9_999):\n"
    "    TEXT = re.sub('(?i)' + '[\\0-\\uffff]' * 38 + str(n), '', '')",
    "many groups": "import re\nGROUPS = '(' * 95 + '.*' + ')' * 95\n"
    "TEXT = str(re.findall(f'(?={GROUPS})', 'a' * 3_100))",
    "many branches": "import far\nTEXT = 'a'\n" + "if far.x():\n    TEXT += 'b'\n" * 200,
}
if sys.version_info >= (3, 12):
    ENDLESS["circle of aliases"] = (
        "import far, pydantic\ntype A = B\ntype B = A\nclass M(pydantic.BaseModel):\n    a: A\n"
        "TEXT = M(a=far.x).a"
    )
# Each is one step over something large, which a loop repeats.
LARGE = """import copy, functools, os, typing, far
text, items, table = ' a' * 24_000, list(range(100_000)), {f'k{n}': n for n in range(20_000)}
key, choice, hidden = tuple(items), typing.Literal[1], far.Pick(items)
class K: ...
made = K()
vars(made).update(table)
@functools.cache
def cached(n): ...
"""
for step in (
    "kept.append(items[:])",
    "kept.append(text[1:])",
    "kept.append(text.strip())",
    "kept.append(os.path.join(text, text))",
    "kept.append(copy.copy(made))",
    "kept.append(type('L', (), table))",
    "class K(K): ...",
    "table[key] = n",
    "hidden['a'] = n",
    "isinstance(n, items)",
    "setattr(made, far.x, n)",
    "cached(n), cached.cache_clear()",
    "choice = typing.Literal[choice, choice]; typing.get_args(choice)",
):
    ENDLESS[step] = f"{LARGE}kept = []\nfor n in range(50_000):\n    {step}\n    TEXT = str(n)"


def shown(project, set_up, others={}):
    project({"shop/pyproject.toml": "", "shop/a.py": WEAK_TOOL + set_up + DESCRIBED, **others})
    done = tooldocs("show", "--format=json", "shop", most_bytes=2**30)
    tools = {each["name"]: each for each in json.loads(done.stdout)}
    assert tools["find_order"]["description"] == "Find an order."
    return tools.get("described"), done.stdout + done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("set_up", ENDLESS.values(), ids=ENDLESS)
def test_endless_code_gives_an_unknown_value_or_names_a_limit(project, set_up):
    tool, printed = shown(project, set_up)
    assert tool["unknown"] if tool else "is past the limit" in printed


@pytest.mark.parametrize(
    "path, is_read",
    [
        ("'text.txt'", True),
        ("'../private.txt'", False),
        ("os.path.join(OUTER, 'private.txt')", False),
        ("'.env'", False),
        ("'.hidden/text.txt'", False),
        pytest.param("'link.txt'", False, marks=pytest.mark.skipif("os.name == 'nt'")),
    ],
)
def test_only_the_projects_own_files_are_read(project, path, is_read):
    names = "private.txt", "shop/text.txt", "shop/.env", "shop/.hidden/text.txt"
    project(dict.fromkeys(names, "Words from a file."))
    if "link" in path:
        os.symlink(os.path.abspath("private.txt"), "shop/link.txt")
    set_up = f"import os, pathlib\nOUTER = {os.getcwd()!r}\n"
    _, printed = shown(
        project, f"{set_up}TEXT = (pathlib.Path(__file__).parent / ({path})).read_text()"
    )
    assert ("Words from a file." in printed) == is_read
