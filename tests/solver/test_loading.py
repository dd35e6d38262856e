"""The model's download, with a stand-in for the hub's client."""

import errno
from pathlib import Path
from types import SimpleNamespace

import huggingface_hub
import huggingface_hub.constants
import pytest

from sopaletras.solver.meanings import loading
from sopaletras.values import say


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """It has nothing in its cache, notes each call, and raises its `error`."""
    hub = SimpleNamespace(calls=[], error=ConnectionError())

    def download(*_, **options):
        telemetry = not huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY
        hub.calls.append(options | {"telemetry": telemetry})
        if hub.error:
            raise RuntimeError from hub.error
        return tmp_path / "config.json"

    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_DISABLE_TELEMETRY", False)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(
        huggingface_hub, "try_to_load_from_cache", lambda *_, **__: None
    )
    return hub


def told(folder=None):
    notices = []
    loading.LazyModel(folder, notices.append).vectors(["sopa"])
    return say(notices[-1], "en")


def test_download_sends_no_token_and_no_telemetry(hub):
    told()
    assert [(call["token"], call["telemetry"]) for call in hub.calls] == [
        (False, False)
    ]


def test_failed_download_names_its_true_cause(hub):
    assert "Connect" in told()
    hub.error = OSError(errno.ENOSPC, "No space left on device")
    assert "No space left" in told()
    hub.error = OSError()
    hub.error.response = SimpleNamespace(status_code=503)
    assert "503" in told()


def test_failed_download_is_tried_again_only_when_asked(hub):
    model = loading.LazyModel(None, lambda _: None)
    model.vectors(["sopa"])
    model.vectors(["sopa"])
    assert len(hub.calls) == 1
    model.try_again()
    model.vectors(["sopa"])
    assert len(hub.calls) == 2


def test_damaged_copy_in_the_cache_is_fetched_afresh(hub, monkeypatch, tmp_path):
    monkeypatch.setattr(
        huggingface_hub,
        "try_to_load_from_cache",
        lambda _, name, **__: str(tmp_path / name),
    )
    told()
    assert hub.calls[0]["force_download"]


def test_user_is_never_told_to_delete_their_own_folder(tmp_path):
    message = told(Path(tmp_path))
    assert "model.safetensors" in message and "elete" not in message
