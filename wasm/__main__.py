"""Builds the solver's and the expert's kernels for the browser. Needs LLVM's wasm-ld.

python -m wasm
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import warnings
from pathlib import Path

from spider_widget.analysis.compiled.loading import CACHE_VARIABLE
from spider_widget.analysis.compiled.webassembly import CONTENTS, MODULE
from wasm.sources import digest, is_stale

# Unoptimised code does not yet depend on the processor, nor on the size of a pointer.
_NUMBA = {"NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}


def build(linker: str, scratch: Path) -> None:
    warnings.filterwarnings("ignore", "Cannot cache")
    os.environ.update(_NUMBA | {CACHE_VARIABLE: str(scratch)})
    from wasm.kernels import called_kernels  # Numba reads those settings when it is imported
    from wasm.linking import link, object_code

    code, signatures = object_code(called_kernels())
    (scratch / "kernels.o").write_bytes(code)
    link(linker, scratch / "kernels.o", list(signatures), MODULE)
    write_scoring()
    contents = json.dumps({"source": digest(), "kernels": signatures}, indent=1)
    CONTENTS.write_text(contents + "\n", encoding="utf-8")
    print(f"{MODULE.name}: {MODULE.stat().st_size:,} bytes")


def write_scoring() -> None:
    import numpy as np

    from spider_widget.analysis.solver.scoring import FOR_THE_BROWSER, tuned_scoring, tuned_weights

    tables = {
        f"{purpose}-{name}": table
        for purpose in tuned_weights()
        for name, table in tuned_scoring(purpose)._asdict().items()
    }
    np.savez_compressed(FOR_THE_BROWSER, **tables)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m wasm", description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="only fail if the module is stale")
    if parser.parse_args().check:
        sys.exit(f"{MODULE.name} is stale: python -m wasm" if is_stale() else 0)
    linker = shutil.which("wasm-ld-19") or shutil.which("wasm-ld")
    if not linker:
        sys.exit("wasm-ld is missing. It is in the package lld-19.")
    with tempfile.TemporaryDirectory() as scratch:
        build(linker, Path(scratch))


if __name__ == "__main__":
    main()
