"""Installed as a user would, with no Node, the widget plays."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from spider_widget import Game
from tests.platforms import posix_only

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT / "spider_widget", folder / "spider_widget")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    author = "-c", "user.name=test", "-c", "user.email=test@example.org"
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        subprocess.run(["git", *command], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
@posix_only
def test_an_installation_plays(lab, repository, tmp_path, source):
    (tools := tmp_path / "tools").mkdir()
    (tools / "git").symlink_to(shutil.which("git"))

    def pip(*arguments):
        offline = "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir", "--quiet"
        command = [sys.executable, "-m", "pip", *map(str, arguments), *offline]
        subprocess.run(command, cwd=tmp_path, env={"PATH": str(tools)}, check=True)

    package = f"git+{repository.as_uri()}"
    if source == "wheel":
        pip("wheel", repository)
        package = next(tmp_path.glob("*.whl"))
    pip("install", "--no-compile", "--target", target := tmp_path / "installed", package)

    forget = "for name in [m for m in sys.modules if 'spider_widget' in m]: del sys.modules[name]"
    lab.run(f"import sys\n{forget}\nsys.path.insert(0, {str(target)!r})")
    try:
        table = lab.show("import spider_widget; spider_widget.SpiderWidget('A7K3Q-2')")
        assert lab.value("spider_widget.__file__").startswith(str(target))
        table.play("fh1")
        table.expect_position(Game("A7K3Q-2").position.after("fh1"))
        table.choose("Lessons")
        assert table.sheet.get_by_role("button").count() > 12
    finally:
        lab.run(f"ipywidgets.Widget.close_all()\nsys.path.remove({str(target)!r})\n{forget}")
