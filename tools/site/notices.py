"""The licences of all that the site is made of, as one text."""

import json
from pathlib import Path

ROOT = Path(__file__).parents[2]
NODE_PACKAGES = ("@opencvjs/web", "jpeg-js")  # that bring their licences' texts
TEXTS = ("**/LICEN[SC]E*", "**/NOTICE*", "**/*COPYRIGHT*", "**/licenses/**/*")


def write_notices(packages: Path, modules: Path, path: Path) -> None:
    """`packages` holds the site's Python, and `modules` Node's packages."""
    pyodide = json.loads((modules / "pyodide" / "package.json").read_text("utf-8"))
    others = (ROOT / "browser" / "licences.txt").read_text("utf-8")
    files = {"sopaletras": ROOT / "LICENSE"}
    files |= {name: modules / name / "LICENSE" for name in NODE_PACKAGES}
    found = sorted(
        own for name in TEXTS for own in packages.glob(name) if own.is_file()
    )
    files |= {own.relative_to(packages).as_posix(): own for own in found}
    texts = (
        f"==== {name} ====\n\n{own.read_text('utf-8', 'replace')}"
        for name, own in files.items()
    )
    path.write_text("\n\n".join([others.format(**pyodide), *texts]), "utf-8")
