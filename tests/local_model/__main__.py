"""Run the manual's example against a small real model, through each of the three APIs.

The first run installs llama.cpp from conda-forge with micromamba, downloads 3.4 GB and converts it.
A wrong choice by the model is a result. An API that cannot be spoken or read is a failure.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

from flake8_tooldocs.evaluation.providers import PROVIDERS
from flake8_tooldocs.render.eval_pages import report_lines

HERE = Path(__file__).parent
EXAMPLE = HERE.parents[1] / "docs" / "eval"
MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
DESCRIPTIONS = ("weak", "good")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where llama.cpp and the model are kept")
    parser.add_argument("--providers", nargs="+", choices=PROVIDERS, default=PROVIDERS)
    parser.add_argument("--descriptions", nargs="+", choices=DESCRIPTIONS, default=DESCRIPTIONS)
    options = parser.parse_args()
    with serving(options.folder.resolve()) as address:
        worked = [
            run_example(descriptions, provider, address)
            for descriptions in options.descriptions
            for provider in options.providers
        ]
    return int(not all(worked))


def run_example(descriptions, provider, address):
    arguments = [
        *("eval", "questions.toml", f"{descriptions}.py", "--model", f"{provider}:SmolLM2"),
        *("--base-url", address if provider == "anthropic" else f"{address}/v1"),
        *("--jobs", "1", "--max-tokens", "200"),
    ]
    print("\n$ tooldocs", *arguments, flush=True)
    done = subprocess.run(
        [sys.executable, "-m", "flake8_tooldocs", *arguments, "--format=json"],
        cwd=EXAMPLE,
        env={**os.environ, "ANTHROPIC_API_KEY": "none", "OPENAI_API_KEY": "none"},
        stdout=subprocess.PIPE,
    )
    if not done.stdout:
        return False
    report = json.loads(done.stdout)
    print(*report_lines(report), sep="\n", flush=True)
    replies = [reply for question in report["questions"] for reply in question["replies"]]
    return done.returncode in (0, 1) and any(reply["calls"] for reply in replies)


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
