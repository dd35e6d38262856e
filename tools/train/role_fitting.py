"""Fit the role model."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from sopaletras.solver.entries.choice import RIDDLES
from tools.train.exporting import export, restore_by_name
from tools.train.fitting import Run, batches_by_size, fit, report
from tools.train.job import Job
from tools.train.labelling import FAULTS, IGNORED, ROLES, RoleSample, collect
from tools.train.role_model import FAR, HEADS, RoleModel

BATCH = 8
# A page's loss grows ever more slowly past this, so that hopeless pages do not rule.
PAGE_LOSS_SCALE = 6.0
# Span features that are blanked at random: other pages have other words.
UNTRUSTED = ("lexicon", "is a word")
# Strangers lay pages out in ways that we never draw, so the model must do without any
# of these groups of features.
DISPENSABLE = (
    ("grid left", "grid right", "grid offset", "grid closeness"),
    ("height in cells",),
    ("detection", "is certain"),
    ("pitch",),
    ("ink", "ground"),
    ("unexplained words", "longest unexplained"),
)
BLANKED_SHARE = 0.3  # of pages, for each of those groups
UNSTEADY = (
    "height",
    "weight",
    "ink",
    "ground",
    "pitch",
    "detection",
    "height in cells",
    "held strings",
)
JITTER = 0.12  # the deviation of the noise that is added to those
# Log odds. The pages lose an entry's end far more often than a reader does, so the
# model is lent so much while it learns, and comes out with a reader's rate.
LOST_END_LOAN = 2.5


def _padded(arrays: Sequence[np.ndarray], filler: float) -> torch.Tensor:
    stacked = np.full(
        (len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]),
        filler,
        arrays[0].dtype,
    )
    for slot, array in zip(stacked, arrays, strict=True):
        slot[: len(array)] = array
    return torch.from_numpy(stacked)


def _batch(samples: Sequence[RoleSample]) -> dict[str, torch.Tensor]:
    widest = max(each.members.shape[1] for each in samples)
    members = [
        np.pad(each.members, ((0, 0), (0, widest - each.members.shape[1])), "edge")
        for each in samples
    ]
    batch = {
        name: _padded([each.tables[name] for each in samples], 1)
        for name in samples[0].tables
    }
    fillers = {
        "right": False,
        "may_be_none": True,
        "roles": IGNORED,
        "owners": IGNORED,
        "faults": False,
    }
    batch |= {
        name: _padded([vars(each)[name] for each in samples], filler)
        for name, filler in fillers.items()
    }
    is_real = _padded([np.ones(len(each.right), bool) for each in samples], False)
    completed = samples[0].columns["hypotheses"].index("is completed elsewhere")
    return batch | {
        "members": _padded(members, 0),
        "is_real": is_real,
        "is_completed": batch["hypotheses"][..., completed],
    }


def _run(
    network: RoleModel, batch: dict[str, torch.Tensor]
) -> tuple[torch.Tensor, ...]:
    padding = (batch["roles"] == IGNORED).float()
    return network(
        batch["spans"],
        batch["relations"],
        batch["hypotheses"],
        batch["members"],
        padding,
    )


def _choice_losses(
    scores: torch.Tensor, batch: dict[str, torch.Tensor]
) -> torch.Tensor:
    """For each span, minus the log of the probability of a right choice there."""
    members = batch["members"]
    is_new = torch.cat(
        [
            torch.ones_like(members[..., :1], dtype=torch.bool),
            members[..., 1:] != members[..., :-1],
        ],
        2,
    )
    weights = scores.double().clamp(-200, 200).exp()[..., None] * (
        is_new & batch["is_real"][..., None]
    )
    totals = (
        torch.ones(batch["roles"].shape)
        .double()
        .scatter_add(1, members.flatten(1), weights.flatten(1))
    )
    right_weights = (weights * batch["right"][..., None]).flatten(1)
    right = (
        batch["may_be_none"].double().scatter_add(1, members.flatten(1), right_weights)
    )
    return (totals.log() - right.log()).float()


def _loss(network: RoleModel, batch: dict[str, torch.Tensor]) -> torch.Tensor:
    scores, roles, owners, faults = _run(network, batch)
    scores = scores + LOST_END_LOAN * batch["is_completed"]
    is_riddle = torch.isin(batch["roles"], torch.tensor([*map(ROLES.index, RIDDLES)]))
    may_own = torch.where(
        is_riddle[..., None], is_riddle[:, None], ~batch["may_be_none"][:, None]
    )
    owners = owners - FAR * ~may_own
    has_owner = may_own.gather(2, batch["owners"].clamp(min=0)[..., None])[..., 0]
    by_span = (
        _choice_losses(scores, batch)
        + 0.25 * cross_entropy(roles.transpose(1, 2), batch["roles"], reduction="none")
        + 0.25
        * cross_entropy(owners.transpose(1, 2), batch["owners"], reduction="none")
        * has_owner
        + 0.5
        * binary_cross_entropy_with_logits(
            faults, batch["faults"].float(), reduction="none"
        ).sum(2)
    )
    by_page = (by_span * (batch["roles"] != IGNORED)).sum(1)
    return torch.log1p(by_page / PAGE_LOSS_SCALE).mean() * PAGE_LOSS_SCALE


def _losses(
    network: RoleModel, samples: list[RoleSample], rng: np.random.Generator, _: int
) -> Iterator[torch.Tensor]:
    names = samples[0].columns["spans"]
    untrusted = [at for at, name in enumerate(names) if name.startswith(UNTRUSTED)]
    for chosen in batches_by_size([len(each.roles) for each in samples], BATCH, rng):
        batch = _batch([samples[at] for at in chosen])
        batch["spans"][..., untrusted] *= (
            torch.rand(*batch["roles"].shape, 1) > torch.rand(BATCH, 1, 1) ** 3
        )
        _unsettle(batch["spans"], names)
        yield _loss(network, batch)


def _unsettle(spans: torch.Tensor, names: list[str]) -> None:
    """Blank some features and shake others, in place, so that no page can be learnt by
    heart.
    """
    unsteady = [names.index(name) for name in UNSTEADY]
    by_page, by_span = (
        torch.randn(BATCH, 1, len(unsteady)),
        torch.randn_like(spans[..., unsteady]),
    )
    spans[..., unsteady] += JITTER * (by_page + by_span / 2)
    for group in DISPENSABLE:
        spans[..., [names.index(name) for name in group]] *= (
            torch.rand(BATCH, 1, 1) > BLANKED_SHARE
        )


def train(job: Job) -> None:
    samples, unseen = job.examples(collect), job.examples(collect, unseen=True)
    columns = samples[0].columns
    network = RoleModel(columns)
    if job.start:
        restore_by_name(network, job.start)
    hidden = [
        own for own in network.layers.parameters() if own.dim() > 1 and len(own) > HEADS
    ]
    fit(network, job, partial(_losses, network, samples), hidden)
    axes = {
        "spans": {1: "spans"},
        "relations": {1: "spans"},
        "hypotheses": {1: "hypotheses"},
        "members": {1: "hypotheses", 2: "members"},
        "scores": {1: "hypotheses"},
        "roles": {1: "spans"},
        "owners": {1: "spans", 2: "spans"},
        "faults": {1: "spans"},
    }
    inputs = tuple(_batch(samples[:1])[name] for name in (*columns, "members"))
    export(network, inputs, axes, job.out, **columns, roles=ROLES, faults=FAULTS)
    report(job, partial(_score, unseen))


def _score(samples: list[RoleSample], run: Run) -> str:
    right = []
    for sample in samples:
        batch = _batch([sample])
        scores, *_ = run(
            **{name: batch[name].numpy() for name in (*sample.columns, "members")}
        )
        right.append(
            bool((_choice_losses(torch.from_numpy(scores), batch) < np.log(2)).all())
        )
    return f"the choice is right at every span on {np.mean(right):.1%} of {len(right)} pages"
