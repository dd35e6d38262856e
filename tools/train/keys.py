"""A step's key is a hash of its recipe, its code, its pages and its parents.

Whatever the build keeps is kept under a key, so nothing stale is used again.
"""

import hashlib
from functools import cache
from pathlib import Path

import grimp

from tools.train.recipes import BUILD, STOCK, WEIGHTS, Recipe, read_record

ROOT = Path(__file__).parents[2]
FOLDERS = {"tools": ROOT, "sopaletras": ROOT / "pipeline"}  # that hold each package
# The pages' templates, texts and words.
DATA = ("tools/synth/**/*", "pipeline/sopaletras/inputs/vocabularies/*")
KEY_DIGITS = 16


def _hashed(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:KEY_DIGITS]


@cache
def _imports() -> grimp.ImportGraph:
    return grimp.build_graph(*FOLDERS, cache_dir=None)


def _source(module: str) -> bytes:
    path = FOLDERS[module.partition(".")[0]].joinpath(*module.split("."))
    return (
        path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    ).read_bytes()


@cache
def code_key(module: str) -> str:
    """Of a module, and of all that it imports from the tools and the product."""
    modules = {module, *_imports().find_upstream_modules(module)}
    return _hashed(*map(_source, sorted(modules)))


@cache
def stock_folder() -> Path:
    paths = sorted(path for pattern in DATA for path in ROOT.glob(pattern))
    data = (own for own in paths if own.is_file() and own.suffix not in (".py", ".pyc"))
    key = _hashed(code_key("tools.train.printing"), *map(Path.read_bytes, data))
    return BUILD / "pages" / key


def reading_key(recipe: Recipe, module: str) -> str:
    """Of the examples that this module collects, with the model's parents."""
    parents = recipe.parent_digests(WEIGHTS)
    return _hashed(code_key(module), stock_folder().name, parents, recipe.seed)


def model_key(recipe: Recipe) -> str:
    if not recipe.steps:
        return _hashed(recipe, recipe.parent_digests(WEIGHTS))
    return _hashed(recipe, STOCK, reading_key(recipe, f"tools.train.{recipe.module}"))


def is_fresh(recipe: Recipe) -> bool:
    record, wanted = read_record(recipe), (model_key(recipe), recipe.digest(WEIGHTS))
    return (record.get("key"), record.get("hash")) == wanted
