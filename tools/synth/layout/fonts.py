"""The open fonts that pages are set in. One family in eight is never fitted on."""

import subprocess
import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageFont

FOLDER = Path("build/fonts")
HELD_OUT_EVERY = 8  # one family in so many, by a hash of its name
STYLE_WEIGHTS = {
    "400-normal": 4.0,
    "700-normal": 2.5,
    "300-normal": 1.0,
    "900-normal": 0.6,
    "400-italic": 0.5,
}
SUBSETS = "latin latin-ext greek cyrillic hebrew arabic thai devanagari japanese korean"
WHOLE_FONT = SUBSETS.split()[:4]  # what a font has that is not cut into subsets
# Most puzzles are set in the fonts that come with an office suite, or in their clones.
COMMON = (
    "arimo",
    "tinos",
    "carlito",
    "cousine",
    "roboto",
    "open-sans",
    "dejavu-sans",
    "comic-relief",
    "NimbusSans",
)
COMMON_WEIGHT = 5.0
# Matplotlib, a development dependency, ships these, so the tests need no other font.
BUNDLED = Path(str(find_spec("matplotlib").origin)).parent / "mpl-data/fonts/ttf"
SYMBOLS = BUNDLED / "DejaVuSans.ttf"
_BUNDLED = {
    "dejavu-sans": ("DejaVuSans", "DejaVuSans-Bold"),
    "dejavu-serif": ("DejaVuSerif", "DejaVuSerif-Bold"),
    "dejavu-mono": ("DejaVuSansMono", "DejaVuSansMono-Bold"),
}
# Debian's fonts-urw-base35: Helvetica, Times and their kin.
URW = Path("/usr/share/fonts/opentype/urw-base35")
_URW = {
    "NimbusSans": ("Regular", "Bold"),
    "NimbusSansNarrow": ("Regular", "Bold"),
    "NimbusRoman": ("Regular", "Bold"),
    "NimbusMonoPS": ("Regular", "Bold"),
    "URWGothic": ("Book", "Demi"),
    "URWBookman": ("Light", "Demi"),
    "C059": ("Roman", "Bold"),
}


@dataclass(frozen=True, eq=False)
class Font:
    family: str
    style: str
    files: tuple[Path, ...]  # its subsets, the Latin one first

    @property
    def held_out(self) -> bool:
        return zlib.crc32(self.family.encode()) % HELD_OUT_EVERY == 0

    @property
    def is_typewritten(self) -> bool:
        return any(
            part in self.family.lower() for part in ("mono", "cour", "cousine", "code")
        )

    @property
    def weight(self) -> float:
        """How often to draw in it, on any scale."""
        return STYLE_WEIGHTS[self.style] * (
            COMMON_WEIGHT if self.family in COMMON else 1
        )

    def has(self, subset: str) -> bool:
        if self.files[0].suffix != ".woff":
            return subset in WHOLE_FONT
        return any(f"-{subset}-" in own.name for own in self.files)

    @cached_property
    def em_size(self) -> float:
        """In heights of a capital."""
        _, top, _, bottom = ImageFont.truetype(self.files[0], 200).getbbox("H")
        return 200 / (bottom - top)

    @cached_property
    def has_lower_case(self) -> bool:
        """Small capitals have neither descenders nor ascenders."""
        p, x, h = map(ImageFont.truetype(self.files[0], 200).getbbox, "pxh")
        return min(p[3] - x[3], x[1] - h[1]) > 0.1 * 200 / self.em_size


@cache
def font_in(file: Path | str) -> Font:
    return Font(Path(file).stem, "400-normal", (Path(file),))


def _regular_and_bold(family: str, files: list[Path]) -> list[Font]:
    return [
        Font(family, style, (file,))
        for style, file in zip(("400-normal", "700-normal"), files, strict=True)
    ]


@cache
def bundled_fonts() -> list[Font]:
    files = {
        family: [BUNDLED / f"{name}.ttf" for name in names]
        for family, names in _BUNDLED.items()
    }
    return [
        font for family in files for font in _regular_and_bold(family, files[family])
    ]


@cache
def postscript_fonts() -> list[Font]:
    files = {
        family: [URW / f"{family}-{name}.otf" for name in names]
        for family, names in _URW.items()
    }
    return [
        font for family in files for font in _regular_and_bold(family, files[family])
    ]


@cache
def fetched_fonts() -> list[Font]:
    """The families of families.txt, which npm fetches on first use."""
    packages = [
        line.split()[0]
        for line in Path(__file__).with_name("families.txt").read_text().splitlines()
    ]
    root = FOLDER / "node_modules" / "@fontsource"
    families = [package.split("@")[0] for package in packages]
    if not all((root / family).exists() for family in families):
        FOLDER.mkdir(parents=True, exist_ok=True)
        names = [f"@fontsource/{package}" for package in packages]
        subprocess.run(
            ["npm", "install", "--no-save", "--prefix", str(FOLDER), *names], check=True
        )
    fonts = []
    for family in families:
        for style in STYLE_WEIGHTS:
            files = [
                root / family / "files" / f"{family}-{subset}-{style}.woff"
                for subset in SUBSETS.split()
            ]
            if files[0].exists():
                fonts.append(Font(family, style, tuple(filter(Path.exists, files))))
    return fonts


def all_fonts(*, held_out: bool) -> list[Font]:
    fonts = (*fetched_fonts(), *postscript_fonts())
    return [font for font in fonts if font.held_out == held_out]


@cache
def _has_lower_case(family: str) -> bool:
    return all(own.has_lower_case for own in fetched_fonts() if own.family == family)


def as_it_looks(text: str, family: str) -> str:
    """In capitals, where the family prints no other letters."""
    return text if text.isupper() or _has_lower_case(family) else text.upper()
