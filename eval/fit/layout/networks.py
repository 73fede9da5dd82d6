"""The layout's networks in torch, and their weights in the form that `layout.network` reads."""

import random
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from eval.fit.layout.examples import Example
from ocr_omission.layout.graph import SINGLE
from ocr_omission.layout.network import ROUNDS, TYPES

_WIDTH, _MESSAGE, _ORDER_WIDTH = 64, 16, 24
_PAGES_A_STEP = 12
_ORDER_STEPS = 1500
_EMPHASIS = {"margin": 3.0, "heading": 1.5, "caption": 2.0, "note": 2.0}
"""Most lines are plain text. The few that lie near a role's edge decide what is an error."""

Weights = dict[str, np.ndarray]


def fit_blocks(examples: Sequence[Example], steps: int, seed: int) -> Weights:
    torch.manual_seed(seed)
    chance = random.Random(seed)
    sizes = {"input": (examples[0].graph.features.shape[1], _WIDTH)}
    for turn in range(ROUNDS):
        sizes[f"say{turn}"] = _WIDTH, _MESSAGE
        sizes[f"hear{turn}"] = _WIDTH + (SINGLE + 2) * _MESSAGE, _WIDTH
    layers = _layers(sizes | {"output": (_WIDTH, len(TYPES) + 3)})
    _descend(
        layers,
        (_loss(layers, chance.choices(examples, k=_PAGES_A_STEP)) for _ in range(steps)),
        steps,
    )
    return _weights(layers)


def _loss(layers: nn.ModuleDict, pages: Sequence[Example]) -> torch.Tensor:
    counts = np.array([len(page.types) for page in pages])
    features = torch.from_numpy(np.vstack([page.graph.features for page in pages])).float()
    neighbours = np.vstack(
        [
            np.where(page.graph.neighbours < 0, counts.sum(), page.graph.neighbours + start)
            for page, start in zip(pages, counts.cumsum() - counts, strict=True)
        ]
    )
    page_of = np.repeat(np.arange(len(pages)), counts)
    members = torch.from_numpy(np.eye(len(pages), dtype=np.float32)[page_of])
    odds = _forward(layers, features, torch.from_numpy(neighbours), members)

    types = torch.from_numpy(np.vstack([page.types for page in pages]))
    answers = torch.from_numpy(np.vstack([page.answers for page in pages])).float()
    chances = odds[:, : len(TYPES)].log_softmax(1)
    wrong_type = -chances.masked_fill(~types, -1e4).logsumexp(1)
    emphasis = types.float() @ torch.tensor([_EMPHASIS.get(each, 1.0) for each in TYPES])
    wrong_answers = functional.binary_cross_entropy_with_logits(
        odds[:, len(TYPES) :],
        answers.clip(0),
        (answers >= 0) * torch.tensor([1, 1, 4]),
        reduction="none",
    )
    # A dense page must not outweigh several sparse ones.
    weight = torch.from_numpy(counts[page_of] ** -0.5).float()
    loss: torch.Tensor = wrong_type * emphasis / types.sum(1) + wrong_answers.sum(1)
    return (loss * weight).sum() / weight.sum()


def _forward(
    layers: nn.ModuleDict, features: torch.Tensor, neighbours: torch.Tensor, members: torch.Tensor
) -> torch.Tensor:
    """As `layout.network.guess` runs it, on several pages at once and with dropout."""
    nodes = layers["input"](_dropped(features, 0.05)).relu()
    for turn in range(ROUNDS):
        said = layers[f"say{turn}"](nodes).relu()
        heard = functional.pad(said, (0, 0, 0, 1)).index_select(0, neighbours.ravel())
        heard = heard.view(*neighbours.shape, -1)
        of_page = members @ (members.T @ said / members.sum(0)[:, None])
        known = [nodes, heard[:, :SINGLE].flatten(1), heard[:, SINGLE:].mean(1), of_page]
        nodes = nodes + _dropped(layers[f"hear{turn}"](torch.cat(known, 1)).relu(), 0.2)
    odds: torch.Tensor = layers["output"](nodes)
    return odds


def _dropped(values: torch.Tensor, share: float) -> torch.Tensor:
    """Dropout from one block of random numbers, as drawing them all takes longer than the fit."""
    kept = (torch.rand(97, values.shape[1]) > share) / (1 - share)
    return values * kept[torch.randint(97, (len(values),))]


def fit_order(pages: Sequence[np.ndarray], seed: int) -> Weights:
    """Each page is the features of its pairs of blocks, which are in reading order."""
    torch.manual_seed(seed)
    chance = random.Random(seed)
    widths = pages[0].shape[2], _ORDER_WIDTH, _ORDER_WIDTH, 1
    layers = _layers({f"order{n}": (widths[n], widths[n + 1]) for n in range(3)})

    def loss() -> torch.Tensor:
        chosen = [(page, *np.triu_indices(len(page), 1)) for page in chance.choices(pages, k=16)]
        pairs = np.hstack(
            [[page[first, second], page[second, first]] for page, first, second in chosen]
        )
        # Neighbours in the order matter most.
        weight = torch.from_numpy(np.hstack([1 / (second - first) for _, first, second in chosen]))
        hidden = layers["order1"](layers["order0"](torch.from_numpy(pairs)).relu()).relu()
        right, wrong = layers["order2"](hidden)[..., 0]
        return (functional.softplus(wrong - right) * weight).sum() / weight.sum()

    _descend(layers, (loss() for _ in range(_ORDER_STEPS)), _ORDER_STEPS)
    return _weights(layers)


def _layers(sizes: dict[str, tuple[int, int]]) -> nn.ModuleDict:
    return nn.ModuleDict({name: nn.Linear(*size) for name, size in sizes.items()})


def _descend(layers: nn.Module, losses: Iterator[torch.Tensor], steps: int) -> None:
    descent = torch.optim.AdamW(layers.parameters(), weight_decay=0.2, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(descent, 0.005, total_steps=steps, pct_start=0.1)
    for loss in losses:
        descent.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(layers.parameters(), 1)
        descent.step()
        schedule.step()


def _weights(layers: nn.Module) -> Weights:
    return {
        name.removesuffix(".weight"): np.atleast_2d(value.numpy().T)
        for name, value in layers.state_dict().items()
    }


def side_by_side(members: Iterable[Weights]) -> Weights:
    fitted = list(members)
    return {name: np.stack([each[name] for each in fitted]) for name in fitted[0]}
