"""Run the manual's examples against a small real model: eval, --draft, --since and improve.

The first run installs llama.cpp from conda-forge with micromamba, downloads 3.4 GB and converts it.
A wrong choice by the model is a result. An API that cannot be spoken or read is a failure.
"""

import argparse
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext
from http.client import HTTPConnection
from pathlib import Path

from flake8_tooldocs.evaluation.apis import PROVIDERS
from tests.repositories import commit

HERE = Path(__file__).parent
EXAMPLE = HERE.parents[1] / "docs" / "eval"
MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where llama.cpp and the model are kept")
    parser.add_argument("--address", help="use the model that is served there already")
    options = parser.parse_args()
    server = nullcontext(options.address) if options.address else serving(options.folder.resolve())
    with server as address, tempfile.TemporaryDirectory() as folder:
        shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True)
        return int(not run_examples(Path(folder), address))


def run_examples(folder, address):
    def tooldocs(command, provider="chat", tokens=200):
        arguments = [
            *command.split(),
            *("--model", f"{provider}:SmolLM2"),
            *("--base-url", address if provider == "anthropic" else f"{address}/v1"),
            *("--jobs", "1", "--max-tokens", str(tokens)),
        ]
        print("\n$ tooldocs", *arguments, flush=True)
        done = subprocess.run(
            [sys.executable, "-m", "flake8_tooldocs", *arguments],
            cwd=folder,
            env={**os.environ, "ANTHROPIC_API_KEY": "none", "OPENAI_API_KEY": "none"},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        print(f"{done.stdout}[status {done.returncode}]", flush=True)
        return done

    statuses = [tooldocs("eval questions.toml weak.py", each).returncode for each in PROVIDERS]
    drafted = tooldocs("eval --draft 21 good.py", tokens=700).stdout.partition("\n\n")[2]
    written = (folder / "questions.toml").read_text(encoding="utf-8")
    (folder / "all.toml").write_text(f"{written}\n{drafted}", encoding="utf-8")
    shutil.copy(folder / "weak.py", folder / "post.py")
    commit(folder)
    shutil.copy(folder / "good.py", folder / "post.py")
    compared = tooldocs("eval all.toml post.py --since HEAD", tokens=700).stdout
    improved = tooldocs("improve all.toml weak.py --write", tokens=700).stdout
    return max(statuses) < 2 and "Mended" in compared and "first half" in improved


@contextmanager
def serving(folder):
    programs, weights = prepare(folder)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [
        *(programs / "llama-server", "--model", weights),
        *("--chat-template-file", HERE / "tools.jinja", "--ctx-size", "4096", "--temp", "0"),
        *("--host", "127.0.0.1", "--port", str(port), "--parallel", "1"),
    ]
    with (folder / "server.log").open("w") as log:
        with subprocess.Popen(command, stdout=log, stderr=log) as server:
            try:
                while not is_ready(port):
                    if server.poll() is not None:
                        sys.exit(f"llama-server stopped; see {log.name}")
                    time.sleep(1)
                yield f"http://127.0.0.1:{port}"
            finally:
                server.terminate()


def prepare(folder):
    folder.mkdir(parents=True, exist_ok=True)
    programs, weights = folder / "llama" / "bin", folder / "model.gguf"
    if not (programs / "llama-server").exists():
        create = ["micromamba", "create", "-y", "-q", "-p", programs.parent, "-c", "conda-forge"]
        subprocess.run([*create, "llama.cpp=*=cpu*"], check=True)
    if not weights.exists():
        wide, narrow = folder / "wide.gguf", folder / "narrow.gguf"
        subprocess.run([sys.executable, HERE / "convert.py", MODEL, wide], check=True)
        quantize = [programs / "llama-quantize", wide, narrow, "Q8_0"]
        subprocess.run(quantize, check=True, capture_output=True)
        narrow.rename(weights)  # Only now, so that a broken-off run leaves no half of a model.
        wide.unlink()
    return programs, weights


def is_ready(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    try:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()


if __name__ == "__main__":
    sys.exit(main())
