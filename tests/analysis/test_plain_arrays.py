"""The browser's stand-in for NumPy, beside NumPy."""

import random
import shutil

import numpy as np
import pytest

from spider_widget.analysis.compiled import plain_arrays as plain
from spider_widget.analysis.solver.scoring import (
    FOR_THE_BROWSER,
    Scoring,
    tuned_scoring,
    tuned_weights,
)
from wasm import sources

NAMES = ("int8", "uint8", "int16", "int32", "int64", "float32", "float64")


@pytest.mark.parametrize("seed", range(20))
def test_a_record_has_numpys_layout(seed):
    lots = random.Random(seed)
    fields = [
        (f"field{n}", lots.choice(NAMES), tuple(lots.sample(range(1, 6), lots.randrange(3))))
        for n in range(lots.randint(1, 8))
    ]
    contents = []
    for module in (np, plain):
        kind = module.dtype([(n, getattr(module, t), shape) for n, t, shape in fields], align=True)
        records = module.zeros(2, kind)
        for value, (name, _, shape) in enumerate(fields, 1):
            records[1][name] = np.full(shape, value).tolist()
        contents.append(bytes(records.data))
    assert contents[0] == contents[1]


def test_rows_and_slices_share_memory_and_a_copy_does_not():
    results = []
    for module in (np, plain):
        table = module.array([[1, 2, 3], [4, 5, 6], [7, 8, 9]], module.int16)
        copied = table.copy()
        table[1][:2] = [40, 50]
        table[1:][-1][0] = 70
        table[0] = table[2]
        views = table, copied, table.ravel()[4:], table[5:], table.view(module.uint8)
        results.append([(view.tolist(), view.shape) for view in views] + [table.strides])
    assert results[0] == results[1]


def test_zeros_clears_memory_that_was_used_before():
    for _ in range(3):
        array = plain.zeros(20_000, plain.int64)
        assert not any(array.tolist())
        array[:] = [-1] * len(array)
        del array


@pytest.mark.parametrize("key", [3, slice(None, None, 2), [0], (0, 0), "name"], ids=str)
def test_an_index_that_it_cannot_take_is_refused(key):
    with pytest.raises((IndexError, TypeError)):
        plain.zeros((3, 3), plain.int8)[key]


def test_the_browsers_scoring_is_the_tuned_one():
    with plain.load(FOR_THE_BROWSER) as tables:
        for purpose in tuned_weights():
            for name, table in zip(Scoring._fields, tuned_scoring(purpose), strict=True):
                assert tables[f"{purpose}-{name}"].tolist() == table.tolist()


def test_a_change_to_a_kernel_makes_the_module_stale(tmp_path):
    for folder in ("wasm", "spider_widget/analysis"):
        shutil.copytree(sources.ROOT / folder, tmp_path / folder)
    assert not sources.is_stale(tmp_path)
    rules = tmp_path / "spider_widget/analysis/compiled/rules.py"
    rules.write_text(rules.read_text("utf-8").replace("KING = 13", "KING = 12"), "utf-8")
    assert sources.is_stale(tmp_path)
