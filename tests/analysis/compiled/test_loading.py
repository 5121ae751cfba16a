"""Compiling once per installation, with a toy package in processes of its own."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import spider_widget
from spider_widget.analysis.compiled import loading
from tests.platforms import posix_only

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
NOTICE = "Compiling the toy. This happens once and takes up to a minute.\n"


@pytest.fixture
def toy(tmp_path):
    package = tmp_path / "installed" / "toy"
    package.mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "factor.py").write_text("FACTOR = 2")
    (package / "kernels.py").write_text(KERNELS)
    return package


def use(toy, *arguments, script=USER):
    settings = {
        "PYTHONPATH": os.pathsep.join([str(toy.parent), *sys.path]),
        "PYTHONDONTWRITEBYTECODE": "1",
        loading.CACHE_VARIABLE: str(toy.parent.parent / "cache"),
    }
    command = [sys.executable, "-c", script, *arguments]
    reply = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    return reply.stdout, reply.stderr


@pytest.mark.slow
def test_a_child_compiles_once_for_each_version_and_writes_nothing_in_the_package(toy):
    files = set(toy.rglob("*"))
    assert use(toy) == ("14 loaded\n", NOTICE)
    assert use(toy) == ("14 loaded\n", "")
    (toy / "factor.py").write_text("FACTOR = 3")
    assert use(toy, "cancel")[0] == f"{NOTICE}None\n21 loaded\n"
    assert set(toy.rglob("*")) == files
    assert len(list((toy.parents[1] / "cache").iterdir())) == 1


@pytest.mark.parametrize("kind", ["nbi", "nbc"])
@pytest.mark.slow
def test_a_cache_file_that_is_cut_short_is_compiled_again(toy, kind):
    use(toy)
    (file,) = toy.parents[1].rglob(f"*.{kind}")
    file.write_bytes(file.read_bytes()[: 0 if kind == "nbi" else 100])
    assert use(toy) == ("14 loaded\n", NOTICE)


FROM_THREADS = """
from concurrent.futures import ThreadPoolExecutor
from spider_widget.analysis.compiled import load
names = ["toy.kernels", "toy.more"] * 4
with ThreadPoolExecutor(8) as pool:
    modules = pool.map(lambda name: load(name, "the toy", on_compile=len), names)
    print([(module.scale(7), len(module.scale.stats.cache_misses)) for module in modules])
"""


@pytest.mark.slow
def test_first_calls_may_come_from_many_threads(toy):
    (toy / "more.py").write_text(KERNELS)
    for _ in ("compiling", "loading"):
        assert use(toy, script=FROM_THREADS) == (f"{[(14, 0)] * 8}\n", "")


IN_BACKGROUND = """
import psutil
from spider_widget.analysis.compiled.loading import compile_in_background
compile_in_background("toy.kernels")
(child,) = psutil.Process().children()
print(child.nice() == getattr(psutil, "IDLE_PRIORITY_CLASS", 19), child.wait())
"""


def test_compiling_in_the_background_is_nice_and_spares_the_wait(toy):
    assert use(toy, script=IN_BACKGROUND) == ("True 0\n", "")
    assert use(toy) == ("14 loaded\n", "")


def test_only_folders_that_nothing_will_use_are_removed(tmp_path):
    current, other = f"toy-{'a' * 8}-{'1' * 16}", f"toy-{'b' * 8}-{'1' * 16}"
    kept = {current: 0, other: time.time(), "my notes": 0}
    gone = {f"toy-{'a' * 8}-{'2' * 16}": time.time(), f"toy-{'c' * 8}-{'1' * 16}": 0}
    gone[f"spider_widget.analysis.solver.passes-{'1' * 16}"] = 0
    for name, used in (kept | gone).items():
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (used, used))
    loading.remove_old_folders(tmp_path / current)
    assert {path.name for path in tmp_path.iterdir()} == set(kept)


def test_only_source_that_kernels_can_take_in_changes_their_folder(tmp_path, monkeypatch):
    copy = tmp_path / "spider_widget"
    shutil.copytree(Path(spider_widget.__file__).parent, copy)
    monkeypatch.setattr(loading, "__file__", str(copy / "analysis/compiled/loading.py"))

    def is_changed_by(name):
        before = loading._version.__wrapped__("spider_widget")
        (copy / name).write_text("CHANGED = True")
        return loading._version.__wrapped__("spider_widget") != before

    assert is_changed_by("analysis/expert/network/model.py")
    assert is_changed_by("analysis/solver/columns.py")
    assert is_changed_by("analysis/compiled/rules.py")
    assert is_changed_by("engine/cards.py")
    assert not is_changed_by("widget/__init__.py")
    assert not is_changed_by("analysis/review/report.py")


@pytest.fixture
def no_usual_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(loading.CACHE_VARIABLE, str(tmp_path / "file" / "cache"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return tmp_path / f"spider-widget-cache-{os.getuid()}"


@posix_only
def test_without_a_writable_cache_folder_a_temporary_one_serves(no_usual_folder):
    assert loading.cache_root.__wrapped__() == no_usual_folder


@posix_only
def test_a_temporary_folder_that_others_can_write_to_is_not_trusted(no_usual_folder):
    no_usual_folder.mkdir()
    no_usual_folder.chmod(0o777)
    root = loading.cache_root.__wrapped__()
    assert root != no_usual_folder and root.stat().st_mode & 0o777 == 0o700
