"""Our detector and line reader beside PP-OCRv6 small, on labelled pictures, each on one
thread.
"""

import json
import subprocess
import time
from pathlib import Path

from PIL import Image

from sopaletras.detection.scene import Scene
from sopaletras.inputs.files import open_page
from sopaletras.inputs.source import Source
from sopaletras.ocr.cells import cell_probe
from sopaletras.stages.sheet import SheetReader
from sopaletras.stages.solving import find_puzzles
from sopaletras.values import Reading
from sopaletras.values.letters import fold
from sopaletras.values.options import ReadOptions, SolveOptions
from sopaletras.values.pictures import resized

PEER_SIDE = 960  # pixels, at which its detector works
# For an environment with the rapidocr package, which holds a copy of the peer's models.
PEER = """
import json, sys, time
from rapidocr import RapidOCR
threads = {f"EngineConfig.onnxruntime.{name}_op_num_threads": 1 for name in ("intra", "inter")}
side, *paths = sys.argv[1:]
size = {"Det.limit_side_len": int(side), "Det.limit_type": "max"}
engine = RapidOCR(params={**size, "Global.log_level": "error", **threads})
engine(paths[0])
for path in paths:
    start = time.process_time()
    texts = engine(path).txts or ()
    print(json.dumps([time.process_time() - start, list(texts)]))
"""


def _ours(path: Path) -> tuple[float, list[str], list[str]]:
    """The seconds that its lines take once the grid is known, those lines, and the
    entries that are chosen.
    """
    page = open_page(Source(str(path)), 1)
    options = ReadOptions(sheets=1)
    scene = Scene(page, options, cell_probe())
    reader = SheetReader(scene, options)
    sheet = reader.with_grids(scene.sheets()[0])
    start = time.process_time()
    sheet = reader.with_lines(sheet)
    grids, lines = sheet.grids, sheet.lines
    puzzles = find_puzzles(
        Reading(1, page.width, page.height, page.unit, tuple(grids), tuple(lines)),
        SolveOptions(),
    )
    entries = [entry.text for _, words in puzzles for entry in words.entries]
    return time.process_time() - start, [line.text for line in lines], entries


def _for_the_peer(path: Path, folder: Path) -> Path:
    """A copy in plain RGB, and no smaller than its detector works at.

    Left to itself, it never enlarges a picture, and finds no line in a small one.
    """
    page = open_page(Source(str(path)), 1)
    pixels = page.colour() if page.colour else page.grey
    enlargement = max(PEER_SIDE / max(pixels.shape), 1)
    copy = folder / f"{path.name}.png"
    Image.fromarray(resized(pixels, enlargement)).convert("RGB").save(copy)
    return copy


def compare(folder: Path, python: Path, labels: Path) -> None:
    """An entry counts as read if its letters stand in a row in the text that comes
    back.
    """
    pages = {}
    for path in sorted(labels.glob("*.json")):
        label = json.loads(path.read_text("utf-8"))
        listed = (puzzle for puzzle in label["puzzles"] if puzzle["words_printed"])
        words = [word for puzzle in listed for word in puzzle["words"]]
        is_usual = not {"pdf", "hard"} & set(label["tags"])
        if words and is_usual and not label["file"].endswith(".pdf"):
            pages[labels / label["file"]] = list(map(fold, words))
    _ours(next(iter(pages)))  # to load the models
    ours = [_ours(path) for path in pages]
    copies = [_for_the_peer(path, folder) for path in pages]
    printed = subprocess.check_output([python, "-c", PEER, str(PEER_SIDE), *copies])
    theirs = [json.loads(line) for line in printed.splitlines()]
    results = {
        "PP-OCRv6 small": theirs,
        "ours, the lines alone": [(seconds, lines) for seconds, lines, _ in ours],
        "ours, against the grid": [(seconds, entries) for seconds, _, entries in ours],
    }
    total = sum(map(len, pages.values()))
    for name, own in results.items():
        pairs = zip(pages.values(), own, strict=True)
        read = sum(
            key in fold("".join(texts)) for keys, (_, texts) in pairs for key in keys
        )
        seconds = sum(seconds for seconds, _ in own) / len(own)
        print(
            f"{name}: {read} of {total} entries on {len(pages)} pages, {seconds:.2f} s of CPU a page"
        )
