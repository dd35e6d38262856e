"""Where a copy prints each entry, in its grid's cells, to lay two sheets together."""

from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import cached_property

import cv2
import numpy as np

from sopaletras.classroom.pile.copies import Copy
from sopaletras.ocr.pen.ink import decoded
from sopaletras.solver.board import Board
from sopaletras.solver.evidence import Evidence
from sopaletras.values.letters import fold

Places = Mapping[str, np.ndarray]  # each entry's four corners, in cells

MIN_SHARED = 2  # entries, by which two lists are laid over each other
MAX_SHIFT = 0.6  # cells, between two copies of one printed list
LOST_LINES = 2  # more cells, where a reading has lost or gained lines of the grid
# In heights of a capital: how far across and down an entry may then be off.
SLACK = (4.0, 1.4)
MOSTLY = 0.7  # of the shared entries
INKED = 0.35  # of the ink on the sheet's own entries: less is clean paper
SURE_LINE = 0.95  # the mean confidence in print that is plainly something else
ALIKE = 0.5  # the share of two texts' letters that match


class Layout:
    def __init__(self, copy: Copy) -> None:
        self.copy = copy
        self._to_page = _cells_to_page(copy)
        boxes = {key: entry.box for key, entry in copy.entries.items() if entry.box}
        placed = {} if self._to_page is None else boxes
        self.places = {key: self._in_cells(box) for key, box in placed.items()}
        evidence = Evidence(Board(copy.grid, copy.words.rules))
        legible = (key for key, entry in copy.entries.items() if entry.text)
        self.held = {key for key in legible if evidence.likely(key) is not None}

    def _in_cells(self, box: object) -> np.ndarray:
        assert self._to_page is not None
        return cv2.perspectiveTransform(
            np.array([box], float), np.linalg.inv(self._to_page)
        )[0]

    def matches(self, places: Places, shape: tuple[int, ...]) -> bool:
        """Whether the entries that both lists have stand in the same places."""
        shared = [key for key in self.places if key in places]
        if len(shared) < MIN_SHARED:
            return False
        offsets = np.array([self.places[key][3] - places[key][3] for key in shared])
        shift = np.median(offsets, axis=0)
        height = np.median([_height(places[key]) for key in shared])
        are_in_place = (np.abs(offsets - shift) < np.multiply(SLACK, height)).all(1)
        most = MAX_SHIFT + LOST_LINES * (shape != self.copy.letters.shape)
        return bool(np.abs(shift).max() < most and are_in_place.mean() >= MOSTLY)

    def expected_place(self, key: str, places: Places) -> np.ndarray:
        """Where another list's entry would stand here, by the nearest shared one."""
        shared = [own for own in self.places if own in places]
        corner = places[key][3]
        nearest = min(shared, key=lambda own: np.linalg.norm(places[own][3] - corner))
        return places[key] + self.places[nearest][3] - places[nearest][3]

    def has_other_word(self, key: str, places: Places) -> bool:
        """Whether this entry's place has a word that the other list lacks."""
        place = self.expected_place(key, places)
        rivals = (own for own in self.held - places.keys() if own in self.places)
        unrelated = (own for own in rivals if own not in key and key not in own)
        return any(_overlap(self.places[own], place) for own in unrelated)

    def may_hide(self, key: str, places: Places) -> bool:
        """Whether this entry's place has unread ink, or is out of the picture."""
        place, reading = self.expected_place(key, places), self.copy.sheet.reading
        ink = self._ink_on(place)
        if ink is None:
            return True
        if ink < INKED * self._usual_ink:
            return False
        sure = (
            line
            for line in reading.lines
            if line.transcript.mean_confidence > SURE_LINE
        )
        under = (line for line in sure if _overlap(self._in_cells(line.box), place))
        texts = [fold(line.text) for line in under]
        others = [text for text in texts if len(text) > len(key) / 2]
        return not others or any(
            _are_alike(text, key) or self._is_list_line(text) for text in others
        )

    def _is_list_line(self, text: str) -> bool:
        """A line of entries that run on may have lost one between them."""
        return any(key in text and key != text for key in self.places)

    @cached_property
    def _usual_ink(self) -> float:
        return float(
            np.median([self._ink_on(place) or 0 for place in self.places.values()])
        )

    @cached_property
    def _ink(self) -> np.ndarray | None:
        ink = self.copy.sheet.reading.ink
        return decoded(ink) if ink else None

    def _ink_on(self, place: np.ndarray) -> float | None:
        """Its mean over a box. None where the picture does not show it."""
        width = self.copy.sheet.reading.width
        if self._ink is None or self._to_page is None or not width:
            return None
        on_page = cv2.perspectiveTransform(place[None], self._to_page)[0]
        corners = on_page * self._ink.shape[1] / width
        if (corners < 0).any() or (corners > self._ink.shape[::-1]).any():
            return None
        inside = np.zeros(self._ink.shape, np.uint8)
        cv2.fillConvexPoly(inside, (corners - 0.5).round().astype(np.int32), 1)
        return float(cv2.mean(self._ink, inside)[0])


def _cells_to_page(copy: Copy) -> np.ndarray | None:
    centres = copy.grid.centres
    if centres is None or min(centres.shape[:2]) < 2:
        return None
    cells = np.argwhere(np.ones(centres.shape[:2]))[:, ::-1]
    return cv2.findHomography(cells.astype(float), centres.reshape(-1, 2))[0]


def _height(place: np.ndarray) -> float:
    return float(np.linalg.norm(place[3] - place[0]))


def _overlap(first: np.ndarray, second: np.ndarray) -> bool:
    """Whether two boxes are on one row, and share some of its length."""
    drop = abs(first[:, 1].mean() - second[:, 1].mean())
    shared = min(first[:, 0].max(), second[:, 0].max()) - max(
        first[:, 0].min(), second[:, 0].min()
    )
    return bool(drop < _height(second) and shared > 0)


def _are_alike(text: str, key: str) -> bool:
    return SequenceMatcher(None, text, key).ratio() >= ALIKE
