"""Check what a language model is told about your tools."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flake8_tooldocs.api import check_tool
    from flake8_tooldocs.model.finding import Finding

__version__ = "0.3.0"
__all__ = ["Finding", "check_tool"]


def __getattr__(name: str) -> Any:
    # flake8 imports this package on every run, and most runs never need the engine.
    if name in __all__:
        from flake8_tooldocs import api

        return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
