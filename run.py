"""Play or test from a checkout. Needs only Python 3.11+; it keeps an environment in .venv.

python run.py play         open JupyterLab on notebooks/play.ipynb
python run.py test         run the quick tests, which need no browser but Chromium
python run.py test --slow  run the other tests; --all runs both parts
python run.py lint         run the linters, the type checkers and the checks for stale builds
python run.py docs         build the manual in docs/_build/html

Any further arguments of `test` go to pytest.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
PIP = "-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
PARTS = {"--all": "", "--slow": "slow"}  # as pytest selects them
COMPILE = "from spider_widget import *; solve('A7K3Q'); players.expert(Game())"


def run(*command: str, folder: Path = ROOT) -> None:
    program = shutil.which(command[0]) or command[0]
    subprocess.run([program, *command[1:]], cwd=folder, check=True)


def run_once(name: str, source: Path, *command: str, folder: Path = ROOT) -> None:
    """Run the command unless it has succeeded since `source` last changed."""
    stamp, digest = VENV / f"installed-{name}", hashlib.sha256(source.read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        print(f"Installing what is needed ({name}). This happens once.", flush=True)
        run(*command, folder=folder)
        stamp.write_text(digest)


def make_environment(folder: Path) -> None:
    if not shutil.which("pip", path=folder / BIN.name):
        run(sys.executable, "-m", "venv", str(folder))


def install(extra: str) -> None:
    make_environment(VENV)
    run_once(extra, ROOT / "pyproject.toml", PYTHON, *PIP, "--editable", f".[{extra}]")


def install_ipywidgets_7() -> None:
    folder, pins = VENV / "ipywidgets-7", ROOT / "tests/browser/ipywidgets-7.txt"
    make_environment(folder)
    run_once(folder.name, pins, str(folder / BIN.name / "python"), *PIP, "-r", str(pins))


def install_node_packages() -> None:
    if not shutil.which("npm"):
        install("node")
    lock = ROOT / "js/package-lock.json"
    run_once("js", lock, "npm", "ci", "--no-audit", "--no-fund", folder=lock.parent)


def install_from_debian(*packages: str) -> None:
    """Does nothing on another system, or for anyone but root."""
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        quiet = "-qq", "-o=Dpkg::Use-Pty=0", "--no-install-recommends"
        subprocess.call(["apt-get", "update", "-qq"])
        subprocess.call(["apt-get", "install", "-y", *quiet, *packages], stdout=subprocess.DEVNULL)


def install_chromium() -> None:
    if any(map(shutil.which, BROWSERS)):
        return
    install_from_debian("chromium", "fonts-dejavu-core")
    # Ubuntu's package is only a pointer to a snap.
    if not shutil.which("chromium"):
        run(PYTHON, "-m", "playwright", "install", "--with-deps", "chromium")


def install_other_browsers() -> None:
    """Where this cannot, their tests fail and say what to do."""
    if not (shutil.which("firefox-esr") or shutil.which("firefox")):
        install_from_debian("firefox-esr")
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        install_from_debian("webkit2gtk-driver", "xvfb")


def play(arguments: list[str]) -> None:
    install("lab")
    command = [PYTHON, "-m", "spider_widget", "play", str(ROOT / "notebooks/play.ipynb")]
    if os.name == "posix":
        os.execv(PYTHON, command + arguments)
    run(*command, *arguments)


def test(arguments: list[str]) -> None:
    part = next((flag for flag in PARTS if flag in arguments), "")
    arguments = [argument for argument in arguments if argument != part]
    VENV.mkdir(exist_ok=True)
    # Side by side, since much of installing is waiting.
    with ThreadPoolExecutor() as pool:
        others = [
            pool.submit(each) for each in (install_other_browsers, install_ipywidgets_7) if part
        ]
        install("test")
        if not arguments:
            pool.submit(run, PYTHON, "-c", COMPILE)  # a test that needs it waits its turn
        install_node_packages()
        for each in others:
            each.result()
        install_chromium()
        if not arguments and part != "--slow":
            run("npm", "test", folder=ROOT / "js")
        chosen = ["-m", PARTS.get(part, "not slow")]
        run(
            PYTHON,
            "-m",
            "pytest",
            *chosen,
            *(arguments or ["--numprocesses=2", "--dist=loadgroup"]),
        )


def lint(_: list[str]) -> None:
    install("lint")
    install_node_packages()
    run("ruff", "check")
    run("ruff", "format", "--check")
    run("mypy")
    run("lint-imports")
    run(PYTHON, "-m", "wasm", "--check")
    run("npm", "run", "check", folder=ROOT / "js")


def docs(_: list[str]) -> None:
    install("docs")
    built = ROOT / "docs/_build"
    # Sphinx warns only about the pages that it reads, so it starts afresh.
    shutil.rmtree(built, ignore_errors=True)
    for builder in ("html", "linkcheck"):
        run("sphinx-build", "-M", builder, "docs", str(built), "--fail-on-warning", "--quiet")
    print(f"The manual is at {(built / 'html/index.html').as_uri()}")


def main() -> "int | str":
    tasks = {"play": play, "test": test, "lint": lint, "docs": docs}
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is the first thing to run)
        return "spider-widget needs Python 3.11 or newer."
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        return __doc__
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    os.environ["PYTHON"] = PYTHON
    # Modules are compiled when first used, not when installed; that must happen only once.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    try:
        tasks[sys.argv[1]](sys.argv[2:])
    except subprocess.CalledProcessError as error:
        return error.returncode
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
