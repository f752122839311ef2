"""The recordings are what the installed SDKs send."""

import pytest

from tests.sdk.corpus import Case, cases_of
from tests.sdk.environment import FRAMEWORKS
from tests.sdk.observe import observe
from tests.sdk.schemas import load_schemas, observe_schema

pytestmark = pytest.mark.usefixtures("no_network")
CASES = [case for framework in FRAMEWORKS for case in cases_of(framework)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
def test_sdk_sends_what_was_recorded(case: Case) -> None:
    assert observe(case) == case.recording, case.source
    assert observe_schema(case) == load_schemas(case.framework).get(case.name), case.source
