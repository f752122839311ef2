"""The SDK environment that this test run is in, if any."""

import os

from tests.sdk.frameworks import frameworks_in

VARIABLE = "TOOLDOCS_SDK_ENV"
ENVIRONMENT = os.environ.get(VARIABLE, "")
FRAMEWORKS = [framework.name for framework in frameworks_in(ENVIRONMENT)]
