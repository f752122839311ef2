"""The sign test. `tox -e simulation` puts the same models behind the commands."""

from collections import Counter
from math import comb

import pytest

from flake8_tooldocs.evaluation.sign_test import Comparison, change
from flake8_tooldocs.render.eval_pages import ENOUGH_QUESTIONS
from tests.evaluation.simulation import GAINING, IGNORING, QUESTIONS, SEEDS


@pytest.mark.slow
def test_p_is_that_of_scipy():
    binomtest = pytest.importorskip("scipy.stats", reason="see tox -e thorough").binomtest
    splits = [(a, b) for a in range(15) for b in range(15) if a + b] + [(540, 460), (0, 1000)]
    for mended, broken in splits:
        expected = binomtest(mended, mended + broken).pvalue
        assert float(Comparison(mended, broken, 0).p) == pytest.approx(expected, 1e-9, abs=0)


@pytest.mark.parametrize(
    "mended, broken, verdict",
    [(0, 0, "cannot tell"), (5, 0, "cannot tell"), (6, 0, "better"), (1, 8, "worse")],
)
def test_verdict(mended, broken, verdict):
    assert Comparison(mended, broken, 50).verdict == verdict


def verdicts(model):
    def comparison(seed):
        pairs = ([model.passes(seed, n, new) for new in (False, True)] for n in range(QUESTIONS))
        return Comparison.of(change([pair]) for pair in pairs)

    return Counter(comparison(seed).verdict for seed in range(SEEDS))


def test_chance_is_seldom_called_a_change():
    assert verdicts(IGNORING[1])["cannot tell"] >= 0.95 * SEEDS


def test_real_gain_is_found():
    assert verdicts(GAINING[0])["better"] >= 0.8 * SEEDS


def test_advised_number_of_questions_is_about_enough():
    n = ENOUGH_QUESTIONS
    power = sum(
        comb(n, a) * comb(n - a, b) * 0.125**a * 0.025**b * 0.85 ** (n - a - b)
        for a in range(40)
        for b in range(15)
        if Comparison(a, b, 0).verdict == "better"
    )
    assert power == pytest.approx(0.8, abs=0.03)
