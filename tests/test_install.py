"""The package builds the whole course with no checkout."""

import shutil
import subprocess
import sys

import pytest
from support import BIN, ROOT, contents


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_builds_the_course(site, tmp_path, source):
    copy = tmp_path / "copy"
    for name in ("src", "docs", "lessons"):
        shutil.copytree(ROOT / name, copy / name)
    for name in ("pyproject.toml", "mkdocs.yml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    if source == "wheel":
        run(BIN / "uv", "build", "--python", sys.executable, "--out-dir", tmp_path, cwd=copy)
        address = next(tmp_path.glob("*.whl")).as_uri()
    else:
        run("git", "init", cwd=copy)
        run("git", "add", ".", cwd=copy)
        run(
            "git",
            "-c",
            "user.name=Test",
            "-c",
            "user.email=t@example.com",
            "commit",
            "-m",
            "All",
            cwd=copy,
        )
        address = f"git+{copy.as_uri()}"
    run(BIN / "uv", "venv", "--python", sys.executable, "env", cwd=tmp_path)
    pinned = ["--constraint", ROOT / "requirements.txt", "--compile-bytecode"]
    run(
        BIN / "uv",
        "pip",
        "install",
        "--python",
        "env",
        *pinned,
        f"jigen[site] @ {address}",
        cwd=tmp_path,
    )
    shutil.rmtree(copy)

    run(tmp_path / "env" / BIN.name / "jigen-site", "build", "-d", "out", cwd=tmp_path)

    built, expected = contents(tmp_path / "out"), contents(site)
    assert built.keys() == expected.keys()
    for name in (name for name in expected if name.startswith(("figures/", "assets/"))):
        assert built[name] == expected[name], name
    assert b"0.0000000000" in built["basics/03-eigen/index.html"]
