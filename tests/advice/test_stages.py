import re
from collections import Counter
from itertools import accumulate

import pytest

from spider_widget import Card, Move, Position
from spider_widget.advice.stages import gist, names_of, stages_of
from spider_widget.analysis.figures import beside_fault
from spider_widget.engine.column import runs_of
from tests.advice.plans import end_of, solver_plans
from tests.positions import pad

CARD = r"(?:10|[2-9AJQK])[♠♥♦♣]"


def texts(position, moves):
    line, now = [], position
    for text in moves.split():
        line.append(now.parse_move(text))
        now = now.after(line[-1])
    return [stage.text for stage in stages_of(position, line)]


@pytest.mark.parametrize(
    ("position", "moves", "expected"),
    [
        (pad(g="[2C] 5S", b="6H"), "gb", ["Turn the card in g: move 5♠ onto 6♥ in b."]),
        (pad(deals=1), "deal", ["Deal."]),
        (
            pad(a="[2C] 2H 5S", gaps="e", deals=1),
            "ae deal",
            ["Fill the gap and deal: move 5♠ from a into e."],
        ),
        (
            pad(a="[2C] JC JD", b="QC", c="QH", gaps="d"),
            "ad ab",
            ["Turn the card in a: move J♦ from a into d, then J♣ from a onto Q♣."],
        ),
        (
            pad(a="8S 7H 6C", b="9D", gaps="cd"),
            "ac ad ab db cb",
            ["Make a third gap in a: carry 8♠–6♣ onto 9♦ in b through the gaps."],
        ),
        (
            pad(a="[2C] TS 9H", b="[2C] TH 9S", e="4D", f="5D", g="[2D] KS"),
            "ef ae ba eb ge",
            [
                "Make a gap in e: move 4♦ onto 5♦ in f.",
                "Swap the two 9s in a and b through the gap, so that both are in suit.",
                "Turn the card in g: move K♠ into e.",
            ],
        ),
    ],
)
def test_what_a_plan_is_called(position, moves, expected):
    assert texts(position, moves) == expected


def test_plans_with_the_same_idea_have_different_names():
    position = pad(g="[2C] 5S", b="6H", c="6D", h="[2C] 5D")
    plans = [stages_of(position, [position.parse_move(move)]) for move in ("gb", "gc", "hc")]
    assert names_of(plans) == [
        "Turn the card in g, with 5♠ from g to b",
        "Turn the card in g, with 5♠ from g to c",
        "Turn the card in h",
    ]


@pytest.fixture(scope="module")
def stages():
    found = []
    for start, moves in solver_plans():
        cut = stages_of(start, moves)
        assert [move for stage in cut for move in stage.moves] == moves
        assert [stage.position for stage in cut] == [start, *(stage.end for stage in cut[:-1])]
        found += cut
    return found


def test_no_stage_is_drawn_with_more_than_four_arrows(stages):
    assert max(len(stage.moves) for stage in stages) > 4
    for stage in stages:
        *better, fault = beside_fault(stage, stage.moves[0]).arrows
        assert 1 <= len(better) <= 3
        assert fault.is_fault
        for played in range(len(stage.moves)):
            marks = stage.marks(played)
            assert 1 <= len(marks.arrows) <= 4
            columns = end_of(stage.position, stage.moves[:played]).columns
            places = [place for arrow in marks.arrows for place in arrow[:2] if place.column >= 0]
            assert all(index < len(columns[column].cards) for column, index in places)


def test_a_stage_is_drawn_on_its_own_table_with_its_moves_in_order():
    position = pad(a="[2C] JC JD", b="QC", c="QH", gaps="d")
    (stage,) = stages_of(position, [Move.from_text("ad1"), Move.from_text("ab1")])
    picture = stage._repr_svg_()
    assert "Column d: empty." in picture and stage.text in picture
    assert re.findall(r"Arrow (.*?)\.", picture) == [
        "1 from card 3 of column a to column d",
        "2 from card 2 of column a to card 1 of column b",
    ]


def columns_in(text):
    return ["abcdefghij".index(name) for name in re.findall(r"\b[a-j]\b", text)]


def labels(cards):
    return [card.label for card in cards]


def runs(position):
    found = (run for column in position.columns for run in runs_of(column.face_up))
    return Counter(f"{run[0].label}–{run[-1].label}" for run in found)


