"""Fetch the model from its hub once, or open it from the user's folder."""

from __future__ import annotations

import errno
import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from sopaletras.values import Notice, SopaError

if TYPE_CHECKING:
    from sopaletras.solver.meanings.encoder import Encoder

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
MEGABYTES = 480
# The client's native part reads this for itself.
PRIVATE = {"HF_HUB_DISABLE_TELEMETRY": "1"}
DISK_ERRORS = (
    errno.ENOSPC,
    errno.EDQUOT,
    errno.EFBIG,
    errno.EACCES,
    errno.EROFS,
    errno.ENOTDIR,
    errno.EEXIST,
)


class LazyModel:
    """It loads when a clue first needs it.

    If it cannot, it tells why once, and gives no vectors until `try_again`.
    """

    def __init__(self, folder: Path | None, tell: Callable[[Notice], None]) -> None:
        self._folder, self._tell, self._lock = folder, tell, threading.Lock()
        self._encoder: Encoder | None = None
        self._has_failed = False

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        with self._lock:
            if not self._encoder and not self._has_failed:
                self._encoder = self._loaded()
                self._has_failed = not self._encoder
        return self._encoder.encode(texts) if self._encoder else np.zeros((0, 0))

    def try_again(self) -> None:
        self._has_failed = False

    def _loaded(self) -> Encoder | None:
        try:
            return _open(self._folder) if self._folder else _from_hub(self._tell)
        except ImportError:
            self._tell(Notice("model_needs_extra"))
        except SopaError as error:
            self._tell(error.notice)
        return None


def _from_hub(tell: Callable[[Notice], None]) -> Encoder:
    """A copy in the hub's cache that does not open is fetched afresh."""
    os.environ.update(PRIVATE)
    from huggingface_hub import try_to_load_from_cache

    cached = [try_to_load_from_cache(NAME, name, revision=REVISION) for name in FILES]
    is_cached = all(isinstance(path, str) for path in cached)
    if is_cached:
        with suppress(SopaError):
            return _open(Path(str(cached[0])).parent)
    tell(Notice("model_download", {"name": NAME, "megabytes": MEGABYTES}))
    return _open(_download(is_afresh=is_cached))


def _download(*, is_afresh: bool) -> Path:
    """With neither the user's token nor telemetry, whoever imported the client."""
    from huggingface_hub import constants, hf_hub_download
    from huggingface_hub.utils import logging

    constants.HF_HUB_DISABLE_TELEMETRY = True
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        paths = [
            hf_hub_download(
                NAME, name, revision=REVISION, token=False, force_download=is_afresh
            )
            for name in FILES
        ]
    except Exception as error:  # the client has many errors of its own
        raise _explained(error) from None
    return Path(paths[0]).parent


def _explained(error: BaseException) -> SopaError:
    """The client wraps the true cause: a disk, the hub's answer, or the connection."""
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, OSError) and cause.errno in DISK_ERRORS:
            return SopaError(
                "model_not_saved", cause=f"{cause.strerror}: {cause.filename or NAME}"
            )
        if status := getattr(getattr(cause, "response", None), "status_code", None):
            return SopaError("model_refused", status=status)
        cause = cause.__cause__ or cause.__context__
    return SopaError("model_unreachable")


@lru_cache(maxsize=1)
def _open(folder: Path) -> Encoder:
    from sopaletras.solver.meanings.encoder import Encoder

    try:
        encoder = Encoder(folder)
        encoder.encode(["sopa"])
    except Exception:  # each library has errors of its own for a damaged file
        raise SopaError("model_damaged", path=str(folder)) from None
    return encoder
