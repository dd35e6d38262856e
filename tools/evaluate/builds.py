"""A build: the package's code and weights, and what they make of some pictures."""

import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from sopaletras import PageResult
from sopaletras.runtime.cores import THREAD_VARIABLES

ROOT = Path(__file__).parents[2]
PACKAGE = "pipeline/sopaletras"
SOLVING = Path(__file__).with_name("solving.py")
KEY_DIGITS = 16


def key_of(files: Iterable[Path], base: Path = Path()) -> str:
    """A hash of these files' bytes, and of their names within the `base`."""
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(path.relative_to(base).as_posix().encode() + b"\0")
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:KEY_DIGITS]


class Build:
    """It works from its own copy of the package, so edits cannot reach a long run."""

    def __init__(self, name: str, cache: Path) -> None:
        """`name` is a commit, a checkout, or a folder of weights for this checkout."""
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            copy = Path(scratch, PACKAGE)
            _copy_package(name, Path(scratch))
            shutil.copy(SOLVING, copy.parent)
            files = filter(Path.is_file, copy.parent.rglob("*"))
            self._folder = cache / key_of(files, copy.parent)
            if not self._folder.exists():
                copy.parent.rename(self._folder)

    def results(self, calls: Sequence[tuple[str, Path]]) -> list[list[PageResult]]:
        """For each call of the library on a picture. Each is worked out only once."""
        targets = [
            self._folder / "results" / f"{call}-{key_of([path], path.parent)}.json"
            for call, path in calls
        ]
        lacking = [
            (call, str(path), str(target))
            for (call, path), target in zip(calls, targets, strict=True)
            if not target.exists()
        ]
        if lacking:
            (self._folder / "results").mkdir(exist_ok=True)
            variables = dict.fromkeys(THREAD_VARIABLES, "1")
            variables |= {"SOPALETRAS_WEIGHTS": "", "PYTHONPATH": str(self._folder)}
            command = [sys.executable, self._folder / SOLVING.name]
            jobs = json.dumps(lacking).encode()
            subprocess.run(command, input=jobs, env=os.environ | variables, check=True)
        records = (json.loads(target.read_bytes()) for target in targets)
        return [list(map(PageResult.from_dict, own)) for own in records]


def _copy_package(name: str, root: Path) -> None:
    if not os.path.isdir(name):
        archive = subprocess.check_output(["git", "archive", name, PACKAGE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(root, filter="data")
        return
    is_checkout = Path(name, PACKAGE).is_dir()
    code = Path(name if is_checkout else ROOT, PACKAGE)
    shutil.copytree(code, root / PACKAGE, ignore=shutil.ignore_patterns("__pycache__"))
    for path in () if is_checkout else filter(Path.is_file, Path(name).iterdir()):
        shutil.copy(path, root / PACKAGE / "weights")
