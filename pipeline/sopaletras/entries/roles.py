"""Give every word on a page its role, and so find a grid's entries and their notes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sopaletras.entries.features import SAME_ROW, page_features
from sopaletras.entries.tokens import Token
from sopaletras.runtime.networks import ROLES, softmax
from sopaletras.solver.evidence import Evidence

MAX_TOKENS = 450  # that the model relates at once; a longer page is taken in bands


@dataclass
class Item:
    """An entry as it is printed."""

    hidden: list[Token]
    notes: list[Token] = field(default_factory=list)


def find_items(
    tokens: Sequence[Token], own: Evidence, others: Sequence[Evidence], same_page: bool
) -> tuple[list[Item], dict[Token, float]]:
    """The items, and for each word the probability that it was given the wrong part in the list, or none."""
    items, doubts = list[Item](), dict[Token, float]()
    for band in np.array_split(np.arange(len(tokens)), -(-len(tokens) // MAX_TOKENS)) if tokens else ():
        part = [tokens[at] for at in band]
        features, relations = page_features(part, own, others, same_page)
        roles, owners = (each[0] for each in ROLES.run(features=features[None], relations=relations[None]))
        shares = dict(zip(ROLES.manifest["roles"], softmax(roles).T, strict=True))
        choices = np.stack([shares["entry"], shares["more"], 1 - shares["entry"] - shares["more"]], 1)
        is_hidden = choices[:, 2] < 0.5
        starts = np.flatnonzero(is_hidden & (shares["entry"] >= shares["more"]))
        own_items = {start: Item([part[start]]) for start in starts.tolist()}
        for at, token in enumerate(part) if own_items else ():
            if at not in own_items and (is_hidden[at] or shares["note"][at] > 0.5):
                item = own_items[int(starts[owners[at, starts].argmax()])]
                (item.hidden if is_hidden[at] else item.notes).append(token)
        items += [Item(in_order(item.hidden), in_order(item.notes)) for item in own_items.values()]
        doubts.update(zip(part, (1 - choices.max(1)).tolist(), strict=True))
    return items, doubts


def in_order(tokens: Sequence[Token]) -> list[Token]:
    """Row by row, each from the left."""
    rows: list[list[Token]] = []
    for token in sorted(tokens, key=lambda token: token.baseline):
        if rows and token.baseline - rows[-1][-1].baseline < SAME_ROW * token.size:
            rows[-1].append(token)
        else:
            rows.append([token])
    return [token for row in rows for token in sorted(row, key=lambda token: (token.line.flat[0], token.start))]
