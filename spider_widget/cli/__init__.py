"""The `spider-widget` command."""

import argparse
import importlib.metadata
import os
import sys
from collections.abc import Sequence
from enum import IntEnum

from spider_widget.engine.errors import InvalidValueError, SpiderError
from spider_widget.environment import is_closed_pipe


class Exit(IntEnum):
    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    LOST = 3
    UNKNOWN = 4
    # As a shell reports a program that SIGINT or SIGPIPE has ended.
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        code = int(arguments.run(arguments))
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
    from spider_widget.cli import play, review, site, solving  # they import this module

    parser = argparse.ArgumentParser(
        prog="spider-widget",
        description="Play, solve, analyze and review Spider Solitaire.",
        epilog="Exit codes: 0 done, 1 failed, 2 bad input, 130 interrupted. "
        "See also: spider-widget COMMAND --help",
    )
    version = importlib.metadata.version("spider-widget")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version}")
    subcommands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for add in (
        play.add_play,
        solving.add_solve,
        solving.add_analyze,
        review.add_review,
        site.add_site,
    ):
        add(subcommands)
    return parser


def _drop_output() -> None:
    """Discard the rest of the output, or Python would complain on exit that it cannot flush it."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
