"""Deal codes as people type them, or paste them inside an address."""

import re

from spider_widget.engine.cards import check_suits
from spider_widget.engine.deals import ALPHABET, CODE_LENGTH, DEFAULT_SUITS, Deal
from spider_widget.engine.errors import InvalidValueError, NotationError, quote
from spider_widget.formats.text import plain

MAX_CODE_TEXT = 4000

_LOOKALIKES = str.maketrans("OIL", "011")
# A link or a code is often copied with the end of the sentence that it stood in.
SENTENCE_ENDS = ".,;:!?)…"
_ADDRESS = re.compile(r"[?&]P=([^&#\s>)\]\"']*)")
_PYSOL = re.compile(r"PYSOL(?:FC)?[-#: ]*([0-9]{1,20})(?: ?- ?([0-9]{1,3}))?")
_CODE = re.compile(r"(\S+?)(?: ?- ?([0-9]{1,3}))?")


def read_deal(text: str, suits: int | None = None, default_suits: int = DEFAULT_SUITS) -> Deal:
    """Read a code or an address. `suits`, if given, must agree with the code's own."""
    if len(text) > MAX_CODE_TEXT:
        raise NotationError(f"{quote(text)} is too long for a deal code or an address")
    clean = " ".join(plain(text).upper().split())
    if address := _ADDRESS.search(clean):
        clean = address[1]
    clean = clean.rstrip(SENTENCE_ENDS)
    if pysol := _PYSOL.fullmatch(clean):
        return Deal.from_pysol(int(pysol[1]), _agreed_suits(pysol[2], suits, 4))
    parts = _CODE.fullmatch(clean)
    if not parts or len(parts[1]) != CODE_LENGTH:
        raise NotationError(
            f"{quote(text)} is not a deal code: that is five letters or digits, "
            "as in A7K3Q or, with the number of suits, A7K3Q-2"
            + (f"; {note}" if (note := pysol_note(text)) else "")
        )
    number = 0
    for character in parts[1].translate(_LOOKALIKES):
        if character not in ALPHABET:
            raise NotationError(f"{quote(text)} is not a deal code: none has {character!r}")
        number = number * len(ALPHABET) + ALPHABET.index(character)
    return Deal(number, _agreed_suits(parts[2], suits, default_suits))


def pysol_note(text: str) -> str:
    """For digits that a person has typed as a deal code; else empty."""
    digits = plain(text).strip().rstrip(SENTENCE_ENDS)
    if not re.fullmatch("[0-9]{1,20}", digits) or not int(digits):
        return ""
    return f"PySolFC's game {int(digits)} is pysol-{int(digits)}"


def check_no_words(codes: list[str]) -> None:
    """For one line of a list. Nearly any five letters are a code, and so are Maria and Peter."""
    has_capitals = any(code.isupper() and not code.isalpha() for code in codes)
    for code in codes:
        if code.isalpha() and len(code) == CODE_LENGTH:
            is_unusual = code.translate(_LOOKALIKES) != code or (has_capitals and code.islower())
            if code.istitle() or (len(codes) > 1 and is_unusual):
                raise may_be_a_word(code)


def may_be_a_word(code: str) -> NotationError:
    return NotationError(
        f"{quote(code)} may be a name or a deal code; put # before a name or a title, "
        f"or write the code with its suits, as in {code.upper()}-1"
    )


def _agreed_suits(written: str | None, asked: int | None, default: int) -> int:
    if written is None:
        return check_suits(default if asked is None else asked)
    suits = check_suits(int(written))
    if asked is not None and check_suits(asked) != suits:
        raise InvalidValueError(f"the code names a {suits}-suit deal, but suits={asked} was given")
    return suits
