"""A reason is given only if the fall goes when that one thing is changed."""

import re
from collections import Counter

import pytest

from spider_widget import Card, Position, lessons, review
from spider_widget.advice.faults import Comparison, Handicap
from spider_widget.advice.themes import Theme
from spider_widget.analysis.expert.calls import forecast_after, listed
from spider_widget.analysis.expert.coaching import Trials, fall
from tests.advice.plans import end_of, pairs
from tests.analysis.review.games import ONE_TEN, X, played, thrown_away
from tests.positions import pad

NEAR_A_SET = Position.from_text("""
suits: 2
a: [?? ?? ?? ??] 3H 2H JH 2H AH
b: [?? ?? ??] KH QS JH TH 9H 8H 7H
c: [?? ?? ?? ??] 8S 7S KS QS JS TS 9S
d: [?? ?? ?? ?? ??] 7S 6S
e:
f: [?? ?? ?? ??] 7H 6H 5S 5S 4H 3S 2H AH 5H 4S
g: [?? ?? ?? ??] KH 8S 9S
h: [?? ?? ?? ??] KS 7S 8H 9S
i: [?? ?? ??] KS 3S 2S AS QH JS TH 9H
j: [?? ?? ?? ?? ??] 7H 5H
stock: ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
stock: ?? ?? ?? ?? ?? ?? ?? ?? ?? ??
""")

# The theme, the position, a better and a poorer plan, and the fault that is found.
PINNED = [
    (
        "dealt too early",
        pad(2, deals=3, a=X + "5S", b=X + "6S"),
        ("ab", "deal"),
        "the deal came while you could still turn the card in a",
    ),
    (
        "prepared a deal badly",
        pad(2, deals=3, a=X + "3H QS..8S", b=X + "7H 2S AH", gaps="c"),
        ("bc1 deal", "ac1 deal"),
        "moving 8♠ into c leaves a worse table for the deal",
    ),
    (
        "wasted a gap",
        pad(2, deals=3, a=X + "9S", b=X + "4H", c=X + "5H", gaps="d"),
        ("bc", "ad"),
        "9♠ spends the gap in d, where the better plan still has one at the end",
    ),
    (
        "gave a gap to a King",
        pad(2, deals=3, a=X + "KS", b=X + "4H", c=X + "5S 5H", gaps="d"),
        ("bc", "ad"),
        "K♠ takes the gap in d, which is hard to get back: a King goes on no card",
    ),
    (
        "missed a gap",
        pad(2, deals=3, a="9S", b=X + "TS", c=X + "2H 9H", d=X + "5H", e=X + "4H"),
        ("ab ed", "cb ed"),
        "moving 9♥ onto 10♠ misses a gap in a: 9♠ needs that place",
    ),
    (
        "did not sort first",
        pad(4, deals=4, a=X + "QS..TS 9H..7H", b=X + "QH..TH 9S..7S", gaps="c", d=X + "4S"),
        ("ac3 ba cb dc", "dc"),
        "4♠ fills the gap in c too soon: it could first be used to swap the two 9s in a and b",
    ),
    (
        "missed a set",
        pad(4, deals=5, a=X + "KS..5S", b=X + "4S..AS", c=X + "4H"),
        ("ba", "ca"),
        "moving 4♥ onto 5♠ misses a set of spades",
    ),
    (
        "missed a set",
        NEAR_A_SET,
        ("ie2 ci2 ec2 ie3 bi5 eb3 ge1 dg2", "de2"),
        "all thirteen spades are in view, "
        "and moving 7♠–6♠ into e puts the set further out of reach",
    ),
    (
        "completed a set too soon",
        thrown_away().node.parent.position,
        ("bh1 deal", "ba1"),
        "completing the set now loses the game, as too few cards are left to deal on",
    ),
    (
        "wrong order",
        pad(2, deals=3, a=X + "2H 5S", b=X + "9S 6H", c=X + "7H"),
        ("bc ac deal", "ab deal"),
        "5♠ covers 6♥ too soon: 6♥ should move first",
    ),
    (
        "broke a run",
        pad(4, deals=5, a=X + "KS..8S", b=X + "8H 7S..3S"),
        ("ba deal", "deal"),
        "move 9 split 7♠ from 8♠, and after the deal they stay apart",
    ),
    (
        "missed a join",
        pad(2, deals=3, a=X + "9S..6S", b=X + "KS..TS", c=X + "TH"),
        ("ab", "ac"),
        "9♠–6♠ belongs on 10♠ in b, in suit",
    ),
    (
        "blocked a card",
        pad(
            4, deals=4, a=X + "2H 9S", b=X + "TH", c=X + "4H 9D", d=X + "5H", e=X + "JS", f=X + "QS"
        ),
        ("cb cd", "ab ef"),
        "9♠ takes the only free 10, which 9♦ needs",
    ),
    (
        "missed a turn",
        pad(2, deals=3, a=X + "2H 6S", b="[??] 6S 6S", c=X + "7H", d=X + "7H"),
        ("bc bd", "ac deal"),
        "moving 6♠ onto 7♥ gives up the chance to turn the card in b before the deal",
    ),
    (
        "dug in the wrong column",
        pad(2, deals=3, a="[?? ?? ?? ?? ??] 5S", b="[??] 5S", c=X + "6S"),
        ("bc", "ac"),
        "moving 5♠ onto 6♠ digs in a, which hides five cards; "
        "b, which hides one card, is nearer to being a gap",
    ),
]


