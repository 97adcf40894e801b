"""Third-party files, fetched on first need into the user's cache folder."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from jigen_site.faults import SiteError

NODE_PROJECT = Path(__file__).with_name("node")
BROWSER_NUMPY = "numpy==2.6.0"
BROWSER_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


def cached(name: str, recipe: bytes, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills for this recipe. It appears whole or not at all."""
    folder = (
        user_cache_path("jigen-site", ensure_exists=True)
        / f"{name}-{sha256(recipe).hexdigest()[:12]}"
    )
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # or another build got there first
                    raise
    return folder


def node() -> str:
    found = shutil.which("node")
    version = (
        subprocess.run([found, "--version"], capture_output=True, text=True).stdout
        if found
        else "v0"
    )
    if not found or int(version.lstrip("v").partition(".")[0] or 0) < 20:
        raise SiteError(
            "Node.js 20 or newer is needed to typeset the mathematics; install it and try again."
        )
    return found


def npm_install(project: Path = NODE_PROJECT) -> Path:
    """A copy of the project's files, with its locked packages in node_modules/."""
    files = sorted(path for path in project.iterdir() if path.suffix in (".json", ".mjs"))

    def make(folder: Path) -> None:
        for path in files:
            shutil.copy(path, folder)
        _fetch(
            "the npm packages",
            [shutil.which("npm") or "npm", "ci", "--ignore-scripts", "--no-audit"],
            folder,
        )

    return cached("npm", b"".join(path.read_bytes() for path in files), make)


def browser_python() -> list[Path]:
    """Pyodide's own files, and numpy built for it."""
    command = [
        "-m",
        "pip",
        "download",
        "--no-deps",
        "--only-binary=:all:",
        *BROWSER_PLATFORM,
        BROWSER_NUMPY,
    ]
    wheel = cached(
        "numpy",
        " ".join(command).encode(),
        lambda folder: _fetch("numpy for the browser", [sys.executable, *command], folder),
    )
    pyodide = npm_install() / "node_modules" / "pyodide"
    names = [
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "python_stdlib.zip",
        "pyodide-lock.json",
    ]
    return [*(pyodide / name for name in names), *wheel.glob("*.whl")]


def _fetch(what: str, command: list[str], folder: Path) -> None:
    try:
        subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
    except FileNotFoundError:
        raise SiteError(
            f"{command[0]} is needed to download {what}; install it and try again."
        ) from None
    except subprocess.CalledProcessError as error:
        raise SiteError(
            f"Could not download {what}; check the network and try again.\n{error.stderr}"
        ) from None
