"""The output schemas that `diff` derives, against those that the SDKs published."""

import json

import pytest

from flake8_tooldocs.compare.outputs import output_of
from flake8_tooldocs.compare.parameters import schema_changes
from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.model.data import from_plain
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.project.text_filter import Projects
from tests.sdk.outputs import ANNOTATIONS, RECORDING, SERVERS, source

# A field with a default is always sent, and the SDK's own types are not ours to read.
SHAPING = ("parameter", "type", "choices", "form")


def outputs(requirement, project, **settings):
    project({"requirements.txt": requirement, "a.py": source(requirement)})
    run = Run(Projects(Settings(**settings)))
    path = run.open("a.py", source(requirement)).path
    return [output_of(each[0]) for each in run.contents(path).tools]


@pytest.mark.parametrize("requirement", SERVERS)
def test_fields_and_types_are_those_published(project, requirement):
    recording, wrong = json.loads(RECORDING.read_text()), {}
    derived = outputs(requirement, project, is_comparing=True)
    for annotation, ours in zip(ANNOTATIONS, derived, strict=True):
        theirs = recording[f"{requirement} {annotation}"]
        if ours and theirs:
            changes = schema_changes(Schema.of(from_plain(theirs, ours.at), ours.at), ours)
            is_foreign = "TextContent" in annotation
            differing = [c for c in changes if c.part in SHAPING and not (c.doubt and is_foreign)]
            wrong.update({annotation: differing} if differing else {})
        elif ours or theirs:
            wrong[annotation] = theirs
    assert wrong == {}


def test_a_plain_run_derives_none(project):
    assert not any(outputs("mcp==2.4.1", project))
