"""`spider-widget review`: a game's review, as a web page."""

import argparse
import os
from pathlib import Path

from spider_widget.analysis.review import review
from spider_widget.analysis.review.reviewing import line_of
from spider_widget.cli import Exit
from spider_widget.cli.solving import Subcommands
from spider_widget.drawing.slides import check_size
from spider_widget.engine.errors import FileError, InvalidValueError, errors_at
from spider_widget.engine.game import Game
from spider_widget.formats.text import read_file, write_file


def add_review(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser(
        "review",
        help="grade a game's moves, and write the review as a web page",
        description="Grade each move of a game, print the summary, and write one web page "
        "that needs no Python or network.",
        epilog="Exit codes: 0 done, 1 failed, 2 bad input, 130 interrupted.",
    )
    parser.set_defaults(run=_run)
    parser.add_argument("game", metavar="FILE", help="a game, in any form that Game.load reads")
    parser.add_argument(
        "-o",
        "--output",
        metavar="PAGE",
        help="a new file or an earlier review (default: game-review.html beside game.txt)",
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="no progress bar or summary")


def _run(arguments: argparse.Namespace) -> int:
    game = _load(arguments.game)
    target = _target(_path(arguments.game), arguments.output)
    report = review(game, progress=False if arguments.quiet else None)
    write_file(target, report.to_html())
    if not arguments.quiet:
        print(f"{report.summary}\nWrote {target}")
    return Exit.OK


def _load(name: str) -> Game:
    try:
        game = Game.load(name)
    except FileError as error:
        raise InvalidValueError(str(error)) from error
    with errors_at(Path(name).name):
        if len(line_of(game)) == 1:
            raise InvalidValueError("the game has no moves to review")
        check_size(game)
    return game


def _target(source: Path, output: str | None) -> Path:
    """Checked now, since a review may take a minute."""
    if output in ("", "-") or (output is None and not source.is_file()):
        raise InvalidValueError("name a file for the page, as in --output review.html")
    target = _path(output) if output else source.with_name(f"{source.stem}-review.html")
    if target.exists() and target.samefile(source):
        raise InvalidValueError(f"{target} is the game itself; choose another name with --output")
    if target.is_dir():
        raise FileError(f"cannot save {target}: it is a folder")
    if target.is_file() and target.stat().st_size and not _is_review_page(target):
        raise InvalidValueError(
            f"{target} is not a review's page, so it is not replaced; "
            "choose another name with --output"
        )
    if not (target.parent.is_dir() and os.access(target.parent, os.W_OK)):
        raise FileError(
            f"cannot save {target}: {target.parent} is not a folder that can be written"
        )
    return target


def _is_review_page(path: Path) -> bool:
    page = read_file(path)
    signs = b"<title>Spider review", b'<body class="spider-page">'
    return page.startswith(b"<!doctype html>") and all(sign in page for sign in signs)


def _path(name: str) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 (this one never raises)
