"""Record what the real SDKs send: python -m tests.sdk.record ENVIRONMENT [FRAMEWORK ...]"""

import argparse
import platform
from importlib.metadata import version

from tests.sdk.corpus import cases_of
from tests.sdk.frameworks import Framework, all_frameworks, frameworks_in
from tests.sdk.observe import observe
from tests.sdk.offline import offline
from tests.sdk.recording import save_recording
from tests.sdk.schemas import observe_schema, save_schemas


def record(framework: Framework) -> None:
    sdk = f"{framework.distribution}=={version(framework.distribution)}"
    cases = {case.name: observe(case) for case in cases_of(framework.name)}
    save_recording(framework.name, sdk, platform.python_version(), cases)
    save_schemas(framework.name, {c.name: observe_schema(c) for c in cases_of(framework.name)})
    print(f"{framework.name}: recorded {len(cases)} cases with {sdk}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment", choices=sorted({f.environment for f in all_frameworks()}))
    parser.add_argument("frameworks", nargs="*", help="by default, all in the environment")
    options = parser.parse_args()
    available = {framework.name: framework for framework in frameworks_in(options.environment)}
    if not set(options.frameworks) <= available.keys():
        parser.error(f"{options.environment} has only: {', '.join(available)}")
    with offline():
        for name in options.frameworks or available:
            record(available[name])


if __name__ == "__main__":
    main()
