"""From a parsed Python file to its tools."""

from __future__ import annotations

import ast
import os
from collections.abc import Sequence
from pathlib import Path

from flake8_tooldocs.assembly.registry import FRAMEWORKS
from flake8_tooldocs.discovery.found import Found
from flake8_tooldocs.discovery.search import Search
from flake8_tooldocs.engine.contents import Contents
from flake8_tooldocs.model.text import Position
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.settings import BadSetting, Settings
from flake8_tooldocs.source.module import Module


def validate(settings: Settings) -> None:
    """Check the settings that name frameworks."""
    for framework in settings.decorators.values():
        if framework not in FRAMEWORKS:
            names = ", ".join(sorted(FRAMEWORKS))
            raise BadSetting(f"tooldocs-decorators takes the frameworks {names}, not {framework!r}")
    known = [f"{name}={version}" for name in FRAMEWORKS for version in FRAMEWORKS[name].versions]
    for name, version in settings.sdk_versions.items():
        if f"{name}={version}" not in known:
            accepted = ", ".join(known)
            raise BadSetting(f"tooldocs-sdk-versions takes {accepted}, not '{name}={version}'")


def read_source(tree: ast.AST, lines: Sequence[str], filename: str, settings: Settings) -> Contents:
    contents = Contents()
    with contents.containing(Position(1, 0), "this file"):
        search = Search(Module(tree, lines, Path(os.path.abspath(filename))), settings).run()
        contents.names = search.project.checked.scope.assigned.keys() if search.found else set()
        contents.requests = search.requests
        for at, error in search.failures:
            contents.fail(at, error)
        for found in sorted(search.found, key=lambda found: found.declaration.at):
            search.project.lookups = 0
            name = getattr(found.function_node or found.site.node, "name", None)
            with contents.containing(found.declaration.at, repr(name) if name else "this tool"):
                if candidates := _candidates(found):
                    contents.tools.append(candidates)
    return contents


def _candidates(found: Found) -> list[Tool]:
    tools = list(filter(None, (read(declaration) for read, declaration in found.readings)))
    frameworks = list(dict.fromkeys(tool.framework for tool in tools))
    for tool in tools:
        groups = frozenset() if tool.is_versioned else found.groups
        tool.place = tool.place._replace(groups=groups, branch=found.site.branch)
        if found.is_copy:
            _allow_for_patches(tool)
        if found.is_possible:
            tool.role = Role.POSSIBLE
            tool.framework_doubt = Unknown("nothing in this file gives the list to a known SDK")
        elif len(frameworks) > 1:
            tool.framework_doubt = Unknown(f"it may be {' or '.join(frameworks)}")
        elif len(tools) > 1:
            tool.framework_doubt = Unknown("this file does not show how the SDK is given it")
    return tools


def _allow_for_patches(tool: Tool) -> None:
    """A vendored SDK has a version of its own, and is often patched to withhold a parameter."""
    tool.refusals = ()
    optional = (parameter for parameter in tool.parameters if not parameter.required)
    tool.accounted_for |= {p.path for p in optional if not any(f.types for f in p.schema.forms())}
