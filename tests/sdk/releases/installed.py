"""Print, as JSON, what the installed FastMCP makes of each case."""

import json
from importlib.metadata import version

from tests.sdk.observe import observe
from tests.sdk.offline import offline
from tests.sdk.releases import cases_for


def main() -> None:
    cases = cases_for(version("fastmcp"))
    with offline():
        from tests.sdk.readers.fastmcp import read_with_required

        print(json.dumps({case.name: observe(case, read_with_required) for case in cases}))


if __name__ == "__main__":
    main()
