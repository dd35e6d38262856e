"""The role model: attention among a page's spans, guided by how each pair stands, and a
score for each hypothesis.
"""

from collections.abc import Sequence

import torch
from torch import nn

from tools.train.labelling import FAULTS, ROLES

WIDTH = 64  # numbers that stand for a span
PAIR_WIDTH = 16  # and for a pair of them
HEADS = 4
LAYERS = 4
# Relations that are equal or not.
LABELS = ("rank", "line", "string", "key", "case", "signs before", "signs after")
DROPOUT = 0.1
FAR = 1e4  # a logit that rules a thing out
# So that the weights of the reader's and the grid's odds need not grow large.
ODDS_GAIN = 6.0


def _squashed(value: torch.Tensor) -> torch.Tensor:
    return value.sign() * torch.log1p(value.abs()) / 2


def _near(value: torch.Tensor, reach: float) -> torch.Tensor:
    return 1 / (1 + (value / reach) ** 2)


def pair_features(relations: torch.Tensor, names: Sequence[str]) -> torch.Tensor:
    """Pages x spans x spans x features: how the second span of each pair stands to the
    first.
    """
    own = dict(zip(names, relations[:, :, None].unbind(3), strict=True))
    other = dict(zip(names, relations[:, None].unbind(3), strict=True))
    change = {name: other[name] - own[name] for name in names}
    unit = (own["height"] + other["height"]) / 2
    down = change["baseline"] / unit
    left, right, line_left = (
        change[name] / unit for name in ("left", "right", "line's left")
    )
    gap = (
        torch.maximum(other["left"] - own["right"], own["left"] - other["right"]) / unit
    )
    in_row = _near(down, 0.5)
    beside = in_row * _near(gap.relu(), 1.5)
    stacked = _near(down, 2.5) * (1 - in_row) * _near(gap.relu(), 0.5)
    is_next = ((change["line"] == 0) & (change["rank"].abs() == 1)).float()
    growth = change["height"] / unit
    features = [
        _squashed(down),
        _squashed(left),
        _squashed(gap),
        in_row,
        _near(down, 3.5),
        _near(gap.relu(), 2),
    ]
    features += [
        beside,
        beside * left.sign(),
        stacked,
        stacked * down.sign(),
        is_next * change["rank"],
    ]
    features += [
        _near(shift, 0.5) for shift in (left, right, (left + right) / 2, line_left)
    ]
    features += [growth, growth.abs(), change["weight"].abs().clamp(max=1)]
    features += [
        2 * change["ink"].abs(),
        2 * change["ground"].abs(),
        (change["number"].abs() == 1).float(),
    ]
    features += [(change[name] == 0).float() for name in LABELS]
    return torch.stack(features, 3)


def _mlp(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, outputs)
    )


class _Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(2))
        self.project = nn.Linear(WIDTH, 3 * WIDTH)
        self.pair_bias = nn.Linear(PAIR_WIDTH, HEADS)
        self.merge = nn.Linear(WIDTH + HEADS * PAIR_WIDTH, WIDTH)
        self.feed_forward = _mlp(WIDTH, WIDTH)
        self.dropout = nn.Dropout(DROPOUT)

    def forward(
        self, state: torch.Tensor, pairs: torch.Tensor, padding: torch.Tensor
    ) -> torch.Tensor:
        pages, count, _ = state.shape
        projected = self.project(self.norms[0](state)).reshape(
            pages, count, 3, HEADS, -1
        )
        query, key, value = projected.permute(2, 0, 3, 1, 4)
        logits = query @ key.transpose(2, 3) / 4 + 4 * self.pair_bias(pairs).permute(
            0, 3, 1, 2
        )
        attention = (logits - FAR * padding[:, None, None]).softmax(3)
        of_spans = (attention @ value).transpose(1, 2).flatten(2)
        of_pairs = (attention.transpose(1, 2) @ pairs).flatten(2)
        state = state + self.dropout(self.merge(torch.cat([of_spans, of_pairs], 2)))
        return state + self.dropout(self.feed_forward(self.norms[1](state)))


class _Pointer(nn.Module):
    """A logit for each pair of spans."""

    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.way = (
            nn.Linear(WIDTH, PAIR_WIDTH) for _ in range(3)
        )

    def forward(self, state: torch.Tensor, pairs: torch.Tensor) -> torch.Tensor:
        by_content = self.query(state) @ self.key(state).transpose(1, 2) / 4
        return by_content + (pairs @ self.way(state)[..., None])[..., 0]


class RoleModel(nn.Module):
    """Out come each hypothesis's score, and logits of each span's role, of its owner,
    and of its faults.
    """

    def __init__(self, columns: dict[str, list[str]]) -> None:
        super().__init__()
        self.relation_names = columns["relations"]
        pair_count = pair_features(
            torch.ones(1, 1, len(self.relation_names)), self.relation_names
        ).shape[3]
        self.embed = _mlp(len(columns["spans"]), WIDTH)
        self.relate = nn.Sequential(nn.Linear(pair_count, PAIR_WIDTH), nn.ReLU())
        self.layers = nn.ModuleList(_Layer() for _ in range(LAYERS))
        self.norm = nn.LayerNorm(WIDTH)
        self.role = nn.Linear(WIDTH, len(ROLES))
        self.fault = _mlp(WIDTH, len(FAULTS))
        self.fault[2].bias.data -= 4
        self.owner, self.link = _Pointer(), _Pointer()
        self.as_first, self.as_last = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.as_evidence = nn.Linear(len(columns["hypotheses"]), WIDTH)
        self.layout = nn.Sequential(
            nn.ReLU(), nn.Linear(WIDTH, WIDTH // 2), nn.ReLU(), nn.Linear(WIDTH // 2, 1)
        )
        self.odds = nn.Linear(len(columns["hypotheses"]), 1)
        self.odds.weight.data[0] = torch.tensor(
            [name in ("reader's odds", "grid's odds") for name in columns["hypotheses"]]
        )

    def forward(
        self,
        spans: torch.Tensor,
        relations: torch.Tensor,
        hypotheses: torch.Tensor,
        members: torch.Tensor,
        padding: torch.Tensor | None = None,
    ) -> tuple[torch.Tensor, ...]:
        padding = torch.zeros_like(spans[..., 0]) if padding is None else padding
        state = self.embed(spans)
        pairs = self.relate(pair_features(relations, self.relation_names))
        for layer in self.layers:
            state = layer(state, pairs, padding)
        state = self.norm(state)

        first = self.as_first(state).gather(1, members[..., :1].expand(-1, -1, WIDTH))
        last = self.as_last(state).gather(1, members[..., -1:].expand(-1, -1, WIDTH))
        layout = (
            3 * self.layout(first + last + 2 * self.as_evidence(hypotheses))[..., 0]
        )
        tails, heads = members[..., :-1], members[..., 1:]
        links = (
            self.link(state, pairs)
            .flatten(1)
            .gather(1, (tails * spans.shape[1] + heads).flatten(1))
        )
        layout = layout + (links.reshape(tails.shape) * (tails != heads)).sum(2)
        scores = layout + ODDS_GAIN * self.odds(hypotheses)[..., 0]
        return scores, self.role(state), self.owner(state, pairs), self.fault(state)
