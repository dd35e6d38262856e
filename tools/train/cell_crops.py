"""Training crops: draw a small sheet of cells, damage it, and cut it as the product
cuts a page.
"""

import string

import cv2
import numpy as np
from numpy.random import Generator

from sopaletras.detection.grid.lattices import TYPICAL_PERCENTILES
from sopaletras.ocr import crops
from sopaletras.values import DIRECTIONS
from sopaletras.values.alphabets import ALPHABETS
from tools.synth import damage
from tools.synth.pen.hands import Work, random_hand
from tools.synth.pen.inking import Paper
from tools.train.classes import MARKS, SHAPES, parts
from tools.train.faces import CAP_HEIGHT, Face, Stamp, pick_face, press, symbols
from tools.train.lens import change_weight, photograph

SIDE = 5  # cells
MARGIN = 40  # pixels
WORKED_SHARE = 0.25  # of the sheets: a pupil has marked many of their cells
SCRIPT_SHARES = {
    "latin": 0.72,
    "digits": 0.05,
    "greek": 0.07,
    "cyrillic": 0.09,
    "foreign": 0.03,
    "syllables": 0.04,
}
FOREIGN = (
    "אבגדהזחטכלמנעפצקרשת",
    "بتثجحخدذسشصضطعغفقكلمني",
    "กขคงจฉชญดตถทนบปผพฟมยรลวสห",
    "कखगघचछजझटडणतथदधनपफबभमयरलवशसह",
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふほまみむめもやゆよらりるれわアイウカキサシタナハマ山川木水火金学校犬猫花魚",
    "가나다라마바사아자차카타파하고기도리무보소우주학교물산강한글",
    "ԱԲԳԴԵԶԹԺԽԾԿՀՁՂՃՄՆՇՉՊՋՎՐՑՔაბგდევზთკლმნჟრტფქღყშჩცძწჭხჯ",
)
DIGRAPHS = ("CH", "LL", "QU", "IJ", "IJ", "IJ", "LL", "RR", "NY", "SZ", "TH", "DZ")
WILDCARDS = "○○○◦●*★☆__□?"
SIGNS = "#@&%+=-.,:;<>"
NOT_LETTERS = [SHAPES.index(name) for name in ("blank", "junk", "wild")]


def draw_sheet(rng: Generator, held_out: bool) -> tuple[np.ndarray, np.ndarray]:
    """The sheet's crops as ink, and each one's (shape, mark) label."""
    face, usual, cells = _choose_cells(rng, held_out)
    stamps = [face.write(text) for text in usual]
    glyph = np.percentile(
        [stamp.ink.shape[::-1] for stamp in stamps], TYPICAL_PERCENTILES[0], axis=0
    )
    rise = np.mean([stamp.top + len(stamp.ink) / 2 for stamp in stamps])
    pitch = glyph * np.exp(rng.uniform(np.log([1.2, 1.22]), np.log([2.9, 2.5])))
    pitch = np.maximum(
        pitch,
        (max(face.write(text).ink.shape[1] for _, text in cells), CAP_HEIGHT * 1.22),
    )
    places = MARGIN + (np.mgrid[:SIDE, :SIDE][::-1].reshape(2, -1).T + 0.5) * pitch
    ink = np.zeros((2 * MARGIN + SIDE * pitch).astype(int)[::-1], np.uint8)
    own_centre, centres = rng.uniform(0, 1), places.copy()
    for (kind, text), place, centre in zip(cells, places, centres, strict=True):
        if stamp := _stamp(face, kind, text, glyph, rise, rng):
            press(
                ink,
                stamp.ink,
                place[0] - stamp.ink.shape[1] / 2,
                place[1] - rise + stamp.top,
            )
            centre[1] += (
                own_centre * (stamp.top + len(stamp.ink) / 2 - rise) * (text != "_")
            )
        elif kind == "art":
            _draw_art(ink, place, glyph, rng)
    kinds = np.array([kind for kind, _ in cells])
    ink = change_weight(ink, face, rng)
    # A frame through the ring is no I.
    if len(ring := places[kinds == "ring"]) and rng.random() < 0.7:
        along = ring[1] - ring[0]
        ends = (
            np.array([ring[0] - along, ring[-1] + along])
            + rng.uniform(-0.3, 0.3, 2) * pitch
        )
        cv2.polylines(
            ink,
            [ends.astype(np.int32)],
            False,
            255,
            int(rng.integers(1, 10)),
            cv2.LINE_AA,
        )
    page = _print(ink, places, pitch, glyph, rng)
    is_worked = rng.random() < WORKED_SHARE
    if is_worked:
        page = _worked(page, places[0], pitch, rng)
        # The pen joins letters, which then measure larger.
        glyph = glyph * rng.uniform(1, 1.15, 2)
    for place in places[kinds == "blot"]:
        axes = (glyph * rng.uniform(0.5, 0.8, 2)).astype(int)
        cv2.ellipse(
            page,
            place.astype(int),
            axes,
            rng.uniform(0, 180),
            0,
            360,
            rng.uniform(0, 150),
            -1,
        )
    grey, scale, spread = photograph(page, rng, ruinous=0.08 if is_worked else 0.3)
    labels = np.array([_label(kind, text) for kind, text in cells])
    # Blur makes the letters measure larger.
    measured = glyph * scale + spread * rng.uniform(0.3, 2.2)
    return _cut(
        grey,
        (centres + 0.5) * scale - 0.5,
        measured,
        ~np.isin(labels[:, 0], NOT_LETTERS),
        rng,
    ), labels


