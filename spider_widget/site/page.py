"""The table as the page's worker sees it (js/site/worker.ts): JSON text in, JSON text out."""

import json

from spider_widget.advice.wording import sentence
from spider_widget.engine.errors import InvalidValueError
from spider_widget.formats.deal_codes import read_deal
from spider_widget.widget.connection import Connection


class Page:
    """`code` is the `p` of the address, if it has one; `link` is the address without it."""

    def __init__(self, link: str, code: str = "") -> None:
        fault = _fault(code) if code else None
        self._connection = Connection(code if code and not fault else None, link=link)
        if fault:
            self._connection.table.say(f"The link did not open a deal. {fault}", "warning")

    def state(self) -> str:
        return json.dumps(self._connection.state)

    def receive(self, outbox: str) -> None:
        self._connection.receive(json.loads(outbox))


def _fault(code: str) -> str | None:
    try:
        read_deal(code)
    except InvalidValueError as error:
        return sentence(str(error))
    return None
