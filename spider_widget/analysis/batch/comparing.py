"""Several strategies on the same deals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING

from spider_widget.analysis.batch.isolation import Children, Request
from spider_widget.analysis.batch.referee import (
    JUDGE_OF_LUCK,
    Player,
    Result,
    check_player,
    function_of,
    name_of,
)
from spider_widget.analysis.batch.rows_file import Row, RowLayout
from spider_widget.analysis.batch.running import Batch, Key
from spider_widget.analysis.batch.starts import Deals, starts_of
from spider_widget.analysis.batch.strategies import Obeying
from spider_widget.analysis.compiled import load
from spider_widget.analysis.expert import expert
from spider_widget.analysis.solver import solve
from spider_widget.analysis.start import Start
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.environment import require
from spider_widget.formats.text import FilePath

if TYPE_CHECKING:
    from pandas import DataFrame

Players = Player | Iterable[Player] | Mapping[str, Player]

COLUMNS = {
    "deal": str,
    "suits": int,
    "player": str,
    "result": Result,
    "reason": str,
    "length": int,
    "score": int,
    "sets": int,
    "hidden": int,
    "decisions": int,
    "seconds": float,
    "slowest": float,
    "line": str,
}
LONGEST_TIMEOUT = 86_400
LONGEST_NAME = 100
_GAMES_CHECKED = 5


def compare(
    players: Players,
    deals: Deals,
    *,
    suits: int | None = None,
    timeout: float = 60,
    luck: bool = False,
    jobs: int | None = None,
    output: FilePath | None = None,
    progress: bool | None = None,
) -> DataFrame:
    """Let each player play each deal once, and return a DataFrame with a row for each game.

    Games run in child processes, each with a fresh copy of the player. The generators of `random`
    and NumPy are seeded from the visible cards, so results do not depend on the workers. A player's
    fault spoils its own row and no other. This guards against mistakes, and is no sandbox.

    Args:
        players: A player, a list of players, or a dict of them by name. A player is a function that
            takes a masked `Position` and returns its next moves, or None to resign.
        deals: Deal codes, games, positions or PySolFC numbers, as for `analyze`.
        suits: 1, 2 or 4, for deals that do not say. By default a number has 4, and a code has 1.
        timeout: The seconds that one decision may take before the player counts as hung.
        luck: True adds the column `adjusted`. The deals must be fair shuffles, so a game from
            `Game.pick` is refused.
        jobs: The number of workers. By default all cores are used.
        output: A .csv or .jsonl file that keeps the rows, so that the same call resumes from it.
        progress: Whether to show a progress bar. By default notebooks and terminals show one.

    Columns:
        deal, suits, player: Which game it was.
        result: "won", "lost" or "spoiled".
        reason: Why it was not won. A lost game has "resigned", which may have been winnable still,
            "no legal move" or "no move leads on". For a spoiled game it begins with "raised",
            "played illegally", "looped" (it met one position over 50 times, or made 5,000 moves),
            "hung" or "crashed". The last two leave the row's numbers empty.
        line, length, score: The moves as text for `Game.play`, their number and the score.
        sets, hidden: The finished sets and the face-down cards at the end.
        decisions, seconds, slowest: The calls to the player, their total time and the longest.
        changed: The decisions in which a rule changed the choice, if `players.obeying` plays.
        adjusted: 1 for a win or 0 for a loss, less the luck of the cards that came up.

    Example:
        >>> def dealer(position):
        ...     return "deal" if position.stock else None
        >>> players.compare([dealer, players.hint], [1], suits=1)[["player", "result", "score"]]
           player result  score
        0  dealer   lost    495
        1    hint    won   1180
    """
    if isinstance(timeout, bool) or not (
        isinstance(timeout, Real) and 0.001 <= timeout <= LONGEST_TIMEOUT
    ):
        raise InvalidValueError(
            f"timeout is from 0.001 to {LONGEST_TIMEOUT:,} seconds, not {quote(timeout)}"
        )
    if not isinstance(luck, bool):
        raise InvalidValueError(f"luck is True or False, not {quote(luck)}")
    named = _named(players)
    pickled = {name: _pickled(name, player) for name, player in named.items()}
    tasks: dict[Key, tuple[Start, str, bytes]] = {
        (start.name, name): (start, name, player)
        for start in starts_of(deals, suits, fair=luck)
        for name, player in pickled.items()
    }
    functions = list(map(function_of, named.values()))
    has_rule = any(isinstance(function, Obeying) for function in functions)
    columns = COLUMNS | ({"changed": int} if has_rule else {})
    if luck:
        columns |= {"adjusted": float}
        load(JUDGE_OF_LUCK, "the judge of luck")
    if has_rule or any(function is expert for function in functions):
        # Compiled once, here, so that the wait is not taken for a hang.
        expert(Deal(0, 1).position(), effort=0.01)
        solve(Deal(0, 1).position(), positions=0)  # the expert calls the solver late in a game
    with closing(Children()) as children:
        play = partial(_row, children, float(timeout))
        return Batch(
            RowLayout(columns, ("deal", "player"), f"timeout={float(timeout):g}"),
            list(tasks),
            tasks,
            work=partial(play, luck),
            # A worker only waits for its child process.
            prefer="threads",
            unit="game",
            jobs=jobs,
            output=output,
            progress=progress,
            check=partial(_check_unchanged, partial(play, False), tasks, Counter()),
        ).table()


def _check_unchanged(
    play: Callable[..., Row],
    tasks: Mapping[Key, tuple[Start, str, bytes]],
    checked: Counter[str],
    row: Row,
) -> None:
    """A file knows a player only by its name, so each plays a few of its stored games again."""
    name, task = row["player"], tasks[row["deal"], row["player"]]
    if checked[name] < _GAMES_CHECKED and row["result"] != Result.SPOILED:
        checked[name] += 1
        now = play(*task)["line"]
        # A player that differs from itself, as by watching the clock, cannot be checked.
        if now != row["line"] and now == play(*task)["line"]:
            raise InvalidValueError(
                f"cannot resume: {name!r} no longer plays {row['deal']} as it did in the output "
                "file. Rename the player that has changed, or choose another output file"
            )


def _named(players: Players) -> dict[str, Player]:
    if isinstance(players, Mapping):
        pairs = list(players.items())
    elif isinstance(players, Iterable) and not isinstance(players, str) and not callable(players):
        pairs = [(name_of(player), player) for player in players]
    else:
        pairs = [(name_of(players), players)]
    named: dict[str, Player] = {}
    for name, player in pairs:
        check_player(player)
        _check_name(name)
        if name in named:
            raise InvalidValueError(
                f"two players are called {name!r}; name them in a dict: {{'old': f, 'new': g}}"
            )
        named[name] = player
    if not named:
        raise InvalidValueError("give at least one player")
    return named


def _check_name(name: object) -> None:
    """A name goes into files, where a spreadsheet must not take it for a formula."""
    is_text = isinstance(name, str) and name.isprintable() and name == name.strip()
    if not (is_text and 0 < len(str(name)) <= LONGEST_NAME and str(name)[0] not in "=+-@"):
        raise InvalidValueError(
            f"a player's name is 1 to {LONGEST_NAME} printable characters, with no space at "
            f"either end and no =, +, - or @ first, not {quote(name)}"
        )


def _pickled(name: str, player: Player) -> bytes:
    cloudpickle = require("cloudpickle", "Comparing players")
    try:
        return bytes(cloudpickle.dumps(player))
    except Exception as error:
        raise InvalidValueError(
            f"{name!r} cannot be sent to the workers, because of something that it uses: {error}"
        ) from error


def _row(
    children: Children, timeout: float, luck: bool, start: Start, name: str, player: bytes
) -> Row:
    who = {"deal": start.name, "suits": start.origin.suits, "player": name, "line": ""}
    return who | children.play(Request(player, start, timeout, luck))
