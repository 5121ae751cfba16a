"""Reading and writing a position as text, and setting one up from a few columns."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations_with_replacement

from spider_widget.engine.cards import (
    DECK_SIZE,
    KING,
    SETS,
    SUIT_COUNTS,
    SUITS,
    UNKNOWN,
    Card,
    Generator,
    SuitNames,
    fits_on,
)
from spider_widget.engine.column import Cards, Column
from spider_widget.engine.errors import (
    InvalidPositionError,
    InvalidValueError,
    NotationError,
    errors_at,
    quote,
)
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS
from spider_widget.engine.position import DEALS, Position, Tally, check_column, unseen_cards
from spider_widget.formats.other_programs import in_own_form
from spider_widget.formats.position_lines import (
    BRACKETS,
    MAX_LINE,
    UNNAMED,
    KeyedLine,
    hides_by_case,
    is_decoration,
    keyed_line,
    read_column,
    read_done,
    read_stock,
    read_suits,
    tidy,
)
from spider_widget.formats.text import Line, blame, clean_lines

MAX_POSITION_TEXT = 20_000
MAX_TITLE_LINES = 5


def write_position(position: Position) -> str:
    lines = [f"suits: {position.suits}"]
    for name, column in zip(COLUMN_NAMES, position.columns, strict=True):
        hidden = f" [{_spell(column.face_down)}]" if column.face_down else ""
        lines.append(f"{name}:{hidden} {_spell(column.face_up)}".rstrip())
    lines += [f"stock: {_spell(row)}" for row in position.stock]
    if position.done:
        lines.append(f"done: {' '.join(position.done)}")
    return "\n".join(lines) + "\n"


def read_position(text: str | bytes) -> Position:
    return position_from_lines(in_own_form(clean_lines(text, "a position", MAX_POSITION_TEXT)))


def position_from_lines(lines: Iterable[Line]) -> Position:
    """For files that hold a position among other things; errors give the file's line numbers."""
    return position_and_suit_names(lines)[0]


def position_and_suit_names(lines: Iterable[Line]) -> tuple[Position, SuitNames]:
    """Also returns how the text's suits map to ours, for reading the cards that its moves show."""
    draft, titles = _Draft(), 0
    for line in lines:
        if is_decoration(line.text):
            continue
        with blame(line):
            if len(line.text) > MAX_LINE:
                raise NotationError(f"a line of a position has at most {MAX_LINE:,} characters")
            if found := keyed_line(line.text):
                draft.add(line, found)
            elif draft.lines or (titles := titles + 1) > MAX_TITLE_LINES:
                raise NotationError(
                    f"{quote(line.text)} is not a line of a position; those begin with a column "
                    "from a: to j:, or with suits:, stock: or done:"
                )
    return draft.position()


