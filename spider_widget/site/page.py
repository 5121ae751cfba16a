"""The table as the page's worker sees it (js/site/worker.ts): JSON text in, JSON text out."""

import json
from collections.abc import Callable
from importlib.resources import files

from spider_widget.advice.wording import sentence
from spider_widget.engine.errors import InvalidValueError
from spider_widget.formats.deal_codes import SENTENCE_ENDS
from spider_widget.teaching.challenges import find_challenge
from spider_widget.widget.connection import Connection
from spider_widget.widget.opening import NamedLesson, Site
from spider_widget.widget.worker import hosts
from spider_widget.widget.worker.queue import Hear, Worker


class Page:
    """`link` is the page's address, and `fields` has what follows its ?, as a JSON object."""

    def __init__(self, link: str, fields: str, connect: Callable[[Hear], Worker]) -> None:
        hosts.connect = connect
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
