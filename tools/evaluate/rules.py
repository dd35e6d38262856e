"""The rules that stand round the models, and how to switch each off, to see what it is
worth.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from unittest.mock import patch

import numpy as np

from sopaletras.detection.grid.views import VIEWS, View, views_for


@dataclass(frozen=True)
class Rule:
    targets: tuple[str, ...]  # the names that it is called by, within the package
    stand_in: Callable[..., object]
    reads_pixels: bool = False


def _views_without(view: View, grey: np.ndarray) -> list[View]:
    return [other for other in views_for(grey) if other != view]


def _as_judged(_: object, belonging: np.ndarray) -> np.ndarray:
    return belonging


RULES = {
    "list-at-edge": Rule(("solver.entries.printed.cut_off",), lambda *_: []),
    "holes": Rule(("solver.entries.printed.holes",), lambda *_: []),
    "unread-ends": Rule(("solver.entries.printed._runs_on_unread",), lambda *_: False),
    "wording": Rule(("solver.entries.printed.worded",), lambda texts, *_: texts),
    "typewritten-list": Rule(("stages.solving._is_a_list",), lambda *_: False),
    "idle-borders": Rule(
        ("solver.borders._without_idle_borders",), lambda grid, *_: grid
    ),
    "false-borders": Rule(
        ("detection.grid.judge.scoring._without_false_borders",),
        _as_judged,
        reads_pixels=True,
    ),
    "words-off-edge": Rule(("stages.solving.run_off_edges",), lambda *_: []),
} | {
    f"view-{at}": Rule(
        ("detection.grid.candidates.views_for",),
        partial(_views_without, view),
        reads_pixels=True,
    )
    for at, view in enumerate(VIEWS, 1)
}


def switch_off(name: str | None) -> None:
    """For the rest of this process."""
    for target in RULES[name].targets if name else ():
        patch(f"sopaletras.{target}", RULES[name].stand_in).start()
