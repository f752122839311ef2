"""Collect the tests that need real SDKs only when an SDK environment is named."""

from collections.abc import Iterator

import pytest

from tests.sdk.environment import ENVIRONMENT, FRAMEWORKS, VARIABLE
from tests.sdk.offline import offline

if ENVIRONMENT and not FRAMEWORKS:
    raise pytest.UsageError(f"{VARIABLE}={ENVIRONMENT} names no file in tests/sdk/requirements")

collect_ignore = (
    ["test_releases.py"]
    if ENVIRONMENT
    else ["test_differential.py", "test_real_sdks.py", "test_types.py"]
)
if not {"anthropic", "mcp1", "mcp2"}.intersection(FRAMEWORKS):
    collect_ignore.append("test_live_objects.py")


@pytest.fixture(scope="module")
def no_network() -> Iterator[None]:
    with offline():
        yield
