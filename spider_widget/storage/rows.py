"""Rows of figures that show as a table."""

from html import escape
from typing import Any

from spider_widget.advice.wording import format_time

_SHOWN_ROWS = 30


class Rows(list[dict[str, Any]]):
    """A list of dicts, as `pandas.DataFrame` takes it."""

    def __repr__(self) -> str:
        lines = self._cells()
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        text = ["  ".join(map(str.rjust, line, widths)) for line in lines]
        return "\n".join(filter(None, [*text, self._note()]))

    def _repr_html_(self) -> str:
        head, *body = [list(map(escape, line)) for line in self._cells()]
        rows = "".join(f"<tr>{''.join(f'<td>{c}</td>' for c in line)}</tr>" for line in body)
        headings = "".join(f'<th scope="col">{cell}</th>' for cell in head)
        table = f"<table><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table>"
        return (table if self else "") + (f"<p>{self._note()}</p>" if self._note() else "")

    def _cells(self) -> list[list[str]]:
        names = list(self[0]) if self else []
        shown = self[:_SHOWN_ROWS]
        return [names, *([cell_text(name, row.get(name)) for name in names] for row in shown)]

    def _note(self) -> str:
        if len(self) > _SHOWN_ROWS:
            return f"… and {len(self) - _SHOWN_ROWS:,} more"
        return "" if self else "No games."


def cell_text(name: str, value: Any) -> str:
    """A figure as people read it."""
    if value is None:
        return "–"
    if name.endswith("seconds"):
        return format_time(value)
    return f"{value:.0%}" if name == "win_rate" else str(value)
