"""Compiling the library once, in the browser, so that later visits need not.

Bytecode suits one version of Python only, and the Python that builds a site is not the page's.
"""

import importlib.util
import io
import marshal
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

# PEP 552: a file that is known by its source's hash, which nobody is to check.
_UNCHECKED = (1).to_bytes(4, "little")


def compiled_library(library: str) -> Iterator[bytes | None]:
    """The zip with bytecode added for our modules and those in use. Yields None after each."""
    in_use = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    buffer = io.BytesIO(Path(library).read_bytes())
    with zipfile.ZipFile(buffer, "a") as archive:
        for name in archive.namelist():
            path = f"{library}/{name}"
            if name.endswith(".py") and (path in in_use or name.startswith("spider_widget/")):
                source = archive.read(name)
                header = (
                    importlib.util.MAGIC_NUMBER + _UNCHECKED + importlib.util.source_hash(source)
                )
                code = compile(source, path, "exec", dont_inherit=True)
                archive.writestr(f"{name}c", header + marshal.dumps(code))
                yield None
    yield buffer.getvalue()
