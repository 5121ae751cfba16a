"""What a site is made of.

Whatever changes between builds has the build's hash in its address, so no cache can mix two.
Only `index.html` and `service.js` say which build is the present one. Every file has a common
extension, since some servers refuse the others.
"""

import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from spider_widget.site.runtime import VERSION
from spider_widget.teaching.challenges import Challenge
from spider_widget.teaching.lesson import Lesson

PACKAGE = Path(__file__).parents[1]
STATIC = PACKAGE / "site" / "static"
TABLE = PACKAGE / "widget" / "static"
RUNTIME = f"pyodide-{VERSION}"

_SEARCH_FILES = (
    *sorted((PACKAGE / "analysis/compiled/built").glob("[!.]*")),
    PACKAGE / "analysis/expert/network/weights.npz",
)
_LIBRARY_SUFFIXES = (".py", ".lesson", ".txt")
# The page needs none of these, and each file makes its start later.
_UNUSED = re.compile(
    r"(_pyrepl|dbm|email|http|multiprocessing|unittest|wsgiref|xml|xmlrpc)/"
    r"|(doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|pydoc|smtplib|tarfile)\.py"
    r"|encodings/(?!__init__|aliases|ascii|cp437|cp1252|idna|latin_1|utf|.*escape)"
)
_EARLIEST_ZIP_DATE = (1980, 1, 1, 0, 0, 0)


def site_files(
    pyodide: Mapping[str, bytes],
    lessons: Mapping[str, Lesson] | None = None,
    challenges: Sequence[Challenge] = (),
) -> dict[str, bytes]:
    """By path, in an order that is safe to write while the folder is being served."""
    handouts = {
        "lessons": {name: lesson.to_text() for name, lesson in (lessons or {}).items()},
        "challenges": [challenge.query for challenge in challenges],
    }
    files = {
        # Many servers do not know that .mjs is JavaScript.
        f"{RUNTIME}/pyodide.js": pyodide["pyodide.mjs"],
        f"{RUNTIME}/pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        f"{RUNTIME}/pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        **_read(STATIC, "icon.svg", "icon.png", "manifest.json", "NOTICE.txt"),
    }
    app = {
        **_read(STATIC, "page.js", "page.css", "worker.js", "search.js"),
        "search.zip": _zipped({path.name: path.read_bytes() for path in _SEARCH_FILES}),
        **_read(TABLE, "table.js", "table.css"),
        "library.zip": _library(pyodide["python_stdlib.zip"], json.dumps(handouts).encode()),
    }
    templates = _read(STATIC, "index.html", "service.js")
    build = _hash(json.dumps(_hashes(files | app | templates)).encode())[:12]
    files |= {f"app-{build}/{name}": content for name, content in app.items()}

    settings = {
        "build": build,
        "runtime": RUNTIME,
        "lock": {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}},
        "bytes": len(pyodide["pyodide.asm.wasm"]) + len(app["library.zip"]),
    }
    index = templates["index.html"].replace(b"$BUILD", build.encode())
    files["index.html"] = index.replace(b"$SETTINGS", json.dumps(settings).encode())
    contents = {"build": build, "hashes": _hashes(files)}
    files["service.js"] = f"const SITE = {json.dumps(contents)};\n".encode()
    files["service.js"] += templates["service.js"]
    return files


def _library(standard_library: bytes, handouts: bytes) -> bytes:
    """Python's own modules, with this package added."""
    with zipfile.ZipFile(io.BytesIO(standard_library)) as whole:
        files = {name: whole.read(name) for name in whole.namelist() if not _UNUSED.match(name)}
    files |= {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in _sources()}
    files["spider_widget/site/handouts.json"] = handouts
    return _zipped(files)


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, _EARLIEST_ZIP_DATE)
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _sources() -> Iterator[Path]:
    for path in sorted(PACKAGE.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(PACKAGE).parts)
        if path.suffix in _LIBRARY_SUFFIXES and not hidden:
            yield path


def _read(folder: Path, *names: str) -> dict[str, bytes]:
    return {name: (folder / name).read_bytes() for name in names}


def _hashes(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: _hash(content) for name, content in files.items()}


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
