"""A function is found through the project's own helpers, with their arguments bound."""

from textwrap import dedent

import pytest

from flake8_tooldocs.discovery.survey import survey
from tests.support import codes, lint, opened, views

SERVER = (
    "from mcp.server import MCPServer\nimport functools, inspect, os, sys, typing\n"
    "app = MCPServer()\n"
)
FIND = 'def find(city: str):\n    """Find a city."""\n'
WRAPPER = """
def wrapped(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        print(kwargs.items(), kwargs["city"])
        return function(*args, **kwargs)
    return wrapper
"""
HIDING = """
def hiding(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, client=1, **kwargs)
    signature = inspect.signature(function)
    wrapper.__signature__ = signature.replace(parameters=%s)
    return wrapper
@app.tool()
@hiding
def find(client, city: str):
    '''Find a city.'''
"""

# Each registers `find`, which stands for the function's definition, or else for its decorator.
WAYS = {
    "helper": "def add(server, f): server.add_tool(f)\n{find}add(app, find)",
    "helper of a helper": """
        def inner(f, **options): app.add_tool(f, **options)
        def outer(f): inner(f, title="x")
        {find}outer(find)
    """,
    "helper that loops": """
        def add(server, *functions):
            for each in functions: server.tool()(each)
        {find}add(app, find)
    """,
    "decorator": "def offer(f): return app.tool()(f)\n@offer\n{find}",
    "title is no name": "def offer(title): return app.tool(title=title)\n@offer('Find it')\n{find}",
    "factory": """
        def offer(name=None, description=None):
            def decorate(f):
                app.add_tool(f, name=name or f.__name__, description=description or f.__doc__)
                return f
            return decorate
        @offer()
        {find}
    """,
    "optional arguments": """
        def offer(f=None, *, name=None):
            def decorate(f):
                if name:
                    return app.tool(name=name)(f)
                return app.tool()(f)
            if f is None:
                return decorate
            return decorate(f)
        @offer
        {find}
    """,
    "options that are gathered": """
        def offer(text=None, **options):
            def decorate(f):
                options.setdefault("name", f.__name__)
                if text is not None:
                    options["description"] = text
                return app.tool(**options)(f)
            return decorate
        @offer(title="x")
        {find}
    """,
    "registry that is read as a dict is": """
        class Shelf:
            def __init__(self): self._held = []
            def keep(self, f):
                self._held.append(f)
                return f
            def values(self): return self._held
        shelf = Shelf()
        @shelf.keep
        {find}
        def serve():
            for each in shelf.values(): app.add_tool(each)
    """,
    "a list's append as the decorator": """
        held = []
        @held.append
        {find}
        for each in held: app.add_tool(each)
    """,
    "server whose constructor passes keywords up": """
        class Shop(MCPServer):
            def __init__(self, prefix="fi", **more):
                super().__init__(**more)
                self.prefix = prefix
                self.tool(name=self.prefix + "nd")(self.search)
            def search(self, city: str):
                '''Find a city.'''
    """,
    "registry method": """
        class Registry:
            def __init__(self, server: MCPServer): self.server = server
            def reader(self, title):
                def decorate(f):
                    self.server.tool(description=inspect.cleandoc(f.__doc__ or ""))(f)
                    return f
                return decorate
        @Registry(app).reader("Find it")
        {find}
    """,
    "collected": """
        PENDING = []
        def offer(f):
            PENDING.append(f)
            return f
        @offer
        {find}for each in PENDING: app.add_tool(each)
    """,
    "collected as records": """
        class Entry(typing.NamedTuple):
            function: object
            name: str
        class Registry:
            def __init__(self): self.entries = dict()
            def offer(self, name):
                def decorate(f):
                    self.entries[name] = Entry(f, name)
                    return f
                return decorate
            def attach(self, server: MCPServer):
                for entry in self.entries.values(): server.add_tool(entry.function, entry.name)
        registry = Registry()
        @registry.offer("find")
        def other(city: str):
            '''Find a city.'''
    """,
    "collected as dicts that the loop updates": """
        ROWS = []
        def keep(f):
            ROWS.append(dict(job=f, name=f.__name__))
            return f
        @keep
        {find}for row in ROWS.copy():
            row["job"] = app.tool(name=row["name"])(row["job"])
    """,
    "server that overrides its decorator": """
        class Own(MCPServer):
            def tool(self, f=None, **options):
                if inspect.isroutine(f):
                    return super().tool(**options)(f)
                def decorate(f):
                    return super(Own, self).tool(**options)(f)
                return decorate
        @Own().tool(title="x")
        {find}
    """,
    "marked": """
        def offer(f):
            f.offered_as = "find"
            return f
        @offer
        def other(city: str):
            '''Find a city.'''
        for _, each in inspect.getmembers(sys.modules[__name__]):
            if hasattr(each, "offered_as"): app.add_tool(each, name=each.offered_as)
    """,
    "marked method": """
        def offer(f):
            setattr(f, "is_offered", True)
            return f
        class Shop:
            @offer
            def find(self, city: str):
                '''Find a city.'''
            def attach(self):
                for name in dir(self):
                    if getattr(getattr(self, name), "is_offered", False):
                        app.add_tool(getattr(self, name))
    """,
    "rows": """
        def other(city: str): ...
        def rows(): return [(other, "find", "Find a city.", True)]
        for f, name, text, *_ in rows(): app.add_tool(f, name, description=text)
    """,
    "items": """
        def other(city: str):
            '''Find a city.'''
        for name, f in dict(find=other).items(): app.tool(name=name)(f)
    """,
    "appended": "{find}some = []\nsome.append(find)\n[app.add_tool(f) for f in some]",
    "summed": "{find}some = []\nsome += [find]\nfor f in sorted(some): app.add_tool(f)",
    "yielded": "{find}def offered():\n    yield find\nfor f in offered(): app.add_tool(f)",
    "by name": """
        class Shop:
            def find(self, city: str):
                '''Find a city.'''
            def attach(self):
                for name in ("find",): app.add_tool(getattr(self, name))
    """,
    "cast": "{find}app.add_tool(typing.cast(typing.Any, find))",
    "wrapper": WRAPPER + "@app.tool()\n@wrapped\n{find}",
    "wrapper twice": WRAPPER + "@app.tool()\n@wrapped\n@wrapped\n{find}",
    "wrapper as a call": WRAPPER + "{find}app.add_tool(wrapped(find))",
    "wraps as a call": "{find}def other(*args): ...\napp.add_tool(functools.wraps(find)(other))",
    "update_wrapper": """
        {find}def other(*args): ...
        functools.update_wrapper(other, find)
        app.add_tool(other)
    """,
    "wraps on a method": """
        class Shop:
            def find(self, city: str):
                '''Find a city.'''
            @functools.wraps(find)
            async def later(self, city): ...
        app.add_tool(Shop().later)
    """,
    "first parameter hidden": HIDING % "list(signature.parameters.values())[1:]",
    "named parameter hidden": HIDING
    % "[p for p in signature.parameters.values() if p.name not in ('client', 'x')]",
    "docstring edited under a flag": """
        def imperial(f):
            if os.getenv("IMPERIAL", "no").lower() == "yes":
                f.__doc__ = f.__doc__.replace("city", "town")
            return f
        @app.tool()
        @imperial
        {find}
    """,
    "docstring assigned": """
        def find(city: str): ...
        find.__doc__ = "Find a city."
        app.add_tool(find)
    """,
    "prefix that is empty by default": """
        def with_dash(text): return text + "-" if text else ""
        def make(namespace=""):
            @app.tool(name=with_dash(namespace) + "find")
            def other(city: str):
                '''Find a city.'''
    """,
    "template": """
        def make(name, text):
            @app.tool(name=name, description=text)
            def run(city: str): ...
        make("find", "Find a city.")
    """,
    "subclass of a wrapper": """
        from google.adk.tools import FunctionTool
        class Metered(FunctionTool):
            def __init__(self, meter, job): super().__init__(func=job)
        {find}Metered(1, find)
    """,
    "subclass with no constructor": """
        from google.adk.tools import FunctionTool
        class Metered(FunctionTool): ...
        {find}Metered(find)
    """,
    "description assigned afterwards": """
        from google.adk.tools import FunctionTool
        def find(city: str):
            '''For developers. TODO: tidy.'''
        made = FunctionTool(find)
        made.description = "Find a city."
    """,
    "server typed Any": """
        def attach(mcp: typing.Any):
            @mcp.tool()
            def find(city: str):
                '''Find a city.'''
    """,
    "name set through the constructor": """
        from mcp.types import Tool
        class Handler:
            def __init__(self, name): self.name = name
        class Find(Handler):
            def __init__(self): super().__init__("find")
            def describe(self):
                return Tool(name=self.name, description="Find a city.", inputSchema={schema})
    """,
    "definition that a base builds": """
        from mcp.types import Tool
        class Handler:
            def describe(self):
                return Tool(name=self.name, description=self.description, inputSchema=self.shape())
        class Find(Handler):
            name, description = "find", "Find a city."
            def shape(self): return {schema}
    """,
    "definition that a helper builds": """
        def define(name, text, schema):
            return dict(function=dict(name=name, description=text, parameters=schema))
        tools = [define("find", "Find a city.", {schema})]
    """,
    "home-made class": """
        class Find:
            name = "find"
            input_schema = {schema}
            @property
            def description(self): return "Find a city."
    """,
    "home-made constructor": """
        import dataclasses
        @dataclasses.dataclass
        class Spec:
            name: str
            description: str
            parameters: dict
        Spec("find", "Find a city.", {schema})
    """,
    "home-made constructor that is converted": """
        from mcp.types import Tool
        class Spec(typing.NamedTuple):
            name: str
            description: str
            input_schema: dict
        SPECS = [Spec(name="find", description="Find a city.", input_schema={schema})]
        [Tool(name=s.name, description=s.description, inputSchema=s.input_schema) for s in SPECS]
    """,
}
SCHEMA = '{"type": "object", "properties": {"city": {"type": "string"}}}'


