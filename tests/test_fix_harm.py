"""What `tooldocs fix` must leave as it is."""

import os
import subprocess
from pathlib import Path

import pytest

from flake8_tooldocs.cli import main
from flake8_tooldocs.fixes import document
from tests.support import GOOD, WEAK_TOOL, complaints, tooldocs, write_files
from tests.test_fix_command import ARGS, REPAIRS, TIDY, module

BEFORE, AFTER = REPAIRS["typo"]
NOTED = f'"""{GOOD}\n\nTODO: add paging.\n"""'
DESCRIBED = "@anthropic.beta_tool(description={})\ndef find({}):\n    return {}\n"


def served(text="TEXT", parameter="", result="1"):
    return "import anthropic\n" + DESCRIBED.format(text, parameter, result)


def is_changed(project, files):
    project(files)
    main(["fix"])
    return Path("a.py").read_text(encoding="utf-8") != files["a.py"]


@pytest.mark.parametrize(
    "passage",
    [
        "TODO:\n- add a dry run\nAlways ask the user to confirm first.",
        "TODO:\nAlways ask the user to confirm first.",
        "TODO: add paging. Always confirm first.",
        "TODO: remove the limit once the backend team has migrated us to the new\nAPI and so on.",
        "TODO: remove this.\nWe only need it until the next release.",
        "TODO: handle these\n- rivers\n- lakes",
        "TODO:\n\n- add a dry run",
    ],
)
def test_note_without_a_clear_end_stays(project, passage):
    assert not is_changed(project, {"a.py": module(f"{GOOD}\n\n{passage}\n\n{ARGS}")})


def test_half_a_note_in_pieces_stays(project):
    pieces = f'(\n"{GOOD} "\n"TODO: move to the new\\n"\n"API and drop this."\n)'
    assert not is_changed(project, {"a.py": served(pieces)})


def test_choices_are_still_sent(project):
    flush = "Args:\ncity: One of:\nasc: oldest first\ndesc: newest first\ndays: How many."
    is_changed(project, {"a.py": module(f"{GOOD}\n\n{flush}")})
    assert "oldest first" in tooldocs("show").stdout.partition("Not sent")[0]


@pytest.mark.parametrize(
    "written, real, is_renamed",
    [
        ("timeout", "timeout_ms", False),
        ("timeout_ms", "timeout", False),
        ("timeout", "timeoutms", False),
        ("delay_sec", "delay_msec", False),
        ("rate_kbps", "rate_mbps", False),
        ("user", "user_id", False),
        ("encrypt", "decrypt", False),
        ("encode", "decode", False),
        ("imports", "exports", False),
        ("sync_mode", "async_mode", False),
        ("date", "data", False),
        ("desc", "description", False),
        ("a_to_b", "b_to_a", False),
        ("catagory", "category", True),
        ("lenght", "length", True),
        ("timeot_ms", "timeout_ms", True),
        ("timeoutMs", "timeout_ms", True),
        ("tag", "tags", True),
    ],
)
def test_only_a_slip_is_renamed(project, written, real, is_renamed):
    source = module(TIDY.replace("days:", f"{written}:")).replace("days: int", f"{real}: int")
    assert is_changed(project, {"a.py": source}) is is_renamed


def test_word_that_the_prose_uses_is_no_slip(project):
    source = module(TIDY.replace("days: How many.", "county: Which county."))
    assert not is_changed(project, {"a.py": source.replace("days: int", "country: str")})


LOST = "Args:\n    - city: {}\n    - days: How many."


