"""Load and save the files under recordings/."""

import json
from functools import cache
from pathlib import Path
from typing import Any

Json = dict[str, Any]
RECORDINGS = Path(__file__).with_name("recordings")


@cache
def load_recording(framework: str) -> Json:
    return json.loads((RECORDINGS / f"{framework}.json").read_text(encoding="utf-8"))


def save_recording(framework: str, sdk: str, python: str, cases: Json) -> None:
    # One line for each case, so that a diff names the cases that changed.
    rows = ",\n".join(
        f'    "{name}": {json.dumps(cases[name], ensure_ascii=False)}' for name in sorted(cases)
    )
    text = f'{{\n  "sdk": "{sdk}",\n  "python": "{python}",\n  "cases": {{\n{rows}\n  }}\n}}\n'
    (RECORDINGS / f"{framework}.json").write_text(text, encoding="utf-8")
