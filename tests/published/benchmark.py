"""Print the plugin's cost as ratios from one run: `tox -e benchmark`.

Each row's commands run side by side on one core, so that they share any slowdown of the machine,
and are compared by CPU time. Every plugin has an environment of its own.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.published.download import FOLDER
from tests.published.workloads import FRAMEWORKS, published_files, server_with
from tests.support import REPOSITORY

ENVIRONMENTS = {
    "bare": [],
    "tooldocs": [str(REPOSITORY)],
    "pydoclint": ["pydoclint[flake8]==0.12.0"],
    "flake8-docstrings": ["flake8-docstrings==1.7.0"],
    "mcpolish": ["mcpolish==0.1.1"],
}
PLUGINS = ("tooldocs", "pydoclint", "flake8-docstrings")


def install(root):
    for name, packages in ENVIRONMENTS.items():
        subprocess.run([sys.executable, "-m", "venv", root / name], check=True)
        pip = [root / name / "bin" / "pip", "install", "-q", "flake8==7.5.0", *packages]
        subprocess.run(pip, check=True)


def measure(commands, repeats=1, stdin=os.devnull):
    """Return each command's CPU time relative to the first's, and its peak memory in MB."""
    runs = [_side_by_side(commands, stdin) for _ in range(repeats)]
    ratios = [
        statistics.median(run[i][0] / run[0][0] for run in runs) for i in range(len(commands))
    ]
    return ratios, [max(run[i][1] for run in runs) for i in range(len(commands))]


def _side_by_side(commands, stdin):
    processes = []
    for command in commands:
        with open(stdin) as source:
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            processes.append(subprocess.Popen(command, cwd=FOLDER, stdin=source, **quiet))
    results = []
    for process, command in zip(processes, commands):
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        assert process.returncode in (0, 1), f"{command[0]} exited with {process.returncode}"
        results.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return results


class Benchmark:
    def __init__(self, root):
        self.root = root
        self.packages, self.with_tools, self.without_tools = published_files()

    def flake8(self, environment, *arguments):
        return [self.root / environment / "bin" / "flake8", "--isolated", "--jobs=1", *arguments]

    def check(self, *arguments):
        return [
            self.root / "tooldocs" / "bin" / "tooldocs",
            "check",
            "--isolated",
            "--jobs=1",
            *arguments,
        ]

    def against_bare(self, title, arguments, **options):
        commands = [self.flake8(name, *arguments) for name in ("bare", *PLUGINS)]
        (_, *ratios), (bare, ours, *_) = measure(commands, **options)
        others = ", ".join(f"{name} {ratio:.3f}" for name, ratio in zip(PLUGINS, ratios))
        print(
            f"{title}, times bare flake8: {others}; our peak memory {ours - bare:+.0f} MB",
            flush=True,
        )

    def module(self, tools, framework="mcp"):
        path = self.root / f"{framework}_{tools}.py"
        path.write_text(server_with(tools, framework))
        return path

    def files(self):
        self.against_bare(f"{len(self.without_tools)} files with no tools", self.without_tools)
        self.against_bare(f"{len(self.with_tools)} files that define tools", self.with_tools)

    def save(self):
        for framework in FRAMEWORKS:
            stdin = self.module(20, framework)
            self.against_bare(f"One save of 20 {framework} tools", ["-"], repeats=15, stdin=stdin)

    def command(self):
        flake8 = self.flake8("tooldocs", "--select=TD", *self.packages)
        (_, ratio), _ = measure([self.check(*self.packages), flake8])
        print(f"tooldocs check is {ratio:.1f} times as fast as flake8 --select=TD", flush=True)

    def rival(self):
        """mcpolish takes one target, and reads MCP servers only."""
        mcpolish = [self.root / "mcpolish" / "bin" / "mcpolish", "lint", "--registry=off"]
        for package in (package for package in self.packages if "mcp" in package):
            (_, ratio), _ = measure([self.check(package), [*mcpolish, package]])
            print(
                f"tooldocs check is {ratio:.2f} times as fast as mcpolish on {package}", flush=True
            )

    def growth(self):
        (_, time), (small, large) = measure(
            [self.check(self.module(n)) for n in (200, 2000)], repeats=3
        )
        print(f"2,000 tools against 200: {time:.1f} times the time, {large / small:.1f} the memory")
        self.against_bare("2,000 tools in one file", [self.module(2000)])


def main():
    parts = ("files", "save", "growth", "rival", "command")
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--only", choices=parts, action="append")
    options = parser.parse_args()
    os.environ.pop("PYTHONPATH", None)  # It could put the plugin into every environment.
    with tempfile.TemporaryDirectory() as scratch:
        install(Path(scratch))
        benchmark = Benchmark(Path(scratch))
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        for part in options.only or parts:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
