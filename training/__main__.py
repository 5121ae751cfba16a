"""Makes one of the models that the package ships, and writes its file."""

import argparse
import os
import sys
from pathlib import Path

# One thread, so that sums are always taken in the same order. It must be set before NumPy loads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from training import puzzles, rating, solver
from training.expert import command as expert

# Each has `FILE`, `add_arguments(parser)` and `run(options)`.
MODELS = {
    "expert": expert,
    "solver": solver,
    "puzzles": puzzles,
    "rating": rating,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    commands = parser.add_subparsers(dest="model", required=True)
    for name, model in MODELS.items():
        summary = str(model.__doc__).splitlines()[0]
        command = commands.add_parser(name, help=summary, description=model.__doc__)
        command.add_argument("--output", type=Path, default=model.FILE, help="default: as shipped")
        model.add_arguments(command)
    words = sys.argv[1:]
    if words and words[0] not in (*MODELS, "-h", "--help"):
        words.insert(0, "expert")  # the default, so that `python -m training --seed 0` works
    options = parser.parse_args(words)
    MODELS[options.model].run(options)


if __name__ == "__main__":
    main()
