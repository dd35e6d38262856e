"""The app's icon: four letters, with a band across two.

It keeps to the middle, since a launcher may crop the rest.
"""

from PIL import Image, ImageDraw, ImageFont

from sopaletras.press.typesetter import FONT

GROUND, BAND = "#0b62a4", "#f2a81d"
SIDE = 1024  # pixels that it is drawn at
NEAR, FAR, BAND_REACH, TYPE_SIZE = 380, 644, 140, 240  # pixels


def draw_icon(side: int) -> Image.Image:
    icon = Image.new("RGB", (SIDE, SIDE), GROUND)
    pen, font = ImageDraw.Draw(icon), ImageFont.truetype(FONT, TYPE_SIZE)
    pen.line([NEAR, NEAR, FAR, FAR], BAND, 2 * BAND_REACH)
    for end in (NEAR, FAR):
        pen.circle((end, end), BAND_REACH, BAND)
    for letter, place in zip(
        "SOPA", [(x, y) for y in (NEAR, FAR) for x in (NEAR, FAR)], strict=True
    ):
        pen.text(place, letter, "white", font, anchor="mm", stroke_width=4)
    return icon.resize((side, side), Image.Resampling.LANCZOS)
