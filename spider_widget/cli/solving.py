"""`spider-widget solve` and `spider-widget analyze`: the commands that run the solver."""

import argparse
import sys
from collections import Counter, deque
from typing import TYPE_CHECKING, Any, TypeAlias

from spider_widget.analysis.batch.analyzing import solving_batch
from spider_widget.analysis.batch.rows_file import Row, format_of
from spider_widget.analysis.batch.running import Batch, Key
from spider_widget.analysis.solver import solve
from spider_widget.analysis.start import Start
from spider_widget.cli import Exit
from spider_widget.cli.deal_lists import read_argument, read_numbers
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.errors import InvalidValueError
from spider_widget.formats.move_text import write_moves

# The options that `solve` and `analyze` share.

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


# `spider-widget solve`: one deal, and its winning line.

_EXITS = {"won": Exit.OK, "lost": Exit.LOST, "unknown": Exit.UNKNOWN}


def add_solve(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser(
        "solve",
        help="say whether a deal can be won, and how",
        description="Print the verdict (won, lost or unknown), then any winning line.",
        epilog="Exit codes: 0 won, 3 proved lost, 4 unknown within the limit, 2 bad input.",
    )
    parser.set_defaults(run=_solve)
    parser.add_argument(
        "deal",
        metavar="DEAL",
        help="a code (A7K3Q-2, pysol-14934), or a file with a game or a position (- for stdin)",
    )
    add_solver_options(parser)


def _solve(arguments: argparse.Namespace) -> int:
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


# `spider-widget analyze`: many deals, a row for each.


def add_analyze(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser(
        "analyze",
        help="solve many deals, and write CSV or JSON Lines",
        description="Solve many deals on all cores, and write a row for each.",
        epilog="Example: spider-widget analyze --pysol 1-1000 --output deals.csv. "
        "Exit codes: 0 done whatever the verdicts, 1 failed, 2 bad input, 130 interrupted.",
    )
    parser.set_defaults(run=_analyze)
    parser.add_argument(
        "deals",
        nargs="*",
        metavar="DEAL",
        help="a code, or a file with a list of codes, a game or a position (- for stdin)",
    )
    parser.add_argument(
        "--pysol", action="append", metavar="NUMBERS", help="PySolFC games, as in 1-100,14934"
    )
    add_solver_options(parser)
    parser.add_argument(
        "--no-grade", action="store_true", help="leave the difficulty out, which is quicker"
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="a .csv or .jsonl file to add to, and to resume from (default: stdout)",
    )
    parser.add_argument("--format", choices=("csv", "jsonl"), help="for stdout (default: csv)")
    parser.add_argument("-j", "--jobs", type=int, metavar="N", help="workers (default: all cores)")
    parser.add_argument("-q", "--quiet", action="store_true", help="no progress bar or summary")


def _analyze(arguments: argparse.Namespace) -> int:
    output, form = arguments.output, arguments.format
    if output is not None and format_of(output) != (form or format_of(output)):
        raise InvalidValueError(f"--format {form} does not agree with the name {output}")
    # Rows that scroll by on the terminal would tear a bar.
    is_barred = arguments.quiet or (output is None and sys.stdout.isatty())
    settings = limits(arguments), not arguments.no_grade, arguments.jobs
    batch = solving_batch(_starts(arguments), *settings, output, False if is_barred else None)
    printer = _Printer(batch, form or "csv") if output is None else None
    verdicts = Counter[str]()

    def keep(key: Key, row: Row) -> None:
        verdicts[row["verdict"]] += 1
        if printer:
            printer.add(key, row)

    is_whole = batch.run(keep)
    if printer:
        printer.finish()
    if not arguments.quiet:
        counts = (f"{verdicts[verdict]:,} {verdict}" for verdict in ("won", "lost", "unknown"))
        print(", ".join(counts), file=sys.stderr)
    return Exit.OK if is_whole else Exit.INTERRUPTED


def _starts(arguments: argparse.Namespace) -> list[Start]:
    starts = [start for deal in arguments.deals for start in read_argument(deal, arguments.suits)]
    for numbers in arguments.pysol or ():
        starts += read_numbers(numbers, arguments.suits)
    if not starts:
        raise InvalidValueError("name some deals: codes, files, or numbers as in --pysol 1-100")
    return starts


class _Printer:
    """Prints rows in the order of the input, holding only those that came early or come again."""

    def __init__(self, batch: Batch, form: str) -> None:
        self._layout, self._form = batch.layout, form
        self._due = deque(batch.keys)
        self._uses = Counter(batch.keys)
        self._lines: dict[Key, str] = {}
        sys.stdout.write(batch.layout.header(form))

    def add(self, key: Key, row: Row) -> None:
        self._lines[key] = self._layout.line(row, self._form)
        while self._due and self._due[0] in self._lines:
            due = self._due.popleft()
            self._uses[due] -= 1
            print(self._lines[due] if self._uses[due] else self._lines.pop(due), end="", flush=True)

    def finish(self) -> None:
        """After an interrupt, the rows that were waiting for an earlier one."""
        sys.stdout.writelines(self._lines[key] for key in self._due if key in self._lines)
