"""Telling which other program wrote a start, and putting our own lines in its place."""

import re

from spider_widget.engine.cards import DECK_SIZE
from spider_widget.engine.deck import DEALS
from spider_widget.engine.errors import NotationError
from spider_widget.engine.moves import COLUMNS
from spider_widget.formats.moves import is_move
from spider_widget.formats.other_programs.deck_lists import read_deck
from spider_widget.formats.other_programs.hand_files import CardLines, is_hand, read_hand
from spider_widget.formats.other_programs.solvitaire import read_solvitaire
from spider_widget.formats.position_lines import entry, is_decoration, tidy
from spider_widget.formats.text import Line

_FULL_ROWS, _SHORT_ROW = divmod(DECK_SIZE - DEALS * COLUMNS, COLUMNS)
_HEAD = 200  # lines that are looked at
_JSON = re.compile(r'\[?\s*\{\s*"[^"]*"\s*:')
_CARD = re.compile(r"-?(?:[0-9]{1,2}|[a-z])[shdc♠♥♦♣♤♡♢♧]")
_DECK_WORD = re.compile(r"spider\b[ ,;:(]*(?P<as_dealt>(?:in )?dealing order\b)?[ ,;:)]*")
_EMPTY_CELL = re.compile(r"^[,;|]|[,;|] *[,;|]")
_NOT_READ = {
    r"<(?:kpat|dealer|cardgame)\b": "a KPatience save",
    r"<(?:!doctype html|html)\b": "a web page",
    r"<\?xml\b": "XML",
    r"--- (?:Foundations|Tableau Piles) -": "Solvitaire's printout",
    r"Talon:": "a board printed for Freecell Solver",
}


def in_own_form(lines: list[Line]) -> list[Line]:
    """Text in our own form is returned as it is."""
    _refuse_by_name(lines)
    for at, line in enumerate(lines[:_HEAD]):
        if is_decoration(line.text):
            continue
        if _JSON.match("".join(each.text[:99] for each in lines[at : at + 3])):
            return lines[:at] + read_solvitaire(lines[at:])
        text = tidy(line.text)
        if (_DECK_WORD.match(text) or _cards(text)) and (start := _listed_start(lines[at:])):
            return lines[:at] + start
        found = entry(line.text)
        if (found and found.key != "suits") or re.search(r"[{(]|^(?:format|deal|moves)\b", text):
            break
    return lines


def _refuse_by_name(lines: list[Line]) -> None:
    for line in lines[:3][::-1]:  # XML names its kind after its first line
        for start, name in _NOT_READ.items():
            if re.match(start, line.text[:200], re.IGNORECASE):
                raise NotationError(
                    f"this is {name}, which is not read; write a line for each column, "
                    "or enter the cards with Follow a game"
                )


def _listed_start(lines: list[Line]) -> list[Line] | None:
    """A hand file or a deck that begins in the first line, and the lines after it."""
    first = tidy(lines[0].text)
    word = _DECK_WORD.match(first)
    if word and (rest := first[word.end() :]) and not _cards(rest):
        return None
    listed: CardLines = []
    printed: CardLines = []  # as they were typed
    cards: list[str] = []
    end = 0
    for line in lines[:_HEAD]:
        text = first[word.end() :] if word and not end else tidy(line.text)
        is_whole = len(cards) >= DECK_SIZE or (len(listed) == 2 * COLUMNS and is_hand(listed))
        # Six moves are spelt like cards.
        if (more := _cards(text)) and not (is_whole and is_move(more[0])):
            listed.append((line._replace(text=text), more))
            printed.append((line, more))
            cards += more
        elif not is_decoration(text):
            break
        end += 1
    if is_hand(listed):
        return read_hand(listed) + lines[end:]
    is_columns = len(listed) == COLUMNS and not (word and max(len(c) for _, c in listed) >= 50)
    if is_columns or len(cards) < DECK_SIZE - COLUMNS:
        return None
    if not word:
        raise NotationError(
            f"line {lines[0].number}: a bare list of cards does not say how they are dealt; put "
            "the words spider in dealing order above it if they are listed as they are dealt, or "
            "spider alone if the first 54 lie row by row, and the last ten are next"
        )
    _check_short_row(printed)
    return read_deck(cards, lines[0].number, as_dealt=bool(word["as_dealt"])) + lines[end:]


def _check_short_row(rows: CardLines) -> None:
    """In a grid of ten columns, a list puts the short row sixth, on a to d. A picture need not."""
    lengths = [len(cards) for _, cards in rows]
    if lengths[: _FULL_ROWS - 1] != [COLUMNS] * (_FULL_ROWS - 1) or _SHORT_ROW not in lengths[:6]:
        return
    at = lengths.index(_SHORT_ROW)
    (above, _), (short, _) = rows[at - 1 : at + 1]
    is_spread = _widest_gap(short) > _widest_gap(above) + 1 or short.indent > above.indent + 1
    is_spread |= _EMPTY_CELL.search(short.text.rstrip(",; ")) is not None
    if is_spread or at != _FULL_ROWS:
        raise NotationError(
            f"line {short.number}: this short row may belong to other columns than a to d; "
            "write a line for each column, as in a: [AH 6D 2H QH KS] 9H"
        )


def _widest_gap(line: Line) -> int:
    return max(map(len, re.findall(" +", line.text)), default=0)


def _cards(text: str) -> list[str]:
    """Its words, if they are mostly cards, so that a slip in one is reported."""
    words = re.findall(r"[^\s,;|]+", text)
    found = sum(bool(_CARD.fullmatch(word)) for word in words)
    return words if 2 * found > len(words) and not re.search(r"[:<(\[]", text) else []
