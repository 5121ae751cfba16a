"""The options that `solve` and `analyze` share."""

import argparse
from typing import TYPE_CHECKING, Any, TypeAlias

from spider_widget.engine.cards import SUIT_COUNTS

if TYPE_CHECKING:
    Subcommands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Subcommands = Any

DEFAULT_SECONDS = 10


def add_solver_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--suits",
        type=int,
        choices=SUIT_COUNTS,
        help="for deals that do not say (default: 1 for a code, 4 for a PySolFC number)",
    )
    parser.add_argument(
        "--seconds",
        type=float,
        metavar="S",
        help=f"the time limit for a deal (default: {DEFAULT_SECONDS}, or none with --positions)",
    )
    parser.add_argument(
        "--positions",
        type=float,
        metavar="N",
        help="a limit on positions searched, which gives the same answer on every machine",
    )
    parser.add_argument(
        "--shortest", action="store_true", help="spend the whole limit on a shorter line"
    )


def limits(arguments: argparse.Namespace) -> dict[str, Any]:
    is_unset = arguments.seconds is None and arguments.positions is None
    return {
        "seconds": DEFAULT_SECONDS if is_unset else arguments.seconds,
        "positions": arguments.positions,
        "shortest": arguments.shortest,
    }
