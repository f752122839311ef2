"""Replies that have been paid for. Any file may be missing or broken, and is then asked again."""

from __future__ import annotations

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path

from flake8_tooldocs.evaluation.apis import Model, Prompt
from flake8_tooldocs.evaluation.replies import Call, Reply

FOLDER = Path(".tooldocs_cache", "replies-1")  # The number is the version of the format.
DAYS_KEPT = 7  # A model's name may come to mean another model.
_FINISHED, _UNFINISHED = ".reply", ".unfinished"


def key_of(model: Model, prompt: Prompt, repeat: int) -> str:
    request = [str(model), model.address, model.max_tokens, prompt.digest, repeat]
    return hashlib.sha256(json.dumps(request).encode()).hexdigest()


class Cache:
    """A reply is kept as unfinished until the run that needs it has come to its end."""

    def __init__(self, *, is_read: bool) -> None:
        self._is_read = is_read
        self._oldest = time.time() - DAYS_KEPT * 86_400
        self._in_use: list[Path] = []

    def get(self, key: str, *, only_unfinished: bool) -> Reply | None:
        suffixes = [_UNFINISHED] if only_unfinished else [_UNFINISHED, _FINISHED]
        for path in (FOLDER / f"{key}{suffix}" for suffix in suffixes if self._is_read):
            with suppress(OSError, ValueError, TypeError, RecursionError):
                if path.stat().st_mtime >= self._oldest:
                    calls, text, echo = json.loads(path.read_bytes())
                    made = tuple(Call(str(n), dict(given), str(id)) for n, given, id in calls)
                    self._in_use.append(path)
                    return Reply(made, str(text), echo=list(echo))
        return None

    def put(self, key: str, reply: Reply) -> None:
        path = FOLDER / f"{key}{_UNFINISHED}"
        with suppress(OSError):
            if not FOLDER.exists():
                FOLDER.mkdir(0o700, parents=True)
                (FOLDER.parent / ".gitignore").write_text("*\n", encoding="ascii")
            path.write_text(json.dumps([reply.calls, reply.text, reply.echo]), encoding="ascii")
            self._in_use.append(path)

    def finish(self) -> None:
        for path in self._in_use:
            with suppress(OSError):
                path.replace(path.with_suffix(_FINISHED))
        for path in (*FOLDER.glob(f"*{_FINISHED}"), *FOLDER.glob(f"*{_UNFINISHED}")):
            with suppress(OSError):
                if path.stat().st_mtime < self._oldest:
                    path.unlink()
