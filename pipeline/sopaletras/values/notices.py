"""What the user is told. The sentences are in `catalogue/`, a file a language."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from sopaletras.values.results import Box

LANGUAGES = ("es", "en")


@dataclass(frozen=True)
class Notice:
    """Something to tell the user, in no language yet: a catalogue key and values."""

    key: str
    values: dict[str, str | int] = field(default_factory=dict)
    box: Box | None = None  # the place on the page that it speaks of

    @property
    def code(self) -> str:
        """Its stable name among a page's warnings."""
        is_at_fold = self.key in ("grid_in_fold", "grid_near_fold")
        if is_at_fold or self.key.startswith("cut_off_"):
            return "grid_cut_off"
        return {"list_gap": "list_unread", "list_in_fold": "list_cut_off"}.get(
            self.key, self.key
        )


class SopaError(ValueError):
    """An input or a call that cannot be used."""

    def __init__(self, key: str, **values: str | int) -> None:
        super().__init__(key)
        self.notice = Notice(key, values)

    def __str__(self) -> str:
        return say(self.notice, "en")


class WrongCallError(SopaError):
    """The caller's own fault, which ends the call and not only one page."""


@contextmanager
def naming(path: object, lang: str) -> Iterator[None]:
    """An error that is raised within comes to name this file."""
    try:
        yield
    except SopaError as error:
        cause = say(error.notice, lang)
        raise SopaError("in_file", path=str(path), cause=cause) from None


@cache
def catalogue(lang: str) -> dict[str, str]:
    return tomllib.loads(
        (Path(__file__).with_name("catalogue") / f"{lang}.toml").read_text("utf-8")
    )


def say(notice: Notice, lang: str) -> str:
    return catalogue(lang)[notice.key].format(**notice.values)


def text(key: str, lang: str, **values: str | int) -> str:
    return say(Notice(key, values), lang)