class _Draft:
    """The parts of a position, gathered line by line."""

    def __init__(self) -> None:
        self.lines: dict[str, Line] = {}
        self._columns: dict[str, Column] = {}
        self._unnamed = 0
        self._stock: list[Cards] = []
        self._suits: int | None = None
        self._done: list[str] | None = None
        self._cards: list[tuple[Line, Cards]] = []

    def add(self, line: Line, found: KeyedLine) -> None:
        key = self._next_column() if found.key == UNNAMED else found.key
        if key in self.lines and key != "stock":
            name = f"column {key}" if key in COLUMN_NAMES else key
            raise NotationError(f"{name} was already given in line {self.lines[key].number}")
        self.lines[key] = line
        if key == "suits":
            self._suits = read_suits(found.value)
        elif key == "done":
            self._done = read_done(found.value)
        elif key == "stock":
            rows = read_stock(found.value)
            self._stock += rows
            self._cards += [(line, row) for row in rows]
            if len(self._stock) > DEALS:
                raise InvalidPositionError("the stock holds at most five deals")
        else:
            self._columns[key] = column = read_column(found.value)
            check_column(key, column)
            self._cards.append((line, column.cards))

    def position(self) -> tuple[Position, SuitNames]:
        if not self._columns:
            raise NotationError("no column was found; write a line for each, as in a: [?? ??] 5S")
        if self._unnamed and len(self._columns) < COLUMNS:
            raise NotationError(
                f"there are {len(self._columns)} lines of cards for ten columns; "
                "write (empty) for an empty column, or begin each line with its letter"
            )
        self._check_not_hidden_otherwise()
        suits, done = self._settle()
        names = self._suit_names(suits)

        def ours(cards: Cards) -> Cards:
            return tuple(map(names.of, cards))

        given = (self._columns.get(name, Column.of((), ())) for name in COLUMN_NAMES)
        columns = (Column.of(ours(column.face_down), ours(column.face_up)) for column in given)
        return Position.checked(suits, columns, map(ours, self._stock), done), names

    def _check_not_hidden_otherwise(self) -> None:
        if any(column.face_down for column in self._columns.values()):
            return
        if sum(hides_by_case(self.lines[name].text) for name in self._columns) > 1:
            raise NotationError(f"lower case is not read as face down; {BRACKETS}")
        if self._unnamed and len(self._stock) == DEALS:
            raise NotationError(
                f"this looks like a fresh deal, but no card is face down; {BRACKETS}, "
                "or begin each line with its letter if all are face up"
            )

    def _next_column(self) -> str:
        if len(self._columns) > self._unnamed:
            raise NotationError("these cards have no column letter, though others before them do")
        if self._unnamed == COLUMNS:
            raise InvalidPositionError("an eleventh column; a row of the stock begins with stock:")
        self._unnamed += 1
        return COLUMN_NAMES[self._unnamed - 1]

    def _settle(self) -> tuple[int, Sequence[str]]:
        """The one number of suits and list of finished sets that the cards allow."""
        tallies = self._possible_decks()
        missing = self._missing_sets()
        options = [
            (suits, [*map(self._suit_names(suits).of_suit, self._done or ()), *more])
            for suits, tally in tallies.items()
            for more in _possible_sets(suits, tally, missing)
        ]
        if not options:
            raise InvalidPositionError(
                f"{KING * missing} cards are missing, but they are not whole sets of one suit"
            )
        counts = sorted({suits for suits, _ in options})
        if len(counts) > 1:
            raise NotationError(
                f"these cards could be from a game of {' or '.join(map(str, counts))} suits; "
                f"add a line such as suits: {counts[0]}"
            )
        if len(options) > 1:
            first, second = (" ".join(done) for _, done in options[:2])
            raise NotationError(
                f"the cards do not show which sets are finished ({first}, or {second}"
                f"{', or others' * (len(options) > 2)}); add a line such as done: {first}"
            )
        return options[0]

    def _possible_decks(self) -> dict[int, Tally]:
        """The decks that hold these cards. If none does, raises why the smallest does not."""
        counts = [suits for suits in SUIT_COUNTS if len(self._seen()) <= suits]
        tallies = {}
        for suits in [self._suits] if self._suits else counts:
            try:
                tallies[suits] = self._tally(suits)
            except InvalidPositionError:
                # A deck of more suits has fewer copies of each card, so it cannot do better.
                if not tallies:
                    raise
        return tallies

    def _seen(self) -> set[str]:
        suits = {card.suit for _, cards in self._cards for card in cards if card}
        return suits | {*(self._done or ())}

    def _suit_names(self, suits: int) -> SuitNames:
        """With too many suits none is renamed, so that the first stray card is the one blamed."""
        seen = self._seen()
        return SuitNames(suits, seen) if len(seen) <= suits else SuitNames(len(SUITS))

    def _tally(self, suits: int) -> Tally:
        tally, names = Tally(suits), self._suit_names(suits)
        if self._done:
            with blame(self.lines["done"]):
                tally.take_sets([*map(names.of_suit, self._done)])
        for line, cards in self._cards:
            with blame(line):
                tally.take([*map(names.of, cards)])
        return tally

    def _missing_sets(self) -> int:
        table = sum(len(column.cards) for column in self._columns.values())
        stock, done = COLUMNS * len(self._stock), KING * len(self._done or ())
        missing, odd = divmod(DECK_SIZE - table - stock - done, KING)
        if odd or missing < 0 or (missing and self._done is not None):
            absent = ", ".join(name for name in COLUMN_NAMES if name not in self._columns)
            raise InvalidPositionError(
                f"there are {table + stock + done} cards, not {DECK_SIZE}: {table} in the columns, "
                f"{stock} in the stock and {done} in finished sets"
                + (f"; there is no line for column {absent}" if absent else "")
            )
        return missing


