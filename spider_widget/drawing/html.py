"""HTML that holds text safely: tags, tables, and pages that need no Python and no network."""

import base64
import hashlib
import html
import re
from collections.abc import Iterable
from importlib import resources

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")


class Markup(str):
    """Finished HTML. Any other string that goes into a tag is text."""

    __slots__ = ()


def tag(name: str, *content: str, **attributes: str | int | None) -> Markup:
    """`tag("p", text, class_="comment")`. An attribute that is None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escaped(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{joined(*content)}</{name}>")


def joined(*content: str) -> Markup:
    return Markup("".join(part if isinstance(part, Markup) else _escaped(part) for part in content))


def table(head: Iterable[str], rows: Iterable[Iterable[str]], *, is_prose: bool = False) -> Markup:
    """A notebook sets cells flush right, which suits figures. `is_prose` sets them flush left."""
    style = "text-align:left;vertical-align:top" if is_prose else None
    headings = tag("tr", *(tag("th", name, scope="col", style=style) for name in head))
    body = (tag("tr", *(tag("td", cell, style=style) for cell in row)) for row in rows)
    return tag("table", tag("thead", headings), tag("tbody", *body))


def page(title: str, body: Markup, *, styles: str = "", script: str = "") -> str:
    """In ASCII, so that it survives being saved or served in any encoding."""
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    if script:
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        policy += f"; script-src 'sha256-{digest}'"
    lines = [
        "<!doctype html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width,initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<link rel="icon" href="data:,">',
        tag("title", title),
        tag("style", Markup(asset("page.css") + styles)),
        "</head>",
        tag("body", body, script and tag("script", Markup(script)), class_="spider-page"),
        "</html>\n",
    ]
    return "\n".join(lines).encode("ascii", "xmlcharrefreplace").decode()


def asset(name: str) -> str:
    """A file that `npm run build` makes from js/pages."""
    return (resources.files(__package__) / "static" / name).read_text("ascii")


def _escaped(text: str) -> str:
    r"""HTML cannot hold a control character, so each is spelt out, as in `\x07`."""
    return html.escape(_CONTROL.sub(lambda found: ascii(found[0])[1:-1], text))
