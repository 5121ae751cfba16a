"""Compiling once per installation, with a toy package in processes of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import spider_widget
from spider_widget.analysis.compiled import cache

KERNELS = """
from spider_widget.analysis.compiled.jit import kernel
from toy.factor import FACTOR

@kernel
def scale(number):
    return number * FACTOR

def warm_up():
    scale(1)
"""
USER = """
import sys, threading
from spider_widget.analysis.compiled import load
stop = threading.Event()
stop.set()
if "cancel" in sys.argv:
    print(load("toy.kernels", "the toy", stop=stop, on_compile=print))
scale = load("toy.kernels", "the toy").scale
print(scale(7), "compiled here" if scale.stats.cache_misses else "loaded")
"""
NOTICE = "Compiling the toy. This happens once and takes up to half a minute.\n"


@pytest.fixture
def toy(tmp_path):
    package = tmp_path / "installed" / "toy"
    package.mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "factor.py").write_text("FACTOR = 2")
    (package / "kernels.py").write_text(KERNELS)
    return package


def use(toy, *arguments):
    settings = {
        "PYTHONPATH": os.pathsep.join([str(toy.parent), *sys.path]),
        "PYTHONDONTWRITEBYTECODE": "1",
        cache.CACHE_VARIABLE: str(toy.parent.parent / "cache"),
    }
    command = [sys.executable, "-c", USER, *arguments]
    reply = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    return reply.stdout, reply.stderr


def test_a_child_compiles_once_for_each_version_and_writes_nothing_in_the_package(toy):
    files = set(toy.rglob("*"))
    assert use(toy) == ("14 loaded\n", NOTICE)
    assert use(toy) == ("14 loaded\n", "")
    (toy / "factor.py").write_text("FACTOR = 3")
    assert use(toy, "cancel")[0] == f"{NOTICE}None\n21 loaded\n"
    assert set(toy.rglob("*")) == files


def test_only_source_that_kernels_can_take_in_changes_their_folder(tmp_path, monkeypatch):
    copy = tmp_path / "spider_widget"
    shutil.copytree(Path(spider_widget.__file__).parent, copy)
    monkeypatch.setattr(cache, "__file__", str(copy / "analysis/compiled/cache.py"))

    def is_changed_by(name):
        before = cache._version.__wrapped__("spider_widget")
        (copy / name).write_text("CHANGED = True")
        return cache._version.__wrapped__("spider_widget") != before

    assert is_changed_by("analysis/expert/network/layers.py")
    assert is_changed_by("analysis/solver/columns.py")
    assert is_changed_by("analysis/compiled/rules.py")
    assert is_changed_by("engine/cards.py")
    assert not is_changed_by("widget/__init__.py")
    assert not is_changed_by("analysis/review/report.py")


@pytest.fixture
def no_usual_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(cache.CACHE_VARIABLE, str(tmp_path / "file" / "cache"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return tmp_path / f"spider-widget-cache-{os.getuid()}"


def test_without_a_writable_cache_folder_a_temporary_one_serves(no_usual_folder):
    assert cache.cache_root.__wrapped__() == no_usual_folder


def test_a_temporary_folder_that_others_can_write_to_is_not_trusted(no_usual_folder):
    no_usual_folder.mkdir()
    no_usual_folder.chmod(0o777)
    root = cache.cache_root.__wrapped__()
    assert root != no_usual_folder and root.stat().st_mode & 0o777 == 0o700
