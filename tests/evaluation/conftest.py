import json
import os
from typing import NamedTuple

import pytest

from flake8_tooldocs.cli import main
from tests.evaluation.mock import MockApi
from tests.evaluation.post_office import KEY, ONE_QUESTION, TOOLS


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def report(self):
        return json.loads(self.out)


@pytest.fixture
def api(monkeypatch, tmp_path):
    """Point both SDKs at a mock, so that no test can reach a vendor or use a real key."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "OPENAI_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    # Loading the machine's certificates would take most of a test's time.
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    with MockApi() as server:
        for name in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):  # anthropic looks for profiles there.
            monkeypatch.setenv(name, str(tmp_path))
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.address)
        monkeypatch.setenv("OPENAI_BASE_URL", f"{server.address}/v1")
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        yield server


@pytest.fixture
def command(api, project, capsys):
    """Return a function that runs `tooldocs` in this process, beside q.toml and post.py."""
    project({"post.py": TOOLS, "q.toml": ONE_QUESTION})
    return lambda *arguments: Done(
        main([arguments[0], "--jobs=1", *arguments[1:]]), *capsys.readouterr()
    )


@pytest.fixture
def evaluate(command):
    def evaluate(*arguments, provider="chat"):
        return command("eval", "q.toml", f"--model={provider}:m", *arguments)

    return evaluate
