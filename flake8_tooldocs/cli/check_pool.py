"""Checking many files, in several processes where that pays."""

from __future__ import annotations

import multiprocessing
from collections.abc import Iterator, Sequence
from contextlib import suppress

from flake8_tooldocs.cli.file_results import check_path
from flake8_tooldocs.cli.flake8_bridge import Configuration, options_for
from flake8_tooldocs.render.results import Result
from flake8_tooldocs.render.terminal import with_progress

_FILES_WORTH_A_POOL = 100
_configuration: Configuration | None = None


def check_paths(paths: Sequence[str], configuration: Configuration, jobs: int) -> list[Result]:
    steps = zip(with_progress(paths), _results(paths, configuration, jobs), strict=True)
    return [result for _, result in steps]


def _results(paths: Sequence[str], configuration: Configuration, jobs: int) -> Iterator[Result]:
    global _configuration
    _configuration, pool = configuration, None
    if jobs > 1 and len(paths) >= _FILES_WORTH_A_POOL:
        with suppress(OSError, ImportError):  # Some sandboxes have no semaphores.
            pool = multiprocessing.Pool(jobs, _start_worker, (configuration.argv,))
    if pool is None:
        yield from map(_check, paths)
        return
    with pool:
        # Neighbours share what they read, so each process gets long stretches.
        yield from pool.imap_unordered(_check, paths, chunksize=max(len(paths) // (jobs * 8), 8))


def _start_worker(argv: Sequence[str]) -> None:
    global _configuration
    if _configuration is None:  # The process was spawned, not forked.
        _configuration = Configuration(argv, checking=options_for(argv))


def _check(path: str) -> Result:
    assert _configuration
    return check_path(path, _configuration)