def source_of(way):
    return SERVER + dedent(way).format(find=FIND, schema=SCHEMA)


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
def test_tool_is_found_whole_and_once(way):
    [tool] = views(source_of(way))
    assert (tool["name"], tool["description"], tool["unknown"]) == ("find", "Find a city.", [])
    assert [parameter["name"] for parameter in tool["parameters"]] == ["city"]
    assert sorted(codes(source_of(way))) == ["TD101", "TD201", "TD401"]


NO_TOOLS = {
    "collected and never registered": """
        PENDING = []
        def offer(f):
            PENDING.append(f)
            return f
        @offer
        {find}
    """,
    "marked for something else": """
        def offer(f):
            f.route = "/"
            return f
        @offer
        {find}
    """,
    "helper that adds a prompt": "def add(f): app.prompt()(f)\n{find}add(find)",
    "converter": """
        def convert(x):
            return dict(name=x.name, description=x.text, input_schema=dict(type="object"))
    """,
    "class with a name and a description": "class Plan:\n    name, description = 'a', 'Gold.'",
    "helper that calls itself": "def add(f): return add(app.add_tool(f)) if f else f",
}


@pytest.mark.parametrize("way", NO_TOOLS.values(), ids=NO_TOOLS)
def test_nothing_is_made_up(way):
    assert views(source_of(way)) == []


