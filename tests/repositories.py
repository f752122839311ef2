"""Making git repositories for tests."""

import os
import subprocess

_NOBODY = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "test"), ("EMAIL", "test@example.com"))
}


def git(*arguments):
    environment = {**os.environ, **_NOBODY, "GIT_CONFIG_GLOBAL": os.devnull}
    command = ["git", "-c", "protocol.file.allow=always", *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def commit(folder="."):
    """Commit all that a folder holds, to a branch called main if it is not yet a repository."""
    if not os.path.exists(os.path.join(folder, ".git")):
        git("init", "--initial-branch=main", folder)
    git("-C", folder, "add", "--all")
    git("-C", folder, "commit", "--allow-empty", "--message=Change")
    return git("-C", folder, "rev-parse", "HEAD")
