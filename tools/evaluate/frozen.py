"""The comparison's synthetic pages, on which nothing is fitted.

Each is drawn once, and kept as a labelled file. So both builds get the same bytes,
whatever becomes of the synthesiser.
"""

import multiprocessing
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tools.evaluate.cases import Suite, label_of
from tools.evaluate.folders import Labelled, labelled_in, write_label
from tools.evaluate.school import draw_pupil
from tools.evaluate.scoring import Label
from tools.synth.pen.hands import TOOLS

Drawn = tuple[str, bytes, list[Label]]  # a file's suffix, its bytes and its labels


def _worksheet(suite: Suite, seed: int) -> Drawn:
    picture = suite.picture(seed)
    return picture.suffix, picture.data, list(map(label_of, picture.page.puzzles))


def _marked(seed: int) -> Drawn:
    tool = list(TOOLS)[(seed - KINDS["marked"][0]) % len(TOOLS)]
    _, picture, label = draw_pupil(tool, seed)
    return ".jpg", picture, [label]


# The first seed of each kind, and what draws it.
KINDS: dict[str, tuple[int, Callable[[int], Drawn]]] = {
    "worksheets": (800_000, partial(_worksheet, Suite())),
    "twisted": (805_000, partial(_worksheet, Suite(is_twisted=True))),
    "marked": (820_000, _marked),
}


def frozen(kind: str, count: int, cache: Path) -> list[Labelled]:
    folder, first = cache / kind, KINDS[kind][0]
    folder.mkdir(parents=True, exist_ok=True)
    seeds = range(first, first + count)
    if lacking := [seed for seed in seeds if not (folder / f"{seed}.json").exists()]:
        with multiprocessing.Pool() as pool:
            pool.map(partial(_draw, kind, folder), lacking, 4)
    return [own for own in labelled_in(folder) if int(own.picture.stem) in seeds]


def _draw(kind: str, folder: Path, seed: int) -> None:
    suffix, data, labels = KINDS[kind][1](seed)
    picture = folder / f"{seed}{suffix}"
    picture.write_bytes(data)
    write_label(picture, {"puzzles": [label.record() for label in labels]})
