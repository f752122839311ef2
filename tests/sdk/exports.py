"""Compare the export of a case with the SDK's own JSON, titles and key order aside."""

import json
import re

from flake8_tooldocs.model.tool import Role
from flake8_tooldocs.wire.definitions import definition, omissions
from tests.sdk.corpus import Case
from tests.sdk.frameworks import framework_named
from tests.sdk.observe import MODULE_NAME
from tests.sdk.recording import Json
from tests.sdk.schemas import without_titles
from tests.support import opened


def as_json_schema(schema: object) -> object:
    """Gemini takes types in capitals, and no schema at all. No other API does."""
    text = json.dumps(schema or {"type": "object", "properties": {}})
    return json.loads(re.sub(r'"type": "[A-Z]+"', lambda found: found[0].lower(), text))


def verdict(case: Case, sent: Json, schema: object) -> str:
    """Return "equal", "unequal", or "declined" if the export says what it leaves out."""
    framework = framework_named(case.framework)
    versions = framework.sdk_versions or ""
    run, path = opened(case.source, f"/nowhere/{MODULE_NAME}.py", sdk_versions=versions)
    found = (each[0] for each in run.contents(path).tools)
    [tool] = (each for each in found if each.role not in (Role.CLASS, Role.APP_ONLY))
    ours = definition(tool, "anthropic")
    is_equal = (
        ours["name"] == re.sub(f"^{framework.name_prefix}", "", sent["name"])
        and ours.get("description", "") == (sent["description"] or "")
        and without_titles(ours["input_schema"]) == as_json_schema(schema)
    )
    return "equal" if is_equal else "declined" if omissions(tool) else "unequal"
