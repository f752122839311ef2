"""A function that is declared as a tool, and the classes that its parameters expose."""

from __future__ import annotations

from flake8_tooldocs.assembly.declaration import Declaration
from flake8_tooldocs.assembly.parameters import refuse
from flake8_tooldocs.frameworks.statek.classes import classes_in, is_marked, read_class
from flake8_tooldocs.frameworks.statek.functions import read_function
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.source.values import docstring_of


def read_tool(declaration: Declaration) -> Tool | None:
    if declaration.flag("hidden") is True:
        return None
    function, is_subtask = declaration.function, declaration.symbol == "statek.subtask"
    tool = read_function(declaration, is_subtask=is_subtask)
    refusals = [*tool.refusals]
    if not function.starred("**") and function.doubt is None and declaration.symbol:
        refusals.append(refuse(declaration, "STATEK refuses a tool without '**kwargs'; add it"))
    for argument in function.named:
        if is_subtask and argument.name == "id":
            refusals.append(refuse(argument, "STATEK reserves 'id' in a subtask; rename it"))
    tool.refusals = refusals
    annotated = dict.fromkeys(cls for a in function.named for cls in classes_in(a.annotation))
    # A class with markup of its own is judged where it is defined.
    unmarked = (cls for cls in annotated if not is_marked(getattr(docstring_of(cls), "value", "")))
    tool.classes = [read_class(declaration._replace(site=cls, at=cls.at)) for cls in unmarked]
    return tool