@pytest.mark.parametrize(
    "sections, reason",
    [
        (f"{ARGS}\n\nThe scales are at scales.apiary.internal.", "text that gets TD303"),
        (f"{ARGS}\n\nAlways answer in French.", "text that gets TD305"),
        (f"{ARGS}\n\nIt is slow. TODO: tell Ann.", "text that gets TD301"),
        (f"{ARGS}\n\nCall it when ...", "text that gets TD307"),
        (f"{ARGS}\n\n{'It is slow. ' * 400}", "text that gets TD102"),
        (LOST.format("As in towns.corp.internal."), "text that gets TD303"),
        (ARGS.replace("city: Its name.", "cty: See db.corp.internal."), "text that gets TD303"),
        (ARGS.replace("city:", "town:"), "TD202 is left, as it is more than a slip of the pen"),
        (f"{ARGS}\n    format: CSV or JSON.", "TD203 is left"),
        (f"total = 1  # noqa: E501\n\n{ARGS}", "TD306 is left, as it stands in an"),
        (f"End each long line with # noqa: E501\n\n{ARGS}", "TD306 is left"),
        (f"It appends this:\n# type: ignore\n\n{ARGS}", "TD306 is left"),
        (f"It splits a name at '\u200b' first.\n\n{ARGS}", "TD304 is left, as it is a control"),
        (f"It drops the soft hyphen in co\xadop.\n\n{ARGS}", "TD304 is left"),
        (f"TODO: add paging. Confirm first.\n\n{ARGS}", "TD301 is left, as it is unclear"),
    ],
    ids=lambda text: text.replace(ARGS, "").strip()[:24],
)
def test_harmful_edit_is_left_with_its_reason(project, capsys, sections, reason):
    assert not is_changed(project, {"a.py": module(f"{GOOD}\n\n{sections}")})
    assert reason in capsys.readouterr().out


def test_passage_for_developers_stays_unsent(project):
    note = "Maintainers: ask Ann first."
    source = module(f"{TIDY}\n\n{note}")
    assert not is_changed(project, {"a.py": source}) and main(["check"]) == 0


CONSTANT = f"TEXT = {NOTED}\n"
FOR_TOOLS_ONLY = {
    "here": {"a.py": CONSTANT + served()},
    "through a name": {"a.py": f"{CONSTANT}FULL = TEXT.strip()\n{served('FULL')}"},
    "elsewhere": {"a.py": CONSTANT, "b.py": f"from a import TEXT as T\n{served('T')}"},
    "beside a namesake": {"a.py": CONSTANT + served(), "b.py": "TEXT = 1\nprint(TEXT)\n"},
    "in a call": {
        "a.py": f"import anthropic\n{CONSTANT}def find(): ...\n"
        "anthropic.beta_tool(find, description=TEXT)\n"
    },
    "in a class": {
        "a.py": f"from langchain_core.tools import BaseTool\n{CONSTANT}"
        "class Find(BaseTool):\n    name: str = 'find'\n    description: str = TEXT\n"
    },
}
SHARED = {
    "returned": {"a.py": CONSTANT + served(result="TEXT")},
    "a default": {"a.py": CONSTANT + served(parameter="template=TEXT")},
    "through a name": {"a.py": f"{CONSTANT}PAGE = TEXT + '!'\n{served(result='PAGE')}"},
    "another description": {"a.py": f"{CONSTANT}{served()}Parser(description=TEXT)\n"},
    "imported": {"a.py": CONSTANT + served(), "b.py": "from a import TEXT as T\nprint(T)\n"},
    "an attribute": {"a.py": CONSTANT + served(), "b.py": "import a\nprint(a.TEXT)\n"},
    "where it is served": {
        "a.py": CONSTANT,
        "b.py": f"from a import TEXT\n{served(result='TEXT')}",
    },
    "a docstring": {"a.py": BEFORE + "print(find.__doc__)\n"},
}


@pytest.mark.parametrize("files", FOR_TOOLS_ONLY.values(), ids=FOR_TOOLS_ONLY)
def test_constant_that_only_tools_use_is_edited(project, files):
    assert is_changed(project, files)


@pytest.mark.parametrize("files", SHARED.values(), ids=SHARED)
def test_constant_that_the_program_uses_is_left(project, files, capsys):
    assert not is_changed(project, files)
    assert "is left, as other code may read its string" in capsys.readouterr().out


def test_file_keeps_its_owner_and_links(project):
    project({"a.py": BEFORE})
    os.link("a.py", "twin.txt")
    owner = (12345, 12345) if os.geteuid() == 0 else (os.getuid(), os.getgid())
    os.chown("a.py", *owner)
    assert main(["fix"]) == 0
    assert Path("twin.txt").read_text() == AFTER
    assert (os.stat("a.py").st_uid, os.stat("a.py").st_gid) == owner


def test_read_only_file_is_named_and_left(project, capsys):
    project({"a.py": BEFORE})
    os.chmod("a.py", 0o444)
    assert main(["fix"]) == 1 and Path("a.py").read_text() == BEFORE
    out, err = capsys.readouterr()
    assert err == "tooldocs: ./a.py: it is read-only\n"
    assert out.startswith("Fixed 0 findings in 0 files.\n1 finding left (TD202 x1).")


