"""Work that must not be repeated as a project grows. The benchmark has the times."""

from collections import Counter
from pathlib import Path

import pytest

from flake8_tooldocs.cli import main
from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.entry_points import EntryPoints
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.interpreter import modules
from flake8_tooldocs.project.text_filter import Projects
from tests.published.growth import many_files, reexports
from tests.support import WEAK_TOOL, lint, opened


@pytest.fixture
def followed(monkeypatch):
    start, counts = modules.ModuleFrame.__init__, Counter()

    def counting(frame, run, module, location):
        counts[module.path] += 1
        start(frame, run, module, location)

    monkeypatch.setattr(modules.ModuleFrame, "__init__", counting)
    return counts


@pytest.mark.parametrize(
    "command, runs",
    [("check", 1), ("show", 1), ("fix --add-noqa", 1), ("fix --add-noqa --remove-unused-noqa", 2)],
)
@pytest.mark.parametrize("make", [many_files, reexports])
def test_each_module_is_followed_once_in_a_run(project, followed, make, command, runs):
    project({"pyproject.toml": "", **make(20)})
    main(command.split())
    assert max(followed.values()) == runs


def test_nested_projects_do_not_push_out_the_one_around_them(project, followed):
    nested = {f"shop/nested{n}/{name}": "" for n in range(9) for name in ("setup.cfg", "a.py")}
    project({"pyproject.toml": "", **many_files(2), **nested, "shop/nested0/a.py": WEAK_TOOL})
    main(["check"])
    assert followed[Path("shop/main.py").absolute()] == 1


_SERVER = {
    "shop/__init__.py": "",
    "shop/texts.py": "CITY = 'TODO: a city'\nNOTES = {}",
    "shop/notes.py": "from shop.texts import NOTES\nNOTES['room'] = 'TODO: a room'",
    "shop/models.py": "import pydantic\nclass Stay(pydantic.BaseModel):\n    nights: int",
    "shop/find.py": """
        from pydantic import Field
        from shop.texts import CITY
        def find_shop(city: str = Field(description=CITY)):
            "Call book_rooms first, and then list_stay."
    """,
    "shop/book.py": """
        from pydantic import Field
        from shop import models, texts
        def book_room(book_rooms: str = Field(description=texts.NOTES['room'])): "Book."
        def list_stays(stays: list['models.Stay']): "List."
    """,
    "shop/main.py": """
        from mcp.server.fastmcp import FastMCP
        from shop import notes, find, book
        server = FastMCP('shop')
        for each in (find.find_shop, book.book_room, book.list_stays):
            server.add_tool(each)
    """,
}


@pytest.mark.parametrize(
    "name, built",
    [
        ("find", ["find_shop"]),
        ("texts", ["find_shop"]),
        ("notes", ["book_room"]),
        ("models", ["list_stays"]),
        ("book", ["book_room", "list_stays"]),
        ("main", ["book_room", "list_stays", "find_shop"]),
    ],
)
def test_one_file_has_only_its_own_tools_built_and_gets_the_same_findings(project, name, built):
    project(_SERVER)
    path, whole = Path(f"shop/{name}.py").absolute(), Run(Projects(Settings()))
    focused = Run(Projects(Settings()))
    focused.focus = {path}
    tools = focused._of(path).files[str(path.with_name("main.py"))].tools
    assert [tool.name.value for tool, *_ in tools if not tool.unabridged] == built
    for asking in (path, path.with_name("book.py")):
        found, expected = ([p.finding for p in run.problems(asking)] for run in (focused, whole))
        assert found == expected and (found or asking.stem == "main")


def test_type_that_cannot_be_evaluated_in_another_file_does_not_stop_a_save(project):
    deep = "list[" * 150 + "int" + "]" * 150 + " | None"
    aliases = "".join(f"T{n + 1} = 'T{n}'\n" for n in range(600))
    book = f"T0 = {deep!r}\n{aliases}def book_room(a: T600): 'Book.'\nlist_stays = book_room"
    project({**_SERVER, "shop/book.py": book})
    run, path = Run(Projects(Settings())), Path("shop/find.py").absolute()
    run.focus = {path}
    assert "TD401" in [problem.code for problem in run.problems(path)]


@pytest.mark.parametrize(
    "body, is_entered",
    [
        ("return register(app)", True),
        ('"""Called before register."""', False),
        ("return is_known_tool(app)", False),
        ("return app.mount('/static', files)", False),
    ],
)
def test_function_is_entered_only_if_its_code_may_lead_to_a_tool(monkeypatch, body, is_entered):
    entered = []
    monkeypatch.setattr(
        EntryPoints, "enter", lambda _, function, **__: entered.append(function.node)
    )
    lint(f"import fastmcp\ndef register(app):\n    app.add_tool(find)\ndef main(app):\n    {body}")
    assert [node.name for node in entered] == ["main"] * is_entered + ["register"]


def test_script_does_not_wait_for_the_rest_of_its_project(project):
    project({"script.py": WEAK_TOOL, "shop/__init__.py": "", "shop/tools.py": WEAK_TOOL})
    run, path = opened(WEAK_TOOL, "script.py")
    assert run.problems(path) and list(run.workspace(path).parsed) == [path]
