"""What makes a puzzle easy or hard."""

from dataclasses import dataclass

from sopaletras.values import DIRECTIONS


@dataclass(frozen=True)
class Level:
    directions: tuple[str, ...]
    crossing: float  # log odds in favour of a place, for each letter that it shares
    likeness: float  # the share of the filler that is drawn from the words' own letters
    # The share of the cells that the words take, where the size is ours to choose.
    density: float


LEVELS = {
    "easy": Level(("right", "down"), crossing=-1.5, likeness=0, density=0.45),
    "medium": Level(
        ("right", "down", "down-right", "up-right"),
        crossing=1.5,
        likeness=0.5,
        density=0.5,
    ),
    "hard": Level(tuple(DIRECTIONS), crossing=4, likeness=1, density=0.55),
}
