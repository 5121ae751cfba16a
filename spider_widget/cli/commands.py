"""Each subcommand is a module with `add_parser(subcommands)` and `run(arguments)`."""

import argparse
import importlib.metadata
import os
import sys
from collections.abc import Sequence

from spider_widget.cli import analyze, play, review, site, solve
from spider_widget.cli.exits import Exit
from spider_widget.engine.errors import InvalidValueError, SpiderError
from spider_widget.processes import is_closed_pipe

COMMANDS = {"play": play, "solve": solve, "analyze": analyze, "review": review, "site": site}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        code = int(COMMANDS[arguments.command].run(arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except (SpiderError, OSError) as error:
        if isinstance(error, OSError) and is_closed_pipe(error):
            _drop_output()
            return Exit.PIPE_CLOSED
        print(f"spider-widget {arguments.command}: {error}", file=sys.stderr)
        return Exit.BAD_INPUT if isinstance(error, InvalidValueError) else Exit.FAILED
    return code


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="spider-widget",
        description="Play, solve, analyze and review Spider Solitaire.",
        epilog="Exit codes: 0 done, 1 failed, 2 bad input, 130 interrupted. "
        "See also: spider-widget COMMAND --help",
    )
    version = importlib.metadata.version("spider-widget")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version}")
    subcommands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for command in COMMANDS.values():
        command.add_parser(subcommands)
    return parser


def _drop_output() -> None:
    """Or Python would complain, on leaving, that it cannot flush the rest."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
