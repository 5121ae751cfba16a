"""Games to review."""

from itertools import chain

from spider_widget import Game, Position
from spider_widget.analysis.expert import expert
from spider_widget.engine.cards import Generator
from spider_widget.engine.column import Column
from tests.positions import pad

# Finishing the set in column a before the deal leaves too few cards to deal on.
TRAP = """
a: KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S
b: KS AS
c: KS
d: KS
e: QS
f: QS
g: QS
h: JS
i: JS
j: JS
stock: TS 9S 8S 7S 6S 5S 4S 3S 2S AS
stock: TS 9S 8S 7S 6S 5S 4S 3S 2S AS
stock: TS 9S 8S 7S 6S 5S 4S 3S 2S AS
done: S S S S
"""

X = "[?? ?? ??] "
# Moving 9♠ onto the Ten, ab, leaves no place for 9♥, which would turn a card.
_NINES = {"a": X + "2H 9S", "b": X + "TH", "c": X + "9H"}
ONE_TEN = pad(2, deals=3, **_NINES)
WITH_A_JOIN = pad(2, deals=3, **_NINES, d=X + "7H 4S", e=X + "5S")


def played(start, moves):
    game = Game(start)
    game.play(moves)
    return game


def played_by_expert(start, plans=1000):
    game = Game(start)
    for _ in range(plans):
        if not (moves := expert(game.position.masked())):
            break
        game.play(moves)
    return game


def played_by_hints(start, moves):
    game = Game(start)
    while len(game.moves) < moves and (hint := game.hint()):
        game.play(hint.move)
    return game


def with_unseen_cards_shuffled(game, seed):
    """The same moves, showing the same cards, in a deal whose other cards lie elsewhere."""
    start, end = game.start, game.position
    unseen = [*chain(*(column.face_down for column in end.columns), *end.stock)]
    Generator(seed).shuffle(unseen)

    def replaced(cards, count):
        return (*(unseen.pop() for _ in range(count)), *cards[count:])

    columns = [
        Column.of(replaced(first.face_down, len(last.face_down)), first.face_up)
        for first, last in zip(start.columns, end.columns, strict=True)
    ]
    dealt = len(start.stock) - len(end.stock)
    stock = [*start.stock[:dealt], *(replaced(row, len(row)) for row in end.stock)]
    twin = Game(Position.checked(start.suits, columns, stock, start.done))
    twin.play(game.moves)
    return twin


def thrown_away():
    """Two moves, of which the second loses by rule a game that was easy to win."""
    game = Game(Position.from_text(TRAP))
    game.play("he1 ba1")
    return game
