"""Following a game that is played in another program, or with real cards."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

from spider_widget.advice.wording import counted, in_digits
from spider_widget.engine.cards import (
    KING,
    RANKS,
    SUIT_COUNTS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    SUITS,
    Card,
    deck,
)
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import IllegalMoveError, InvalidValueError
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS, Move
from spider_widget.engine.nodes import first_ids
from spider_widget.engine.position import Position
from spider_widget.engine.unknown_cards import (
    checked,
    corrected_nodes,
    named,
    unknown_cards,
    unnamed,
    with_hidden_cards,
    write_names,
)
from spider_widget.widget.feature import Feature
from spider_widget.widget.settings import Setting
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, CardPad, Field, Panel, Row, Text, choice

# The sheet in which cards are named, each by its rank and then its suit.

_MISTAKE = "If this is one, an earlier card was entered wrongly"
PAIRS = ("SH", "CH", "SD", "CD", "SC", "DH")
_RANK_KEYS = {letter: rank for rank, letter in enumerate(RANKS, 1)} | {"0": 10}


class Question(NamedTuple):
    """`row` heads the cards of a series, such as the columns of a deal."""

    text: str
    possible: Counter[Card]
    row: str = ""


@dataclass(eq=False)
class CardPrompt:
    """`ask` gets the cards so far. When it has no further question, `done` gets them."""

    table: Table
    title: str
    suits: int
    ask: Callable[[list[Card]], Question | None]
    done: Callable[[list[Card]], object]
    buttons: list[Button] = field(default_factory=list)
    close: Callable[[], object] | None = None
    _cards: list[Card] = field(default_factory=list)
    _rank: int = 0

    def open(self) -> None:
        """Also reopens after a correction, keeping the entered cards that are still possible."""
        entered, self._cards, self._rank = self._cards, [], 0
        self.table.open_sheet(self._sheet)
        for card in entered:
            if self._question.possible[card] < 1:
                again = f"Every {card.label} has now been seen, so go on from where it was."
                self.table.say(again, "warning")
                break
            if not self.ask([*self._cards, card]):  # a set that was to leave no longer does
                break
            self._cards.append(card)
        self.table.announcement = self._question.text

    @property
    def _question(self) -> Question:
        question = self.ask(self._cards)
        assert question
        return question

    @property
    def _their_suits(self) -> dict[str, str]:
        """The table's suit for each of the other program's."""
        theirs = two_suits(self.table) if self.suits == 2 else SUITS
        return dict(zip(theirs, SUITS[: self.suits], strict=False))

    def _sheet(self) -> Panel:
        question, can_go_back = self._question, self._rank or self._cards
        back = Button("back", "Back", self._back if can_go_back else None, repeats=True)
        buttons = [*[back] * bool(question.row), *self.buttons]
        blocks: list[Block] = [self._pad(question), *[Row(buttons)] * bool(buttons)]
        return Panel("entry", self.title, blocks, self.close)

    def _pad(self, question: Question) -> CardPad:
        possible = +question.possible
        ranks = [
            Button(
                f"rank-{rank}",
                _rank_label(rank),
                partial(self._take_rank, rank) if any(c.rank == rank for c in possible) else None,
                pressed=rank == self._rank if self.suits > 1 else None,
                repeats=True,
            )
            for rank in range(1, KING + 1)
        ]
        # A suit is pressed without waiting for the table to hear of the rank.
        offered = {card.suit for card in possible if self._rank in (0, card.rank)}
        suits = [
            Button(
                suit,
                SUIT_SYMBOLS[suit],
                partial(self._take_suit, suit) if ours in offered else None,
                title=SUIT_NAMES[suit] + f", shown as {SUIT_NAMES[ours]}" * (suit != ours),
            )
            for suit, ours in self._their_suits.items()
        ]
        labels = [*(card.label for card in self._cards), f"{_rank_label(self._rank)}?"]
        entered = list(zip(question.row, chain(labels, repeat("")), strict=False))
        return CardPad("pad", question.text, entered, ranks, suits * (self.suits > 1), self._typed)

    def _typed(self, key: str) -> None:
        letter = key.upper()
        if key == "Backspace":
            self._back()
        elif letter in _RANK_KEYS:
            self._take_rank(_RANK_KEYS[letter])
        elif letter in SUIT_NAMES and self.suits > 1:
            self._take_suit(letter)

    def _take_rank(self, rank: int) -> None:
        self.table.message, self._rank = None, 0
        if not any(card.rank == rank for card in +self._question.possible):
            raise InvalidValueError(f"every {_rank_label(rank)} has been seen. {_MISTAKE}")
        self._rank = rank
        if self.suits == 1:
            self._take_suit(SUITS[0])

    def _take_suit(self, suit: str) -> None:
        if not self._rank:
            raise InvalidValueError("the rank comes first, and then the suit")
        if suit not in self._their_suits:
            both = " and ".join(f"{SUIT_NAMES[each]} ({each})" for each in self._their_suits)
            raise InvalidValueError(f"this game has {both}. Follow a game offers other pairs")
        card = Card.of(self._rank, self._their_suits[suit])
        if self._question.possible[card] < 1:
            raise InvalidValueError(f"every {card.label} has been seen. {_MISTAKE}")
        self.table.message, self._rank, cards = None, 0, [*self._cards, card]
        if question := self.ask(cards):
            self._cards = cards
            self.table.announcement = f"{card.label}. {question.text}"
        else:
            self.table.close_sheet()
            self.done(cards)

    def _back(self) -> None:
        self.table.message = None
        if not self._rank:
            self._cards = self._cards[:-1]
        self._rank = 0


def two_suits(table: Table) -> str:
    pair: str = table.settings.get(Setting.FOLLOWED_SUITS, "")
    return pair if pair in PAIRS else PAIRS[0]


def _rank_label(rank: int) -> str:
    return Card.of(rank, SUITS[0]).label[:-1] if rank else ""


# Correcting a card of a followed game: choose it, name it afresh, and see what that costs.

_CORRECT_TITLE = "Correct a card"
_MOVES_LISTED = 8


class _Seen(NamedTuple):
    id: int
    column: str
    card: Card

    def __str__(self) -> str:
        return f"{self.card.label} in column {self.column}"


@dataclass(eq=False)
class Corrections:
    """`leave` closes its sheet, whether a card was corrected or not."""

    table: Table
    leave: Callable[[], None]

    def open(self) -> None:
        self.table.open_sheet(self._cards_sheet)

    def _seen(self) -> Iterator[_Seen]:
        game = self.table.game
        piles = self.table.identities.at(game.node).columns
        for name, column, pile in zip(COLUMN_NAMES, game.position.columns, piles, strict=True):
            for id, card in zip(pile[len(column.face_down) :], column.face_up, strict=True):
                yield _Seen(id, name, card)

    def _cards_sheet(self) -> Panel:
        rows: dict[str, list[Button]] = {}
        for seen in self._seen():
            label = seen.card.label if seen.card else "??"
            button = Button(f"card-{seen.id}", label, partial(self._ask, seen), title=str(seen))
            rows.setdefault(f"Column {seen.column}", []).append(button)
        blocks: list[Block] = [Text("Which card is wrong?", "strong")]
        blocks += [Row(row, name) for name, row in rows.items()]
        return Panel("wrong-card", _CORRECT_TITLE, blocks, self.leave)

    def _show(self, id: str, *blocks: Block) -> None:
        self.table.open_sheet(lambda: Panel(id, _CORRECT_TITLE, blocks, self.leave))

    def _ask(self, wrong: _Seen) -> None:
        game = self.table.game
        # Two cards in view may have been mixed up, so those are possible too.
        in_view = Counter(seen.card for seen in self._seen() if seen.card)
        question = Question(f"What is the {wrong} really?", unknown_cards(game.start) + in_view)
        if not wrong.card:
            question = question._replace(text=f"What is the unknown card in column {wrong.column}?")

        def ask(cards: list[Card]) -> Question | None:
            return None if cards else question

        done = partial(self._named, wrong)
        CardPrompt(self.table, _CORRECT_TITLE, game.suits, ask, done, close=self.leave).open()

    def _named(self, wrong: _Seen, cards: list[Card]) -> None:
        (card,) = cards
        if card == wrong.card:
            self.leave()
            return
        if unknown_cards(self.table.game.start)[card]:
            self._check(wrong, {wrong.id: card})
            return
        buttons = [
            Button(
                f"card-{other.id}",
                f"The one in column {other.column}",
                partial(self._check, wrong, {wrong.id: card, other.id: wrong.card}),
            )
            for other in self._seen()
            if other.card == card
        ]
        text = f"Every {card.label} has been entered. Which of them is really {wrong.card.label}?"
        cancel = Button("cancel", "Cancel", self.leave)
        self._show("twin", Text(text), Row([*buttons, cancel]))

    def _check(self, wrong: _Seen, names: dict[int, Card]) -> None:
        game = self.table.game
        found = corrected_nodes(game.history.root, checked(named(game.start, names)))
        fallen = [
            f"{corrected.node.depth}. {corrected.node.move}"
            for corrected in found
            if corrected.falls
        ]
        if not fallen:
            self._correct(wrong, names)
            return
        listed = ", ".join(fallen[:_MOVES_LISTED]) + ", …" * (len(fallen) > _MOVES_LISTED)
        text = f"With that card, {counted(len(fallen), 'move')} cannot have been played: {listed}."
        buttons = [
            Button("cancel", "Leave it as it is", self.leave, primary=True),
            Button("correct", "Correct it", partial(self._correct, wrong, names)),
        ]
        note = Text("The other moves stay, and a comment lists what was taken out.")
        self._show("fallen", Text(text), note, Row(buttons))

    def _correct(self, wrong: _Seen, names: dict[int, Card]) -> None:
        self.table.game.apply([Action("correct", 0, write_names(names))])
        self.leave()
        if not self.table.message:
            self.table.say(f"Corrected {wrong.card.label} to {names[wrong.id].label}.", "good")


# Starting a followed game, and asking for each card that it turns or deals.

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
            """Ask for the cards, unless a correction has ruled out the move or one before it."""
            if game.moves == played and move in game.position.legal_moves() and ask([]):
                prompt.open()
                self._asking = self.table.sheet
            else:
                self.table.close_sheet()

        title, ask = "The deal" if move.is_deal else "A card turns", partial(self._next, move)
        played = game.moves
        prompt = CardPrompt(self.table, title, game.suits, ask, done, [self._correct(ask_on)])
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
        pair, set_pair = two_suits(self.table), partial(self.table.set, Setting.FOLLOWED_SUITS)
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

        CardPrompt(self.table, _TITLE, suits, ask, done).open()

    def _paste(self, text: str) -> None:
        from spider_widget.formats.games import read_game

        self._begin(read_game(text))

    def _begin(self, game: Game) -> None:
        self.table.show(game)
        if game.history.is_followed:
            self.table.say("Make your game's moves here. Each new card is asked for as it shows.")
        else:
            self.table.say("Every card of this game is known, so there is none to ask for.")
