"""From a parsed Python file to its tools."""

from __future__ import annotations

import ast
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from flake8_tooldocs.discovery.found import Found
from flake8_tooldocs.discovery.search import Search
from flake8_tooldocs.engine.contents import Contents
from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS
from flake8_tooldocs.model.position import top_of
from flake8_tooldocs.model.tool import Role, Sdk, Tool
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
    with contents.containing(top_of(filename), "this file"):
        search = Search(Module(tree, lines, Path(os.path.abspath(filename))), settings).run()
        contents.names = search.project.checked.scope.assigned.keys() if search.found else set()
        contents.requests = search.requests
        for at, error in search.failures:
            contents.fail(at, error)
        for found in sorted(search.found, key=lambda found: found.declaration.at.use):
            search.project.lookups = 0
            name = getattr(found.function_node or found.site.node, "name", None)
            with contents.containing(found.declaration.at, repr(name) if name else "this tool"):
                if candidates := _candidates(found):
                    contents.tools.append(candidates)
    return contents


def _candidates(found: Found) -> list[Tool]:
    read = ((form, form.read_as(declaration)) for form, declaration in found.candidates)
    tools = [replace(tool, sdk=Sdk(form.framework.title)) for form, tool in read if tool]
    frameworks = list(dict.fromkeys(tool.framework for tool in tools))
    doubt = None
    if found.is_possible:
        doubt = Unknown("nothing gives the list to a known SDK")
    elif len(frameworks) > 1:
        doubt = Unknown(f"it may be {' or '.join(frameworks)}")
    elif len(tools) > 1:
        doubt = Unknown("this file does not show how the SDK is given it")
    return [_placed(replace(tool, framework_doubt=doubt), found) for tool in tools]


def _placed(tool: Tool, found: Found) -> Tool:
    if found.is_copy:
        why = Unknown("a vendored SDK has a version of its own, and may be patched")
        tool = replace(tool, refusals=(), parameter_doubt=why)
    groups = frozenset() if tool.place.is_versioned else found.groups
    place = tool.place._replace(groups=groups, branch=found.site.branch)
    return replace(tool, place=place, role=Role.POSSIBLE if found.is_possible else tool.role)
