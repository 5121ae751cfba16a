"""Each command, at a tiny size, writes a model that the package can use."""

import json
import runpy
import sys

import numpy as np
import pytest

from spider_widget.analysis.expert.network import model
from spider_widget.analysis.solver.scoring import WEIGHTS_FILE, build_scoring, tuned_scoring
from tests.training.commands import run_module
from training import puzzles
from training.expert.schedule import CALIBRATION_GAMES

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def shipped_files_are_left_alone():
    files = model.FILE, WEIGHTS_FILE
    before = [file.read_bytes() for file in files]
    yield
    assert [file.read_bytes() for file in files] == before


def test_the_expert_is_trained_and_calibrated(tmp_path, monkeypatch, capsys):
    output, shipped = tmp_path / "weights.npz", model.shipped()
    # A single game at effort 10 would take most of the time.
    for suits, counts in CALIBRATION_GAMES.items():
        gentle = {effort / 50: count for effort, count in counts.items()}
        monkeypatch.setitem(CALIBRATION_GAMES, suits, gentle)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # the command sets it; this undoes that
    monkeypatch.setattr(
        sys, "argv", ["", "--teachers=2", "--stages=1", "--games=0.001", f"--output={output}"]
    )
    runpy.run_module("training", run_name="__main__")
    printed = capsys.readouterr().out
    assert printed.count("Stage(") == 4 and printed.count("Calibration(") == 3
    monkeypatch.setattr(model, "FILE", output)
    trained = model.shipped.__wrapped__()
    assert np.isfinite(trained.networks).all() and trained.networks.any()
    assert not np.array_equal(trained.networks, shipped.networks)
    for calibration in trained.calibrations.values():
        assert 0 < calibration.chance(-1, 2, 1) < calibration.chance(1, 2, 1) < 1


def test_tuning_moves_one_set_of_the_solvers_weights(tmp_path):
    output = tmp_path / "weights.json"
    options = "--seconds=0.1", "--width=2", "--suits=1", "--report=1"
    assert "won" in run_module("training", "solver", "quick", *options, "--output", output)
    shipped, tuned = (json.loads(file.read_text()) for file in (WEIGHTS_FILE, output))
    assert [purpose for purpose in shipped if tuned[purpose] != shipped[purpose]] == ["quick"]
    assert build_scoring(tuned["quick"]).links.shape == tuned_scoring("quick").links.shape


def test_the_spare_puzzles_are_the_ones_shipped(tmp_path):
    output = tmp_path / "puzzles.txt"
    run_module("training", "puzzles", "--themes=turn", "--difficulties=easy", "--output", output)
    shipped = puzzles.FILE.read_text().splitlines()
    assert output.read_text().splitlines() == [x for x in shipped if x.startswith("turn easy")]
