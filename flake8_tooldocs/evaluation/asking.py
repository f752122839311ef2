"""Many requests to one model: several at a time, none that the cache has, and when to stop."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractContextManager, aclosing
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from flake8_tooldocs.evaluation.apis import Model, Prompt
from flake8_tooldocs.evaluation.cache import Cache, key_of
from flake8_tooldocs.evaluation.client import Client, RequestFailed
from flake8_tooldocs.evaluation.replies import Reply

INTERRUPTED = "interrupted"
FAILURES_IN_A_ROW = 10
Task = Callable[[], Awaitable[None]]
Progress = Callable[[int], AbstractContextManager[Callable[[int], None]]]


class Request(NamedTuple):
    prompt: Prompt
    flaw: Callable[[Reply], str | None]  # Why a reply that came whole is still of no use.
    repeat: int = 0  # How often the same was asked before.
    # Only a run that was broken off may answer it. Otherwise a check would check nothing.
    wants_news: bool = False


class Cost(NamedTuple):
    requests: int = 0
    input_tokens: int = 0
    cached: int = 0


class Asker:
    def __init__(self, model: Model, cache: Cache, jobs: int, progress: Progress) -> None:
        self.model = model
        self.stopped: str | None = None  # Why, if it ended early.
        self.cached = self.input_tokens = self.output_tokens = 0
        self._cache = cache
        self._jobs = jobs
        self._progress = progress
        self._failures = 0

    def cost(self, requests: Sequence[Request]) -> Cost:
        unpaid = [each.prompt.tokens for each in requests if not self._recall(each)]
        return Cost(len(unpaid), sum(unpaid), len(requests) - len(unpaid))

    def run(self, tasks: Sequence[Task]) -> None:
        """Run tasks that call `ask`."""
        self._client = Client(self.model)
        pending, done = iter(tasks), 0

        async def work(show: Callable[[int], None]) -> None:
            nonlocal done
            try:
                for task in takewhile(lambda _: not self.stopped, pending):
                    await task()
                    show(done := done + 1)
            except KeyboardInterrupt:  # On Python 3.10 it would cut the clean-up short.
                raise asyncio.CancelledError from None

        async def work_together() -> None:
            async with aclosing(self._client):
                with self._progress(len(tasks)) as show:
                    show(0)
                    await asyncio.gather(*(work(show) for _ in range(self._jobs)))

        try:
            asyncio.run(work_together())
        except (KeyboardInterrupt, asyncio.CancelledError):
            self.stopped = INTERRUPTED

    def replies_to(self, requests: Sequence[Request]) -> list[Reply]:
        replies = [Reply(error="the run stopped early")] * len(requests)

        async def fetch(index: int) -> None:
            replies[index] = await self.ask(requests[index])

        self.run([partial(fetch, index) for index in range(len(requests))])
        return replies

    async def ask(self, request: Request) -> Reply:
        if reply := self._recall(request):
            self.cached += 1
            return reply
        try:
            reply = await self._client.ask(request.prompt)
        except RequestFailed as error:
            self._failures += 1
            if error.is_lasting:
                self.stopped = "they would fail in the same way"
            elif self._failures == FAILURES_IN_A_ROW:
                self.stopped = f"{FAILURES_IN_A_ROW} in a row failed"
            return Reply(error=str(error))
        self._failures = 0
        self.input_tokens += reply.input_tokens
        self.output_tokens += reply.output_tokens
        reply = reply._replace(error=reply.error or request.flaw(reply))
        if not reply.error:
            self._cache.put(self._key(request), reply)
        return reply

    def _recall(self, request: Request) -> Reply | None:
        return self._cache.get(self._key(request), only_unfinished=request.wants_news)

    def _key(self, request: Request) -> str:
        return key_of(self.model, request.prompt, request.repeat)
