"""Starting a followed game, and asking for each card that it turns or deals."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from spider_widget.advice.wording import in_digits
from spider_widget.engine.cards import SUIT_COUNTS, SUIT_SYMBOLS, Card, deck
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import IllegalMoveError
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.engine.identities import first_ids
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS, Move
from spider_widget.engine.naming import (
    named,
    unknown_cards,
    unnamed,
    with_hidden_cards,
    write_names,
)
from spider_widget.engine.position import Position
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.follow.corrections import Corrections
from spider_widget.widget.features.follow.entry import PAIRS, TWO_SUITS, Entry, Question, two_suits
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Field, Panel, Row, Text, choice

_TITLE = "Follow a game"
_ABOUT = (
    "Play here the moves that you make in another program or with real cards, and name each card "
    "as it turns up. The game is saved, but stays out of the statistics."
)
# Programs differ in which four columns begin with a fifth hidden card.
_TALLER = {"abcd": "a to d", "adgj": "a, d, g and j"}


@dataclass(eq=False)
class Following(Feature):
    table: Table
    _suits: int = 4
    _taller: str = "abcd"
    _has_told: bool = False
    _asking: Callable[[], Panel] | None = None  # the sheet that waits for a move's cards

    def menu(self) -> list[Button]:
        offer = Button("follow", _TITLE, self._offer, title="One played elsewhere", group="Tools")
        corrections = [self._correct(self.table.close_sheet)] * self.table.game.history.is_followed
        return [offer, *corrections] if self._may_change else []

    def game_changed(self, actions: Sequence[Action]) -> None:
        if self._asking and self.table.sheet == self._asking:
            self.table.close_sheet()

    def postpones(self, move: Move, play: Callable[[], None]) -> bool:
        game = self.table.game
        if not (game.history.is_followed and unnamed(game.start, game.position, move)):
            return False
        if not self._may_change:
            raise IllegalMoveError("that would show a card that never came into view in this game")

        def done(cards: list[Card]) -> None:
            game.apply([Action("name", 0, write_names(self._names(move, cards)))])
            play()
            if not self._has_told:  # Undo would only hide the card again
                self._has_told = True
                self.table.say("If a card is wrong, use Correct a card in the menu.", "quiet")

        def ask_on() -> None:
            """Unless a correction has undone the move, or one that led to it."""
            if game.moves == played and move in game.position.legal_moves() and ask([]):
                entry.open()
                self._asking = self.table.sheet
            else:
                self.table.close_sheet()

        title, ask = "The deal" if move.is_deal else "A card turns", partial(self._next, move)
        played = game.moves
        entry = Entry(self.table, title, game.suits, ask, done, [self._correct(ask_on)])
        ask_on()
        return True

    @property
    def _may_change(self) -> bool:
        return self.table.in_play and not self.table.view_only

    def _correct(self, leave: Callable[[], None]) -> Button:
        return Button("correct", "Correct a card", Corrections(self.table, leave).open)

    def _names(self, move: Move, cards: list[Card]) -> dict[int, Card]:
        game, names = self.table.game, dict[int, Card]()
        for card in cards:
            start = named(game.start, names)
            names[unnamed(start, with_hidden_cards(game.position, start), move)[0].id] = card
        return names

    def _next(self, move: Move, cards: list[Card]) -> Question | None:
        game = self.table.game
        start = named(game.start, self._names(move, cards))
        if not (left := unnamed(start, with_hidden_cards(game.position, start), move)):
            return None
        column, possible = COLUMN_NAMES[left[0].column], unknown_cards(start)
        row = game.position.stock[0] if move.is_deal else ()
        dealt = "".join(COLUMN_NAMES[at] for at, card in enumerate(row) if not card)
        verb = "is dealt to" if len(cards) < len(dealt) else "turns up in"
        return Question(f"Which card {verb} column {column}?", possible, dealt)

    def _offer(self) -> None:
        self._suits = self.table.game.suits
        self.table.open_sheet(self._start_sheet)

    def _start_sheet(self) -> Panel:
        options = {suits: in_digits(suits, "suit") for suits in SUIT_COUNTS}
        label = "Or paste a position, or a game under way"
        pairs = {pair: " ".join(SUIT_SYMBOLS[suit] for suit in pair) for pair in PAIRS}
        pair, set_pair = two_suits(self.table), partial(self.table.set, TWO_SUITS)
        set_taller = partial(setattr, self, "_taller")
        blocks: list[Block] = [
            Text(_ABOUT),
            choice("suits", "", options, self._suits, partial(setattr, self, "_suits")),
            *[choice("pair", "Its suits", pairs, pair, set_pair)] * (self._suits == 2),
            choice("taller", "Its taller columns", _TALLER, self._taller, set_taller),
            Row([Button("enter", "Enter the first ten cards", self._enter_start, primary=True)]),
            Field("text", label, "Follow", self._paste, lines=3),
        ]
        return Panel("follow", _TITLE, blocks)

    def _enter_start(self) -> None:
        suits = self._suits

        def ask(cards: list[Card]) -> Question | None:
            if len(cards) == COLUMNS:
                return None
            text = f"Which card is face up in column {COLUMN_NAMES[len(cards)]}?"
            return Question(text, Counter(deck(suits)) - Counter(cards), COLUMN_NAMES)

        def done(cards: list[Card]) -> None:
            dealt = Deal.random(suits).position().masked()
            tall, short = dealt.columns[0], dealt.columns[-1]
            columns = tuple(tall if name in self._taller else short for name in COLUMN_NAMES)
            shape = Position(suits, columns, dealt.stock, ())
            ids = (pile[-1] for pile in first_ids(shape).columns)
            self._begin(Game(named(shape, dict(zip(ids, cards, strict=True)))))

        Entry(self.table, _TITLE, suits, ask, done).open()

    def _paste(self, text: str) -> None:
        from spider_widget.formats.games import read_game

        self._begin(read_game(text))

    def _begin(self, game: Game) -> None:
        self.table.show(game)
        if game.history.is_followed:
            self.table.say("Make your game's moves here. Each new card is asked for as it shows.")
        else:
            self.table.say("Every card of this game is known, so there is none to ask for.")
