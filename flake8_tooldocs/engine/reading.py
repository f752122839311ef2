"""From a parsed module to the tools that it declares."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cache
from pathlib import Path

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.discovery.assignments import as_assigned
from flake8_tooldocs.discovery.found import Found
from flake8_tooldocs.discovery.leads import Leads
from flake8_tooldocs.discovery.loading import made_at
from flake8_tooldocs.discovery.mounts import Mounts
from flake8_tooldocs.discovery.search import Search
from flake8_tooldocs.engine.blindness import account_for
from flake8_tooldocs.engine.declared import Declared
from flake8_tooldocs.engine.identity import at_its_row, distinct
from flake8_tooldocs.engine.relations import Relations
from flake8_tooldocs.engine.remains import raw_strings_of_source
from flake8_tooldocs.engine.versions import release_for
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.finding import Blindness, Unseen
from flake8_tooldocs.model.position import top_of
from flake8_tooldocs.model.raw_strings import RawString
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Role, Sdk, Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.project.text_filter import TextFilter
from flake8_tooldocs.source.parsing import readable


class Reader:
    """Reads the modules of one workspace, as it is at one revision."""

    def __init__(self, text_filter: TextFilter, settings: Settings) -> None:
        self._workspace = workspace = text_filter.workspace
        self._settings = settings
        self._leads = Leads(text_filter, settings)
        self._mounts = cache(lambda framework: Mounts(workspace, framework.mounting))
        self._release = cache(lambda each, folder: release_for(each, folder, workspace, settings))
        self._declared = cache(self._search)
        self._relations = Relations(workspace, settings, self._declared)

    def read(self, path: Path) -> Contents:
        declared, top = self._declared(path), readable(path, self._workspace)
        return self._relations.complete(top, declared) if top and declared else Contents()

    def _search(self, path: Path) -> Declared | None:
        if not (top := readable(path, self._workspace)):
            return None
        # The names are copied, so that a module without tools does not stay in memory.
        contents = Contents(names=frozenset(top.assigned))
        read: list[tuple[Found, list[Tool]]] = []
        with contents.containing(top_of(top.module.name), "this file"):
            search = Search(top, self._workspace, self._settings, self._leads).run()
            contents.unseen += (
                Unseen(at, Blindness.GENERATED, f.name) for at, f in search.generated
            )
            for expr, error in search.failures:
                contents.fail(expr.at, error, raw_strings=raw_strings_of_source([expr]))
            readings = []
            for found in sorted(search.found, key=lambda found: found.declaration.at.use):
                with _containing(found, contents):
                    readings.append((found, self._candidates(found, path.parent)))
            named = {f.function_node for f, tools in readings if tools and whole(tools[0].name)}
            for found, candidates in readings:
                with _containing(found, contents):
                    if candidates and candidates[0].role is Role.GUIDANCE:
                        contents.guidance.append(candidates[0])
                    elif account_for(found, candidates, contents, named):
                        read.append((found, candidates))
            contents.tools += distinct(read)
        return Declared(contents, read)

    def _candidates(self, found: Found, folder: Path) -> list[Tool]:
        tools = []
        for form, declaration in found.candidates:
            framework = form.framework
            assumed = self._release(framework, folder)
            declaration = declaration._replace(
                release=assumed.release, description_keyword=framework.description_keyword
            )
            if tool := form.read(declaration):
                sdk = Sdk(framework.title, assumed.version, assumed.why, framework.sends_defaults)
                tool = replace(tool, sdk=sdk)
                if framework.mounting and found.server and isinstance(tool.name, Text):
                    name = self._mounts(framework).prefixed(tool.name, found.server)
                    tool = replace(tool, name=name)
                tools.append(at_its_row(as_assigned(tool, found.step), found))
        doubt = _framework_doubt(found, tools)
        return [_placed(replace(tool, framework_doubt=doubt), found) for tool in tools]


def _containing(found: Found, contents: Contents) -> AbstractContextManager[None]:
    found.step.expr.project.lookups = 0
    name = getattr(found.function_node or found.step.site.node, "name", None)
    label = repr(name) if name else "this tool"
    return contents.containing(found.declaration.at, label, _raw_strings(found))


def _raw_strings(found: Found) -> Iterator[RawString]:
    declaration = found.declaration
    subject = declaration.function.definition if found.subject else found.step.expr
    parts = (subject, declaration.model, *declaration.arguments.keywords.values())
    yield from raw_strings_of_source(filter(None, parts))


def _framework_doubt(found: Found, tools: Sequence[Tool]) -> Unknown | None:
    frameworks = list(dict.fromkeys(tool.framework for tool in tools))
    if found.is_possible:
        return Unknown("nothing gives the list to a known SDK")
    if len(frameworks) > 1:
        return Unknown(f"it may be {' or '.join(frameworks)}")
    return Unknown("this file does not show how the SDK is given it") if len(tools) > 1 else None


def _placed(tool: Tool, found: Found) -> Tool:
    if found.is_copy:
        why = Unknown("a vendored SDK has a version of its own, and may be patched")
        tool = replace(tool, refusals=(), parameter_doubt=why)
    groups = frozenset() if tool.place.is_versioned else found.groups
    server = made_at(found.server) if found.server else None
    place = tool.place._replace(groups=groups, branch=found.step.branch, server=server)
    return replace(tool, place=place, role=Role.POSSIBLE if found.is_possible else tool.role)
