import json
import shutil
from collections import Counter

import pytest

from tests.support import SAMPLES
from tools.evaluate import frozen
from tools.evaluate.builds import PACKAGE, ROOT
from tools.evaluate.paired import Outcome, main, verdicts

NONE_FROZEN = ["--worksheets", "0", "--twisted", "0", "--marked", "0"]


@pytest.mark.parametrize("measure", ["right", "silent", "alarms"])
@pytest.mark.parametrize(("gained", "lost", "passes"), [(9, 11, True), (1, 7, False)])
def test_only_a_loss_that_chance_does_not_explain_fails(measure, gained, lost, passes):
    def outcomes(are_good):
        values = (own == (measure == "right") for own in are_good)
        counts = (Counter({"shown": 1, measure: int(own)}) for own in values)
        return {str(at): Outcome(own) for at, own in enumerate(counts)}

    before = outcomes([False] * gained + [True] * lost)
    after = outcomes([True] * gained + [False] * lost)
    assert all(own for _, own in verdicts(before, after)) == passes


def test_regression_that_is_planted_in_the_grid_search_fails(tmp_path, capsys):
    """It changes no weight and no version, and the first run has filled the cache."""
    real, checkout = tmp_path / "real", tmp_path / "checkout"
    real.mkdir()
    for name in ("photo.jpg", "photo.json", "animales.jpg", "animales.json"):
        shutil.copy(SAMPLES / name, real)
    shutil.copytree(ROOT / PACKAGE, checkout / PACKAGE)
    arguments = [str(ROOT), str(checkout), "--real", str(real), *NONE_FROZEN]
    arguments += ["--cache", str(tmp_path / "cache")]
    assert main(arguments) == 0
    assert "right: 6 -> 6 of 6" in capsys.readouterr().out

    with open(checkout / PACKAGE / "detection/grid/judge/scoring.py", "a") as code:
        code.write("MIN_SIDE = 11\n")
    assert main(arguments) == 1
    report = capsys.readouterr().out
    assert "lost: photo, 3 -> 0 of 3" in report and "animales" not in report


def test_frozen_page_outlives_a_change_of_the_synthesiser(tmp_path, monkeypatch):
    picture = tmp_path / "worksheets" / "800000.png"
    picture.parent.mkdir()
    picture.write_bytes(b"as it was drawn")
    label = {"file": picture.name, "puzzles": []}
    picture.with_suffix(".json").write_text(json.dumps(label))
    monkeypatch.setitem(frozen.KINDS, "worksheets", (800_000, drawn_otherwise))
    pages = frozen.frozen("worksheets", 2, tmp_path)
    assert [own.picture.read_bytes() for own in pages] == [b"as it was drawn", b"new"]


def drawn_otherwise(seed):
    return ".png", b"new", []
