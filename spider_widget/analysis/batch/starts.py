"""The deals, games and positions that a batch starts from.

Pickles from the first release look for `Start` in this module, so it stays imported here.
"""

import operator
import re
from collections.abc import Iterable, Mapping, Sized

from spider_widget.analysis.start import Source, Start
from spider_widget.engine.cards import check_suits
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import InvalidValueError, errors_at, quote
from spider_widget.formats.deal_codes import check_no_words

MOST_DEALS = 1_000_000
PYSOL_SUITS = 4

Deals = Source | Iterable[Source | int]


def start_of(source: object, suits: int | None = None) -> Start:
    """A whole number is a PySolFC game. `suits` is for numbers, and for codes that lack it."""
    if isinstance(source, Source):
        start = Start.of(source, suits)
    elif hasattr(source, "__index__") and not isinstance(source, bool):
        number = operator.index(source)
        start = Start(Deal.from_pysol(number, PYSOL_SUITS if suits is None else suits))
    else:
        raise InvalidValueError(
            f"{quote(source)} is not a deal code, a PySolFC game number, a Game or a Position"
        )
    if suits is not None and check_suits(suits) != start.origin.suits:
        raise InvalidValueError(f"it has {start.origin.suits} suits, but suits={suits} was given")
    if not start.is_known:
        raise InvalidValueError(
            "the position has unknown cards; position.sample(seed) fills them in at random"
        )
    return start


def starts_of(sources: Deals, suits: int | None = None, *, fair: bool = False) -> list[Start]:
    """All of them are checked before any work begins. With `fair`, none may have been picked."""
    if suits is not None:
        check_suits(suits)
    starts: list[Start] = []
    for place, source in enumerate(_listed(sources), 1):
        if place > MOST_DEALS:
            raise _too_many()
        with errors_at(f"deal {place}"):
            starts.append(start_of(source, suits))
            if fair and starts[-1].level:
                raise InvalidValueError(
                    f"it was picked as {starts[-1].level}, and luck can be taken out only of fair "
                    "shuffles"
                )
    return starts


def _listed(sources: object) -> Iterable[object]:
    if isinstance(sources, str):
        codes = re.split(r"\s*[,;\r\n][,;\s]*", sources.strip(",; \t\r\n"))
        if len(codes) > 1:
            check_no_words(codes)
        return codes
    if isinstance(sources, Source):
        return [sources]
    if not isinstance(sources, Iterable) or isinstance(sources, bytes | Mapping):
        raise InvalidValueError(
            f"give a list of deal codes, games or positions, not {quote(sources)}; "
            "range(1, 101) means PySolFC games 1 to 100"
        )
    if hasattr(sources, "columns"):
        raise InvalidValueError("give one column of the table, such as table['deal']")
    if isinstance(sources, range):
        sources = sources[: MOST_DEALS + 1]
    if isinstance(sources, Sized) and len(sources) > MOST_DEALS:
        raise _too_many()
    return sources


def _too_many() -> InvalidValueError:
    return InvalidValueError(f"a batch takes at most {MOST_DEALS:,} deals; run several")
