"""The release of an SDK that a module's tools are judged under."""

from __future__ import annotations

from pathlib import Path

from flake8_tooldocs.config.settings import BadSetting, Settings
from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS, Framework
from flake8_tooldocs.project.tree import Workspace
from flake8_tooldocs.project.versions import (
    AssumedRelease,
    from_project,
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


def release_for(
    framework: Framework, folder: Path, workspace: Workspace, settings: Settings
) -> AssumedRelease:
    if not framework.releases:
        return AssumedRelease((), "")
    if version := settings.sdk_versions.get(framework.name):
        release = newest_in_series(version, framework.releases)
        return AssumedRelease(release, "set by tooldocs-sdk-versions")
    return from_project(framework.name, framework.releases, folder, workspace)
