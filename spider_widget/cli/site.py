"""`spider-widget site`: the game as a folder of static files."""

import argparse
import mimetypes
import re
from pathlib import Path
from urllib.parse import quote

from spider_widget.cli import Exit
from spider_widget.cli.solving import Subcommands
from spider_widget.engine.errors import InvalidValueError
from spider_widget.environment import for_shell
from spider_widget.site import building
from spider_widget.site.building import own_files, site_files, write_site
from spider_widget.teaching.challenges import Challenge
from spider_widget.teaching.lesson import Lesson


def add_site(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser(
        "site",
        help="write the game as a web page that works offline",
        description="Write a folder that any file server can host. The game runs in the browser.",
    )
    parser.set_defaults(run=_run)
    parser.add_argument(
        "folder", metavar="DIR", type=Path, help="a new or empty folder, or an earlier site"
    )
    parser.add_argument(
        "--lesson",
        metavar="FILE",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        help="lessons of your own, to come first on the page",
    )
    parser.add_argument(
        "--challenge",
        metavar="CODE",
        nargs="+",
        action="append",
        default=[],
        help="deals that everyone plays, such as A7K3Q-2 B0000-2; repeat it for another challenge",
    )
    parser.add_argument(
        "--no-undo", action="store_true", help="the challenges allow no undo and no help"
    )
    parser.add_argument(
        "--pyodide",
        metavar="FILE",
        type=Path,
        help=f"{building.FILE_NAME}, to build with no network (default: download it)",
    )


def _run(arguments: argparse.Namespace) -> int:
    folder = arguments.folder
    # Whatever is wrong is refused before anything is downloaded.
    own_files(folder)
    lessons = _named_lessons(arguments.lesson)
    challenges = [
        Challenge.of(" ".join(codes), not arguments.no_undo) for codes in arguments.challenge
    ]
    if arguments.no_undo and not challenges:
        raise InvalidValueError("--no-undo is for a challenge; give its deals with --challenge")
    files = site_files(building.pyodide_files(arguments.pyodide), lessons, challenges)
    write_site(folder, files)
    print(
        f"Wrote {folder} ({sum(map(len, files.values())) / 1e6:.1f} MB). To try it:\n"
        f"  {_server()} --bind 127.0.0.1 --directory {for_shell(str(folder))}\n"
        "For other devices, host it over HTTPS; over plain HTTP it plays, but not offline."
    )
    links = [(f"lesson={quote(name)}", lesson.title) for name, lesson in lessons.items()]
    links += [(challenge.query, challenge.title) for challenge in challenges]
    if links:
        print("For a link of its own, add this to the page's address:")
        print(*(f"  ?{query}  {title}" for query, title in links), sep="\n")
    return Exit.OK


def _named_lessons(paths: list[Path]) -> dict[str, Lesson]:
    """A link names a lesson by its file, so that it outlasts a change of title or order."""
    files: dict[str, Path] = {}
    for path in paths:
        name = "-".join(re.findall(r"[^\W_]+", path.stem.lower())) or "lesson"
        if name in files:
            raise InvalidValueError(f"{files[name]} and {path} would have one link; rename one")
        files[name] = path
    return {name: Lesson.load(path) for name, path in files.items()}


def _server() -> str:
    """Windows's registry often calls scripts plain text, and then no browser runs them."""
    if "javascript" in str(mimetypes.guess_type("page.js")[0]):
        return "python -m http.server"
    mend = "import mimetypes, runpy; mimetypes.add_type('text/javascript', '.js')"
    return f"python -c \"{mend}; runpy.run_module('http.server', run_name='__main__')\""
