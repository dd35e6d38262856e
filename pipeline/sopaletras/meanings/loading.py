"""Fetch the model from its hub once, or open it from the user's folder."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from sopaletras.model import Notice, SopaError

if TYPE_CHECKING:
    from sopaletras.meanings.encoder import Encoder

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
MEGABYTES = 480


class LazyModel:
    """It loads when a clue first needs it. If it cannot, it tells why once, and from then on gives no vectors."""

    def __init__(self, folder: Path | None, tell: Callable[[Notice], None]) -> None:
        self._folder, self._tell, self._lock = folder, tell, threading.Lock()

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        with self._lock:
            encoder = self._encoder
        return encoder.encode(texts) if encoder else np.zeros((0, 0))

    @cached_property
    def _encoder(self) -> Encoder | None:
        try:
            return _open(self._folder or _fetch(self._tell))
        except ImportError:
            self._tell(Notice("model_needs_extra"))
        except SopaError as error:
            self._tell(error.notice)
        return None


def _fetch(tell: Callable[[Notice], None]) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.utils import logging

    cached = [try_to_load_from_cache(NAME, name, revision=REVISION) for name in FILES]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    tell(Notice("model_download", {"name": NAME, "megabytes": MEGABYTES}))
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    with suppress(Exception):  # the hub's client has many errors for a network that fails
        return Path([hf_hub_download(NAME, name, revision=REVISION) for name in FILES][0]).parent
    raise SopaError("model_unreachable")


@lru_cache(maxsize=1)
def _open(folder: Path) -> Encoder:
    from sopaletras.meanings.encoder import Encoder

    try:
        encoder = Encoder(folder)
        encoder.encode(["sopa"])
    except Exception:  # each library has errors of its own for a damaged file
        raise SopaError("model_damaged", path=str(folder)) from None
    return encoder
