"""The text form of a game: some lines that say where it starts, then its moves."""

import re
from contextlib import suppress
from itertools import islice

from spider_widget.engine.cards import SuitNames
from spider_widget.engine.deals import DEFAULT_SUITS, Deal
from spider_widget.engine.errors import InvalidValueError, NotationError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS
from spider_widget.engine.position import Position
from spider_widget.engine.provenance import FIRST_MOVE, Fact, Provenance
from spider_widget.formats.deal_codes import may_be_a_word, read_deal
from spider_widget.formats.move_text import holds_moves, is_move, split_moves
from spider_widget.formats.other_programs import in_own_form
from spider_widget.formats.position_lines import (
    MAX_LINE,
    UNNAMED,
    is_decoration,
    keyed_line,
    read_suits,
    tidy,
)
from spider_widget.formats.positions import MAX_TITLE_LINES, position_and_suit_names
from spider_widget.formats.text import YES_OR_NO, Line, blame, check_size, clean_lines
from spider_widget.formats.trees import read_tree, write_tree

# Format 2 adds @marks, 3 `undo: no`, and 4 the game's provenance and the order of its variations.
# A game is written in the lowest format that can hold it.
FORMAT = 4
MAX_HEAD_LINES = 200

_KEYS = ("format", "deal", "code", "clock", "earlier clock", "undo", *Fact)
_FIELD = re.compile(rf"({'|'.join(_KEYS)}) ?[:=][ ,;]*(.*)")
_AFTER = re.compile(r"after ([0-9]{1,9})(?: moves?)?")
_MOVES_LABEL = re.compile(r"moves *[:=]", re.IGNORECASE)
_CODE_THEN_MOVES = re.compile(r"(\S+(?: ?- ?[124]\b(?![.)]))?)(.*)")
_VERSION = re.compile(r"spider[- ]game ([0-9]{1,9})")
_TIME = re.compile(
    r"(?:(?:([0-9]{1,9}):)?([0-9]{1,9}):)?([0-9]{1,15}(?:[.,][0-9]*)?(?:e-[0-9]+)?) ?s?"
)


def write_game(game: Game) -> str:
    history = game.history
    has_marks = any(node.marks for node in history.nodes.values())
    has_order = history.has_variations and Fact.UNORDERED not in game.provenance
    facts = _facts(game)
    # Format 1 can say that a whole game was assisted, and leaves the order of variations open.
    is_plain = not has_order and {*facts} <= {"assisted: yes", "unordered: yes"}
    version = 4 if not is_plain else 3 if game.no_undo else 2 if has_marks else 1
    lines = [f"format: spider-game {version}"]
    lines += [f"deal: {game.code}"] if game.code else game.start.to_text().splitlines()
    if game.no_undo:
        lines.append("undo: no")
    if seconds := game.seconds:
        lines.append(f"clock: {seconds}")
    if game.clock.earlier_seconds:
        lines.append(f"earlier clock: {game.clock.earlier_seconds}")
    lines += [fact for fact in facts if not is_plain or fact != "unordered: yes"]
    text = "\n".join([*lines, "moves:", *write_tree(history, with_order=not is_plain)]) + "\n"
    check_size(len(text), "a game")
    return text


def _facts(game: Game) -> list[str]:
    since = game.provenance.among(game.history.in_order_played()).since
    if not game.start.is_known:
        del since[Fact.FOLLOWED]  # the unknown cards in the start already say so
    return [
        f"{fact}: {'yes' if since[fact] == FIRST_MOVE else f'after {since[fact] - FIRST_MOVE}'}"
        for fact in Fact
        if fact in since
    ]


def read_game(text: str | bytes) -> Game:
    lines = in_own_form(clean_lines(text, "a game"))
    head = _Head()
    moves = head.read(lines)
    start, suit_names = head.start()
    game = Game(start, undo=head.switch("undo", True))
    read_tree(moves, game.history, suit_names)
    game.clock.set(head.time("clock"), head.time("earlier clock"))
    head.add_facts(game.provenance)
    # Typed moves are a script's; only a saved game can say that they were a player's own.
    if game.history.root.children and not head.version and not head.has(Fact.ASSISTED):
        game.provenance.add(Fact.ASSISTED, FIRST_MOVE)
    if head.version < 4 and game.history.has_variations:
        game.provenance.add(Fact.UNORDERED, FIRST_MOVE)
    return game


def read_any(text: str | bytes, default_suits: int = DEFAULT_SUITS) -> Game:
    """Pasted text: a deal code, an address, a position or a game."""
    lines = clean_lines(text, "a game")
    if len(lines) == 1 and len(lines[0].text.split()) == 1 and in_own_form(lines) is lines:
        return Game(read_deal(lines[0].text.strip("\"'`<>.,;"), default_suits=default_suits))
    return read_game(text)


