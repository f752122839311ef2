"""Type into the tools of published servers at random, and compare with a new run after each edit.

It prints, for each kind of edit, how many kept the run and the CPU time of the editor's work.
"""

import argparse
import gc
import statistics
import time
from collections import defaultdict
from random import Random

from tests.fuzz.edits import is_kept, run_of, seen
from tests.fuzz.keystrokes import KINDS, edited
from tests.published.download import FOLDER, SERVERS, download


def replay(package, random, edits, kinds):
    """Yield each edit's kind, whether it kept the run, and its seconds."""
    paths = sorted((FOLDER / package).rglob("*.py"))
    originals = {path: path.read_text(encoding="utf-8") for path in paths}
    run = run_of(texts := dict(originals), is_in_editor=True)
    for kind in random.choices(kinds, k=edits):
        served = [path for path in paths if run.projects.of(path).is_searched(path)]
        rows = {p: {t.at.line for t in run.tools(p) if t.at.path == str(p)} for p in served}
        path = random.choice([path for path in served if rows[path]])
        text = edited(texts[path], kind, random, lambda function: function.lineno in rows[path])
        if text is None:
            continue
        texts[path], start = text, time.process_time()
        has_kept = is_kept(run, path, text)
        run.problems(path)
        yield kind, has_kept, time.process_time() - start
        ours, theirs = seen(run, served), seen(run_of(texts), served)
        assert ours == theirs, f"{kind} in {path}:\n{text}"
        gc.collect()


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("packages", nargs="*", default=SERVERS, metavar="NAME==VERSION")
    parser.add_argument("--edits", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kind", choices=KINDS, action="append")
    options = parser.parse_args()
    gc.disable()  # As in the server.
    for package in download(options.packages):
        results, random = defaultdict(list), Random(options.seed)
        for kind, *result in replay(package, random, options.edits, options.kind or KINDS):
            results[kind].append(result)
        print(f"{package}: {sum(map(len, results.values()))} edits, all as in a new run")
        for kind in filter(results.get, KINDS):
            kept, seconds = zip(*results[kind])
            median = 1000 * statistics.median(seconds)
            print(f"  {kind}: {sum(kept)} of {len(kept)} kept the run; {median:.0f} ms", flush=True)


if __name__ == "__main__":
    main()
