"""The starts that other programs write. Each is rewritten as the lines of our own form."""

import json
import re
from itertools import takewhile

from spider_widget.engine.cards import DECK_SIZE, RANKS
from spider_widget.engine.errors import NotationError, quote
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS
from spider_widget.engine.position import DEALS
from spider_widget.formats.move_text import is_move
from spider_widget.formats.position_lines import is_decoration, keyed_line, tidy
from spider_widget.formats.text import Line

# A deck as Montgomerie-B's spider-solver lists it: the word spider, then 104 cards.
#
# The first 54 are dealt row by row. Of the rest, the last ten are the first deal, unless the
# heading says that the whole deck is in dealing order.

_ON_THE_TABLE = DECK_SIZE - DEALS * COLUMNS


def read_deck(cards: list[str], number: int, as_dealt: bool) -> list[Line]:
    if len(cards) != DECK_SIZE:
        raise NotationError(f"a deck lists {DECK_SIZE} cards, not {len(cards)}")
    piles = [cards[column:_ON_THE_TABLE:COLUMNS] for column in range(COLUMNS)]
    rows = [cards[at : at + COLUMNS] for at in range(_ON_THE_TABLE, DECK_SIZE, COLUMNS)]
    columns = [(pile[:-1], pile[-1:]) for pile in piles]
    return start_lines(columns, rows if as_dealt else rows[::-1], number)


def start_lines(
    columns: list[tuple[list[str], list[str]]], stock: list[list[str]], number: int
) -> list[Line]:
    """Each column's face-down and face-up cards, and the deals, as the lines of a position."""
    texts = [
        f"{name}: {f'[{chr(32).join(down)}] ' * bool(down)}{' '.join(up)}"
        for name, (down, up) in zip(COLUMN_NAMES, columns, strict=True)
    ]
    texts += [f"stock: {' '.join(row)}" for row in stock]
    return [Line(number, text) for text in texts]


# Trevor Tao's hand files: ten columns, then a line for each with its cards from the stock.
#
# A minus sign marks a face-down card, as it may in any column.

CardLines = list[tuple[Line, list[str]]]


def is_hand(lines: CardLines) -> bool:
    return len(lines) > COLUMNS and any(card[0] == "-" for _, cards in lines for card in cards)


def read_hand(lines: CardLines) -> list[Line]:
    if len(lines) != 2 * COLUMNS:
        raise NotationError(
            f"a hand file has ten lines of columns and ten of their stock cards, not {len(lines)}"
        )
    columns, stock = lines[:COLUMNS], lines[COLUMNS:]
    first, deals = stock[0][0].number, len(stock[0][1])
    for line, cards in stock:
        if len(cards) != deals:
            raise NotationError(
                f"line {line.number}: {len(cards)} stock cards, but line {first} has {deals}"
            )
    rows = zip(*(cards for _, cards in stock), strict=True)
    return [line for line, _ in columns] + [Line(first, f"stock: {' '.join(row)}") for row in rows]


# Solvitaire's JSON. A small suit letter marks a face-down card, and `##` an unknown one.
#
# The stock deals from its end.

_MAX_JSON = 20_000
_PILES, _STOCK = "tableau piles", "stock"
_JSON_CARD = re.compile(r"(1[0-3]|[1-9]|[atjqk])([shdc])", re.IGNORECASE)


def read_solvitaire(lines: list[Line]) -> list[Line]:
    """From the line with the opening brace on. Moves may follow the closing one."""
    text, first = (
        "\n".join(line.text[:_MAX_JSON] for line in lines[:999])[:_MAX_JSON],
        lines[0].number,
    )
    try:
        deal, end = json.JSONDecoder().raw_decode(text)
    except json.JSONDecodeError as error:
        where = f"line {lines[error.lineno - 1].number}"
        raise NotationError(f"{where}: this JSON is damaged or too long ({error.msg})") from None
    except (RecursionError, ValueError):
        deal = end = None
    if not isinstance(deal, dict) or _PILES not in deal:
        raise NotationError(f"of JSON only Solvitaire's is read, which has {quote(_PILES)}")
    # The finished sets are those that the other cards lack.
    if others := [key for key in deal if deal[key] and key not in (_PILES, _STOCK, "foundations")]:
        raise NotationError(f"this is not a deal of Spider, which has no {quote(others[0])}")
    piles, stock = deal[_PILES], _json_cards(deal.get(_STOCK, []))[::-1]
    if not isinstance(piles, list) or len(piles) != COLUMNS:
        raise NotationError(f"a deal of Spider has ten {_PILES}")
    rows = [stock[at : at + COLUMNS] for at in range(0, len(stock), COLUMNS)]
    last = text.count("\n", 0, end)
    rest = Line(lines[last].number, lines[last].text[len(text[:end].rpartition("\n")[2]) :])
    return [*start_lines(list(map(_json_column, piles)), rows, first), rest, *lines[last + 1 :]]


def _json_column(pile: object) -> tuple[list[str], list[str]]:
    cards = _json_cards(pile)
    down = list(takewhile(_is_face_down, cards))
    if any(map(_is_face_down, cards[len(down) :])):
        raise NotationError(f"a face-down card lies on a face-up one in {quote(' '.join(cards))}")
    return down, cards[len(down) :]


def _is_face_down(card: str) -> bool:
    return card == "??" or card[-1].islower()


def _json_cards(items: object) -> list[str]:
    if not isinstance(items, list):
        raise NotationError(f"{quote(items)} is not a list of cards")
    cards = []
    for item in items:
        if item == "##":
            cards.append("??")
        elif card := isinstance(item, str) and _JSON_CARD.fullmatch(item):
            cards.append((RANKS[int(card[1]) - 1] if card[1].isdigit() else card[1]) + card[2])
        else:
            raise NotationError(f"{quote(item)} is not a card")
    return cards


# Telling which other program wrote a start, and putting our own lines in its place.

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
        found = keyed_line(line.text)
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
    """Refuse a grid whose short row is not the sixth, on columns a to d, as a deck lists it."""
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
    """The line's words if most are cards, so that a typo in one is reported; else none."""
    words = re.findall(r"[^\s,;|]+", text)
    found = sum(bool(_CARD.fullmatch(word)) for word in words)
    return words if 2 * found > len(words) and not re.search(r"[:<(\[]", text) else []
