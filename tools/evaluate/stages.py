"""At which stage a lost or invented entry went wrong, as the page's lines tell it."""

from collections import Counter
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

STAGES = ("not detected", "misread", "badly grouped", "wrong role")
ALIKE = 0.6  # the share of equal letters from which a text is a misreading of another


def _share_seen(key: str, line: str) -> float:
    blocks = SequenceMatcher(None, key, line, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size > 1) / len(key)


def _is_part(key: str, others: Collection[str]) -> bool:
    return any(key in other or other in key for other in others)


def _stage_of_lost(key: str, invented: Collection[str], lines: Sequence[str]) -> str:
    is_in_pieces = any(
        key[:cut] in lines and key[cut:] in lines for cut in range(1, len(key))
    )
    if is_in_pieces or key in "".join(lines):
        return "badly grouped" if _is_part(key, invented) else "wrong role"
    is_seen = any(_share_seen(key, line) >= ALIKE for line in lines)
    return "misread" if is_seen else "not detected"


def faults_by_stage(
    listed: set[str], answers: set[str], lines: Sequence[str]
) -> Counter[str]:
    """All texts are folded.

    An invented entry that is a piece or a misreading of a lost one is not counted
    again.
    """
    lost, invented = listed - answers, answers - listed
    tally = Counter(_stage_of_lost(key, invented, lines) for key in lost)
    for key in invented:
        if not _is_part(key, lost) and not any(
            _share_seen(other, key) >= ALIKE for other in lost
        ):
            tally["badly grouped" if _is_part(key, listed) else "wrong role"] += 1
    return tally
