"""A source's pages, whichever kind of file it is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Protocol

import numpy as np

from sopaletras.inputs.source import Source
from sopaletras.values import Page, SopaError

if TYPE_CHECKING:
    from PIL import Image


class _Reader(Protocol):
    """What reading needs of a kind of file."""

    def page_count(self, source: Source) -> int: ...

    def load_page(
        self, source: Source, number: int, *, in_colour: bool = False
    ) -> Page: ...

    def colour_pixels(self, source: Source, number: int) -> np.ndarray: ...


class _Decoder(_Reader, Protocol):
    def load_colour(self, source: Source, number: int) -> Image.Image: ...

    def excerpt(self, source: Source, number: int) -> bytes: ...


def _decoder(source: Source) -> _Decoder:
    if source.kind() == "pdf":
        from sopaletras.inputs import pdf

        return pdf
    from sopaletras.inputs import picture

    return picture


def _reader(source: Source) -> _Reader:
    if source.decoded is None:
        return _decoder(source)
    from sopaletras.inputs import decoded

    return decoded


def page_count(source: Source) -> int:
    return 1 if source.kind() == "text" else _reader(source).page_count(source)


def open_page(source: Source, number: int, *, in_colour: bool = False) -> Page:
    """`in_colour` says that its colours will surely be needed."""
    page = _reader(source).load_page(source, number, in_colour=in_colour)
    return replace(
        page, colour=page.colour or cache(lambda: colour_pixels(source, number))
    )


def colour_pixels(source: Source, number: int) -> np.ndarray:
    """In RGB, at the size that the page is read at."""
    return _reader(source).colour_pixels(source, number)


def check_undamaged(source: Source, number: int) -> None:
    """For a page on which nothing was found. A picture that opened is whole."""
    if source.kind() == "pdf":
        from sopaletras.inputs import pdf

        pdf.check_pictures(source, number)


def open_colour(source: Source, number: int) -> Image.Image:
    return _decoder(source).load_colour(source, number)


def excerpt(source: Source, number: int) -> Source:
    """One page as a file of its own, for a machine that cannot see this disk."""
    return Source(source.name, _decoder(source).excerpt(source, number))


def needs_password(source: Source) -> bool:
    """False too for a file that cannot be opened at all."""
    try:
        if source.kind() != "pdf":
            return False
    except SopaError:
        return False
    from sopaletras.inputs import pdf

    return pdf.needs_password(source)


def page_label(source: Source, number: int) -> str | None:
    if source.kind() != "pdf":
        return None
    from sopaletras.inputs import pdf

    return pdf.page_label(source, number)


def check_has_pages(source: Source, numbers: Sequence[int]) -> None:
    count = page_count(source)
    if not numbers or max(numbers) > count:
        raise SopaError("no_such_pages", count=count)
