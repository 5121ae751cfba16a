"""Starts a server on loopback, with Jupyter's folders in a temporary place, and ends it."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress

START_SECONDS = 120


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(arguments, folder, port, ready_path="/", python=sys.executable):
    """Runs `python -m ARGUMENTS` in the folder, and yields its address once it answers."""
    address = f"http://127.0.0.1:{port}"
    places = {
        name: str(folder / f".{name.lower()}")
        for name in (
            "IPYTHONDIR",
            "JUPYTER_CONFIG_DIR",
            "JUPYTER_DATA_DIR",
            "JUPYTER_RUNTIME_DIR",
            "SPIDER_WIDGET_HOME",
        )
    }
    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [python, "-m", *arguments],
            cwd=folder,
            env=os.environ | places,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _answers(address + ready_path):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield address
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()


def jupyter_options(port):
    return [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        "--ServerApp.port_retries=0",
        "--IdentityProvider.token=",
    ]


@contextmanager
def jupyterlab(folder, python=sys.executable):
    settings = folder / ".jupyter_config_dir/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text(
        '{"fetchNews": "false", "checkForUpdates": false}'
    )
    port = free_port()
    arguments = [
        "jupyterlab",
        *jupyter_options(port),
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with serve(arguments, folder, port, "/api", python) as address:
        yield address


def _answers(address):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with suppress(OSError), direct.open(address, timeout=5):
        return True
    return False