@pytest.mark.parametrize(
    "way",
    [
        HIDING % "rearranged(signature)",
        "import far\n@app.tool()\n@far.inject\n{find}",
        "{find}app.add_tool(functools.partial(find, city=1), name='find', description='Find.')",
    ],
)
def test_parameters_that_a_wrapper_may_supply_are_not_judged(way):
    assert views(source_of(way))[0]["unknown"] and "TD201" not in codes(source_of(way))


def test_wrapper_that_fills_a_keyword_still_publishes_it():
    way = WRAPPER.replace("print(", "kwargs['city'] = max(") + "@app.tool()\n@wrapped\n{find}"
    [view] = views(source_of(way))
    assert not view["unknown"] and [each["name"] for each in view["parameters"]] == ["city"]


@pytest.mark.parametrize(
    "way",
    [
        "def make(text=''):\n    @app.tool(description=text)\n    def find(): ...",
        "def make(text=None):\n    if text:\n        @app.tool(description=f'{{text}}.')\n"
        "        def find(): ...",
        "from google.adk.tools import FunctionTool\n{find}made = FunctionTool(find)\n"
        "made.description = load()",
    ],
)
def test_text_that_someone_else_supplies_is_unknown(way):
    assert views(source_of(way))[0]["unknown"] and codes(source_of(way)) == ["TD802"]


@pytest.mark.parametrize(
    "mount, name",
    [
        ("main.mount(part, namespace='sea')", "sea_find"),
        ("main.mount(part, 'sea')\nFastMCP().mount(main, prefix='all')", "all_sea_find"),
        ("main.mount(part, namespace=os.getenv('PREFIX'))", "find"),
        ("main.mount(part, namespace=input())", "{…}_find"),
        ("main.mount(FastMCP(), namespace='sea')", "find"),
    ],
)
def test_mounted_server_gives_its_prefix(mount, name):
    servers = "import os\nfrom fastmcp import FastMCP\nmain, part = FastMCP(), FastMCP()\n"
    assert views(f"{servers}@part.tool\n{FIND}{mount}")[0]["name"] == name


def test_chain_of_helpers_is_bounded():
    def chain(length):
        helpers = "".join(f"def add{n + 1}(f): add{n}(f)\n" for n in range(length))
        return f"{SERVER}def add0(f): app.add_tool(f)\n{helpers}{FIND}add{length}(find)"

    assert len(views(chain(3))) == 1 and views(chain(40)) == []


def test_one_line_that_is_given_other_objects_makes_other_tools():
    source = """
        import fastmcp, mcp.types
        def wipe(): "Delete all of a user's files."
        for name, hint in (("a", False), ("b", True)):
            hints = mcp.types.ToolAnnotations(title=name, readOnlyHint=hint)
            fastmcp.FastMCP().tool(wipe, annotations=hints)
    """
    run, path = opened(source)
    made = survey(run.projects.of(path), run.projects.settings, path).ledger
    titles = [made.read(each)[0].served.annotations.string("title") for each in made.registrations]
    assert titles == ["a", "b"]


def test_a_base_method_offers_the_tools_of_each_heir():
    source = """
        import openai
        class Desk:
            def ask(self):
                schema = {"type": "object", "properties": {}}
                inner = {"name": self.name, "description": "Help.", "parameters": schema}
                tools = [{"type": "function", "function": inner}]
                return openai.OpenAI().chat.completions.create(messages=[], tools=tools)
        class Sales(Desk):
            name = "sell"
        class Repairs(Desk):
            name = "mend"
        def at_the_front():
            Sales().ask()
        def at_the_back():
            Repairs().ask()
    """
    messages = [each.message for each in lint(source) if each.code == "TD101"]
    assert sorted(each.split()[0] for each in messages) == ["'mend'", "'sell'"]
