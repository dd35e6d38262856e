"""Builds the app for a static host: the page, the engine that runs the package in a
browser, and the list of both.
"""

import argparse
import base64
import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tools.site.icon import draw_icon
from tools.site.networks import convert

ROOT = Path(__file__).parents[2]
BROWSER, MODULES, PACKAGE = (
    ROOT / "browser",
    ROOT / "node_modules",
    ROOT / "pipeline" / "sopaletras",
)
PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
RUNTIME = (
    "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm",
    "pyodide/pyodide-lock.json",
    "pyodide/python_stdlib.zip",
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
    for name in RUNTIME:
        shutil.copy(MODULES / name, engine)
    bundle = [
        "--bundle",
        "--format=esm",
        "--minify",
        "--charset=utf8",
        "--log-level=error",
    ]
    _node("esbuild", BROWSER / "worker.js", *bundle, f"--outdir={engine}")
    with tempfile.TemporaryDirectory() as scratch:
        _gather_python(Path(scratch))
        with tarfile.open(engine / "python.tar.xz", "w:xz", preset=4) as archive:
            for path in _files(Path(scratch)):
                # Undated, so that a build repeats.
                entry = tarfile.TarInfo(path.relative_to(scratch).as_posix())
                entry.size = path.stat().st_size
                archive.addfile(entry, io.BytesIO(path.read_bytes()))


def _gather_python(folder: Path) -> None:
    pinned = [
        "--no-deps",
        "--only-binary=:all:",
        "--require-hashes",
        "-r",
        str(BROWSER / "requirements.txt"),
    ]
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-compile",
        "--root-user-action=ignore",
    ]
    subprocess.run([*install, "--target", folder, *PLATFORM, *pinned], check=True)
    shutil.copytree(BROWSER / "python", folder, dirs_exist_ok=True)
    shutil.copytree(PACKAGE, folder / "sopaletras")
    for path in [found for pattern in UNUSED for found in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)
    for network in (folder / "sopaletras" / "weights").glob("*.onnx"):
        convert(network)
    _node("node", BROWSER / "compile.js", folder)


def _node(*command: str | Path) -> None:
    subprocess.run(
        [shutil.which("npm") or "npm", "exec", "--no", "--", *command],
        check=True,
        cwd=ROOT,
    )


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _write_service_worker(site: Path) -> None:
    files = [
        {
            "path": path.relative_to(site).as_posix(),
            "bytes": path.stat().st_size,
            "hash": _hash(path.read_bytes()),
        }
        for path in _files(site)
    ]
    listed = json.dumps(files)
    head = f'const VERSION = "{_hash(listed.encode())}";\nconst FILES = {listed};\n'
    (site / "service-worker.js").write_text(
        head + (BROWSER / "service-worker.js").read_text("utf-8"), "utf-8"
    )


def _hash(content: bytes) -> str:
    return base64.b64encode(hashlib.sha256(content).digest()).decode()


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    out = ROOT / "build" / "site"
    shutil.rmtree(out, ignore_errors=True)
    build(out)
    print(out)
