"""What a table remembers of the player's choices."""

from enum import StrEnum


class Setting(StrEnum):
    """These names are stored, so they must never change. A setting that was never made is off."""

    # The choices in New game.
    SUITS = "suits"  # it always has a value
    LEVEL = "level"
    NO_UNDO = "no_undo"
    # The switches.
    FOUR_COLOUR = "four_colour"
    SCORE = "score"  # and the clock; on until it is switched off
    EXPLAIN = "explain"  # until it is switched, it comes and goes with the study board
    UNSEEN = "unseen"
    CHANCES = "chances"
    BLUNDER_WARNING = "guard"
    GRADUAL = "gradual"  # the coach tells a little at a time
    # Which two suits a followed game's program shows for this table's spades and hearts.
    FOLLOWED_SUITS = "followed_suits"
    # What goes on a student's results.
    NAME = "name"
    DEVICE = "device"


class ChallengeSetting(str):
    """Each challenge has one, named by its link's query. It holds the time of the last opening."""

    __slots__ = ()


def is_challenge_setting(name: str) -> bool:
    return name.startswith("challenge=")
