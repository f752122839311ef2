"""Compare the plugin's report on a case with what the SDK sent.

Texts are compared word by word, so white space and punctuation do not count. Nor does text
that an SDK invents, such as a filler description, a signature line or XML wrappers.
Names are compared exactly.
"""

import re

from tests.sdk.corpus import Case
from tests.sdk.frameworks import framework_named
from tests.sdk.product import Report
from tests.sdk.recording import Json

EXPLAINS_A_REFUSAL = re.compile(r"TD(100|102|2..|5..|6..)")
NEVER_FOR_AN_ACCEPTED_TOOL = {"TD507", "TD508", "TD801"}
ABSENT = "<absent>"
RENAMED = {"__arg1", "v__args"}  # LangChain's stand-ins for a parameter's own name.


def words(text: str | None) -> str:
    return " ".join(re.findall(r"\w+", text or ""))


def written_words(text: str | None, owner: str, filler: str | None) -> str:
    found = words(re.sub(filler, "", text, flags=re.DOTALL) if filler and text else text)
    return "" if found == owner else found


def listing_words(owner: str, views: Json) -> Json:
    return {
        f"{view} listing of {owner}": None if views[view] is None else words(views[view])
        for view in ("brief", "detailed")
    }


def texts_of(sent: Json, filler: str | None) -> Json:
    """Flatten a recording, or a report in that form, into labelled texts."""
    texts = {}
    if "name" in sent:
        texts["description"] = written_words(sent["description"], sent["name"], filler)
        for name, text in sent["parameters"].items():
            texts[f"parameter {name}"] = written_words(text, name, filler)
    if sent.get("views"):
        texts |= listing_words("the tool", sent["views"])
    for name, views in sent.get("classes", {}).items():
        texts |= listing_words(name, views)
    return texts


def as_recording(tools: list[Json], sent: Json) -> Json:
    """Put what `show` printed into the form of a recording, with the classes that `sent` lists."""
    listed = sent.get("classes", {})
    shown = [*tools, *(cls for tool in tools for cls in tool.get("classes") or ())]
    recording = {"classes": {s["name"]: s["views"] for s in shown if s["name"] in listed}}
    for tool in functions_among(tools, sent):
        parameters = {p["name"]: p["description"] for p in tool["parameters"] or ()}
        recording |= {
            "name": tool["name"],
            "description": tool["description"],
            "parameters": sent["parameters"] if RENAMED & sent["parameters"].keys() else parameters,
            "views": tool.get("views"),
        }
    return recording


def functions_among(tools: list[Json], sent: Json) -> list[Json]:
    return [tool for tool in tools if tool["name"] not in sent.get("classes", {})]


def code_differences(sent: Json, report: Report) -> list[str]:
    if "error" not in sent:
        # STATEK may accept a tool and then raise when it lists it.
        excused = {"TD507"} if None in sent.get("views", {}).values() else set()
        wrong = sorted((NEVER_FOR_AN_ACCEPTED_TOOL - excused) & report.codes)
        return [f"the SDK accepts this, yet {code} is reported" for code in wrong]
    if any(EXPLAINS_A_REFUSAL.fullmatch(code) for code in report.codes):
        return []
    return [f"the SDK raises {sent['error']}; reported: {sorted(report.codes)}"]


def view_differences(case: Case, sent: Json, report: Report) -> list[str]:
    if "error" in sent:
        return []
    found, offered = len(functions_among(report.tools, sent)), int("name" in sent)
    if found != offered:
        return [f"the SDK offers {offered} tools; found {found}"]
    filler = framework_named(case.framework).filler
    theirs, ours = texts_of(sent, filler), texts_of(as_recording(report.tools, sent), filler)
    if "name" in sent:
        prefix = framework_named(case.framework).name_prefix
        theirs["name"] = re.sub(f"^{prefix}", "", sent["name"])
        ours["name"] = functions_among(report.tools, sent)[0]["name"]
    pairs = {key: (theirs.get(key, ABSENT), ours.get(key, ABSENT)) for key in theirs | ours}
    return [
        f"{label}\n    sent:  {real!r}\n    shown: {shown!r}"
        for label, (real, shown) in pairs.items()
        if real != shown
    ]


def differences(case: Case, sent: Json, report: Report) -> list[str]:
    return code_differences(sent, report) + view_differences(case, sent, report)


def explain(case: Case, found: list[str]) -> str:
    return "\n".join([case.id, *found, "", case.source])
