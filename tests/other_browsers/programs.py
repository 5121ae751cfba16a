"""Finds the browsers' programs, runs them, and waits."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

WAIT_SECONDS = 150  # Pyodide's first start on a slow, busy machine


class DriverError(Exception):
    pass


class CrashError(DriverError):
    """The browser itself has died."""


def find(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise DriverError(
        f"{names[0]} is not on the PATH. On Debian: apt-get install firefox-esr webkit2gtk-driver "
        "xvfb. To leave these tests out, add --ignore=tests/other_browsers"
    )


def wait_for(look, wanted=bool, seconds=WAIT_SECONDS):
    """Calls `look` until its result is wanted or the time is up, and returns the last result."""
    deadline = time.monotonic() + seconds
    while not wanted(seen := look()) and time.monotonic() < deadline:
        time.sleep(0.03)
    return seen


@contextmanager
def running(command, folder, ready, **variables):
    """Runs a program with `folder` as its home. Yields what `ready` makes of its output so far."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("XDG_") and not name.lower().endswith("_proxy")
    }
    log = folder / f"{Path(command[0]).name}.log"
    with log.open("w") as output:
        process = psutil.Popen(
            command,
            env=inherited | {"HOME": str(folder)} | variables,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        result = wait_for(
            lambda: ready(log.read_text(errors="replace")),
            lambda result: result or process.poll() is not None,
        )
        if not result:
            raise DriverError(f"{command[0]} did not start:\n{log.read_text(errors='replace')}")
        yield result
    finally:
        _end(process)


def _end(process):
    """With its children, since a driver that is ended leaves its browser running."""
    family = [process]
    with suppress(psutil.NoSuchProcess):
        family += process.children(recursive=True)
    for member in family:
        with suppress(psutil.NoSuchProcess):
            member.terminate()
    with suppress(psutil.TimeoutExpired):
        process.wait(10)
    for member in family:
        with suppress(psutil.NoSuchProcess):
            member.kill()
