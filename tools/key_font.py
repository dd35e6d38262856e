"""Cut the answer key's font out of Matplotlib's copy of DejaVu Sans."""

import shutil

from fontTools import subset

from sopaletras.press.typesetter import FONT
from tools.synth.layout.fonts import BUNDLED, SYMBOLS

# Latin, Greek, Cyrillic and Hebrew, with their punctuation
RANGES = "20-24F,2BC,370-3FF,400-4FF,5D0-5EA,1E00-1EFF,2010-2026,25CB,FFFD"

if __name__ == "__main__":
    subset.main(
        [
            str(SYMBOLS),
            f"--unicodes={RANGES}",
            f"--output-file={FONT}",
            "--no-hinting",
            "--layout-features=",
            "--notdef-outline",
        ]
    )
    shutil.copy(BUNDLED / "LICENSE_DEJAVU", FONT.with_name("LICENSE.txt"))
