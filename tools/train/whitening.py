"""Momentum with its singular values evened out (the Muon method), so that rare
directions learn as fast as common.
"""

from collections.abc import Sequence

import torch

# Applied again and again, it takes any singular value in (0, 1] near to 1.
QUINTIC = (3.4445, -4.775, 2.0315)
ROUNDS = 4
# The root mean square of one of Adam's steps, so that both can share a rate.
ADAM_SIZE = 0.2


class WhitenedSteps(torch.optim.Optimizer):
    def __init__(self, weights: Sequence[torch.nn.Parameter], decay: float) -> None:
        super().__init__(weights, {"lr": 0.0, "momentum": 0.95, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            trend = self.state[weight].setdefault("trend", torch.zeros_like(weight))
            trend.lerp_(weight.grad, 1 - group["momentum"])
            step = weight.grad.lerp(trend, group["momentum"]).flatten(1)
            step = step / (step.norm() + 1e-12)
            for _ in range(ROUNDS):
                gram = step @ step.T
                step = (
                    QUINTIC[0] * step
                    + (QUINTIC[1] * gram + QUINTIC[2] * gram @ gram) @ step
                )
            weight.mul_(1 - group["lr"] * group["decay"])
            weight.sub_(
                step.view(weight.shape),
                alpha=group["lr"] * ADAM_SIZE * max(step.shape) ** 0.5,
            )
