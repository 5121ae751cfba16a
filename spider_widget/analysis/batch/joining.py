"""The players' games beside what the solver found about their deals."""

from typing import TYPE_CHECKING

from spider_widget.analysis.batch.summaries import check_columns
from spider_widget.engine.errors import InvalidValueError, quote

if TYPE_CHECKING:
    from pandas import DataFrame

# A game has columns of these names too, the last two only in a file.
_OF_THE_SOLVER = ("length", "score", "seconds", "line", "settings", "version")


def join(games: "DataFrame", solved: "DataFrame") -> "DataFrame":
    """Each row of `games`, from `compare` or `positions`, with its deal's row from `analyze`.

    The solver's length, score, seconds and line become `solver_length` and so on. Any other name
    that both tables have begins with `deal_`. They are empty for a deal that `solved` lacks.
    """
    check_columns(games, "deal")
    check_columns(solved, "deal")
    if "verdict" not in solved or "player" in solved:
        raise InvalidValueError(
            "give the table from players.compare first, and the one from analyze second"
        )
    deals = solved.drop(columns="suits", errors="ignore") if "suits" in games else solved
    deals = deals.drop_duplicates().set_index("deal")
    if len(repeated := deals.index[deals.index.duplicated()]):
        raise InvalidValueError(
            f"the table from analyze has different rows for {quote(repeated[0])}; "
            "keep one, as with drop_duplicates('deal')"
        )
    if len(games) and not games["deal"].isin(deals.index).any():
        raise InvalidValueError(
            f"the tables have no deal in common, not even {quote(games['deal'].iloc[0])}; "
            "give analyze the same deals and suits"
        )
    names = {name: f"deal_{name}" for name in deals.columns if name in games}
    deals = deals.rename(columns=names | {name: f"solver_{name}" for name in _OF_THE_SOLVER})
    if taken := [name for name in deals.columns if name in games]:
        raise InvalidValueError(f"the tables are joined already: the first has {quote(taken[0])}")
    return games.join(deals, on="deal")
