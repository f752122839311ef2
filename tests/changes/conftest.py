"""Committing a project, editing it, and running the commands that compare the two."""

import json
import os

import pytest

from flake8_tooldocs.cli import main
from tests.repositories import commit


@pytest.fixture
def tooldocs(capsys):
    def run(*arguments):
        return (main(arguments), *capsys.readouterr())

    return run


@pytest.fixture
def edit(project):
    """Commit some files, then write others over them. None deletes one."""

    def apply(before, after):
        project(before)
        commit()
        for name in (name for name in after if after[name] is None):
            os.remove(name)
        project({name: content for name, content in after.items() if content is not None})

    return apply


@pytest.fixture
def statuses(tooldocs):
    def run(*arguments):
        report = json.loads(tooldocs("diff", "--format=json", *arguments)[1])
        return [(each["name"], each["status"]) for each in report["tools"]]

    return run


@pytest.fixture
def findings(tooldocs):
    def run(*arguments):
        status, out, _ = tooldocs("check", "--since=HEAD", "--format=json", *arguments)
        found = {(each["tool"], each["code"]) for each in json.loads(out)}
        assert status == bool(found)
        return found

    return run
