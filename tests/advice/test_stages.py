import re
from collections import Counter
from itertools import accumulate

import pytest

from spider_widget import Position
from spider_widget.advice.naming import names_of
from spider_widget.advice.stages import MOST_ARROWS, stages_of
from spider_widget.analysis.diagrams import beside_fault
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
    assert max(len(stage.moves) for stage in stages) > MOST_ARROWS
    for stage in stages:
        *better, fault = beside_fault(stage, stage.moves[0]).arrows
        assert 1 <= len(better) < MOST_ARROWS
        assert fault.is_fault
        for played in range(len(stage.moves)):
            marks = stage.marks(played)
            assert 1 <= len(marks.arrows) <= MOST_ARROWS
            columns = end_of(stage.position, stage.moves[:played]).columns
            places = [place for arrow in marks.arrows for place in arrow[:2] if place.column >= 0]
            assert all(index < len(columns[column].cards) for column, index in places)
    assert "<svg" in stages[0]._repr_svg_()


def columns_in(text):
    return ["abcdefghij".index(name) for name in re.findall(r"\b[a-j]\b", text)]


def labels(cards):
    return [card.label for card in cards]


def runs(position):
    found = (run for column in position.columns for run in runs_of(column.face_up))
    return Counter(f"{run[0].label}–{run[-1].label}" for run in found)


def holds(aim, before, after):
    """Reads the words, and asks the engine. Returns the kind of aim."""
    where = columns_in(aim.rpartition(" in ")[2].partition(",")[0])
    if aim.startswith("Turn the card"):
        assert all(
            len(after.columns[c].face_down) < len(before.columns[c].face_down) for c in where
        )
    elif aim.startswith("Make"):
        assert len(after.gaps) > len(before.gaps)
        assert set(where) <= set(after.gaps) - set(before.gaps)
        assert ("second" in aim) == (len(before.gaps) == 1 and "gaps" not in aim)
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


def test_every_move_that_is_named_is_made(stages):
    checked = 0
    for stage in stages:
        moves = [move for move in stage.moves if not move.is_deal]
        tables = list(accumulate(moves, Position.after, initial=stage.position))
        made = {
            (
                now.columns[m.source].face_up[-m.count].label,
                *labels(now.columns[m.target].face_up[-1:]),
            )
            for now, m in zip(tables, moves, strict=False)
        }
        pattern = rf"({CARD})(?:–{CARD})?(?: from ([a-j]))? (?:onto ({CARD})|into [a-j])"
        for card, source, onto in re.findall(pattern, stage.idea.way):
            assert ((card, onto) if onto else (card,)) in made
            assert all(
                card in labels(stage.position.columns[c].face_up) for c in columns_in(source)
            )
            checked += 1
        is_gap_used = any(m.target in now.gaps for now, m in zip(tables, moves, strict=False))
        assert is_gap_used or "through the gap" not in stage.text
    assert checked > 500
