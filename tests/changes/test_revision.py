"""Reading a git revision as files."""

import hashlib
import re
import shlex
import shutil
from pathlib import Path

import pytest

from flake8_tooldocs.project.git import NoRevision
from flake8_tooldocs.project.revision import opened
from tests.repositories import commit, git


def refusal(name, folder):
    with pytest.raises(NoRevision) as caught, opened(name, folder) as revision:
        revision.read(folder / "a.py")
    return str(caught.value)


def test_serves_what_was_committed_and_leaves_the_index(project, tmp_path):
    project({"a.py": "old", "gone/é b.py": "gone"})
    commit()
    shutil.rmtree("gone")
    project({"a.py": "new", "untracked.py": ""})
    index = Path(".git/index").read_bytes()
    with opened("HEAD", tmp_path) as revision:
        listed = {".git": True, "a.py": False, "gone": True, "pyproject.toml": False}
        assert revision.entries(tmp_path) == listed
        assert revision.read(tmp_path / "a.py") == b"old"
        assert revision.read(tmp_path / "gone/é b.py") == b"gone"
        assert revision.read(tmp_path / "untracked.py") is None
        assert revision.read(tmp_path / "gone") is None
    assert Path(".git/index").read_bytes() == index
    assert Path("a.py").read_text() == "new"


def test_ignored_files_are_those_on_disk(project, tmp_path):
    project({".gitignore": "uv.lock\nmade/\n", "uv.lock": "lock", "made/a.py": "made"})
    commit()
    with opened("HEAD", tmp_path) as revision:
        assert revision.read(tmp_path / "uv.lock") == b"lock"
        assert revision.read(tmp_path / "made/a.py") == b"made"
        assert not revision.holds(tmp_path / "made/a.py")


def test_links_lead_where_they_led(project, tmp_path):
    project({"repo/real/a.py": "old"})
    links = {"repo/link": "real", "repo/real/up": "..", "repo/loop": "loop", "alias": "repo"}
    for name, target in links.items():
        Path(name).symlink_to(target)
    commit("repo")
    project({"repo/real/a.py": "new"})
    with opened("HEAD", tmp_path / "alias") as revision:
        assert revision.read(tmp_path / "alias/link/a.py") == b"old"
        assert revision.entries(tmp_path / "repo/real") == {"a.py": False}
        assert "loop" not in revision.entries(tmp_path / "repo")


def test_submodule_is_read_at_its_recorded_commit(project, tmp_path):
    project({"inner/a.py": "old", "outer/b.py": ""})
    commit("inner"), commit("outer")
    git("-C", "outer", "submodule", "add", tmp_path / "inner")
    commit("outer")
    project({"outer/inner/a.py": "new"})
    with opened("HEAD", tmp_path / "outer") as revision:
        assert revision.read(tmp_path / "outer/inner/a.py") == b"old"


def test_sparse_checkout_hides_the_same_files(project, tmp_path):
    project({"kept/a.py": "", "left/b.py": ""})
    commit()
    git("sparse-checkout", "set", "kept")
    with opened("HEAD", tmp_path) as revision:
        assert revision.holds(tmp_path / "kept/a.py")
        assert not revision.holds(tmp_path / "left/b.py")


def test_file_is_read_through_its_filter(project, tmp_path):
    git("init")
    git("config", "filter.coded.clean", "base64"), git("config", "filter.coded.smudge", "base64 -d")
    project({".gitattributes": "*.json filter=coded", "a.json": "old"})
    commit()
    project({"a.json": "new"})
    with opened("HEAD", tmp_path) as revision:
        assert revision.read(tmp_path / "a.json") == b"old"


def test_large_file_is_read_from_the_local_store(project, tmp_path):
    digest = hashlib.sha256(b"old").hexdigest()
    project({"a.py": f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize 3\n"})
    commit()
    assert "git lfs fetch" in refusal("HEAD", tmp_path)
    project({f".git/lfs/objects/{digest[:2]}/{digest[2:4]}/{digest}": "old"})
    with opened("HEAD", tmp_path) as revision:
        assert revision.read(tmp_path / "a.py") == b"old"


def test_three_dots_name_the_fork(project, tmp_path):
    fork = commit()
    git("branch", "topic")
    project({"a.py": ""})
    commit()
    git("switch", "topic")
    with opened("main...", tmp_path) as revision:
        assert revision.commit == fork


def test_each_cause_is_named(project, tmp_path, monkeypatch):
    assert "not in a git repository" in refusal("HEAD", tmp_path)
    git("init")
    assert "no commit yet" in refusal("HEAD", tmp_path)
    commit()
    for name in ("mian", "--all", "", "HEAD:pyproject.toml"):
        assert f"no revision {name!r}" in refusal(name, tmp_path)
    assert "is a range" in refusal("HEAD..HEAD", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "git is needed" in refusal("HEAD", tmp_path)


@pytest.mark.parametrize("name", ["origin/base", "base", "HEAD~1", "v1.0", "whole", "short"])
def test_shallow_clone_is_told_a_command_that_works(project, tmp_path, name):
    first = commit("origin")
    git("-C", "origin", "branch", "base"), git("-C", "origin", "tag", "v1.0")
    commit("origin")
    git("clone", "--depth=1", (tmp_path / "origin").as_uri(), "clone")
    name = {"whole": first, "short": first[:8]}.get(name, name)
    advice = re.search("shallow.*'git (fetch.*?)'", refusal(name, tmp_path / "clone"))
    git("-C", "clone", *shlex.split(advice[1]))
    with opened(name, tmp_path / "clone") as revision:
        assert revision.commit == first


def test_missing_content_is_no_empty_file(project, tmp_path):
    project({"a.py": "old"})
    commit()
    blob = git("rev-parse", "HEAD:a.py")
    Path(".git/objects", blob[:2], blob[2:]).unlink()
    assert "git lacks a.py" in refusal("HEAD", tmp_path)
