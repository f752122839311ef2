"""A run's results as plain data. `eval --format json` prints these, so keys are only added."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, cast

from flake8_tooldocs.evaluation.asking import Asker
from flake8_tooldocs.evaluation.judging import Verdict
from flake8_tooldocs.evaluation.offers import Offers
from flake8_tooldocs.evaluation.questions import Question
from flake8_tooldocs.evaluation.sign_test import change
from flake8_tooldocs.evaluation.trials import Evaluation, Trial
from flake8_tooldocs.prose.secrets import redact
from flake8_tooldocs.wire.definitions import without_secrets

Data = dict[str, Any]


def plan_of(evaluation: Evaluation, offers: Offers, asker: Asker) -> Data:
    """Return what a run would cost."""
    costs, since = evaluation.costs(asker, wants_news=True), _revision(evaluation, offers)
    requests, tokens, cached = map(sum, zip(*costs))
    plan = {
        **_scope(evaluation.now, offers, asker),
        "question_count": len(evaluation.now.questionnaire.questions),
        "requests": requests,
        "estimated_input_tokens": tokens,
        "cached": cached,
        "further_requests": sum(trial.most_further_requests for trial in evaluation.trials),
        "since": since and {**since, "requests": requests - costs[0].requests},
    }
    return cast(Data, without_secrets(plan, redact))


def report_of(evaluation: Evaluation, offers: Offers, asker: Asker, min_pass: Fraction) -> Data:
    now, since = evaluation.now, _revision(evaluation, offers)
    questions, totals = now.questionnaire.questions, _totals(now)
    outcome = "error"
    if not (asker.stopped or evaluation.has_errors):
        is_enough = totals["passed"] >= min_pass * (totals["passed"] + totals["failed"])
        outcome = "pass" if is_enough else "fail"
    report = {
        "outcome": outcome,
        "min_pass": float(min_pass),
        "stopped": asker.stopped,
        **_scope(now, offers, asker),
        "cached": asker.cached,
        "totals": totals,
        "questions": [{**_asked(q), **_answers(now.verdicts[q.number])} for q in questions],
        "confusions": _confusions(now),
        "since": since and {**since, **_comparison(evaluation)},
    }
    return cast(Data, without_secrets(report, redact))


def _scope(now: Trial, offers: Offers, asker: Asker) -> Data:
    questions = now.questionnaire.questions
    wanted = {name for question in questions for name in question.call}
    withheld = ", ".join(f"question {q.number}" for q in questions if q.holds_secret())
    return {
        "model": str(asker.model),
        "path": now.questionnaire.path,
        "repeat": now.repeat,
        "tools": list(now.offer.tools),
        "left_out": offers.left_out,
        "unseen": offers.unseen,
        "uncovered": [name for name in now.offer.tools if name not in wanted],
        "notices": offers.notices
        + [f"Not sent, for a possible secret: {withheld}"] * bool(withheld),
    }


def _revision(evaluation: Evaluation, offers: Offers) -> Data | None:
    revision = offers.revision
    return {"revision": revision, "changed": evaluation.then is not None} if revision else None


def _asked(question: Question) -> Data:
    call = question.call
    return {
        "number": question.number,
        "line": question.line,
        "id": question.id,
        "before": list(question.before),
        "ask": question.ask,
        "call": list(call) if call[1:] else call[0] if call else None,
        "with": question.arguments,
        "like": question.like,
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
        "calls": [{"name": call.name, "arguments": call.arguments} for call in verdict.reply.calls],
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
        "not_asked": trial.unasked,
        "input_tokens": sum(verdict.reply.input_tokens for verdict in verdicts),
        "output_tokens": sum(verdict.reply.output_tokens for verdict in verdicts),
    }


def _confusions(trial: Trial) -> list[Data]:
    """Count what was called in place of what. None stands for no tool."""
    pairs: Counter[tuple[str | None, str | None]] = Counter()
    for question in trial.questionnaire.questions:
        for verdict in trial.verdicts[question.number]:
            was_called = any(call.name in question.call for call in verdict.reply.calls)
            missed = None if was_called else " or ".join(question.call) or None
            pairs.update((missed, name) for name in verdict.mistaken)
            if verdict.outcome == "fail" and missed and not verdict.mistaken:
                pairs[missed, None] += 1
    return [
        {"expected": expected, "called": called, "count": times}
        for (expected, called), times in pairs.most_common()
    ]


def _comparison(evaluation: Evaluation) -> Data:
    then, now, comparison = evaluation.then, evaluation.now, evaluation.comparison()
    summary = {"verdict": comparison.verdict, **comparison._asdict(), "p": float(comparison.p)}
    if then is None:
        return {**summary, "totals": None, "questions": []}
    questions = [
        {
            "number": question.number,
            "change": change(list(zip(then.passes(question), now.passes(question)))),
            "skipped": then.skipped.get(question.number),
            **_answers(then.verdicts[question.number]),
        }
        for question in now.questionnaire.questions
    ]
    return {**summary, "totals": _totals(then), "questions": questions}
