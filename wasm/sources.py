"""What the module is made from, so that a stale one is noticed."""

import hashlib
import json
from pathlib import Path

from spider_widget.analysis.compiled.webassembly import CONTENTS

ROOT = Path(__file__).parents[1]
_PACKAGES = ("compiled", "solver", "expert")


def digest(root: Path = ROOT) -> str:
    analysis = root / "spider_widget/analysis"
    folders = [root / "wasm", *(analysis / name for name in _PACKAGES)]
    paths = [analysis / "solver/weights.json", *(p for f in folders for p in f.rglob("*.py"))]
    texts = sorted(path.read_text(encoding="utf-8") for path in paths)
    return hashlib.sha256("".join(texts).encode()).hexdigest()


def is_stale(root: Path = ROOT) -> bool:
    return bool(json.loads(CONTENTS.read_bytes())["source"] != digest(root))
