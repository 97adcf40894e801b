"""The package builds the whole course with no checkout."""

import shutil
import subprocess
import sys

from support import BIN, ROOT, SITE_URL, contents


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_wheel_and_git_install_one_package_that_builds_the_course(site, tmp_path, monkeypatch):
    monkeypatch.setenv("SITE_URL", SITE_URL)
    copy = tmp_path / "copy"
    for name in ("src", "docs", "lessons"):
        shutil.copytree(ROOT / name, copy / name)
    for name in ("pyproject.toml", "mkdocs.yml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    run(BIN / "uv", "build", "--python", sys.executable, "--out-dir", tmp_path, cwd=copy)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=T", "-c", "user.email=t@example.com", "commit", "-mAll", cwd=copy)
    wheel, git = next(tmp_path.glob("*.whl")).as_uri(), f"git+{copy.as_uri()}"
    run(BIN / "uv", "venv", "--python", sys.executable, "env", cwd=tmp_path)
    install = [BIN / "uv", "pip", "install", "--python", "env", "-c", ROOT / "requirements.txt"]
    run(*install, "--no-deps", "--target", "from-wheel", f"jigen @ {wheel}", cwd=tmp_path)
    run(*install, f"jigen[site] @ {git}", cwd=tmp_path)
    shutil.rmtree(copy)
    (installed,) = (tmp_path / "env").glob("**/site-packages")
    for name in ("jigen", "jigen_site"):
        assert contents(tmp_path / "from-wheel" / name) == contents(installed / name) != {}

    run(tmp_path / "env" / BIN.name / "jigen-site", "build", "-d", "out", cwd=tmp_path)

    built, expected = contents(tmp_path / "out"), contents(site)
    assert built.keys() == expected.keys()
    for name in (name for name in expected if name.startswith(("figures/", "assets/"))):
        assert built[name] == expected[name], name
    assert b"0.0000000000" in built["basics/03-eigen/index.html"]
