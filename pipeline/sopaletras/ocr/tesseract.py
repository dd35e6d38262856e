"""The Tesseract engine.

Starting it costs a tenth of a second, so many cells go to it on one sheet.
"""

import os
import re
import string
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import cv2
import numpy as np
import pytesseract

from sopaletras.ocr.crops import CellCutter
from sopaletras.runtime.cores import thread_count
from sopaletras.values import LatticeReading, Letters, SopaError, Transcript
from sopaletras.values.alphabets import ALPHABETS
from sopaletras.values.letters import capital, fold_cell
from sopaletras.values.lines import BLANK, Step
from sopaletras.values.lookalikes import as_kind, look_of

LANGUAGES = {"latin": ("spa", "eng"), "greek": ("ell",), "cyrillic": ("rus",)}
CROP_SIDE = 48  # pixels, which makes a letter about 25 high
LINE_PITCH = CROP_SIDE * 4 // 3
PER_LINE = 9
# Of each shape, in shuffled places, since a letter's neighbours sway Tesseract.
COPIES = 4
MIN_GLYPHS = 420  # on the sheets of one page
SAME_SHAPE = 0.93  # cosine between the features of two cells that hold one letter
# Of the crop's side, from its middle: ink wholly beyond is a rule's or a neighbour's.
CORE = 0.3
LINES_PER_SHEET = 300
ABSTENTION = 0.02  # votes for no letter, so that a lone vote is never certainty
UNALIGNED_VOTE = 0.4  # on a line that gave too many characters, or too few
INKED = 0.4  # of full ink
_WORD = re.compile(r"class='ocrx_word'.*?(?=class='ocrx_word'|\Z)", re.DOTALL)
_CHARACTER = re.compile(r"x_bboxes (\d+) (\d+) (\d+) (\d+); x_conf ([\d.]+)'>([^<]*)<")

Sighting = tuple[str, float, float, float]  # character, x, y, confidence


