"""What the offline page's worker (js/site/worker.ts) calls: the table, and compiling bytecode."""

import importlib.util
import io
import json
import marshal
import sys
from collections.abc import Callable, Iterator
from importlib.resources import files
from pathlib import Path

from spider_widget.advice.wording import sentence
from spider_widget.engine.errors import InvalidValueError
from spider_widget.formats.deal_codes import SENTENCE_ENDS
from spider_widget.teaching.challenges import find_challenge
from spider_widget.widget import jobs
from spider_widget.widget.connection import Connection
from spider_widget.widget.jobs import OnMessage, Worker
from spider_widget.widget.opening import NamedLesson, Site


class Page:
    """The table, with JSON text in and out. `link` is the page's address, `fields` its query."""

    def __init__(self, link: str, fields: str, connect: Callable[[OnMessage], Worker]) -> None:
        jobs.connect = connect
        # Only a built site's library has this file.
        given = json.loads((files("spider_widget.site") / "handouts.json").read_bytes())
        site = Site(given["lessons"], [*filter(None, map(find_challenge, given["challenges"]))])
        self.has_link_failed = False
        try:
            self._connection = Connection(linked(json.loads(fields)), link=link, site=site)
        except InvalidValueError as error:
            self.has_link_failed = True
            self._connection = Connection(link=link, site=site)
            self._connection.table.say(f"The link did not open. {sentence(str(error))}", "warning")

    def state(self) -> str:
        return json.dumps(self._connection.state)

    def receive(self, outbox: str) -> None:
        self._connection.receive(json.loads(outbox))


def linked(fields: dict[str, str]) -> NamedLesson | str | None:
    """What a table is to open."""
    if "lesson" in fields:
        return NamedLesson(fields["lesson"].lower().rstrip(SENTENCE_ENDS))
    names = [name for name in ("challenge", "p", "undo") if name in fields]
    query = "&".join(f"{name}={'+'.join(fields[name].split())}" for name in names)
    return query if find_challenge(query) else fields.get("p") or None


# Compiling the library once, in the browser, so that later visits need not.
#
# Bytecode suits one version of Python only, and the Python that builds a site is not the page's.

# The flag for a .pyc that carries its source's hash but is never checked against it (PEP 552).
_UNCHECKED = (1).to_bytes(4, "little")


def compiled_library(library: str) -> Iterator[bytes | None]:
    """The zip with bytecode added for our modules and those in use. Yields None after each."""
    import zipfile  # the page is playable sooner without it

    in_use = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    buffer = io.BytesIO(Path(library).read_bytes())
    with zipfile.ZipFile(buffer, "a") as archive:
        for name in archive.namelist():
            path = f"{library}/{name}"
            if name.endswith(".py") and (path in in_use or name.startswith("spider_widget/")):
                source = archive.read(name)
                header = (
                    importlib.util.MAGIC_NUMBER + _UNCHECKED + importlib.util.source_hash(source)
                )
                code = compile(source, path, "exec", dont_inherit=True)
                archive.writestr(f"{name}c", header + marshal.dumps(code))
                yield None
    yield buffer.getvalue()
