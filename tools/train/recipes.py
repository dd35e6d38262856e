"""Each model's recipe, and the record of what a set of weights was made from."""

import hashlib
import json
import os
import tomllib
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

IS_TOY = bool(os.environ.get("TOY"))
TOY_STEPS, TOY_PAGES = 40, 30
NEEDS_A_DOWNLOAD = "word_weights"  # so it is the one module that a toy build leaves out
BUILD = Path("build/toy" if IS_TOY else "build/models")
WEIGHTS = BUILD / "weights"
SHIPPED = Path("pipeline/sopaletras/weights")
MANIFEST = "manifest.json"
# The rest are ONNX files.
WEIGHT_SUFFIXES = {"templates": (".npy",), "discovery": (), "clues": ()}


@dataclass(frozen=True)
class Recipe:
    name: str
    module: str
    start: str | None = None
    parents: list[str] = field(default_factory=list)
    seed: int = 1
    steps: int = 0
    rate: float = 2.5e-3  # the highest learning rate
    pages: dict[str, int] = field(default_factory=dict)

    def files(self, folder: Path) -> list[Path]:
        suffixes = (*WEIGHT_SUFFIXES.get(self.name, (".onnx",)), ".json")
        return [folder / f"{self.name}{suffix}" for suffix in suffixes]

    def digest(self, folder: Path) -> str:
        """Of its files in this folder."""
        data = b"".join(path.read_bytes() for path in self.files(folder))
        return hashlib.sha256(data).hexdigest()

    def parent_digests(self, folder: Path) -> dict[str, str]:
        return {name: RECIPES[name].digest(folder) for name in self.parents}


def _recipe(name: str, settings: dict) -> Recipe:
    recipe = Recipe(name, **settings)
    if not IS_TOY:
        return recipe
    pages = dict.fromkeys(recipe.pages, TOY_PAGES)
    steps = TOY_STEPS * (recipe.module != NEEDS_A_DOWNLOAD)
    return replace(recipe, steps=steps, pages=pages)


_TABLE = tomllib.loads(Path(__file__).with_name("recipe.toml").read_text("utf-8"))
STOCK: dict[str, int] = _TABLE.pop("stock")
STOCK = dict.fromkeys(STOCK, TOY_PAGES) if IS_TOY else STOCK
RECIPES = {name: _recipe(name, settings) for name, settings in _TABLE.items()}


def record_path(recipe: Recipe) -> Path:
    return BUILD / "made" / f"{recipe.name}.json"


def read_record(recipe: Recipe) -> dict:
    path = record_path(recipe)
    return json.loads(path.read_text()) if path.exists() else {}


def write_record(recipe: Recipe, key: str) -> None:
    """Note, as soon as a model is made, what it was made from."""
    settings = {name: own for name, own in asdict(recipe).items() if own}
    made = settings if recipe.steps else {"start": recipe.start}
    record = {"hash": recipe.digest(WEIGHTS), "key": key, "recipe": made}
    record_path(recipe).parent.mkdir(exist_ok=True)
    parents = recipe.parent_digests(WEIGHTS)
    record_path(recipe).write_text(json.dumps(record | {"parents": parents}))


def write_manifest() -> None:
    records = {name: read_record(recipe) for name, recipe in RECIPES.items()}
    (WEIGHTS / MANIFEST).write_text(json.dumps(records, indent=1) + "\n")
