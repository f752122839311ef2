"""Compare the export of a case with the SDK's own JSON, titles and key order aside."""

import json
import re
from collections import Counter

from flake8_tooldocs.model.tool import Role
from flake8_tooldocs.wire.definitions import definition, omissions
from tests.sdk.corpus import Case, all_cases
from tests.sdk.frameworks import framework_named
from tests.sdk.product import Report, report_on
from tests.sdk.recording import Json
from tests.sdk.schemas import load_schemas, without_titles


def as_json_schema(schema: object) -> object:
    """Gemini takes types in capitals, and no schema at all. No other API does."""
    text = json.dumps(schema or {"type": "object", "properties": {}})
    return json.loads(re.sub(r'"type": "[A-Z]+"', lambda found: found[0].lower(), text))


def verdict(case: Case, sent: Json, schema: object, report: Report) -> str:
    """Return "equal", "unequal", or "declined" if the export says what it leaves out."""
    framework = framework_named(case.framework)
    [tool] = (each for each in report.found if each.role is not Role.CLASS)
    ours = definition(tool, "anthropic")
    is_equal = (
        ours["name"] == re.sub(f"^{framework.name_prefix}", "", sent["name"])
        and ours.get("description", "") == (sent["description"] or "")
        and without_titles(ours["input_schema"]) == as_json_schema(schema)
    )
    return "equal" if is_equal else "declined" if omissions(tool) else "unequal"


if __name__ == "__main__":
    verdicts = Counter(
        verdict(case, case.recording, schemas[case.name], report_on(case))
        for case in all_cases()
        if case.name in (schemas := load_schemas(case.framework))
    )
    for kind in ("equal", "declined", "unequal"):
        print(f"{verdicts[kind]:,} {kind}")
