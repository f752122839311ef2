"""A function that is declared as a tool, and the classes that its parameters expose."""

from __future__ import annotations


from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.statek.classes import classes_in, is_marked, read_class
from flake8_tooldocs.frameworks.statek.functions import read_function
from flake8_tooldocs.model.deviations import Refusal
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.signatures.models import own_docstring


def read_tool(declaration: Declaration) -> Tool | None:
    if declaration.flag("hidden") is True:
        return None
    function, is_subtask = declaration.function, declaration.symbol == "statek.subtask"
    tool = read_function(declaration, is_subtask=is_subtask)
    if not function.starred("**") and function.doubt is None and declaration.symbol:
        tool = tool.having(Refusal(tool.at, "a tool without '**kwargs'", "add it"))
    for param in function.named:
        if is_subtask and param.name == "id":
            tool = tool.having(Refusal(param.at, "the name 'id' in a subtask", "rename it"))
    annotated = dict.fromkeys(cls for a in function.named for cls in classes_in(a.annotation))
    # A class with markup of its own is judged where it is defined.
    unmarked = (cls for cls in annotated if not is_marked(getattr(own_docstring(cls), "value", "")))
    classes = [read_class(declaration._replace(model=cls, at=cls.at)) for cls in unmarked]
    return tool.altered(classes=classes)
