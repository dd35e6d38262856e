"""Write labelled worksheets that share no code with training: Chromium lays them out,
and Pillow damages them.

python -m tools.evaluate.browser_pages build/browser && python -m tools.evaluate
build/browser
"""

import argparse
import html
import io
import json
import random
import shutil
import string
from pathlib import Path

from PIL import Image, ImageChops, ImageEnhance, ImageFilter
from playwright.sync_api import sync_playwright

from sopaletras.inputs.vocabulary import common_words
from sopaletras.values.letters import fold

FAMILIES = (
    "Liberation Sans",
    "Liberation Serif",
    "Liberation Mono",
    "DejaVu Sans",
    "P052",
    "URW Gothic",
    "C059",
)
TEXTS = {
    "en": (
        "Spelling Hunt",
        "Student:",
        "Hunt down every word below. Some are sneaky!",
        "Today's words",
    ),
    "es": (
        "Caza de palabras",
        "Estudiante:",
        "Señala cada palabra de abajo. ¡Algunas están al revés!",
        "Las de hoy",
    ),
}
LIST_STYLES = (
    "ul{columns:3;list-style:none}",
    "ul{columns:2}",
    "ul{columns:4;list-style:none;text-align:center}",
    "ul{columns:3;list-style:decimal inside}",
    "ul{columns:3;list-style:square inside;letter-spacing:.25em;font-size:80%}",
    "ul{display:flex;flex-wrap:wrap;gap:.5em;list-style:none}li{background:#e4e9f7;border-radius:1em;padding:2px 1em}",
    "li{display:inline}li+li:before{content:', '}",
    "main{display:flex;gap:2em}ul{list-style:none;white-space:nowrap}",
    "ul{display:grid;grid-template-columns:1fr 1fr 1fr;list-style:none}li{border:1px solid #777;padding:.3em}",
    "ul{columns:3;list-style:none;background:#24406b;color:white;padding:1em;border-radius:.6em}",
    "ul{columns:3;list-style:none;line-height:1}li:before{content:'\\2610  '}",
)
CELL_STYLES = (
    "td{border:1px solid #444}",
    "table{border:2px solid}",
    "",
    "td{background:#f3efe0;border:2px solid white}",
)


def hide_words(
    dice: random.Random, lang: str, side: int
) -> tuple[list[str], list[str]]:
    """The rows, and the words that they hold."""
    vocabulary = [
        word for word in common_words(lang)[300:9000] if 3 < len(word) <= side
    ]
    cells, words = dict[tuple[int, int], str](), list[str]()
    for word in dice.sample(vocabulary, dice.randint(8, side + 4)):
        for _ in range(60):
            row, column = dice.randrange(side), dice.randrange(side)
            down, across = dice.choice(
                [(0, 1), (1, 0), (1, 1), (-1, 1), (0, -1), (-1, 0)]
            )
            run = {
                (row + down * at, column + across * at): letter
                for at, letter in enumerate(fold(word))
            }
            if all(
                0 <= min(cell) <= max(cell) < side and cells.get(cell, own) == own
                for cell, own in run.items()
            ):
                cells |= run
                words.append(word)
                break
    rows = [
        [cells.get((r, c)) or dice.choice(string.ascii_uppercase) for c in range(side)]
        for r in range(side)
    ]
    return list(map("".join, rows)), words


def as_html(dice: random.Random, lang: str, rows: list[str], words: list[str]) -> str:
    title, name, instruction, heading = map(html.escape, TEXTS[lang])
    table = "".join("<tr>" + "".join(f"<td>{letter}" for letter in row) for row in rows)
    case = dice.choice(("uppercase", "uppercase", "capitalize", "none"))
    return f"""<meta charset=utf-8><style>
        body{{font:{dice.randint(14, 19)}px/1.5 '{dice.choice(FAMILIES)}';margin:50px;background:white}}
        table{{border-collapse:collapse;margin:1em auto;font:{dice.choice((400, 700))} 20px '{dice.choice(FAMILIES)}'}}
        td{{width:{dice.randint(27, 35)}px;height:{dice.randint(28, 35)}px;text-align:center}}
        ul{{padding:0 1.2em;text-transform:{case}}} {dice.choice(CELL_STYLES)} {dice.choice(LIST_STYLES)}
        </style><p>{name} {"_" * 25}<h1>{title}</h1><p>{instruction}
        <main><table>{table}</table><div>{f"<h3>{heading}</h3>" * dice.randint(0, 1)}
        <ul>{"".join(f"<li>{word}</li>" for word in words)}</ul></div></main>
        <p><small>Lesson {dice.randint(1, 30)} &middot; example.org</small>"""


def damaged(dice: random.Random, page: Image.Image) -> Image.Image:
    width, height = page.size
    corners = [
        (-40, -40),
        (-40, height + 40),
        (width + 40, height + 40),
        (width + 40, -40),
    ]
    quad = [value + dice.uniform(-38, 38) for corner in corners for value in corner]
    page = page.transform(
        page.size,
        Image.Transform.QUAD,
        quad,
        Image.Resampling.BICUBIC,
        fillcolor=(90, 75, 60),
    )
    light = (
        Image.linear_gradient("L")
        .rotate(dice.choice((0, 90, 180, 270)))
        .resize(page.size)
    )
    depth = dice.uniform(0.1, 0.45)
    page = ImageChops.multiply(
        page, light.point(lambda level: 245 - depth * level).convert("RGB")
    )
    page = page.filter(ImageFilter.GaussianBlur(dice.uniform(0.4, 1.5)))
    page = Image.blend(
        page, Image.effect_noise(page.size, 40).convert("RGB"), dice.uniform(0.03, 0.14)
    )
    return ImageEnhance.Contrast(page).enhance(dice.uniform(0.7, 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=150)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(
            viewport={"width": 860, "height": 1100}, device_scale_factor=1.5
        )
        for seed in range(args.pages):
            dice, lang = random.Random(seed), ("en", "es")[seed % 2]
            rows, words = hide_words(dice, lang, dice.randint(10, 15))
            tab.set_content(as_html(dice, lang, rows, words))
            page = Image.open(io.BytesIO(tab.screenshot(full_page=True))).convert("RGB")
            kind = "photo" if seed % 3 else "digital"
            page = (
                damaged(dice, page)
                if kind == "photo"
                else page.resize((page.width * 2 // 3, page.height * 2 // 3))
            )
            page.save(args.folder / f"{seed}.jpg", quality=dice.randint(55, 90))
            puzzle = {"grid": rows, "words": words, "words_printed": True}
            label = {
                "file": f"{seed}.jpg",
                "kind": kind,
                "lang": lang,
                "tags": [],
                "puzzles": [puzzle],
            }
            (args.folder / f"{seed}.json").write_text(json.dumps(label), "utf-8")


if __name__ == "__main__":
    main()
