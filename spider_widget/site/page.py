"""The table as the page's worker sees it (js/site/worker.ts): JSON text in, JSON text out."""

import json
from collections.abc import Callable

from spider_widget.advice.wording import sentence
from spider_widget.engine.errors import InvalidValueError
from spider_widget.widget.connection import Connection
from spider_widget.widget.worker import hosts
from spider_widget.widget.worker.queue import Hear, Worker


class Page:
    """`code` is the `p` of the address, if it has one; `link` is the address without it."""

    def __init__(self, link: str, code: str, connect: Callable[[Hear], Worker]) -> None:
        hosts.connect = connect
        try:
            self._connection = Connection(code or None, link=link)
        except InvalidValueError as error:
            self._connection = Connection(link=link)
            warning = f"The link did not open a deal. {sentence(str(error))}"
            self._connection.table.say(warning, "warning")

    def state(self) -> str:
        return json.dumps(self._connection.state)

    def receive(self, outbox: str) -> None:
        self._connection.receive(json.loads(outbox))
