"""The release of an SDK that a module's tools are judged under."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from flake8_tooldocs.config.settings import BadSetting, Settings
from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS, Framework
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.project.versions import (
    AssumedRelease,
    claims_of_folder,
    claims_of_script,
    newest_allowed,
    newest_in_series,
    release_of,
)


def validate(settings: Settings) -> None:
    """Check the settings that name frameworks."""
    for option, named in (("decorators", settings.decorators), ("functions", settings.functions)):
        for framework in (each for each in named.values() if each not in FRAMEWORKS):
            names = ", ".join(sorted(FRAMEWORKS))
            raise BadSetting(f"tooldocs-{option} takes the frameworks {names}, not {framework!r}")
    releases = ((name, each) for name in FRAMEWORKS for each in FRAMEWORKS[name].releases)
    known = dict.fromkeys(f"{name}={release_of(each)[0]}" for name, each in releases)
    for name, version in settings.sdk_versions.items():
        if f"{name}={release_of(version)[0]}" not in known:
            accepted = f"{', '.join(known)} or a release of one"
            raise BadSetting(f"tooldocs-sdk-versions takes {accepted}, not '{name}={version}'")


class Releases:
    """Each folder's manifests are read once, so one of these serves one run."""

    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        self.of = cache(self._find)
        self._workspace = workspace
        self._settings = settings
        self._of_folder = cache(lambda name, folder: claims_of_folder(name, folder, workspace))

    def _find(self, framework: Framework, path: Path) -> AssumedRelease:
        name, workspace = framework.distribution, self._workspace
        if not framework.releases:
            return AssumedRelease((), "")
        if version := self._settings.sdk_versions.get(framework.name):
            release = newest_in_series(version, framework.releases)
            return AssumedRelease(release, "set by tooldocs-sdk-versions")
        claims = claims_of_script(name, path, workspace) or self._of_folder(name, path.parent)
        if not claims:  # It may be a part of a script.
            users = (user for level in workspace.upstream(path) for user in level)
            claims = [claim for user in users for claim in claims_of_script(name, user, workspace)]
        return newest_allowed(name, framework.releases, claims)
