"""Check the recording against FastMCP's releases, each installed in a throwaway environment."""

import argparse
import json
import subprocess
import sys
import tempfile

from tests.sdk.product import REPOSITORY
from tests.sdk.recording import Json
from tests.sdk.releases import RECORDING, load, pins, save


def uv(*arguments: str) -> str:
    command = [sys.executable, "-m", "uv", "--quiet", *arguments]
    done = subprocess.run(command, cwd=REPOSITORY, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"uv {' '.join(arguments)} failed:\n{done.stderr}")
    return done.stdout


def run_release(release: str) -> Json:
    with tempfile.TemporaryDirectory() as environment:
        python = ("--python", environment)
        uv("venv", "--no-project", "--python", sys.executable, environment)
        uv("pip", "install", *python, *pins()[release])
        return json.loads(uv("run", "--no-project", *python, "-m", "tests.sdk.releases.installed"))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.sdk.releases", description=__doc__)
    parser.add_argument("releases", nargs="*", help="by default, all in pins.txt")
    parser.add_argument("--record", action="store_true", help="write the results to the recording")
    options = parser.parse_args()
    if not set(options.releases) <= pins().keys():
        parser.error(f"pins.txt has only: {', '.join(pins())}")
    results = load() if RECORDING.exists() else {}
    differs = False
    for release in options.releases or pins():
        recorded, sent = results.get(release, {}), run_release(release)
        changed = [name for name in recorded | sent if recorded.get(name) != sent.get(name)]
        print(f"fastmcp {release}: {len(changed)} of {len(sent)} cases differ", flush=True)
        for name in () if options.record else changed:
            print(f"  {name}\n    recorded: {recorded.get(name)}\n    sent:     {sent.get(name)}")
            differs = True
        results[release] = sent
        if options.record:
            save({each: results[each] for each in pins() if each in results})
    return int(differs)


if __name__ == "__main__":
    sys.exit(main())