def _possible_sets(suits: int, tally: Tally, count: int) -> list[tuple[str, ...]]:
    room = dict.fromkeys(SUITS[:suits], SETS)
    for card, left in tally.left.items():
        room[card.suit] = min(room[card.suit], left)
    choices = combinations_with_replacement(room, count)
    return [choice for choice in choices if Counter(choice) <= Counter(room)]


def _spell(cards: Cards) -> str:
    return " ".join(map(str, cards))


# A whole position from a few columns and a seed.


def set_up(
    columns: Mapping[str, str],
    *,
    suits: int | None = None,
    deals: int | None = None,
    done: str = "",
    seed: int | str | None = 0,
) -> Position:
    """The columns left out end in cards that stay out of the way, as far as the deck allows.

    Stored lessons name their positions this way, so what a seed gives must never change.
    """
    given = {_column_index(name): _read_column(name, text) for name, text in columns.items()}
    if len(given) < len(columns):
        raise InvalidValueError("a column is given twice")
    finished = read_done(_tidied(done, "the finished sets"))
    if suits is None:
        used = {card.suit for column in given.values() for card in column.cards if card}
        suits = next(count for count in SUIT_COUNTS if used | {*finished} <= set(SUITS[:count]))
    spare = unseen_cards(suits, list(given.values()), (), finished)
    generator = Generator.from_seed(seed)
    generator.shuffle(spare)

    free = [index for index in range(COLUMNS) if index not in given]
    left = DECK_SIZE - KING * len(finished) - sum(len(c.cards) for c in given.values()) - len(free)
    # With every column given, the surplus goes under those that hide cards already.
    hiding = free or sorted(index for index, column in given.items() if column.face_down)
    deals = _deals(deals, left, bool(hiding))
    table = dict(given)
    for index in free:
        card = min(spare, key=lambda card: _disturbance(card, given, table))
        spare.remove(card)
        table[index] = Column.of((), (card,))
    for turn in range(left - COLUMNS * deals):
        index = hiding[turn % len(hiding)]
        table[index] = table[index]._replace(face_down=(UNKNOWN, *table[index].face_down))
    stock = [(UNKNOWN,) * COLUMNS] * deals
    position = Position.checked(suits, (table[i] for i in range(COLUMNS)), stock, finished)
    return position.sample(generator.next())


def _column_index(name: object) -> int:
    if not isinstance(name, str) or name.lower() not in [*COLUMN_NAMES]:
        raise InvalidValueError(f"{quote(name)} is not a column; they are a to j")
    return COLUMN_NAMES.index(name.lower())


def _tidied(text: object, what: str) -> str:
    if not isinstance(text, str) or len(text) > MAX_LINE:
        raise NotationError(f"write {what} as a line of text, not {quote(text)}")
    return tidy(text)


def _read_column(name: str, text: object) -> Column:
    with errors_at(f"column {name}"):
        return read_column(_tidied(text, "its cards"))


def _deals(asked: int | None, cards: int, can_hide: bool) -> int:
    if cards < 0:
        raise InvalidPositionError(f"the deck is {-cards} short of the cards for these columns")
    most = min(DEALS, cards // COLUMNS)
    if asked is not None and (type(asked) is not int or not 0 <= asked <= most):
        raise InvalidValueError(f"the cards left allow 0 to {most} deals, not {quote(asked)}")
    deals = most if asked is None else asked
    if (surplus := cards - COLUMNS * deals) and not can_hide:
        raise InvalidPositionError(
            f"{surplus} of the deck's cards have no place: leave a column out, "
            "or give one a face-down card"
        )
    return deals


def _disturbance(
    card: Card, given: Mapping[int, Column], table: Mapping[int, Column]
) -> tuple[int, ...]:
    """How many moves the card would add: for given cards, onto them, and among the rest."""
    theirs = [other for column in given.values() for other in column.cards if other]
    others = [column.face_up[-1] for index, column in table.items() if index not in given]

    def moves(cards: Sequence[Card]) -> tuple[int, int]:
        return sum(fits_on(c, card) for c in cards), sum(fits_on(card, c) for c in cards)

    return *moves(theirs), sum(moves(others)), sum(other.rank == card.rank for other in others)
