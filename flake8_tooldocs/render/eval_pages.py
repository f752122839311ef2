"""The results of `tooldocs eval`, laid out for a terminal."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from flake8_tooldocs.evaluation.offers import Spot
from flake8_tooldocs.evaluation.questions import ANY_TOOL
from flake8_tooldocs.prose.quoting import count, printable
from flake8_tooldocs.render.terminal import style

Data = dict[str, Any]

_LONGEST = 200
ENOUGH_QUESTIONS = 120  # Four times in five, if 12.5% are mended and 2.5% broken.
_COLOURS = {"pass": "green", "FAIL": "red", "UNSTEADY": "yellow", "ERROR": "yellow"}


def plan_lines(plan: Data) -> Iterator[str]:
    times = f", {plan['repeat']} times each" if plan["repeat"] > 1 else ""
    tools = count(len(plan["tools"]), "tool")
    yield f"{count(plan['question_count'], 'question')} about {tools}{times}."
    yield from scope_lines(plan)
    if since := plan["since"]:
        revision = printable(since["revision"])
        asked = f"{count(since['requests'], 'request')} would use the definitions of {revision}."
        yield asked if since["changed"] else _unchanged(revision)
    costs = ("requests", "estimated_input_tokens", "cached", "further_requests")
    yield cost_line(plan["model"], *(plan[key] for key in costs))


def cost_line(model: str, requests: int, read: int, cached: int, further: int = 0) -> str:
    return (
        f"Would send {count(requests, 'request')} to {printable(model)}, with an "
        f"estimated {count(read, 'input token')}. "
        + f"Up to {further:,} more would follow 'results'. " * bool(further)
        + f"The cache answers {cached:,} more. " * bool(cached)
        + "Nothing was sent."
    )


def draft_lines(kept: int, wanted: int, dropped: Mapping[str, int]) -> Iterator[str]:
    yield f"drafted {kept:,} of {count(wanted, 'question')}"
    yield from (f"dropped {amount:,}: {reason}" for reason, amount in dropped.items())


def report_lines(report: Data) -> Iterator[str]:
    questions = [question for question in report["questions"] if question["replies"]]
    sections = [
        *(_failure(question, report) for question in questions if question["failed"]),
        _shares(questions) if report["repeat"] > 1 else (),
        _confusions(report["confusions"]),
        _fair_steps(questions),
        _comparison(report) if report["since"] else (),
        error_lines(report),
    ]
    for section in sections:
        if lines := list(section):
            yield from (*lines, "")
    yield from scope_lines(report)
    yield from cache_lines(report["cached"])
    yield from _totals(report)
    since = report["since"]
    if since and since["changed"]:
        yield verdict_line(since)


def verdict_line(since: Data) -> str:
    verdict, p = since["verdict"], since["p"]
    tally = "Mended {mended:,}, broken {broken:,}, unchanged {unchanged:,}".format(**since)
    tally += f", not compared {since['uncompared']:,}" if since["uncompared"] else ""
    if verdict != "cannot tell":
        chance = "p < 0.001" if p < 0.001 else f"p = {p:.1g}"
        return f"{tally}: {style(verdict, 'green' if verdict == 'better' else 'red')} ({chance})."
    is_few = since["mended"] + since["broken"] + since["unchanged"] < ENOUGH_QUESTIONS
    advice = f" About {ENOUGH_QUESTIONS} questions find a gain of ten points." if is_few else ""
    return f"{tally}: {verdict}.{advice}"


def cache_lines(cached: int) -> Iterator[str]:
    if cached:
        yield f"The cache answered {count(cached, 'request')}; --fresh asks again."


def _failure(question: Data, report: Data) -> Iterator[str]:
    failed = [reply for reply in question["replies"] if reply["outcome"] == "fail"]
    share = f" {_share(question)} passed" if report["repeat"] > 1 else ""
    place = printable(f"{report['path']}:{question['line'] or 'question %d' % question['number']}")
    mark = _mark(question)
    yield f"{place}: {style(mark, _COLOURS[mark])}{share}: {style(_title(question), 'bold')}"
    yield from _field("expected", [_expectation(question)])
    answers = Counter(_answer(reply, with_text=len(failed) == 1) for reply in failed)
    yield from _field("called", (text + f" x{n}" * (n > 1) for text, n in answers.most_common()))
    yield from _field("problem", (_line(reply["cause"]) for reply in failed))
    yield from _field("improve", (_lead(lead) for reply in failed for lead in reply["improve"]))


def _field(label: str, values: Iterable[str]) -> Iterator[str]:
    for index, value in enumerate(dict.fromkeys(values)):
        yield f"  {style(f'{label * (not index):<8}', 'dim')}  {value}"


def _expectation(question: Data) -> str:
    call, never = question["call"], question["never"]
    names = [call] if isinstance(call, str) else call or []
    calls = (
        (
            _call(name, question["with"], question["like"])
            if question["with"] or question["like"]
            else _line(name)
        )
        for name in names
    )
    wanted = [" or ".join(calls)] if call else []
    if ANY_TOOL in never:
        wanted.append("no other tool" if call else "no tool")
    elif never:
        wanted.append(_line(f"no call to {' or '.join(never)}"))
    return ", and ".join(wanted)


def _answer(reply: Data, *, with_text: bool) -> str:
    if reply["calls"]:
        return ", ".join(_call(call["name"], call["arguments"]) for call in reply["calls"])
    return (
        f'no tool; it said "{_line(reply["text"])}"' if with_text and reply["text"] else "no tool"
    )


def _call(name: str, arguments: Data, like: Data = {}) -> str:
    pairs = (
        f"{key}{sign}{json.dumps(value, ensure_ascii=False)}"
        for sign, table in (("=", arguments), (" like ", like))
        for key, value in table.items()
    )
    return _cut(f"{name}({', '.join(pairs)})")


def _lead(lead: Data) -> str:
    subject = lead["tool"] + (f", parameter {lead['parameter']}" if lead["parameter"] else "")
    at = Spot(lead["path"], lead["line"], lead["cell"])
    return printable(": ".join(filter(None, [str(at), subject, lead["advice"]])))


def _shares(questions: Sequence[Data]) -> Iterator[str]:
    if questions:
        yield style("Replies that passed", "bold")
    width = max((len(_share(question)) for question in questions), default=0)
    for question in questions:
        mark = _mark(question)
        padded = style(f"{mark:<8}", _COLOURS[mark])
        yield f"  {_share(question):>{width}}  {padded}  {_title(question)}"


def _confusions(confusions: Sequence[Data]) -> Iterator[str]:
    if confusions:
        yield style("Wrong choices", "bold")
    for each in confusions:
        expected, called = (each[key] and _line(each[key]) for key in ("expected", "called"))
        where = f"in place of {expected}" if expected else "where it should not be called"
        yield f"  {each['count']:>3} x {called or 'no tool'} {where}"


def _fair_steps(questions: Sequence[Data]) -> Iterator[str]:
    """A lead without advice follows a call that the question neither wants nor names."""
    replies = (reply for question in questions for reply in question["replies"])
    wrong = (reply for reply in replies if reply["cause"] == "the wrong tool was called")
    if any(not lead["advice"] for reply in wrong for lead in reply["improve"]):
        yield "If a call was a fair first step, answer it under 'results' and reword nothing."


def _comparison(report: Data) -> Iterator[str]:
    since = report["since"]
    revision = printable(since["revision"])
    if not since["changed"]:
        yield _unchanged(revision)
        return
    yield style(f"Since {revision}", "bold")
    pairs = list(zip(since["questions"], report["questions"]))
    if compared := [pair for pair in pairs if pair[0]["change"]]:
        yield "  The pass rate went from {} to {}.".format(*map(_overall, zip(*compared)))
    for then, now in (pair for pair in pairs if pair[0]["skipped"]):
        yield f"  Not asked then: {_title(now)} ({_line(then['skipped'])})"


def _unchanged(revision: str) -> str:
    return f"The definitions and system prompt are those of {revision}: nothing to compare."


def error_lines(report: Data) -> Iterator[str]:
    numbers: dict[str, list[int]] = {}
    since = report["since"] or {"questions": ()}
    for side in (report, since):
        when = f"at {since['revision']}: " if side is since and side["questions"] else ""
        for question in side["questions"]:
            for reply in (each for each in question["replies"] if each["outcome"] == "error"):
                numbers.setdefault(when + reply["cause"], []).append(question["number"])
    if numbers:
        yield style("Errors, which the pass rate leaves out", "bold")
    for cause, each in numbers.items():
        distinct = list(map(str, dict.fromkeys(each)))
        noun = "questions" if len(distinct) > 1 else "question"
        which = ", ".join(distinct[:10]) + ", ..." * (len(distinct) > 10)
        yield f"  {len(each):>3} x {printable(cause)} ({noun} {which})"


def scope_lines(data: Data) -> Iterator[str]:
    for label, key in (
        ("Not offered", "left_out"),
        ("Tools that source does not show may be missing", "unseen"),
        ("No question expects", "uncovered"),
    ):
        if data.get(key):
            yield f"{label}: {printable(', '.join(data[key]))}"
    yield from map(printable, data["notices"])


def _totals(report: Data) -> Iterator[str]:
    totals = report["totals"]
    sides = [totals, *filter(None, [report["since"] and report["since"]["totals"]])]
    errors, unasked, read, written = (
        sum(side[key] for side in sides)
        for key in ("errors", "not_asked", "input_tokens", "output_tokens")
    )
    if report["stopped"] and unasked:
        yield f"Stopped with {count(unasked, 'request')} left: {report['stopped']}."
    judged = totals["passed"] + totals["failed"]
    rate = pass_rate(totals) if judged else "No reply could be judged"
    if judged and report["min_pass"] < 1:
        rate += f", where {report['min_pass'] * 100:g}% must"
    rate += f"; {count(errors, 'error')}" if errors else ""
    colour = {"pass": "green", "fail": "red", "error": "yellow"}[report["outcome"]]
    spent = tokens(read, written)
    yield f"{style(f'{rate}.', colour)} {printable(report['model'])} reported {spent}."


def pass_rate(tally: Data) -> str:
    judged = tally["passed"] + tally["failed"]
    return f"{tally['passed']:,} of {judged:,} passed ({_overall([tally])})"


def tokens(read: int, written: int) -> str:
    return f"{read:,} input and {written:,} output tokens" if read or written else "no tokens"


def _title(question: Data) -> str:
    return _line(": ".join(filter(None, [question["id"], question["ask"]])))


def _mark(question: Data) -> str:
    if question["failed"]:
        return "UNSTEADY" if question["unsteady"] else "FAIL"
    return "pass" if question["passed"] else "ERROR"


def _share(tally: Data) -> str:
    return f"{tally['passed']}/{tally['passed'] + tally['failed']}"


def _overall(tallies: Sequence[Data]) -> str:
    """Round down, so that a run that falls short never seems to have enough."""
    passed, failed = (sum(tally[key] for tally in tallies) for key in ("passed", "failed"))
    return f"{passed * 1000 // (passed + failed) / 10:g}%"


def _line(text: str) -> str:
    return _cut(" ".join(text.split()))


def _cut(text: str) -> str:
    return printable(text[:_LONGEST]) + " ..." * (len(text) > _LONGEST)
