"""What a rule may ask about the project's other files. Each answer is worked out on demand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool


class Neighbours:
    """These are the answers where there is no project, as for an export."""

    def namesake(self, tool: Tool) -> Tool | None:
        """Return a tool of this name that another file surely registers on the same server."""
        return None

    def beside(self, tool: Tool) -> Sequence[Tool]:
        """Return all the project's tools that share a server or a list with this one.

        Tools of one group get the same object, so that what is worked out from it can be kept.
        """
        return ()

    def is_system_prompt(self, text: Text) -> bool:
        """Tell whether the project also gives a text to a model as its system prompt."""
        return False

    def may_have_tool(self, name: str) -> bool:
        return False

    def uses_as_data(self, name: str) -> bool:
        """Tell whether a name is that of a key, a variable or a parameter in the project."""
        return False

    def resembling(self, name: str, beside: Tool, *, by_word: bool) -> Iterator[Tool]:
        """Yield the tools of the same server that a name may be a slip for."""
        return iter(())
