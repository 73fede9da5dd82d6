"""Fit a network of one hidden layer, or a linear model, as `reader.verdict` reads them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

_STEPS = 600
_MEMBERS = 3


@dataclass(frozen=True)
class Example:
    features: dict[str, float]
    answer: bool
    weight: float = 1


def fit(examples: Sequence[Example], width: int, decay: float) -> dict[str, Any]:
    """Several fits from other starts are averaged, by setting their hidden units side by side."""
    names = list(examples[0].features)
    inputs = np.array([[example.features[name] for name in names] for example in examples], "f4")
    answers, weights = np.array([(each.answer, each.weight) for each in examples], "f4").T
    mean, spread = inputs.mean(axis=0), np.maximum(inputs.std(axis=0), 0.1)
    scaled = np.column_stack([(inputs - mean) / spread, np.ones(len(inputs), "f4")])
    members = [_descend(scaled, answers, weights, width, decay, seed) for seed in range(_MEMBERS)]
    hidden = np.hstack([member[0] for member in members]).astype(float)
    outputs = np.array([member[1] for member in members], float) / _MEMBERS
    slopes = hidden[:-1] / spread[:, None]
    return {
        "weights": dict(zip(names, slopes.round(3).tolist(), strict=True)),
        "biases": (hidden[-1] - mean @ slopes).round(3).tolist(),
        "output": outputs[:, :-1].ravel().round(3).tolist(),
        "bias": round(outputs[:, -1].sum(), 3),
    }


def fit_linear(inputs: np.ndarray, answers: np.ndarray, decay: float) -> dict[str, Any]:
    """Logistic regression, by Newton's method."""
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 1e-3
    scaled = np.column_stack([(inputs - mean) / spread, np.ones(len(inputs))])
    weights = np.zeros(scaled.shape[1])
    for _ in range(10):
        chances = 1 / (1 + np.exp(-scaled @ weights))
        curvature = scaled.T * chances * (1 - chances) @ scaled + decay * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, (chances - answers) @ scaled + decay * weights)
    slopes = (weights[:-1] / spread).round(3)
    return {"weights": slopes.tolist(), "bias": round(weights[-1] - mean @ slopes, 3)}


def _descend(
    inputs: np.ndarray,
    answers: np.ndarray,
    weights: np.ndarray,
    width: int,
    decay: float,
    seed: int,
) -> list[np.ndarray]:
    """Adam on the weighted log loss."""
    chance = np.random.RandomState(seed)
    shapes = (inputs.shape[1], width), (width + 1,)
    values = [chance.normal(0, 0.15, shape).astype("f4") for shape in shapes]
    means, squares = ([np.zeros_like(value) for value in values] for _ in range(2))
    for step in range(_STEPS):
        hidden, output = values
        units = np.tanh(inputs @ hidden)
        error = weights * (1 / (1 + np.exp(-units @ output[:-1] - output[-1])) - answers)
        slopes = (
            inputs.T @ (np.outer(error, output[:-1]) * (1 - units**2)) + decay * hidden,
            np.append(error @ units + 0.2 * decay * output[:-1], error.sum()),
        )
        for value, slope, mean, square in zip(values, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            value -= 0.03 * (1 - step / _STEPS) * mean / (np.sqrt(square) + 1e-8)
    return values
