"""The detector's weights can be fitted again, and are those of the features that it has today."""

import json

import numpy as np

from eval.fit.drawn import DrawnPage
from eval.fit.examples import mark_examples, text_examples
from eval.fit.network import Example, fit, fit_linear
from ocr_omission.reader.verdict import WEIGHTS, answer


def test_a_fit_learns_what_no_single_weight_can_say():
    points = np.random.default_rng(0).uniform(-1, 1, (300, 2))
    examples = [Example({"a": 100 + 10 * a, "b": b}, a * b > 0) for a, b in points]
    network = fit(examples[:200], width=4, decay=0.1)
    right = [(answer(network, each.features) > 0.5) == each.answer for each in examples[200:]]
    assert np.mean(right) > 0.9


def test_a_linear_fit_finds_the_odds_that_made_its_answers():
    chance = np.random.default_rng(0)
    inputs = chance.normal((5, 0), (1, 10), (4000, 2))
    answers = chance.logistic(size=4000) < inputs @ (2, -0.1) - 9
    model = fit_linear(inputs, answers, decay=0.1)
    assert np.allclose([*model["weights"], model["bias"]], (2, -0.1, -9), rtol=0.1)


def test_a_drawn_page_gives_examples_of_the_features_that_the_weights_name():
    sample, networks = DrawnPage(1).scanned(), json.loads(WEIGHTS.read_text("utf-8"))
    texts = [each for _, each in text_examples(sample, lambda looks: looks["presence"] > 0.85)]
    marks = [each for _, each in mark_examples(sample)]
    assert {each.answer for each in texts} == {each.answer for each in marks} == {True, False}
    assert {tuple(each.features) for each in texts + marks} == {
        tuple(network["weights"]) for name, network in networks.items() if name != "type"
    }
