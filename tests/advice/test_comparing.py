"""Each claim is read as words, and checked against the engine."""

import re
from collections import Counter
from itertools import accumulate, pairwise

from spider_widget import Card, Position, lessons
from spider_widget.advice.comparing import Course, claims
from spider_widget.advice.faults import fault_of
from spider_widget.advice.themes import Theme
from spider_widget.engine.column import Column
from tests.advice.plans import end_of, pairs
from tests.positions import pad

WORDS = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANKS = {"Ace": 1, "Jack": 11, "Queen": 12, "King": 13}


def numbers(text):
    words = re.findall(r"\w+", text.replace("of the 13", ""))
    return [int(w) if w.isdigit() else WORDS.index(w) for w in words if w.isdigit() or w in WORDS]


def tables(start, moves):
    return list(accumulate((m for m in moves if not m.is_deal), Position.after, initial=start))


def linked(position, test):
    pairs = (pair for column in position.columns for pair in pairwise(column.face_up) if all(pair))
    return sum(test(*pair) for pair in pairs) + 12 * len(position.done)


def ranks_with_a_move(end):
    (turned,) = (at for at, column in enumerate(end.columns) if column.face_up and not column.run)
    count = 0
    for rank in range(1, 14):
        columns = list(end.columns)
        columns[turned] = Column.of(columns[turned].face_down, (Card.of(rank, "S"),))
        table = Position(end.suits, tuple(columns), (), end.done)
        whole = (m for m in table.legal_moves() if m.count == columns[m.source].run)
        count += any(turned in (move.source, move.target) for move in whole)
    return count


def check(text, start, good, poor):
    ours, theirs, said = end_of(start, good), end_of(start, poor), numbers(text)
    columns = ["abcdefghij".index(name) for name in re.findall(r"\bin ([a-j])\b", text)]
    if "wins" in text:
        assert ours.is_won
    elif "completes" in text:
        assert len(ours.done) - len(theirs.done) == (said or [1])[0]
    elif "use of" in text:
        most, other = (max(len(p.gaps) for p in tables(start, plan)) for plan in (good, poor))
        assert other < most == (said or [1])[0]
    elif "last face-down" in text:
        (column,) = columns
        assert start.columns[column].face_down and not ours.columns[column].face_down
    elif "digs" in text:
        assert said == [
            len(end.columns[c].face_down) for end, c in zip((ours, theirs), columns, strict=True)
        ]
    elif "gap" in text:
        assert [len(ours.gaps), len(theirs.gaps)] == (said or [1, 0])
        assert start.gaps or "keeps" not in text
    elif "before any deal" in text:
        assert ours.hidden < start.hidden and poor[-1].is_deal and not good[-1].is_deal
    elif "to turn next" in text:
        moves = (move for move in ours.legal_moves() if move.source == columns[0])
        assert any(ours.after(move).hidden < ours.hidden for move in moves)
    elif "ranks would" in text:
        assert said == [ranks_with_a_move(ours), ranks_with_a_move(theirs)]
    elif "in suit" in text or "rank order" in text:
        test = (lambda a, b: a == b + 1) if "suit" in text else (lambda a, b: a.rank == b.rank + 1)
        assert said == [linked(ours, test) - linked(theirs, test)]
    else:
        name = re.fullmatch(r"the only free (\w+) stays uncovered", text)[1]
        rank = RANKS.get(name) or int(name)
        free = ([c.face_up[-1].rank for c in p.columns if c.run] for p in (start, ours, theirs))
        assert [min(ranks.count(rank), n) for ranks, n in zip(free, (2, 1, 1), strict=True)] == [
            1,
            1,
            0,
        ]


def test_every_claim_is_true():
    kinds = Counter()
    for start, good, poor in pairs():
        for claim in claims(Course(start, good), Course(start, poor)):
            check(claim.text, start, good, poor)
            kinds[claim.kind] += 1
    assert len([kind for kind, count in kinds.items() if count >= 5]) >= 10, kinds


def test_every_fault_is_true():
    themes = Counter()
    for start, better, played in pairs():
        theme, reason, _ = fault_of(start, played, better)
        themes[theme] += 1
        move, cause = played[0], reason.partition(" Better:")[0]
        after, good, poor = start.after(move), end_of(start, better), end_of(start, played)
        most, other = (max(len(p.gaps) for p in tables(start, plan)) for plan in (better, played))
        assert "  " not in reason and not re.search(r" [.,]|\bto[.,]", reason), reason
        assert (theme is Theme.DEALT_EARLY) == move.is_deal
        if "misses a set" in cause:
            assert len(good.done) > len(poor.done)
        if re.search("misses (a |an).*gap|misses gaps", cause):
            assert most > other
        if re.search("(takes|spends|fills) the gap|to fill", cause):
            assert move.target in start.gaps and len(after.gaps) < len(start.gaps)
        if "costs a gap" in cause:
            assert len(good.gaps) > len(poor.gaps)
        if "breaks the run" in cause:
            assert move.count < start.columns[move.source].run
        if "another suit" in cause:
            assert after.columns[move.target].run == move.count
        if "King" in cause:
            assert after.columns[move.target].face_up[0].rank == 13
        if "for the deal" in cause:
            assert played[-1].is_deal and better[-1].is_deal
        if "the poorer column" in cause:
            column = "abcdefghij".index(re.search(r" in ([a-j])\b", cause)[1])
            assert len(poor.columns[column].face_down) < len(start.columns[column].face_down)
        if "too soon" in cause:
            assert any((m.source, m.target) == (move.source, move.target) for m in better[1:])
    assert len(themes) >= 12, themes


def test_a_reason_leads_with_the_fault():
    position = pad(g="[2C] 5S", b="6H", deals=1)
    deal, turn = ([position.parse_move(move)] for move in ("deal", "gb"))
    assert fault_of(position, deal, turn)[:2] == (
        "dealt too early",
        "The deal came while you could still turn the card in g. Better: move 5♠ onto 6♥ in b.",
    )


def test_every_theme_has_a_lesson():
    assert {theme.lesson for theme in Theme} <= set(lessons.course())
