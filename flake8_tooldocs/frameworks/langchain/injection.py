"""The types whose values LangChain supplies itself."""

from __future__ import annotations

from flake8_tooldocs.signatures.annotations import Annotation

_INJECTED = ("InjectedToolArg", "InjectedToolCallId", "InjectedState", "InjectedStore")


def is_injected_type(annotation: Annotation) -> bool:
    return "ToolRuntime" in annotation.class_names or bool(annotation.marker_names & {*_INJECTED})
