import json
import os
import threading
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
    with MockApi() as server:
        for name in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):  # anthropic looks for profiles there.
            monkeypatch.setenv(name, str(tmp_path))
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.address)
        monkeypatch.setenv("OPENAI_BASE_URL", f"{server.address}/v1")
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def evaluate(api, project, capsys):
    """Return a function that runs `tooldocs eval` in this process, on q.toml and post.py."""
    project({"post.py": TOOLS, "q.toml": ONE_QUESTION})

    def evaluate(*arguments, provider="chat"):
        status = main(["eval", "q.toml", f"--model={provider}:m", "--jobs=1", *arguments])
        return Done(status, *capsys.readouterr())

    return evaluate
