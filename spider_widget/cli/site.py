"""`spider-widget site`: the game as a folder of static files."""

import argparse
import mimetypes
from pathlib import Path

from spider_widget.cli.exits import Exit
from spider_widget.cli.options import Subcommands
from spider_widget.processes import for_shell
from spider_widget.site import runtime
from spider_widget.site.building import site_files
from spider_widget.site.folder import own_files, write_site


def add_parser(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser(
        "site",
        help="write the game as a web page that works offline",
        description="Write a folder that any file server can host. The game runs in the browser.",
    )
    parser.add_argument(
        "folder", metavar="DIR", type=Path, help="a new or empty folder, or an earlier site"
    )
    parser.add_argument(
        "--pyodide",
        metavar="FILE",
        type=Path,
        help=f"{runtime.FILE_NAME}, from `npm pack pyodide@{runtime.VERSION}` (default: run that)",
    )


def run(arguments: argparse.Namespace) -> int:
    folder = arguments.folder
    own_files(folder)  # refuses before anything is downloaded
    files = site_files(runtime.pyodide_files(arguments.pyodide))
    write_site(folder, files)
    print(
        f"Wrote {folder} ({sum(map(len, files.values())) / 1e6:.1f} MB). To try it:\n"
        f"  {_server()} --bind 127.0.0.1 --directory {for_shell(str(folder))}\n"
        "For other devices, host it over HTTPS; over plain HTTP it plays, but not offline."
    )
    return Exit.OK


def _server() -> str:
    """Windows's registry often calls scripts plain text, and then no browser runs them."""
    if "javascript" in str(mimetypes.guess_type("page.js")[0]):
        return "python -m http.server"
    mend = "import mimetypes, runpy; mimetypes.add_type('text/javascript', '.js')"
    return f"python -c \"{mend}; runpy.run_module('http.server', run_name='__main__')\""