def trials_of(position, better, poorer):
    seen = position.masked()
    plans = listed(seen, better), listed(seen, poorer)
    high, low = (forecast_after(seen, plan) for plan in plans)
    assert high > low
    comparison = Comparison(seen, *plans, broken={Card.parse("7S"): 9})
    return comparison, Trials(comparison, high, low)


@pytest.mark.parametrize(
    ("theme", "position", "plans", "fault"), PINNED, ids=[p[0] for p in PINNED]
)
def test_a_position_for_each_theme(theme, position, plans, fault):
    assert trials_of(position, *plans)[1].fault()[:2] == (theme, fault)


def test_every_theme_is_pinned_and_has_a_lesson():
    assert {row[0] for row in PINNED} == set(Theme)
    assert {theme.lesson for theme in Theme} <= set(lessons.course())


def test_a_true_fact_is_not_given_where_the_fall_would_stay_without_it():
    """The better plan joins 4♥ to 5♥, but would be as much better if that were a black 5."""
    position = pad(2, deals=3, a=X + "KS", b=X + "2S 4H", c=X + "5H", d=X + "8S", e=X + "9H")
    comparison, trials = trials_of(position, "bc de", "deal")
    assert "it joins 4♥ to 5♥" in [cause.merit for cause in comparison.causes()]
    assert trials.merit() == "it turns a card before the deal"


def test_no_cause_is_given_for_a_fall_that_none_explains():
    comparison, _ = trials_of(ONE_TEN, "cb", "ab deal")
    assert len(list(comparison.faults())) > 1

    class Unmoved(Trials):
        def _worth(self, start, moves):
            return 0.3 if moves[:1] == comparison.poorer[:1] else 0.5

    cause = Unmoved(comparison, 0.5, 0.3).fault()
    assert cause.theme is None
    assert comparison.reason(cause) == "Better: turn the card in c; move 9♥ onto 10♥ in b."


def test_a_review_gives_the_cause_and_then_the_plan():
    (mark,) = review(played(ONE_TEN, "ab")).marked
    assert mark.reason == (
        "9♠ takes 10♥, where 9♥ would be in suit. "
        "Better: turn the card in c; move 9♥ onto 10♥ in b."
    )
    assert fall(mark.before, mark.after) > 0.25


@pytest.mark.slow
def test_every_cause_states_true_facts_and_is_tried_on_a_whole_deck():
    themes = Counter()
    for start, better, poorer in pairs():
        move, comparison = poorer[0], Comparison(start, better, poorer)
        after, good, poor = start.after(move), end_of(start, better), end_of(start, poorer)
        free = [column.face_up[-1].rank for column in start.columns if column.run]
        for cause in [*comparison.faults(), *comparison.causes(), comparison.plain()]:
            themes[cause.theme] += 1
            fault, text = cause.fault, f"{comparison.reason(cause)} {cause.merit}".strip()
            assert "  " not in text and not re.search(r" [.,]|\bto[.,]|still[.,]", text), text
            trial = cause.trial.position if isinstance(cause.trial, Handicap) else cause.trial
            if isinstance(trial, Position):
                assert trial != start
                Position.checked(trial.suits, trial.columns, trial.stock, trial.done)
            elif trial:
                end_of(start, trial)
            if re.search("misses (a|one more) set", fault):
                assert len(good.done) > len(poor.done)
            if found := re.search("(?:misses|makes) (?:a|another) gap in (.)", text):
                column = "abcdefghij".index(found[1])
                tables = (end_of(start, better[:n]) for n in range(len(better) + 1))
                assert column not in start.gaps and any(column in now.gaps for now in tables)
            if re.search("(takes|spends|fills) the gap", fault):
                assert move.target in start.gaps and len(after.gaps) < len(start.gaps)
            if "the only free" in fault:
                assert free.count(start.columns[move.target].face_up[-1].rank) == 1
            if "another suit" in fault:
                assert after.columns[move.target].run == move.count
            if "a King goes" in fault:
                assert after.columns[move.target].face_up[0].rank == 13
            if "before the deal" in fault:
                assert poorer[-1].is_deal and good.hidden < start.hidden
            if "all thirteen" in fault:
                cards = {card for column in start.columns for card in column.face_up}
                suit = re.search(r"thirteen (.)", fault)[1].upper()
                assert sum(card.suit == suit for card in cards) == 13
    assert len(themes) >= 13, themes
