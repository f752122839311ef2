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
from itertools import cycle
from pathlib import Path

from tests.published import editor
from tests.published.download import FOLDER, SERVERS, download
from tests.published.growth import GROWTHS
from tests.published.workloads import (
    FRAMEWORKS,
    REGISTERED_ELSEWHERE,
    WITHOUT_SDK,
    files_with_tools,
    packages,
    server_with,
)
from tests.repositories import commit
from tests.support import REPOSITORY, write_files

ENVIRONMENTS = {
    "bare": [],
    "tooldocs": [f"{REPOSITORY}[eval,lsp]"],
    "pydoclint": ["pydoclint[flake8]==0.12.0"],
    "flake8-docstrings": ["flake8-docstrings==1.7.0"],
    "mcpolish": ["mcpolish==0.1.1"],
}
PLUGINS = ("tooldocs", "pydoclint", "flake8-docstrings")


def install(root):
    for name, wanted in ENVIRONMENTS.items():
        subprocess.run([sys.executable, "-m", "venv", root / name], check=True)
        pip = [root / name / "bin" / "pip", "install", "-q", "flake8==7.5.0", *wanted]
        subprocess.run(pip, check=True)


def measure(commands, repeats=1, stdin=os.devnull, folders=(FOLDER,)):
    """Return each command's CPU time relative to the first's, and its peak memory in MB."""
    runs = [_side_by_side(commands, stdin, folders) for _ in range(repeats)]
    ratios = [
        statistics.median(run[i][0] / run[0][0] for run in runs) for i in range(len(commands))
    ]
    return ratios, [max(run[i][1] for run in runs) for i in range(len(commands))]


def _side_by_side(commands, stdin, folders):
    processes = []
    for command, folder in zip(commands, cycle(folders)):
        with open(stdin) as source:
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            processes.append(subprocess.Popen(command, cwd=folder, stdin=source, **quiet))
    results = []
    for process, command in zip(processes, commands):
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        assert process.returncode in (0, 1), f"{command} exited with {process.returncode}"
        results.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return results


class Benchmark:
    def __init__(self, root):
        self.root = root

    def flake8(self, environment, *arguments):
        return [self.root / environment / "bin" / "flake8", "--isolated", "--jobs=1", *arguments]

    def tooldocs(self, *arguments):
        return [self.root / "tooldocs" / "bin" / "tooldocs", *arguments, "--isolated", "--jobs=1"]

    def against_bare(self, title, arguments, plugins=PLUGINS, **options):
        commands = [self.flake8(name, *arguments) for name in ("bare", *plugins)]
        (_, *ratios), (bare, ours, *_) = measure(commands, **options)
        others = ", ".join(f"{name} {ratio:.3f}" for name, ratio in zip(plugins, ratios))
        print(f"{title}, times bare flake8: {others}; our peak memory {ours - bare:+.0f} MB")

    def project(self, files):
        folder = Path(tempfile.mkdtemp(dir=self.root))
        write_files(folder, files)
        return folder

    def files(self):
        self.against_bare("A project with no SDK", download([WITHOUT_SDK]), repeats=3)
        for package in packages():
            paths = files_with_tools(package)
            title = f"The {len(paths)} files that define tools in {package}"
            self.against_bare(title, paths, plugins=PLUGINS[:1])

    def save(self):
        for framework in FRAMEWORKS:
            folder = self.project({"shop.py": server_with(20, framework)})
            self.one_save(f"of 20 {framework} tools", folder, "shop.py")
        download(SERVERS)
        self.one_save("whose tools another module registers", FOLDER, REGISTERED_ELSEWHERE)

    def one_save(self, what, folder, name):
        arguments = [f"--stdin-display-name={name}", "-"]
        options = {"repeats": 15, "stdin": folder / name, "folders": [folder]}
        self.against_bare(f"One save {what}", arguments, **options)

    def lsp(self):
        download(SERVERS)
        small = self.project({"shop.py": server_with(20)}) / "shop.py"
        editor.report(FOLDER / REGISTERED_ELSEWHERE, small, self.tooldocs()[0], self.flake8("bare"))

    def command(self):
        for package in packages():
            flake8 = self.flake8("tooldocs", "--select=TD", package)
            (_, ratio), _ = measure([self.tooldocs("check", package), flake8])
            print(f"check is {ratio:.1f} times as fast as flake8 --select=TD on {package}")

    def rival(self):
        """mcpolish takes one target, and reads MCP servers only."""
        mcpolish = [self.root / "mcpolish" / "bin" / "mcpolish", "lint", "--registry=off"]
        for package in (package for package in packages() if "mcp" in package):
            (_, ratio), _ = measure([self.tooldocs("check", package), [*mcpolish, package]])
            print(f"check is {ratio:.2f} times as fast as mcpolish on {package}")

    def growth(self):
        for growth in GROWTHS:
            folders = [self.edited(growth.project(size)) for size in growth.sizes]
            for words in growth.commands:
                commands = [self.tooldocs(*words.split())] * 2
                (_, time), (small, large) = measure(commands, folders=folders)
                title = f"{growth.sizes[1]} {growth.what} against {growth.sizes[0]}, {words}"
                print(f"{title}: {time:.1f} times the time, {large / small:.1f} the memory")

    def edited(self, files):
        """Make a repository in which every description has changed since the last commit."""
        folder = self.project({name: text.replace("Find", "Seek") for name, text in files.items()})
        commit(folder)
        write_files(folder, files)
        return folder


def main():
    parts = ("files", "save", "lsp", "growth", "rival", "command")
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--only", choices=parts, action="append")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    os.environ.pop("PYTHONPATH", None)  # It could put the plugin into every environment.
    with tempfile.TemporaryDirectory() as scratch:
        install(Path(scratch))
        benchmark = Benchmark(Path(scratch))
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        for part in options.only or parts:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
