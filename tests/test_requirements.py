"""What pip is asked for on systems where the tests do not run."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

FILE = Path(__file__).parents[1] / "pyproject.toml"
PROJECT = tomllib.loads(FILE.read_text(encoding="utf-8"))["project"]
COMPILED = {"matplotlib", "numba", "numpy", "pandas"}
COLAB = {
    "anywidget": "0.9.21",
    "ipywidgets": "7.7.1",
    "matplotlib": "3.10.0",
    "numba": "0.61.2",
    "numpy": "2.1.3",
    "pandas": "2.2.3",
    "traitlets": "5.7.1",
}


def asked_for(system, machine, python, implementation="cpython"):
    environment = {
        "sys_platform": system,
        "platform_machine": machine,
        "python_version": python,
        "implementation_name": implementation,
    }
    wanted = map(Requirement, PROJECT["dependencies"])
    return {r.name: r.specifier for r in wanted if not r.marker or r.marker.evaluate(environment)}


@pytest.mark.parametrize(
    ("where", "left_out"),
    [
        (("linux", "x86_64", "3.11"), set()),
        (("linux", "aarch64", "3.14"), set()),
        (("darwin", "arm64", "3.14"), set()),
        (("darwin", "x86_64", "3.13"), set()),
        (("win32", "AMD64", "3.12"), set()),
        (("win32", "ARM64", "3.14"), set()),
        (("darwin", "x86_64", "3.14"), {"numba"}),
        (("win32", "ARM64", "3.12"), {"numba"}),
        (("win32", "x86", "3.12"), COMPILED),
        (("linux", "armv7l", "3.11"), COMPILED),
        (("linux", "x86_64", "3.11", "pypy"), COMPILED),
        (("linux", "x86_64", "3.16"), COMPILED),
        (("freebsd14", "amd64", "3.11"), COMPILED),
        (("emscripten", "wasm32", "3.13"), COMPILED),
    ],
)
def test_a_compiled_package_is_asked_for_only_where_it_has_wheels(where, left_out):
    assert COMPILED - set(asked_for(*where)) == left_out
    assert "anywidget" in asked_for(*where)


def test_an_intel_mac_gets_the_last_numba_that_was_built_for_it():
    versions = asked_for("darwin", "x86_64", "3.13")["numba"]
    assert list(versions.filter(["0.62.1", "0.63.0"])) == ["0.62.1"]


def test_colab_keeps_its_own_packages():
    wanted = asked_for("linux", "x86_64", "3.13")
    assert [name for name, version in COLAB.items() if version not in wanted[name]] == []
