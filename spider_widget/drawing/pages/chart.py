"""The chances over a game, as a chart that the page's script makes into a slider."""

from collections.abc import Mapping, Sequence

from spider_widget.advice.wording import percent
from spider_widget.drawing.art.svg import element, number
from spider_widget.drawing.pages.entries import Entry
from spider_widget.drawing.pages.shell import Markup, tag

_TOPS = (0.1, 0.25, 0.5, 1.0)  # so that small chances do not lie flat on the axis
_HEIGHT = 100
_STEPS = [step * 10**power for power in range(5) for step in (1, 2, 5)]  # between numbered moves
_MOST_TICKS = 8
_GRADES = ("inaccuracy", "mistake", "blunder")


def chart(line: Sequence[Entry], chances: Sequence[float], falls: Mapping[int, float]) -> Markup:
    """`falls` are the chances that marked moves left, so that good luck cannot hide a fault.

    It stretches to any box, so its words and dots are HTML, which keeps their shape.
    """
    highest = max([*chances, *falls.values()])
    top, last = next(top for top in _TOPS if top >= min(highest, 1)), max(len(line) - 1, 1)

    def height(chance: float) -> str:
        return number(round(_HEIGHT * (1 - chance / top), 1))

    points = " ".join(
        f"{at},{height(value)}"
        for at, chance in enumerate(chances)
        for value in ([falls[at], chance] if at in falls else [chance])
    )
    deals = [entry for entry in line if entry.is_deal]
    lines = "".join([f"M0 {_HEIGHT // 2}H{last}", *(f"M{e.depth} 0V{_HEIGHT}" for e in deals)])
    drawing = tag(
        "svg",
        Markup(element("polygon", points=f"0,{_HEIGHT} {points} {len(line) - 1},{_HEIGHT}")),
        Markup(element("path", d=lines) + element("polyline", points=points)),
        viewBox=f"0 0 {last} {_HEIGHT}",
        preserveAspectRatio="none",
        aria_hidden="true",
    )

    def left(entry: Entry) -> str:
        return f"left:{number(100 * entry.depth / last)}%"

    step = next(step for step in _STEPS if last <= step * _MOST_TICKS)
    dots = [
        tag("i", class_=line[at].grade, style=f"{left(line[at])};top:{height(fall)}%", data_at=at)
        for at, fall in falls.items()
    ]
    plot = tag(
        "div",
        drawing,
        *dots,
        *(tag("b", str(entry.depth), style=left(entry)) for entry in line[::step]),
        class_="plot",
        role="img",
        aria_label="The expert’s chances, move by move",
        data_chances=",".join(map(percent, chances)),
    )
    scale = tag("div", tag("span", f"{top:.0%}"), tag("span", "0%"), class_="scale")
    caption = tag("figcaption", tag("span", "The expert’s chances"), _key(line))
    return tag("figure", caption, scale, plot, class_="chart")


def _key(line: Sequence[Entry]) -> Markup:
    grades = [grade for grade in _GRADES if any(entry.grade == grade for entry in line)]
    parts = [tag("span", tag("i", class_=grade), grade) for grade in grades]
    if any(entry.is_deal for entry in line):
        parts.append(tag("span", tag("i", class_="deal"), "deal"))
    return tag("span", *parts, class_="key")