class TesseractReader:
    line_height = CROP_SIDE

    def __init__(self, alphabet: str) -> None:
        os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its own threads slow it down
        try:
            installed = pytesseract.get_languages()
        except (pytesseract.TesseractNotFoundError, OSError):
            raise SopaError("no_tesseract") from None
        usable = [language for language in LANGUAGES[alphabet] if language in installed]
        if not usable:
            raise SopaError("no_tesseract_language", language=LANGUAGES[alphabet][0])
        self._language, self._script = usable[0], alphabet
        self._alphabet = ALPHABETS[alphabet].basic + ("Ñ" + string.digits) * (
            alphabet == "latin"
        )
        self._twins = {look_of(letter): letter for letter in self._alphabet} | (
            {"Y": "У", "3": "З"} if alphabet == "cyrillic" else {}
        )

    def read_cells(self, reading: LatticeReading, cells: np.ndarray) -> Letters:
        lattice = reading.lattice
        ink = CellCutter(reading.grey, lattice).ink(lattice, cells, CROP_SIDE)
        groups = _group_alike(reading.looks[cells.ravel()])
        letterness = reading.evidence[cells.ravel(), 0]
        kind = reading.letters.kind if self._script == "latin" else "upper"
        votes = np.zeros((groups.max() + 1, len(self._alphabet)), np.float32)
        spellings: list[list[str]] = [[] for _ in votes]
        for cell, character, weight in self._votes(ink, _shuffled_copies(groups)):
            letter = self._as_letter(character, kind)
            if fold_cell(letter) in self._alphabet:
                votes[groups[cell], self._alphabet.index(fold_cell(letter))] += weight
                spellings[groups[cell]].append(letter)
        votes **= 3  # a clear majority is far more than its share
        probabilities = votes / (votes.sum(1, keepdims=True) + ABSTENTION)
        printed = []
        for best, seen in zip(votes.argmax(1), spellings, strict=True):
            forms = [form for form in seen if fold_cell(form) == self._alphabet[best]]
            printed.append(max(forms, key=forms.count, default=self._alphabet[best]))
        readable = np.where(letterness > 0.5, 1, letterness)[:, None]
        shares, texts = probabilities[groups] * readable, np.array(printed, object)
        return Letters(self._script, self._alphabet, shares, texts[groups], kind)

    def _votes(
        self, ink: np.ndarray, shown: np.ndarray
    ) -> Iterator[tuple[int, str, float]]:
        """Each cell that is `shown`, with a character seen there and its weight."""
        lines = [shown[at : at + PER_LINE] for at in range(0, len(shown), PER_LINE)]
        glyphs = {cell: _trimmed(ink[cell]) for cell in set(shown.tolist())}
        read = self._read(
            [np.hstack([glyphs[cell] for cell in line]) for line in lines]
        )
        for line, sightings in zip(lines, read, strict=True):
            sightings = [sighting for sighting in sightings if sighting[0] != " "]
            edges = np.cumsum([glyphs[cell].shape[1] for cell in line])
            for at, (character, x, _, _) in enumerate(sightings):
                if len(sightings) == len(line):
                    yield line[at], character, 1
                else:
                    nearest = line[np.searchsorted(edges[:-1], x)]
                    yield nearest, character, UNALIGNED_VOTE

    def _as_letter(self, character: str, kind: str) -> str:
        letter = capital(as_kind(character, kind))
        return self._twins.get(letter, letter)

    def read_lines(
        self, pictures: Sequence[np.ndarray], script: str | None
    ) -> list[Transcript]:
        transcripts = []
        for picture, sightings in zip(pictures, self._read(pictures), strict=True):
            positions = np.maximum.accumulate(
                [x / picture.shape[1] for _, x, _, _ in sightings]
            ).tolist()
            characters = [
                _as_step(seen, sureness) for seen, _, _, sureness in sightings
            ]
            transcripts.append(Transcript.of_characters(characters, positions))
        return transcripts

    def _read(self, lines: Sequence[np.ndarray]) -> list[list[Sighting]]:
        size = min(max(-(-len(lines) // thread_count()), 1), LINES_PER_SHEET)
        with ThreadPoolExecutor(thread_count()) as pool:
            parts = [lines[at : at + size] for at in range(0, len(lines), size)]
            sheets = pool.map(self._read_sheet, parts)
            return [line for sheet in sheets for line in sheet]

    def _read_sheet(self, lines: Sequence[np.ndarray]) -> list[list[Sighting]]:
        width = max(line.shape[1] for line in lines)
        sheet = np.full(
            ((len(lines) + 1) * LINE_PITCH, width + LINE_PITCH), 255, np.uint8
        )
        margin = LINE_PITCH // 2
        for at, line in enumerate(lines):
            sheet[margin + at * LINE_PITCH :, margin:][
                : line.shape[0], : line.shape[1]
            ] = line
        config = "--psm 6 --dpi 200 -c hocr_char_boxes=1 -c tessedit_do_invert=0"
        config += " -c load_system_dawg=0 -c load_freq_dawg=0"
        try:
            markup = pytesseract.image_to_pdf_or_hocr(
                sheet, self._language, config, extension="hocr"
            ).decode()
        except pytesseract.TesseractError as error:
            raise SopaError(
                "tesseract_failed", cause=" ".join(str(error.message).split())
            ) from None
        read: list[list[Sighting]] = [[] for _ in lines]
        for word in _WORD.findall(markup):
            found = list(_sightings(word, margin))
            if not found:
                continue
            level = np.median([y for _, _, y, _ in found]) - margin
            own = read[int(np.clip(level // LINE_PITCH, 0, len(lines) - 1))]
            if own:
                own.append((" ", (own[-1][1] + found[0][1]) / 2, found[0][2], 1.0))
            own += found
        return read


def _sightings(word: str, margin: int) -> Iterator[Sighting]:
    for *box, confidence, text in _CHARACTER.findall(word):
        left, top, right, bottom = map(int, box)
        x, y = (left + right) / 2 - margin, (top + bottom) / 2
        if text:
            yield unescape(text)[:1], x, y, float(confidence) / 100


def _as_step(character: str, confidence: float) -> Step:
    """Tesseract names no rivals, and its confidences are over 0.9 even on errors."""
    probability = min(max(round(confidence**8, 3), 2 * ABSTENTION), 1 - ABSTENTION**2)
    return {character: probability, BLANK: round(ABSTENTION * (1 - probability), 5)}


def _group_alike(unit: np.ndarray) -> np.ndarray:
    """A group number for each cell.

    A page holds a few dozen shapes, so only those need reading.
    """
    groups = np.full(len(unit), -1)
    while len(waiting := np.flatnonzero(groups < 0)):
        near = unit[waiting] @ unit[waiting[0]] > SAME_SHAPE
        near[0] = True
        groups[waiting[near]] = groups.max() + 1
    return groups


def _shuffled_copies(groups: np.ndarray) -> np.ndarray:
    """Some cells of each group, by their numbers."""
    rng, shapes = np.random.default_rng(0), int(groups.max()) + 1
    copies = max(COPIES, min(MIN_GLYPHS // shapes, 3 * COPIES))
    members = [rng.permutation(np.flatnonzero(groups == own)) for own in range(shapes)]
    return rng.permutation(np.concatenate([np.resize(own, copies) for own in members]))


def _trimmed(ink: np.ndarray) -> np.ndarray:
    """One cell's own letter, black on white, with the same gap on each side."""
    _, labels, stats, centres = cv2.connectedComponentsWithStats(
        (ink > INKED).astype(np.uint8)
    )
    away = np.abs(centres - (CROP_SIDE - 1) / 2) / CROP_SIDE
    left, top, width, height = stats[:, :4].T
    at_far_side = (left + width == CROP_SIDE) | (top + height == CROP_SIDE)
    at_side = (left == 0) | (top == 0) | at_far_side
    own = (away[:, 0] < 0.8 * CORE) & (away[:, 1] < 1.4 * CORE) & ~at_side
    own[0] = False
    mask = own[labels].astype(np.uint8)
    if mask.sum() < CROP_SIDE:  # the letter touches a rule
        edge = round(CROP_SIDE * (0.5 - CORE))
        mask[edge:-edge, edge:-edge] = ink[edge:-edge, edge:-edge] > INKED
    first, _, span, _ = cv2.boundingRect(mask)
    letter = np.clip(ink * cv2.dilate(mask, np.ones((3, 3), np.uint8)), 0, 1)[
        :, max(first - 1, 0) : first + span + 1
    ]
    margins = ((0, 0), (CROP_SIDE // 8 - 1,) * 2)
    return np.pad((255 * (1 - letter)).astype(np.uint8), margins, constant_values=255)