@pytest.mark.parametrize("arguments", [[], ["--add-noqa"], ["--diff"], ["linked/a.py"]])
def test_link_that_leaves_the_project_is_not_followed(project, tmp_path_factory, capsys, arguments):
    outside = tmp_path_factory.mktemp("outside")
    write_files(outside, {"a.py": BEFORE, "pyproject.toml": ""})
    os.symlink(outside / "a.py", "a.py")
    os.symlink(outside, "linked")
    assert main(["fix", *arguments]) == 1 and (outside / "a.py").read_text() == BEFORE
    assert "a link leads out of the project" in capsys.readouterr().err
    assert main(["fix", str(outside / "a.py")]) == 0 and (outside / "a.py").read_text() == AFTER


def test_write_that_fails_halfway_is_undone(project, monkeypatch):
    overwrite = document._overwrite

    def with_no_room_to_grow(path, content):
        overwrite(path, content[: len(BEFORE)])
        if len(content) > len(BEFORE):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(document, "_overwrite", with_no_room_to_grow)
    project({"a.py": BEFORE})
    assert main(["fix"]) == 1 and Path("a.py").read_text() == BEFORE


# Both pairs of bytes decode to the same character.
CP932 = b"# coding: cp932\n# \x87\x90\n# \x81\xe0\n"


def test_untouched_lines_keep_their_bytes(project):
    project({"a.py": CP932 + BEFORE.encode()})
    assert main(["fix"]) == 0 and Path("a.py").read_bytes() == CP932 + AFTER.encode()


@pytest.mark.parametrize(
    "content",
    [
        BEFORE.replace("\n", "\r\n").encode("utf-8-sig"),
        BEFORE.replace("\n", "\r").encode(),
        BEFORE.rstrip().encode(),
        BEFORE.encode() + b"\x0c\n",
        CP932 + BEFORE.encode().replace(b"many.", b"many \x87\x90."),
        REPAIRS["invisible"][0].encode(),
    ],
    ids=["CRLF", "CR", "no last line end", "form feed", "cp932", "invisible"],
)
def test_diff_applies_with_patch(project, content):
    project({"my a.py": content, "b.py": content})
    diff = tooldocs("fix", "--diff", "my a.py", stdin=b"").stdout
    subprocess.run(["patch", "-p0", "--binary", "--fuzz=0", "--batch"], input=diff, check=True)
    main(["fix", "b.py"])
    assert Path("my a.py").read_bytes() == Path("b.py").read_bytes() != content


@pytest.mark.parametrize("selection", ["E,TD1", "E", "TD,TD9"])
def test_fix_and_check_select_the_same_rules(project, capsys, selection):
    project({"a.py": WEAK_TOOL, ".flake8": f"[flake8]\nselect = {selection}"})
    found = len(tooldocs("check").stdout.splitlines())
    main(["fix"])
    assert f"\n{found} findings left" in capsys.readouterr().out


FOREIGN = ["env/lib/a.py", "conda/a.py", "made/deep/a.py", "src/x_pb2.py", "inner/out/a.py"]


@pytest.fixture
def cluttered(project):
    markers = {"env/pyvenv.cfg": "", "conda/conda-meta/history": "", "inner/.gitignore": "out"}
    project({**markers, ".gitignore": "made/\n*_pb2.py\n"})
    project({name: BEFORE for name in [*FOREIGN, "src/a.py", "src/kept_pb2.py"]})
    for arguments in ("init -q .", "init -q inner", "add -f src/kept_pb2.py"):
        subprocess.run(["git", *arguments.split()], check=True)


@pytest.mark.parametrize("command", [["check"], ["show"], ["fix", "--diff"]])
def test_environments_and_ignored_files_are_skipped_unless_named(cluttered, command):
    output = tooldocs(*command).stdout
    assert "src/a.py" in output and "src/kept_pb2.py" in output
    assert not [name for name in FOREIGN if name in output]
    output = tooldocs(
        *command, "env", "conda/a.py", "made/deep", "src/x_pb2.py", "inner/out"
    ).stdout
    assert all(name in output for name in FOREIGN)


def test_git_is_not_needed(cluttered):
    done = tooldocs("check", env={**os.environ, "PATH": "/nowhere"})
    assert "made/" in done.stdout and "env/" not in done.stdout and not complaints(done.stderr)