def _label(kind: str, text: str) -> tuple[int, int]:
    if kind == "letter":
        shape, mark = parts(text)
        return SHAPES.index(shape), MARKS.index(mark)
    return SHAPES.index(
        kind if kind in SHAPES else "blank" if kind == "ring" else "junk"
    ), 0


def _choose_cells(
    rng: Generator, held_out: bool
) -> tuple[Face, list[str], list[tuple[str, str]]]:
    """The face, the texts that set the size of its typical glyph, and each cell's kind
    and text.
    """

    def pick(options: str | list[str] | tuple[str, ...]) -> str:
        return options[rng.integers(len(options))]

    script = str(rng.choice(list(SCRIPT_SHARES), p=list(SCRIPT_SHARES.values())))
    alphabet = ALPHABETS.get(script, ALPHABETS["latin"])
    usual = list(
        {"digits": string.digits, "foreign": pick(FOREIGN)}.get(script, alphabet.basic)
    )
    face = pick_face(rng, held_out, usual[3])
    usual = [text for text in usual if face.has(text)] or list(FOREIGN[0])
    special = [
        *alphabet.special,
        *"ÑÑÑÑÑÑÑÑÑÁÉÍÓÚÁÉÍÓÚÜÄÖßßØÆŁŒ" * (script == "latin"),
    ] * (script in ALPHABETS)
    if script == "syllables":
        usual = [
            pick("BCDFGJLMNPRSTV")
            + pick("AEIOU")
            + pick("NRSL") * (rng.random() < 0.15)
            for _ in range(25)
        ]
        usual += [pick("AEIOU"), pick(DIGRAPHS) + pick("AEIO")]
    case = str.lower if face.has_lower_case and rng.random() < 0.25 else str
    if case is str.lower:
        special = [
            *(text.lower() for text in special if text != "İ"),
            *alphabet.finals * 3 * bool(special),
        ]
    usual, special = (
        list(map(case, usual)),
        [text for text in special if face.has(text)],
    )
    common = usual + list(case("IONQDGEA")) * (script == "latin")
    special_share, wild_share, pair_share = (
        pick((0.02, 0.05, 0.1, 0.4)),
        *(rng.random(2) < (0.06, 0.12)) * (0.3, 0.2),
    )
    wildcard, cells = pick(WILDCARDS), []
    for draw in rng.random(SIDE * SIDE):
        if draw < 0.04:
            cells.append(("blank", ""))
        elif draw < 0.08:
            cells.append((pick(("blot", "art", "art", "word", "sign")), ""))
        elif rng.random() < wild_share:
            cells.append(("wild", wildcard))
        elif script == "latin" and rng.random() < pair_share:
            cells.append(("several", pick((case, str.title))(pick(DIGRAPHS))))
        else:
            text = pick(special if special and rng.random() < special_share else common)
            cells.append(
                (
                    "foreign"
                    if script == "foreign"
                    else "several"
                    if len(text) > 1
                    else "letter",
                    text,
                )
            )
    # The ring round a grid, which the reader is asked about too.
    if rng.random() < 0.15:
        edge, is_row = rng.choice([0, SIDE - 1]), rng.random() < 0.4
        for cell in range(SIDE):
            cells[edge * SIDE + cell if is_row else cell * SIDE + edge] = ("ring", "")
    return face, usual[:: len(usual) // 14 + 1], cells


def _stamp(
    face: Face, kind: str, text: str, glyph: np.ndarray, rise: float, rng: Generator
) -> Stamp | None:
    if kind == "sign":
        return face.write(SIGNS[rng.integers(len(SIGNS))])
    if kind == "word":  # a number of a calendar, or a word of small print
        source = (string.digits, string.ascii_lowercase, string.ascii_uppercase)[
            rng.integers(3)
        ]
        stamp = face.write(
            "".join(
                rng.choice(
                    list(source), 2 if source == string.digits else rng.integers(3, 6)
                )
            )
        )
        return _scaled(
            stamp,
            rng.uniform(0.8, 1) if source == string.digits else rng.uniform(0.35, 0.55),
            rise,
        )
    if kind == "wild" and text not in "*_?":
        stamp = symbols().write(text)
        return _scaled(
            stamp,
            glyph[1] * rng.uniform(0.4, 0.72 if text in "○◦●" else 1) / len(stamp.ink),
            rise,
        )
    if kind == "several":
        stamp = face.write(text)
        return (
            _scaled(stamp, rng.uniform(0.75, 1), rise)
            if stamp.ink.shape[1] > 1.4 * glyph[0]
            else stamp
        )
    return face.write(text) if text else None


def _scaled(stamp: Stamp, factor: float, rise: float) -> Stamp:
    size = np.maximum(np.round(np.array(stamp.ink.shape[::-1]) * factor), 1).astype(int)
    return Stamp(
        cv2.resize(stamp.ink, size, interpolation=cv2.INTER_AREA),
        0,
        round(rise - size[1] / 2),
        size[0],
    )


def _draw_art(
    ink: np.ndarray, place: np.ndarray, glyph: np.ndarray, rng: Generator
) -> None:
    for _ in range(rng.integers(1, 4)):
        points = (
            place + rng.uniform(-0.65, 0.65, (rng.integers(5, 9), 2)) * glyph
        ).astype(np.int32)
        if rng.random() < 0.5:
            cv2.fillPoly(ink, [points], int(rng.integers(90, 256)), cv2.LINE_AA)
        cv2.polylines(ink, [points], True, 255, int(rng.integers(1, 4)), cv2.LINE_AA)


def _print(
    ink: np.ndarray,
    places: np.ndarray,
    pitch: np.ndarray,
    glyph: np.ndarray,
    rng: Generator,
) -> np.ndarray:
    """Letters on paper, with rules, tiles, outlines and a solver's pen."""
    paper = np.full(ink.shape, 255, np.uint8)
    lines = np.zeros_like(ink)
    shift = rng.uniform(-0.35, 0.35, 2) * (pitch - glyph) * (rng.random() < 0.5)
    tone, thickness = int(rng.integers(70, 256)), int(rng.integers(1, 5))
    style = rng.random()
    if style < 0.42:  # every rule, or a frame alone
        for k in (
            range(SIDE + 1) if style < 0.28 else rng.choice([0, 1, SIDE - 1, SIDE], 2)
        ):
            x, y = (MARGIN + k * pitch + shift).astype(int)
            cv2.line(lines, (x, 0), (x, ink.shape[0]), tone, thickness)
            cv2.line(lines, (0, y), (ink.shape[1], y), tone, thickness)
    elif style < 0.54:
        half, is_round, outlined = (
            pitch * rng.uniform(0.44, 0.5),
            rng.random() < 0.5,
            rng.random() < 0.5,
        )
        for place in places:
            target, level, stroke = (
                (lines, tone, 2)
                if outlined
                else (paper, int(rng.integers(130, 256)), -1)
            )
            if is_round and min(pitch / glyph) > 1.55:
                cv2.ellipse(
                    target,
                    place.astype(int),
                    half.astype(int),
                    0,
                    0,
                    360,
                    level,
                    stroke,
                )
            else:
                cv2.rectangle(
                    target,
                    (place - half).astype(int),
                    (place + half).astype(int),
                    level,
                    stroke,
                )
    if rng.random() < 0.25:
        for _ in range(rng.integers(1, 6)):
            start = places[rng.integers(len(places))]
            end = start + pitch * rng.integers(-1, 2, 2) * rng.integers(1, 4)
            ends = [(p + rng.normal(0, 4, 2)).astype(int) for p in (start, end)]
            draw, pen = (
                rng.random(),
                (int(rng.integers(80, 240)), int(rng.integers(1, 4)), cv2.LINE_AA),
            )
            if draw < 0.45:
                cv2.polylines(
                    lines,
                    [
                        damage.loop_points(
                            start, end, pitch.min() * rng.uniform(0.36, 0.55), rng
                        )
                    ],
                    True,
                    *pen,
                )
            elif draw < 0.7:
                cv2.line(lines, ends[0], ends[1], *pen)
            else:
                cv2.line(
                    paper,
                    ends[0],
                    ends[1],
                    int(rng.integers(130, 235)),
                    int(glyph[1] * rng.uniform(0.7, 1.4)),
                )
    if rng.random() < 0.12:  # a shaped grid's outline, passing between the cells
        corners = (
            MARGIN
            + (
                rng.integers(0, SIDE + 1, 2)
                + np.cumsum(np.eye(2)[rng.integers(2, size=6)], 0)
                - 2
            )
            * pitch
        )
        outline = (corners + rng.normal(0, 3, corners.shape)).astype(np.int32)
        cv2.polylines(
            lines, [outline], False, 255, int(rng.integers(3, 11)), cv2.LINE_AA
        )
    strength = np.float32(1 / 255)
    if rng.random() < 0.15:  # worn type
        strength = strength * np.clip(
            damage.clouds(ink.shape, rng, rng.uniform(3, 30)) + rng.uniform(0.2, 0.6),
            0.2,
            1,
        )
    page = paper * (1 - ink * strength) * (1 - lines * np.float32(1 / 255))
    if rng.random() < 0.07:  # a game's found words: light letters on a coloured band
        band = np.zeros_like(ink)
        for start in places[rng.integers(len(places), size=2)]:
            reach = (
                pitch
                * ((1, 0), (0, 1), (1, 1), (1, -1))[rng.integers(4)]
                * rng.integers(1, 4)
            )
            width = int(max(glyph.max() * 1.3, pitch.min() * rng.uniform(0.7, 0.9)))
            cv2.line(
                band, (start - reach).astype(int), (start + reach).astype(int), 1, width
            )
        page = np.where(band, np.maximum(ink, rng.integers(40, 170)), page).astype(
            np.float32
        )
    if rng.random() < 0.15:
        page *= 1 - rng.uniform(0.1, 0.4) * damage.clouds(
            ink.shape, rng, rng.uniform(4, 60)
        )
    return page.astype(np.float32)


def _worked(
    page: np.ndarray, origin: np.ndarray, pitch: np.ndarray, rng: Generator
) -> np.ndarray:
    """With one pupil's marks along runs that may begin and end beyond the sheet."""
    runs = []
    for _ in range(rng.integers(2, 7)):
        down, across = list(DIRECTIONS.values())[rng.integers(len(DIRECTIONS))]
        row, column = rng.integers(1, SIDE + 1, 2).tolist()
        runs.append(
            tuple(
                (row + down * at, column + across * at)
                for at in range(-rng.integers(3), rng.integers(2, 5))
            )
        )
    pixels = cv2.cvtColor(page, cv2.COLOR_GRAY2RGB)
    Paper(pixels, origin, pitch, rng).mark(Work(runs=runs), random_hand(rng))
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def _cut(
    grey: np.ndarray,
    centres: np.ndarray,
    glyph: np.ndarray,
    letters: np.ndarray,
    rng: Generator,
) -> np.ndarray:
    """Cut with the errors of a fitted lattice: in place, size, angle and shear."""
    count = len(centres)
    span = glyph * np.exp(
        rng.normal(0, 0.05)
        + rng.normal(0, [0.1, 0.05])
        + rng.normal(0, 0.025, (count, 2))
    )
    angles = rng.normal(0, 0.035, (count, 1)) + rng.normal(0, 0.03, (count, 2))
    across = np.stack([np.cos(angles[:, 0]), np.sin(angles[:, 0])], 1) * span[:, :1]
    down = np.stack([-np.sin(angles[:, 1]), np.cos(angles[:, 1])], 1) * span[:, 1:]
    slip = (
        np.clip(rng.normal(0, rng.uniform(0.02, 0.12), (count, 2)), -0.25, 0.25) * glyph
    )
    squares = crops.cut(grey, centres + slip, across, down)
    contrasts = crops.paper_and_contrast(squares)[1]
    return crops.as_ink(
        squares, float(np.median(contrasts[letters] if letters.any() else contrasts))
    )
