"""The two networks in torch, and their weights in the form that the layout reads."""

import random
from collections.abc import Sequence

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from ocr_omission.layout.figures import DOWN

_WIDTHS = (11, 16, 24, 32, 32, 32, 32)
_CROP = (96, 128)
_BATCH = 12
_HIDDEN, _MEMBERS = 16, 4
_BODY = 1.5
"""What calling body text something else costs, in false alarms."""

Weights = dict[str, np.ndarray]


class FigureNetwork(nn.Module):
    """As `layout.figures.figure_chances` runs it."""

    def __init__(self) -> None:
        super().__init__()
        shapes = [(_WIDTHS[n], _WIDTHS[n + 1], 3, *step) for n, step in enumerate(DOWN)]
        shapes += [(_WIDTHS[-1] + _WIDTHS[2], 16, 3, 1, 1), (16 + _WIDTHS[1], 8, 1, 1, 1)]
        self.filters = nn.ModuleList(
            nn.Conv2d(before, after, size, stride, size // 2 * dilation, dilation, bias=False)
            for before, after, size, stride, dilation in shapes
        )
        self.norms = nn.ModuleList(nn.BatchNorm2d(shape[1]) for shape in shapes)
        self.out = nn.Conv2d(8, 1, 1)

    def forward(self, cells: torch.Tensor) -> torch.Tensor:
        layers = [cells]
        for n, (stride, _) in enumerate(DOWN):
            found = self.norms[n](self.filters[n](layers[-1])).relu()
            layers.append(found + layers[-1] if stride == 1 else found)
        found = layers[-1]
        for n, beside in enumerate((layers[2], layers[1]), len(DOWN)):
            both = torch.cat([functional.interpolate(found, scale_factor=2), beside], 1)
            found = self.norms[n](self.filters[n](both)).relu()
        odds: torch.Tensor = self.out(found)
        return odds

    def learn(
        self, real: Sequence[np.ndarray], generated: Sequence[np.ndarray], steps: int, rate: float
    ) -> None:
        """Each example is a sketch with one more layer, which says where its figures are."""
        chance = random.Random(0)
        descent = torch.optim.AdamW(self.parameters(), rate, weight_decay=0.05)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            descent, rate, total_steps=steps, pct_start=0.15
        )
        for _ in range(steps):
            chosen = [
                chance.choice(real if real and n % 5 < 2 else generated) for n in range(_BATCH)
            ]
            batch = torch.from_numpy(np.stack([_varied(each, chance) for each in chosen]))
            batch = batch.permute(0, 3, 1, 2)
            cells = (batch[:, :-1] / 255).contiguous(memory_format=torch.channels_last)
            wanted = functional.avg_pool2d(batch[:, -1:] / 255, 2)
            # Blank paper matters little.
            matters = 0.15 + functional.avg_pool2d(
                (cells[:, 6:7] + 3 * cells[:, 3:4]).clamp(max=1), 2
            )
            loss = functional.binary_cross_entropy_with_logits(self(cells), wanted, matters)
            descent.zero_grad()
            loss.backward()
            descent.step()
            schedule.step()

    def weights(self) -> Weights:
        state = {name: value.numpy() for name, value in self.state_dict().items()}
        weights = {"figure.out": state["out.weight"].ravel(), "figure.out.bias": state["out.bias"]}
        for n in range(len(self.filters)):
            gain = state[f"norms.{n}.weight"] / np.sqrt(state[f"norms.{n}.running_var"] + 1e-5)
            weights[f"figure.{n}"] = state[f"filters.{n}.weight"].transpose(2, 3, 1, 0) * gain
            weights[f"figure.{n}.bias"] = (
                state[f"norms.{n}.bias"] - gain * state[f"norms.{n}.running_mean"]
            )
        return weights


def _varied(example: np.ndarray, chance: random.Random) -> np.ndarray:
    """Stretched, moved and sometimes mirrored."""
    zoom = chance.uniform(0.8, 1.25)
    across, down = zoom * chance.uniform(0.9, 1.1) * chance.choice([1, 1, 1, -1]), zoom
    x = _CROP[0] / 2 - across * example.shape[1] * chance.uniform(0.42, 0.58)
    y = _CROP[1] / 2 - down * example.shape[0] * chance.uniform(0.42, 0.58)
    move = np.array([[across, 0, x], [0, down, y]])
    return np.dstack([cv2.warpAffine(part, move, _CROP) for part in np.dsplit(example, 3)])


def fit_margins(features: np.ndarray, answers: np.ndarray, weights: np.ndarray) -> Weights:
    """Several small networks side by side, whose odds are averaged."""
    torch.manual_seed(0)
    mean, spread = features.mean(axis=0), np.maximum(features.std(axis=0), 0.4)
    inputs = torch.tensor((features - mean) / spread, dtype=torch.float32)
    wanted = torch.tensor(answers, dtype=torch.float32)[:, None].expand(-1, _MEMBERS)
    drawn = torch.multinomial(torch.tensor(weights), 800 * 256, replacement=True).view(-1, 256)
    hidden = nn.Linear(inputs.shape[1], _MEMBERS * _HIDDEN)
    out = nn.Conv1d(_MEMBERS, _MEMBERS, _HIDDEN, groups=_MEMBERS)
    descent = torch.optim.AdamW([*hidden.parameters(), *out.parameters()], weight_decay=0.3)
    schedule = torch.optim.lr_scheduler.OneCycleLR(descent, 0.01, total_steps=len(drawn))
    for batch in drawn:
        units = hidden(functional.dropout(inputs[batch], 0.1)).relu().view(-1, _MEMBERS, _HIDDEN)
        odds = (units * out.weight[:, 0]).sum(2) + out.get_parameter("bias")
        loss = functional.binary_cross_entropy_with_logits(
            odds, wanted[batch], _BODY - (_BODY - 1) * wanted[batch]
        )
        descent.zero_grad()
        loss.backward()
        descent.step()
        schedule.step()
    slopes, biases, last, last_biases = (
        each.detach().numpy() for each in (*hidden.parameters(), *out.parameters())
    )
    slopes = slopes.T / spread[:, None]
    return {
        "margin.0": slopes,
        "margin.0.bias": biases - mean @ slopes,
        "margin.out": last.ravel() / _MEMBERS,
        "margin.out.bias": last_biases.mean(keepdims=True),
    }
