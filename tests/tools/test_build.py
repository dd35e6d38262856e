"""What makes a model stale. Only the last test needs PyTorch."""

import os
import shutil
import subprocess
import sys
from itertools import repeat
from pathlib import Path

import pytest

from tools.evaluate.builds import PACKAGE, ROOT
from tools.train.job import Job
from tools.train.recipes import RECIPES, Recipe

AS_IF_MADE = """
from tools.train.keys import model_key
from tools.train.recipes import RECIPES, write_record
for recipe in RECIPES.values():
    write_record(recipe, model_key(recipe))
"""
TRAINED = set(RECIPES) - {"discovery", "clues"}


def python(checkout, *arguments):
    variables = os.environ | {"PYTHONPATH": str(checkout / "pipeline"), "TOY": "1"}
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=checkout, env=variables, text=True)


def stale(checkout):
    listing = python(checkout, "-m", "tools.train", "list", "--all", "--status")
    tasks = (line.split()[:2] for line in listing.splitlines())
    return {name[6:] for status, name in tasks if status != "U" and "model:" in name}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    checkout = tmp_path_factory.mktemp("checkout")
    for folder in ("tools", PACKAGE):
        shutil.copytree(ROOT / folder, checkout / folder)
    assert stale(checkout) == set(RECIPES)
    python(checkout, "-c", AS_IF_MADE)
    return checkout


@pytest.mark.parametrize(
    ("changed", "models"),
    [
        ("pipeline/sopaletras/cli/main.py", set()),
        ("tools/train/role_model.py", {"roles"}),
        ("pipeline/sopaletras/detection/grid/judge/features.py", {"grids", "roles"}),
        ("tools/synth/layout/templates/style.css", TRAINED),
        ("build/toy/weights/detector.json", {"detector", "lines", "roles"}),
        ("tools/train/recipe.toml", {"roles"}),
    ],
    ids=["other code", "its code", "the product's", "pages", "a parent", "its recipe"],
)
def test_model_is_stale_when_what_made_it_has_changed(built, changed, models):
    path = built / changed
    before = path.read_bytes()
    path.write_bytes(before + (b"seed = 99\n" if path.suffix == ".toml" else b"\n"))
    try:
        assert stale(built) == models
    finally:
        path.write_bytes(before)


def test_stopped_run_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    torch = pytest.importorskip("torch")
    from tools.train import fitting

    monkeypatch.setattr(fitting, "ROUND", 10)

    def fitted(folder, rounds):
        """It is stopped when it asks for more rounds than these."""
        torch.manual_seed(0)
        network, allowed = torch.nn.Linear(3, 3), repeat(None, rounds)

        def losses(rng, steps):
            next(allowed)
            inputs = torch.tensor(rng.normal(size=(steps, 3))).float()
            return (network(own).square().sum() for own in inputs)

        (scratch := tmp_path / folder).mkdir(exist_ok=True)
        job = Job(Recipe("toy", "", steps=40), None, None, Path(), scratch)
        fitting.fit(network, job, losses, [network.weight])
        return network.weight.tolist()

    with pytest.raises(StopIteration):
        fitted("stopped", 3)
    assert fitted("stopped", 1) == fitted("whole", 4)
