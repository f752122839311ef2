"""Run `eval --since` and `improve --write` against simulated models on loopback.

python -m tests.evaluation.simulation
"""

import argparse
import io
import json
import os
import sys
import tempfile
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from typing import NamedTuple

from flake8_tooldocs.cli import main as tooldocs
from tests.evaluation.mock import MockApi, Says
from tests.evaluation.post_office import ONE_QUESTION, RIGHT, TOOLS, WRONG
from tests.repositories import commit

QUESTIONS, SEEDS, PASS_RATE = 120, 200, 0.7
OLD, NEW = "Find a parcel.", "Find a parcel by its PX code."


class Simulated(NamedTuple):
    gain: float
    steadiness: float  # The correlation between two replies to one question.

    def passes(self, seed, question, is_new):
        """A reply goes by the question's own difficulty, or else by chance."""
        chance = Random(f"{seed} {question} {is_new}")
        is_steady = chance.random() < self.steadiness**0.5
        difficulty = (Random(f"{seed} {question}") if is_steady else chance).random()
        return difficulty < PASS_RATE + self.gain * is_new


# 0.79 is reported of real models. At 0, every reply is the toss of a coin.
IGNORING = [Simulated(0, 0.79), Simulated(0, 0)]
GAINING = [Simulated(0.15, 0.79), Simulated(0.15, 0)]
RUNS = {"eval": IGNORING + GAINING, "improve": [*IGNORING, GAINING[0]]}


def outcome(command, model, seed, api):
    def answer(request):
        if "tools" not in request.body:
            return Says(text=json.dumps([{"tool": "find_parcel", "text": NEW}]))
        number = int(request.ask.partition(".")[0])
        return RIGHT if model.passes(seed, number, NEW in str(request.body["tools"])) else WRONG

    api.answer, api.requests = answer, []
    Path("post.py").write_text(TOOLS.replace(OLD, NEW) if command == "eval" else TOOLS)
    own = ["--since=HEAD", "--format=json"] if command == "eval" else ["--write"]
    common = ["q.toml", "post.py", "--model=chat:m", f"--base-url={api.address}/v1", "--fresh"]
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as out:
        assert tooldocs([command, *common, *own]) in (0, 1)
    if command == "eval":
        return json.loads(out.buffer.getvalue())["since"]["verdict"]
    return "written" if NEW in Path("post.py").read_text() else "not written"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=SEEDS)
    seeds, is_honest = range(parser.parse_args().seeds), True
    os.environ["OPENAI_API_KEY"] = "none"
    with tempfile.TemporaryDirectory() as folder, MockApi() as api:
        os.chdir(folder)
        asks = (ONE_QUESTION.replace("Where", f"{n}. Where") for n in range(QUESTIONS))
        Path("q.toml").write_text("".join(asks))
        Path("post.py").write_text(TOOLS)
        commit()
        for command, models in RUNS.items():
            for model in models:
                found = Counter(outcome(command, model, seed, api) for seed in seeds)
                print(command, model, dict(found), flush=True)
                if not model.gain:
                    claims = found["better"] + found["worse"] + found["written"]
                    is_honest &= claims <= 0.05 * len(seeds)
                elif command == "eval" and model.steadiness:
                    is_honest &= found["better"] >= 0.8 * len(seeds)
        os.chdir(Path(folder).parent)
    return int(not is_honest)


if __name__ == "__main__":
    sys.exit(main())