class _Head:
    """The lines before the moves."""

    def __init__(self) -> None:
        self._fields: dict[str, Line] = {}
        self._position: list[Line] = []
        self._bare_code: Line | None = None
        self._titles = 0
        self.version = 0  # of the format; typed text names none

    def read(self, lines: list[Line]) -> list[Line]:
        """Returns the lines of moves."""
        for place, line in enumerate(lines):
            with blame(line):
                if place == MAX_HEAD_LINES:
                    raise NotationError(f"at most {MAX_HEAD_LINES} lines come before the moves")
                moves = self._take(line)
            if moves is not None:
                return [Line(line.number, moves), *lines[place + 1 :]]
        return []

    def start(self) -> tuple[Deal | Position, SuitNames]:
        keyed = [(line, found) for line in self._position if (found := keyed_line(line.text))]
        code = self._fields.get("deal")
        if any(found.key != "suits" for _, found in keyed):
            if code:
                raise NotationError(
                    f"line {code.number}: a game starts from a deal or from a position, not both"
                )
            return position_and_suit_names(self._position)
        code = code or self._bare_code
        if code is None:
            raise NotationError(
                "no deal code, such as A7K3Q-2, and no position was found to start the game from"
            )
        suits = None
        for line, found in keyed:
            with blame(line):
                suits = read_suits(found.value)
        with blame(code):
            if code is self._bare_code and code.text.isalpha() and code.text.istitle():
                raise may_be_a_word(code.text)
            deal = read_deal(code.text, suits)
        # PySolFC shows clubs where its one- and two-suit games have spades here.
        return deal, SuitNames(deal.suits)

    def time(self, key: str) -> float:
        if key not in self._fields:
            return 0.0
        number, text, _ = self._fields[key]
        parts = _TIME.fullmatch(text)
        if not parts:
            raise NotationError(f"line {number}: {quote(text)} is not a time; write 247 or 4:07")
        hours, minutes, seconds = parts.groups("0")
        return 3600 * int(hours) + 60 * int(minutes) + float(seconds.replace(",", "."))

    def has(self, key: str) -> bool:
        return key in self._fields

    def add_facts(self, provenance: Provenance) -> None:
        for fact in filter(self.has, Fact):
            if after := _AFTER.fullmatch(self._fields[fact].text):
                provenance.add(fact, FIRST_MOVE + int(after[1]))
            elif self.switch(fact, False):
                provenance.add(fact, FIRST_MOVE)

    def switch(self, key: str, default: bool) -> bool:
        if key not in self._fields:
            return default
        number, text, _ = self._fields[key]
        if text not in YES_OR_NO:
            raise NotationError(f"line {number}: {key} is yes or no, not {quote(text)}")
        return YES_OR_NO[text]

    def _take(self, line: Line) -> str | None:
        """Returns the moves, if they begin in this line."""
        text, begun = tidy(line.text), bool(self._fields or self._position)
        if label := _MOVES_LABEL.search(line.text[:20]) if text.startswith("moves") else None:
            return line.text[label.end() :]
        if is_decoration(line.text):
            return None
        if field := _FIELD.fullmatch(text):
            self._add_field("deal" if field[1] == "code" else field[1], Line(line.number, field[2]))
        elif keyed_line(line.text) and not self._is_moves_like_cards(line.text):
            self._position.append(line)
        elif (begun or self._bare_code) and _begins_with_move(line.text):
            return line.text
        elif not self._has_start() and (found := _code_then_moves(line.text)):
            # A title of five letters is a code too, so a later start takes its place.
            self._bare_code = Line(line.number, found[0])
            return found[1] or None
        elif begun or (self._bare_code and not self._bare_code.text.isalpha()):
            if re.match(r"[^\W\d]+( \w+)? ?[:=]", text):
                raise NotationError(f"{quote(line.text)} is not a line of a game or a position")
            return line.text
        elif self._bare_code or self._titles == MAX_TITLE_LINES:
            return line.text
        elif holds_moves(line.text):
            raise NotationError(
                f"{quote(line.text)} holds a move, but no deal code or position comes before it; "
                "put # before a title"
            )
        else:
            self._titles += 1
        return None

    def _is_moves_like_cards(self, text: str) -> bool:
        """`ac` is a card as well as a move. It is read as a move once the start is complete."""
        keys = [found.key for line in self._position if (found := keyed_line(line.text))]
        has_columns = keys.count(UNNAMED) >= COLUMNS or not set(keys).isdisjoint(COLUMN_NAMES)
        is_bare = (found := keyed_line(text)) is not None and found.key == UNNAMED
        has_start = has_columns or (self._has_start() and not self._position)
        return is_bare and has_start and _begins_with_move(text)

    def _has_start(self) -> bool:
        sure = self._bare_code is not None and not self._bare_code.text.isalpha()
        return sure or "deal" in self._fields or len(self._position) > 1

    def _add_field(self, key: str, value: Line) -> None:
        if key in self._fields:
            raise NotationError(f"{key} was already given in line {self._fields[key].number}")
        self._fields[key] = value
        if key != "format":
            return
        version = _VERSION.fullmatch(value.text)
        if not version:
            raise NotationError(f"{quote(value.text)} is not the format of a Spider game")
        if not 1 <= int(version[1]) <= FORMAT:
            raise NotationError(
                f"this game is in format {version[1]}, and only 1 to {FORMAT} can be read here; "
                "upgrade spider-widget"
            )
        self.version = int(version[1])


def _begins_with_move(text: str) -> bool:
    if text.startswith(("{", "@", "(")):
        return True
    start = re.split(r"[{(@#]", text[:MAX_LINE])[0]
    words = list(islice(split_moves(start), 4))
    return bool(words) and is_move(words[0])


def _code_then_moves(text: str) -> tuple[str, str] | None:
    """A line that is a deal code or holds an address, perhaps with moves after the code."""
    options = [(text.strip("\"'`,; "), "")]
    if (parts := _CODE_THEN_MOVES.match(text)) and _begins_with_move(parts[2].strip()):
        options.insert(0, (parts[1].rstrip(":,;"), parts[2]))
    if text.lower().startswith(("deal ", "code ")):
        options.append((text[5:], ""))
    for code, moves in options:
        with suppress(InvalidValueError):
            read_deal(code)
            return code, moves
    return None
