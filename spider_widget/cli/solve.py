"""`spider-widget solve`: one deal, and its winning line."""

import argparse

from spider_widget.analysis.solver import solve
from spider_widget.cli.exits import Exit
from spider_widget.cli.inputs import read_argument
from spider_widget.cli.options import Subcommands, add_solver_options, limits
from spider_widget.engine.errors import InvalidValueError
from spider_widget.formats.moves import write_moves

_EXITS = {"won": Exit.OK, "lost": Exit.LOST, "unknown": Exit.UNKNOWN}


def add_parser(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser(
        "solve",
        help="say whether a deal can be won, and how",
        description="Print the verdict (won, lost or unknown), then any winning line.",
        epilog="Exit codes: 0 won, 3 proved lost, 4 unknown within the limit, 2 bad input.",
    )
    parser.add_argument(
        "deal",
        metavar="DEAL",
        help="a code (A7K3Q-2, pysol-14934), or a file with a game or a position (- for stdin)",
    )
    add_solver_options(parser)


def run(arguments: argparse.Namespace) -> int:
    starts = read_argument(arguments.deal, arguments.suits)
    if len(starts) > 1:
        raise InvalidValueError(f"that is {len(starts):,} deals; use spider-widget analyze")
    solution = solve(starts[0].game(), **limits(arguments))
    won = f", moves {len(solution.moves)}, score {solution.score}" * (solution.verdict == "won")
    print(
        f"{solution.verdict}: {starts[0].name}{won}, "
        f"positions {solution.positions}, seconds {solution.seconds:.3f}"
    )
    if solution.moves:
        print(write_moves(solution.moves).replace("deal ", "deal\n"))
    return _EXITS[solution.verdict]
