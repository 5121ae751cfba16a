"""Writing a site into a folder, without touching a file that an earlier build did not write."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from spider_widget.engine.errors import FileError, InvalidValueError

LIST_NAME = "spider-widget-site.json"
LIST_FORMAT = 1

_OWN_NAME = re.compile(r"((app|pyodide)-[\w.]+/)?\w[\w.]*", re.ASCII)


def own_files(folder: Path) -> set[str]:
    """What earlier builds wrote there. Refuses a folder that is in use for something else."""
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise InvalidValueError(f"{folder} is a file; give a new or empty folder")
    if (folder / LIST_NAME).exists():
        return _read_list(folder / LIST_NAME)
    # A hidden entry, such as the .git of a fresh branch for hosting, is no sign of other use.
    if seen := sorted(path.name for path in folder.iterdir() if not path.name.startswith(".")):
        raise InvalidValueError(
            f"{folder} holds other files, such as {seen[0]}; give a new or empty folder"
        )
    return set()


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    old = own_files(folder)
    for name in old | files.keys():
        path = folder / name
        foreign = name not in old and (path.exists() or path.is_symlink())
        if foreign or (path.parent != folder and path.parent.is_symlink()):
            raise InvalidValueError(f"{path} is in the way, and is not from an earlier build")
    try:
        # Listed first, so that a build that is cut short can be run again.
        _write_list(folder, old | files.keys())
        for name, content in files.items():
            _write(folder / name, content)
        for name in old - files.keys():
            _remove(folder, name)
        _write_list(folder, files)
    except OSError as error:
        raise FileError(f"cannot write the site to {folder}: {error.strerror}") from error


def _read_list(path: Path) -> set[str]:
    fault = "is damaged"
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        listed = json.loads(path.read_bytes())
        if listed["format"] > LIST_FORMAT:
            fault = "is from a newer version of spider-widget"
        elif type(listed["files"]) is list and all(map(_OWN_NAME.fullmatch, listed["files"])):
            return set(listed["files"])
    raise InvalidValueError(f"{path} {fault}, so nothing there was touched; give a new folder")


def _write_list(folder: Path, names: Iterable[str]) -> None:
    listed = {"format": LIST_FORMAT, "files": sorted(names)}
    _write(folder / LIST_NAME, json.dumps(listed, indent=1).encode())


def _write(path: Path, content: bytes) -> None:
    """A server never sees half a file, and one that is unchanged keeps its date."""
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".spider-widget-{path.name}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _remove(folder: Path, name: str) -> None:
    path = folder / name
    path.unlink(missing_ok=True)
    if path.parent != folder:
        with suppress(OSError):
            path.parent.rmdir()
