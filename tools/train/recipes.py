"""The recipe of each model, and the manifest that says what a set of weights was made
from.
"""

import hashlib
import json
import tomllib
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

SHIPPED = Path("pipeline/sopaletras/weights")
MANIFEST = "manifest.json"
TOY_STEPS, TOY_PAGES = 40, 30
# The rest are ONNX files.
WEIGHT_SUFFIXES = {"templates": (".npy",), "discovery": (), "clues": ()}


@dataclass(frozen=True)
class Recipe:
    name: str
    start: str | None = None
    parents: list[str] = field(default_factory=list)
    seed: int = 1
    steps: int = 0
    rate: float = 2.5e-3  # the highest learning rate
    pages: dict[str, int] = field(default_factory=dict)

    def files(self, folder: Path) -> list[Path]:
        return [
            folder / f"{self.name}{suffix}"
            for suffix in (*WEIGHT_SUFFIXES.get(self.name, (".onnx",)), ".json")
        ]

    def digest(self, folder: Path) -> str:
        """Of its files in this folder."""
        return hashlib.sha256(
            b"".join(path.read_bytes() for path in self.files(folder))
        ).hexdigest()


def recipes(*, is_toy: bool = False) -> dict[str, Recipe]:
    """A toy build goes through every step in a few minutes, and its weights are of no
    use.
    """
    table = tomllib.loads(Path(__file__).with_name("recipe.toml").read_text("utf-8"))
    whole = {name: Recipe(name, **settings) for name, settings in table.items()}
    if not is_toy:
        return whole
    return {
        name: replace(
            own,
            steps=min(own.steps, TOY_STEPS),
            pages=dict.fromkeys(own.pages, TOY_PAGES),
        )
        for name, own in whole.items()
    }


def record_path(name: str, folder: Path) -> Path:
    return folder / "made" / f"{name}.json"


def write_record(recipe: Recipe, folder: Path) -> None:
    """Note, as soon as a model is made, which parents it was made from."""
    learnt_from = recipe.parents if recipe.steps else []
    parents = {name: recipes()[name].digest(folder) for name in learnt_from}
    settings = {
        key: value
        for key, value in asdict(recipe).items()
        if value and key not in ("name", "parents")
    }
    made = settings if recipe.steps else {"start": recipe.start}
    path = record_path(recipe.name, folder)
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        json.dumps({"hash": recipe.digest(folder), "recipe": made, "parents": parents})
    )


def write_manifest(folder: Path) -> None:
    records = {
        name: json.loads(record_path(name, folder).read_text()) for name in recipes()
    }
    (folder / MANIFEST).write_text(json.dumps(records, indent=1) + "\n")
