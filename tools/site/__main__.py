"""Builds the app for a static host: the page, the engine that runs the package in a
browser, and the list of both.
"""

import argparse
import base64
import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tools.site.icon import draw_icon
from tools.site.networks import convert
from tools.site.notices import write_notices

ROOT = Path(__file__).parents[2]
BROWSER, MODULES, PACKAGE = (
    ROOT / "browser",
    ROOT / "node_modules",
    ROOT / "pipeline" / "sopaletras",
)
PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
RUNTIME = (
    "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm",
    "pyodide/pyodide-lock.json",
    "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm.wasm",
    "@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm",
)
UNUSED = (
    *("bin", "**/__pycache__", "**/tests", "**/*.pyi", "**/*.a", "**/*.h", "**/*.pxd"),
    *("numpy/f2py", "numpy/testing", "numpy/_core/*_tests*", "numpy/random/_examples"),
    *("reportlab/fonts", "reportlab/graphics", "reportlab/platypus", "pypdfium2_cli"),
    *("sopaletras/cli", "sopaletras/web/static"),
)
ICON_SIDES = (192, 512)  # pixels
ICON_LINK = '<link rel="icon" href="data:,">'
# The policy keeps the page from sending anything to another site.
POLICY = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'"
SITE_LINKS = f"""<link rel="icon" href="icon-192.png">
  <link rel="apple-touch-icon" href="icon-192.png">
  <link rel="manifest" href="manifest.webmanifest">
  <meta http-equiv="Content-Security-Policy" content="{POLICY}">"""


def build(site: Path) -> None:
    """`site` must not exist."""
    shutil.copytree(
        PACKAGE / "web" / "static", site, ignore=shutil.ignore_patterns("*.d.ts")
    )
    page = site / "index.html"
    page.write_text(page.read_text("utf-8").replace(ICON_LINK, SITE_LINKS), "utf-8")
    shutil.copy(BROWSER / "manifest.webmanifest", site)
    for side in ICON_SIDES:
        draw_icon(side).save(site / f"icon-{side}.png")
    _build_engine(site / "engine")
    _write_service_worker(site)


def _build_engine(engine: Path) -> None:
    engine.mkdir()
    for path in (MODULES / name for name in RUNTIME):
        # Some hosts do not know `.mjs` for a script.
        shutil.copy(path, engine / path.name.replace(".mjs", ".js"))
    with tempfile.TemporaryDirectory() as scratch:
        _gather_python(packages := Path(scratch))
        write_notices(packages, MODULES, engine.with_name("licences.txt"))
        node = shutil.which("node") or "node"
        subprocess.run([node, BROWSER / "pack.js", packages, engine], check=True)
        _pack_library(packages / "library", engine / "python_stdlib.zip")
        contents = _contents(packages)
    sizes = [(name, len(content)) for name, content in contents.items()]
    (engine / "python.json").write_text(json.dumps(sizes), "utf-8")
    packed = gzip.compress(b"".join(contents.values()), 6, mtime=0)
    (engine / "python.bin").write_bytes(packed)


def _pack_library(library: Path, path: Path) -> None:
    """Python's own, which leaves its folder. It is undated, so that a build repeats."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in _contents(library).items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    shutil.rmtree(library)


def _gather_python(folder: Path) -> None:
    listed = ["-r", str(BROWSER / "requirements.txt")]
    pinned = ["--no-deps", "--only-binary=:all:", "--require-hashes", *listed]
    quietly = ["--quiet", "--root-user-action=ignore"]
    install = [sys.executable, "-m", "pip", "install", "--no-compile", *quietly]
    subprocess.run([*install, "--target", folder, *PLATFORM, *pinned], check=True)
    shutil.copytree(BROWSER / "python", folder, dirs_exist_ok=True)
    shutil.copytree(PACKAGE, folder / "sopaletras")
    for path in [found for pattern in UNUSED for found in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)
    for network in (folder / "sopaletras" / "weights").glob("*.onnx"):
        convert(network)


def _contents(folder: Path) -> dict[str, bytes]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _write_service_worker(site: Path) -> None:
    """With the list of the site's files, which the page needs too."""
    files = [
        {"path": name, "bytes": len(content), "hash": _hash(content)}
        for name, content in _contents(site).items()
    ]
    listing = json.dumps({"version": _hash(json.dumps(files).encode()), "files": files})
    (site / "files.json").write_text(listing, "utf-8")
    # One plain script, since some browsers take no modules here.
    keeping = (site / "keeping.js").read_text("utf-8").replace("export ", "")
    own = (BROWSER / "service-worker.js").read_text("utf-8")
    script = f"const LISTING = {listing};\n{keeping}{own}"
    (site / "service-worker.js").write_text(script, "utf-8")


def _hash(content: bytes) -> str:
    return base64.b64encode(hashlib.sha256(content).digest()).decode()


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    out = ROOT / "build" / "site"
    shutil.rmtree(out, ignore_errors=True)
    build(out)
    print(out)