def holds(aim, before, after):
    """Reads the words, and asks the engine. Returns the kind of aim."""
    aim = aim.replace(" a third time", "")
    where = columns_in(aim.rpartition(" in ")[2].partition(",")[0])
    if aim.startswith("Turn the card"):
        assert all(
            len(after.columns[c].face_down) < len(before.columns[c].face_down) for c in where
        )
    elif aim.startswith("Make"):
        assert len(after.gaps) > len(before.gaps)
        assert set(where) <= set(after.gaps) - set(before.gaps)
        assert ("second" in aim) == (
            len(before.gaps) == 1 and "gaps" not in aim and "new" not in aim
        )
    elif aim.startswith("Empty"):
        assert set(columns_in(aim.replace(" a 4th", ""))) <= set(after.gaps)
        assert len(after.gaps) > len(before.gaps)
    elif aim.startswith("Complete"):
        suit = re.search(r"set of (\w)", aim)[1].upper()
        assert suit in after.done[len(before.done) :] and ("last" in aim) == after.is_won
    elif aim.startswith("Join"):
        named = re.findall(f"{CARD}–{CARD}", aim)
        assert named and all(run in runs(after) - runs(before) for run in named)
    elif aim.startswith("Uncover"):
        (column,) = where
        assert after.columns[column].face_up[-1].label == re.search(CARD, aim)[0]
        assert len(after.columns[column].cards) < len(before.columns[column].cards)
    elif aim.startswith("Free"):
        free = [[c.face_up[-1] for c in p.columns if c.run] for p in (before, after)]
        (card, *_) = (card for card in free[1] if aim.startswith(f"Free {card.label}"))
        assert card.rank not in {other.rank for other in free[0]}
    elif aim.startswith("Fill"):
        assert before.gaps and not after.gaps
    elif aim.startswith("Swap"):
        assert Counter(len(c.cards) > 0 for c in before.columns) == Counter(
            len(c.cards) > 0 for c in after.columns
        )
        assert "both" not in aim or sum(runs(after).values()) <= sum(runs(before).values()) - 2
    else:
        assert aim.startswith(("Deal", "Clear cards", "Rearrange"))
    return aim.split()[0].rstrip(".")


def test_every_aim_is_true(stages):
    kinds = {holds(s.aim, s.position, end_of(s.position, s.moves)) for s in stages}
    assert kinds >= {"Turn", "Make", "Complete", "Join", "Uncover", "Fill", "Deal"}


STEP = rf"({CARD})(?:–({CARD}))?(?: from ([a-j]))? (?:onto ({CARD})(?: in ([a-j]))?|into ([a-j]))"


def followed(stage):
    """The face-up cards after doing just what the words say, in their order, as a reader would."""
    piles = [labels(column.face_up) for column in stage.position.columns]
    for first, last, source, onto, host, gap in re.findall(STEP, stage.idea.way):
        (source,) = columns_in(source) or stage.idea.columns
        hosts = [at for at, pile in enumerate(piles) if pile[-1:] == [onto]]
        (target,) = columns_in(host or gap) or hosts
        assert piles[target][-1:] == ([onto] if onto else [])
        assert piles[source][-1] == (last or first)
        ranks = [Card.parse(label).rank for label in piles[source]]
        count = Card.parse(first).rank - ranks[-1] + 1
        assert ranks[-count:] == list(range(ranks[-count], ranks[-1] - 1, -1))
        assert piles[source][-count] == first
        assert not onto or Card.parse(onto).rank == ranks[-count] + 1
        piles[target] += piles[source][-count:]
        del piles[source][-count:]
    return piles


def test_the_moves_that_are_named_can_be_played_in_that_order_and_lead_to_the_stages_end(stages):
    named = [stage for stage in stages if stage.idea.way]
    assert len(named) > 500
    for stage in named:
        end = end_of(stage.position, stage.moves)
        left = [[card.label for card in column.face_up if card] for column in end.columns]
        gone = 0
        for said, real in zip(followed(stage), left, strict=True):
            assert said[: len(real)] == real, stage.text
            gone += len(said) - len(real)
        assert gone == 13 * (len(end.done) - len(stage.position.done)), stage.text
    unnamed = {stage.idea.kind for stage in stages if not stage.idea.way}
    assert unnamed == {"swap", "deal"}


def test_only_a_stage_that_uses_a_gap_says_so(stages):
    for stage in stages:
        moves = [move for move in stage.moves if not move.is_deal]
        tables = accumulate(moves, Position.after, initial=stage.position)
        is_gap_used = any(m.target in now.gaps for now, m in zip(tables, moves, strict=False))
        assert is_gap_used or "through the gap" not in stage.text


def test_no_plan_repeats_a_stages_words():
    for start, moves in solver_plans():
        cut = stages_of(start, moves)
        assert len({stage.aim.partition(", so")[0] for stage in cut}) == len(cut)
        made = [
            column
            for s in cut
            if s.aim.startswith("Make")
            for column in columns_in(s.aim[7:].partition(", and")[0])
        ]
        assert len(set(made)) == len(made)
        assert not re.search("in suit, (then )?join", gist(cut, 3))
