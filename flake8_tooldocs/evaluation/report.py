"""A run's results as plain data. `eval --format json` prints these, so keys are only added."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, cast

from flake8_tooldocs.evaluation.judging import Verdict
from flake8_tooldocs.evaluation.providers import Model
from flake8_tooldocs.evaluation.questions import Question
from flake8_tooldocs.evaluation.trials import Evaluation, Trial
from flake8_tooldocs.model.size import estimated_tokens
from flake8_tooldocs.prose.secrets import redact
from flake8_tooldocs.wire.definitions import without_secrets

Data = dict[str, Any]


def plan_of(evaluation: Evaluation, model: Model) -> Data:
    """Return what a run would cost."""
    then, since = evaluation.then, _revision(evaluation)
    plan = {
        **_scope(evaluation, model),
        "question_count": len(evaluation.now.questionnaire.questions),
        "requests": evaluation.requests,
        "estimated_input_tokens": sum(map(_input_tokens, evaluation.trials)),
        "since": since and {**since, "requests": len(then.planned()) if then else 0},
    }
    return cast(Data, without_secrets(plan, redact))


def report_of(evaluation: Evaluation, model: Model, min_pass: Fraction) -> Data:
    now, since = evaluation.now, _revision(evaluation)
    questions = now.questionnaire.questions
    report = {
        "outcome": _outcome(evaluation, min_pass),
        "min_pass": float(min_pass),
        "stopped": evaluation.stopped,
        **_scope(evaluation, model),
        "totals": _totals(now),
        "questions": [{**_asked(q), **_answers(now.verdicts[q.number])} for q in questions],
        "confusions": _confusions(now),
        "since": since and {**since, **_comparison(evaluation.then, now)},
    }
    return cast(Data, without_secrets(report, redact))


def _outcome(evaluation: Evaluation, min_pass: Fraction) -> str:
    share = _share(evaluation.now.all_verdicts())
    verdicts = (verdict for trial in evaluation.trials for verdict in trial.all_verdicts())
    if share is None or evaluation.stopped or any(each.outcome == "error" for each in verdicts):
        return "error"
    return "pass" if share >= min_pass else "fail"


def _scope(evaluation: Evaluation, model: Model) -> Data:
    now = evaluation.now
    wanted = {question.call for question in now.questionnaire.questions}
    return {
        "model": str(model),
        "path": now.questionnaire.path,
        "repeat": now.repeat,
        "tools": list(now.offer),
        "left_out": evaluation.offers.left_out,
        "unseen": evaluation.offers.unseen,
        "uncovered": [name for name in now.offer if name not in wanted],
    }


def _revision(evaluation: Evaluation) -> Data | None:
    revision = evaluation.offers.revision
    return {"revision": revision, "changed": evaluation.then is not None} if revision else None


def _input_tokens(trial: Trial) -> int:
    tools = json.dumps(trial.definitions, ensure_ascii=False)
    shared = estimated_tokens(tools + (trial.questionnaire.system or ""))
    asks = {q.number: estimated_tokens(q.ask) for q in trial.questionnaire.questions}
    return sum(shared + asks[question.number] for question in trial.planned())


def _asked(question: Question) -> Data:
    return {
        "number": question.number,
        "line": question.line,
        "ask": question.ask,
        "call": question.call,
        "with": question.arguments,
        "never": list(question.never),
    }


def _answers(verdicts: Sequence[Verdict]) -> Data:
    tally = _tally(verdicts)
    is_unsteady = bool(tally["passed"] and tally["failed"])
    return {**tally, "unsteady": is_unsteady, "replies": list(map(_answer, verdicts))}


def _answer(verdict: Verdict) -> Data:
    return {
        "outcome": verdict.outcome,
        "cause": verdict.cause,
        "calls": [call._asdict() for call in verdict.reply.calls],
        "text": verdict.reply.text,
        "improve": [
            {"tool": tool, "parameter": parameter, **at._asdict(), "advice": advice}
            for tool, parameter, at, advice in verdict.leads
        ],
    }


def _tally(verdicts: Iterable[Verdict]) -> Data:
    outcomes = Counter(verdict.outcome for verdict in verdicts)
    judged = outcomes["pass"] + outcomes["fail"]
    return {
        "passed": outcomes["pass"],
        "failed": outcomes["fail"],
        "errors": outcomes["error"],
        "pass_rate": outcomes["pass"] / judged if judged else None,
    }


def _totals(trial: Trial) -> Data:
    verdicts = trial.all_verdicts()
    return {
        **_tally(verdicts),
        "not_asked": len(trial.planned()) - len(verdicts),
        "input_tokens": sum(verdict.reply.input_tokens for verdict in verdicts),
        "output_tokens": sum(verdict.reply.output_tokens for verdict in verdicts),
    }


def _confusions(trial: Trial) -> list[Data]:
    """Count what was called in place of what. None stands for no tool."""
    pairs: Counter[tuple[str | None, str | None]] = Counter()
    for question in trial.questionnaire.questions:
        for verdict in trial.verdicts[question.number]:
            was_called = any(call.name == question.call for call in verdict.reply.calls)
            pairs.update((None if was_called else question.call, name) for name in verdict.mistaken)
            if verdict.outcome == "fail" and not verdict.reply.calls:
                pairs[question.call, None] += 1
    return [
        {"expected": expected, "called": called, "count": times}
        for (expected, called), times in pairs.most_common()
    ]


def _comparison(then: Trial | None, now: Trial) -> Data:
    if then is None:
        return {"totals": None, "questions": []}
    questions = [
        {
            "number": number,
            "change": _change(verdicts, now.verdicts[number]),
            "skipped": then.skipped.get(number),
            **_answers(verdicts),
        }
        for number, verdicts in then.verdicts.items()
    ]
    return {"totals": _totals(then), "questions": questions}


def _change(before: Sequence[Verdict], after: Sequence[Verdict]) -> str | None:
    old, new = _share(before), _share(after)
    if old is None or new is None:
        return None
    return "better" if new > old else "worse" if new < old else "same"


def _share(verdicts: Sequence[Verdict]) -> Fraction | None:
    judged = [verdict.outcome == "pass" for verdict in verdicts if verdict.outcome != "error"]
    return Fraction(sum(judged), len(judged)) if judged else None
