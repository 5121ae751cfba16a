"""`spider-widget play`: JupyterLab, on this computer alone, open at a table."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

from spider_widget.analysis.compiled.loading import compile_in_background
from spider_widget.analysis.expert import calls as expert
from spider_widget.analysis.solver import solving as solver
from spider_widget.cli.solving import Subcommands
from spider_widget.engine.errors import InvalidValueError, UnavailableError
from spider_widget.environment import is_installed
from spider_widget.formats.text import write_file

DEFAULT_NOTEBOOK = "spider.ipynb"
HIGHEST_PORT = 65535

# JupyterLab's question about news would lie on the table, and no option turns it off. This folder
# changes only the default, so a user who has asked for news still gets it.
_JUPYTER_CONFIG = Path(__file__).with_name("jupyter")

_WELCOME = (
    "# Spider Solitaire\n\n"
    "Click the cell below and press **Shift+Enter**. On the table, **?** shows the rules and keys."
    "\n\nIf the notebook reopens with “model not found” in place of the table, that is normal: "
    "run the cell again, and your game comes back."
)
_TABLE = "from spider_widget import SpiderWidget\n\nSpiderWidget()"


def add_play(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser(
        "play",
        help="open the game in JupyterLab",
        description="Start JupyterLab on 127.0.0.1, and open a notebook. Ctrl+C stops it.",
    )
    parser.set_defaults(run=_run)
    parser.add_argument(
        "notebook",
        nargs="?",
        metavar="NOTEBOOK",
        help=f"default: {DEFAULT_NOTEBOOK} in this folder, which is made if it is not there",
    )
    parser.add_argument("--port", type=int, help="default: 8888, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def _run(arguments: argparse.Namespace) -> int:
    if not is_installed("jupyterlab"):
        raise UnavailableError("JupyterLab is not installed. Run: pip install jupyterlab")
    if arguments.port is not None and not 0 < arguments.port <= HIGHEST_PORT:
        raise InvalidValueError(f"a port is from 1 to {HIGHEST_PORT}, not {arguments.port}")
    notebook = _notebook(arguments.notebook)
    command = [
        *(sys.executable, "-m", "jupyterlab", "--ip=127.0.0.1"),
        f"--ServerApp.root_dir={notebook.parent}",
        f"--LabApp.default_url=/lab/tree/{quote(notebook.name)}",
        # In a container root is often the only user, and Jupyter would refuse to start.
        "--allow-root",
    ]
    if arguments.port is not None:
        command += [f"--port={arguments.port}", "--ServerApp.port_retries=0"]
    if arguments.no_browser:
        command.append("--no-browser")
    folders = [os.environ.get("JUPYTER_CONFIG_PATH"), str(_JUPYTER_CONFIG)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
    if is_installed("numba"):
        compile_in_background(expert.KERNELS, solver.KERNELS)
    if os.name == "posix":
        # JupyterLab replaces this process, so that signals reach it and nothing is left running.
        os.execv(sys.executable, command)
    return subprocess.call(command)


def _notebook(name: str | None) -> Path:
    path = Path(DEFAULT_NOTEBOOK if name is None else name).absolute()
    if name is None and not path.exists():
        write_file(path, json.dumps(_new_notebook(), indent=1) + "\n")
    if not path.is_file() or path.suffix != ".ipynb":
        raise InvalidValueError(f"there is no notebook (.ipynb) at {path}")
    return path


def _new_notebook() -> dict[str, object]:
    never_run: dict[str, object] = {"execution_count": None, "outputs": []}
    return {
        "cells": [
            {"cell_type": "markdown", "id": "welcome", "metadata": {}, "source": _WELCOME},
            {"cell_type": "code", "id": "table", "metadata": {}, "source": _TABLE, **never_run},
        ],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
