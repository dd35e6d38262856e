"""The role model: attention among a page's words, guided by how each pair stands."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy

from tools.fit.labelling import IGNORED, ROLES, RoleSample
from tools.train.fitting import batches_by_size, export, fit

WIDTH, HEADS, LAYERS, PAIR = 64, 4, 4, 16
BATCH = 8


def _pairs(relations: torch.Tensor) -> torch.Tensor:
    """Pages x tokens x tokens x features. The columns are those that `page_features` gives."""
    own, other = relations[:, :, None].unbind(3), relations[:, None].unbind(3)
    left, right, foot, size, line_left, weight, line, rank, phrase, *names = (
        b - a for a, b in zip(own, other, strict=True)
    )
    unit = (own[3] + other[3]) / 2
    down, gap = foot / unit, torch.maximum(other[0] - own[1], own[0] - other[1]) / unit

    def squashed(value: torch.Tensor) -> torch.Tensor:
        return value.sign() * torch.log1p(value.abs()) / 2

    def near(value: torch.Tensor, reach: float) -> torch.Tensor:
        return 1 / (1 + (value / reach) ** 2)

    in_row, in_line = near(down, 0.5), (line == 0).float()
    aligned = [near(shift / unit, 0.5) for shift in (left, right, (left + right) / 2, line_left)]
    beside = in_row * near(gap.relu(), 1.5)
    return torch.stack([
        squashed(down), squashed(left / unit), squashed(gap), in_row, near(down, 3.5), near(gap.relu(), 2),
        beside, beside * left.sign(),
        *aligned, size / unit, (size / unit).abs(), weight.abs().clamp(max=1), in_line,
        in_line * (rank.abs() == 1).float() * rank,
        *((each == 0).float() for each in (rank, phrase, *names)),
    ], 3)  # fmt: skip


class _Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(2))
        self.asks, self.bias = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(PAIR, HEADS)
        self.out = nn.Linear(WIDTH + HEADS * PAIR, WIDTH)
        self.think = nn.Sequential(nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))

    def forward(self, state: torch.Tensor, pairs: torch.Tensor, absent: torch.Tensor) -> torch.Tensor:
        pages, count, _ = state.shape
        query, key, value = self.asks(self.norms[0](state)).reshape(pages, count, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
        heed = (
            query @ key.transpose(2, 3) / 4 + 4 * self.bias(pairs).permute(0, 3, 1, 2) + absent[:, None, None]
        ).softmax(3)
        heard = [(heed @ value).transpose(1, 2).flatten(2), (heed.transpose(1, 2) @ pairs).flatten(2)]
        state = state + self.out(torch.cat(heard, 2))
        return state + self.think(self.norms[1](state))


class RoleModel(nn.Module):
    """Out come logits of each token's role, and of the token that begins its entry."""

    def __init__(self, features: int, relations: int) -> None:
        super().__init__()
        self.embed = nn.Sequential(nn.Linear(features, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))
        self.relate = nn.Sequential(nn.Linear(_pairs(torch.ones(1, 1, relations)).shape[3], PAIR), nn.ReLU())
        self.layers = nn.ModuleList(_Layer() for _ in range(LAYERS))
        self.norm, self.role = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, len(ROLES))
        self.seeks, self.offers, self.way = nn.Linear(WIDTH, PAIR), nn.Linear(WIDTH, PAIR), nn.Linear(WIDTH, PAIR)

    def forward(
        self, features: torch.Tensor, relations: torch.Tensor, absent: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, torch.Tensor]:
        absent = torch.zeros_like(features[..., 0]) if absent is None else absent
        state, pairs = self.embed(features), self.relate(_pairs(relations))
        for layer in self.layers:
            state = layer(state, pairs, absent)
        state = self.norm(state)
        owners = (
            self.seeks(state) @ self.offers(state).transpose(1, 2) / 4 + (pairs @ self.way(state)[..., None])[..., 0]
        )
        return self.role(state), owners


def _padded(arrays: list[np.ndarray], filler: float) -> torch.Tensor:
    stacked = np.full(
        (len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]),
        filler,
        np.int64 if arrays[0].dtype.kind == "i" else np.float32,
    )
    for slot, array in zip(stacked, arrays, strict=True):
        slot[: len(array)] = array
    return torch.from_numpy(stacked)


def _losses(network: RoleModel, samples: list[RoleSample], rng: np.random.Generator) -> Iterator[torch.Tensor]:
    for chosen in batches_by_size([len(each.roles) for each in samples], BATCH, rng):
        fields = zip(*(vars(samples[at]).values() for at in chosen), strict=True)
        features, relations, roles, owners = (
            _padded(list(own), filler) for own, filler in zip(fields, (0, 1, IGNORED, IGNORED), strict=True)
        )
        features[..., :4] *= (
            torch.rand(*features.shape[:2], 1) > torch.rand(len(chosen), 1, 1) ** 2
        )  # other pages have other words
        logits, pointers = network(features, relations, -1e4 * (roles == IGNORED))
        hidden = torch.cat([logits[..., :2], logits[..., 2:].logsumexp(2, keepdim=True)], 2)
        pointers = pointers - 1e4 * (roles != 0)[:, None]
        by_token = [
            cross_entropy(ours.transpose(1, 2), theirs, reduction="none")
            for ours, theirs in ((hidden, roles.clamp(max=2)), (logits, roles), (pointers, owners))
        ]
        yield torch.log1p((by_token[0] + 0.1 * by_token[1] + 0.15 * by_token[2]).sum(1) / 4).mean() * 4


def train(groups: dict[str, list[RoleSample]], out: Path, steps: int, seed: int) -> None:
    """Pages that were really read count three times, as they are fewer."""
    held = {name: samples[: len(samples) // 20] for name, samples in groups.items()}
    samples = [each for name, own in groups.items() for each in own[len(held[name]) :] * (3 if name == "read" else 1)]
    sizes = samples[0].features.shape[1], samples[0].relations.shape[1]
    network = RoleModel(*sizes)
    axes = {
        "features": {1: "tokens"},
        "relations": {1: "tokens"},
        "roles": {1: "tokens"},
        "owners": {1: "tokens", 2: "tokens"},
    }

    def save() -> None:
        export(network, tuple(torch.ones(1, 5, size) for size in sizes), axes, out, features=sizes[0], roles=ROLES)

    hidden = [each for each in network.layers.parameters() if each.dim() > 1 and len(each) > HEADS]
    fit(network, _losses(network, samples, np.random.default_rng(seed)), steps, 3e-3, save, hidden)
    for name, own in held.items():
        with torch.no_grad():
            guesses = [
                network(*(torch.from_numpy(each[None]).float() for each in (s.features, s.relations)))[0][0]
                .argmax(1)
                .numpy()
                for s in own
            ]
        right = [
            (guess.clip(max=2) == sample.roles.clip(max=2)).all() for guess, sample in zip(guesses, own, strict=True)
        ]
        print(f"held out, {name}: every entry is told from the rest on {np.mean(right):.2%} of {len(right)} pages")
