"""Small fitted models that say what is text. `python -m eval.fit` writes their weights."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

WEIGHTS = Path(__file__).with_name("weights.json")
Question = Literal["worth_reading", "text", "mark"]


def chance(question: Question, features: Mapping[str, float]) -> float:
    """From 0 to 1. Above a half, the answer is yes."""
    return answer(_networks()[question], features)


def likeness_to_type(traits: np.ndarray) -> float:
    """From 0 to 1: whether a line that the recogniser saw is writing, legible or not."""
    odds = traits @ _networks()["type"]["weights"] + _networks()["type"]["bias"]
    return float(1 / (1 + np.exp(-np.clip(odds, -30, 30))))


def answer(network: Mapping[str, Any], features: Mapping[str, float]) -> float:
    weights = network["weights"]
    hidden = np.array([features[name] for name in weights]) @ np.array(list(weights.values()))
    odds = np.tanh(hidden + network["biases"]) @ network["output"] + network["bias"]
    return float(1 / (1 + np.exp(-odds)))


@cache
def _networks() -> dict[str, Any]:
    networks: dict[str, Any] = json.loads(WEIGHTS.read_text("utf-8"))
    return networks
