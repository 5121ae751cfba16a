"""A challenge: deals that everyone plays. Its link says all that there is to it."""

import re
from typing import NamedTuple

from spider_widget.advice.wording import in_digits
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import NotationError, quote
from spider_widget.formats.deal_codes import MAX_CODE_TEXT, read_deal
from spider_widget.formats.text import YES_OR_NO, plain

MAX_DEALS = 50

# A list goes on after a comma, where a person or an email has put a space or a line break.
_LISTED = re.compile(r"(?:^|[?&])(challenge|p)=((?:\s*,\s*(?=\w{5}-[0-9]|pysol)|[^&#\s>)\]\"'])*)")
_UNDO = re.compile(r"[?&](?:amp;)?undo=(\w*)")
_NO_UNDO = re.compile(r"\(?\bno[ -]undo\b\)?")
_GAME = re.compile(r"^ *moves *:", re.IGNORECASE | re.MULTILINE)  # its notes may hold a link
_SEPARATORS = re.compile(r"[\s,;+]+|%2c|%20")
# Nearly any five letters are a code, so in a list each must have its suits.
_WHOLE_CODE = re.compile(r"\w{5}-[0-9]|pysol(?:fc)?-?[0-9]+(?:-[0-9])?")


class Challenge(NamedTuple):
    deals: tuple[Deal, ...]
    undo: bool = True

    @staticmethod
    def of(codes: str, undo: bool = True) -> "Challenge":
        words = _words(codes)
        for word in words:
            if not _WHOLE_CODE.fullmatch(word):
                raise NotationError(
                    f"{quote(word)} is not a deal code with its suits, such as A7K3Q-2"
                )
        deals = tuple(dict.fromkeys(map(read_deal, words)))
        if not 1 <= len(deals) <= MAX_DEALS:
            raise NotationError(f"a challenge has 1 to {MAX_DEALS} deals, not {len(deals)}")
        return Challenge(deals, undo)

    @property
    def query(self) -> str:
        """What follows the ? of its link."""
        return f"challenge={','.join(map(str, self.deals))}" + "&undo=no" * (not self.undo)

    @property
    def title(self) -> str:
        first, others = self.deals[0], len(self.deals) - 1
        more = f" and {in_digits(others, 'more deal')}" if others else ""
        return f"Challenge: {first}{more}" + ", no undo" * (not self.undo)


def find_challenge(text: str, undo: bool = True) -> Challenge | None:
    """The challenge in a link, or in codes such as `A7K3Q-2 B0000-2, no undo`.

    One deal with undo is not a challenge. `undo` is the default for codes; a link has its own rule.
    """
    if len(text) > MAX_CODE_TEXT or _GAME.search(text):
        return None
    codes, is_said = _NO_UNDO.subn(" ", plain(text).strip().lower())
    if listed := _LISTED.search(codes):
        rule = found[1] if (found := _UNDO.search(codes)) else "yes"
        if rule not in YES_OR_NO:
            raise NotationError(f"in a link, undo is yes or no, not {quote(rule)}")
        undo = YES_OR_NO[rule] and not is_said
        return Challenge.of(listed[2], undo) if listed[1] == "challenge" or not undo else None
    words = _words(codes)
    is_list = len(words) > 1 or bool(words and is_said)
    if is_list and all(map(_WHOLE_CODE.fullmatch, words)):
        return Challenge.of(codes, undo and not is_said)
    return None


def _words(codes: str) -> list[str]:
    words = (word.strip(".!?…") for word in _SEPARATORS.split(plain(codes).lower()))
    return [word for word in words if word]
