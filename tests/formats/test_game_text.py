import contextlib
import os
import pickle
import random
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from spider_widget import Game, IllegalMoveError, NotationError, Position, SpiderError
from spider_widget.formats import trees
from spider_widget.formats.games import read_any
from tests.engine.play import everything_in, tinker
from tests.formats.test_position_text import BLOG
from tests.platforms import posix_only
from tests.positions import pad

SAMPLE = Path(__file__).parent / "samples" / "format-1.spider"
SHUTTLE = pad(a="7H 6S", b="7D", c="7C")
LINE = ["fh1", "deal", "id1"]


def played(game):
    return [str(move) for move in game.moves]


def test_the_frozen_sample_reads_and_is_written_the_same():
    game = Game.load(SAMPLE)
    assert (game.code, played(game), game.assisted) == ("A7K3Q-2", ["fh1"], True)
    assert (game.seconds, game.clock.earlier_seconds) == (83.25, 12.5)
    assert game.history.root.comment == "Two suits.\nMind the {braces}."
    assert game.to_text() == SAMPLE.read_text()
    assert [str(game.redo()), str(game.redo()), game.node.comment] == ["deal", "de1", "Safer."]


@pytest.mark.parametrize("seed", range(20))
def test_all_that_a_game_holds_round_trips(seed):
    game = tinker(Game("A7K3Q-1" if seed % 2 else Game.from_pysol(seed + 1, 2).start), seed)
    assert everything_in(Game.from_text(game.to_text())) == everything_in(game)
    assert everything_in(pickle.loads(pickle.dumps(game))) == everything_in(game)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.text(max_size=40))
@example("a: 5S\n\n  # (x) @here \\n \\u0041 }{ \xa0\ufeff\t\x00\x1a\\")
@example("\\u0041" * 16)
def test_any_comment_and_bookmark_round_trip(text):
    game = Game(SHUTTLE)
    game.comment(text)
    game.bookmark(text)
    assert everything_in(Game.from_text(game.to_text().encode())) == everything_in(game)


def test_long_and_deeply_nested_games_need_no_recursion():
    game = Game(SHUTTLE)
    for main, side in [("ac", "ab"), ("bc", "ba")] * 750:
        game.play(main)
        game.undo()
        game.play(side, variation=True)
    text = game.to_text()
    assert ")" * 1500 in text
    assert Game.from_text(text).node.depth == 1500


@pytest.mark.parametrize(
    "moves",
    [
        "fh1 deal id1",
        "<fh1,deal, id1>",
        "FH; Deal; ID.",
        "1. fh 2. deal 3. id",
        "1) f-h\r\n2) deal\r\n\r\n3) i → d",
        "1\tfh\n2\tdeal\n3\ti to d!",
        "['fh1', 'deal', 'id1']",
        "Moves:\n  fh\xa0deal\n# then\nid",
    ],
)
def test_a_move_list_is_read_as_people_type_it(moves):
    game = Game("A7K3Q-2")
    game.play(moves)
    assert played(game) == LINE
    assert played(Game.from_text(f"A7K3Q-2\n{moves}")) == LINE


@pytest.mark.parametrize(
    "start",
    [
        "a7k3q-2 ",
        "Deal A7K3Q-2\n",
        "Games\nDeal: A7K3Q\nSuits: 2\n",
        "Be careful with this one\nA7K3Q-2\n",
        "https://example.org/?p=A7K3Q-2\n",
        "My game\n" + Game("A7K3Q-2").start.to_text(),
    ],
    ids=lambda _: "",
)
def test_a_typed_game_starts_from_a_code_or_a_position(start):
    game = Game.from_text((start + "fh deal id").encode("utf-16"))
    assert (game.start, played(game), game.assisted) == (Game("A7K3Q-2").start, LINE, True)


def test_a_title_above_a_move_list_is_passed_over_but_a_slip_is_not():
    game = Game("A7K3Q-2")
    with pytest.raises(NotationError, match=r"move 1 \(deall\)"):
        game.play("deall\nfh")
    game.play("My game\nfh deal id")
    assert played(game) == LINE


def test_pasted_text_may_be_a_code_an_address_a_position_or_a_game():
    assert read_any(" a7k3q-4\n").code == read_any("http://example.org/?p=A7K3Q-4").code
    assert read_any(BLOG).start == Position.from_text(BLOG)
    assert played(read_any(SAMPLE.read_text())) == ["fh1"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fh deal", "no deal code"),
        ("format: spider-game 5\nanything new", "line 1: this game is in format 5"),
        ("deal: A7K3Q-2\nclock: soon", "line 2: 'soon' is not a time"),
        ("deal: A7K3Q-2\nclok: 5", "line 2: 'clok: 5' is not a line of a game"),
        ("deal: A7K3Q-2\n" + SHUTTLE.to_text(), "line 1: .* not both"),
        ("A7K3Q-2\nfh\n\ndeal xy", r"line 4: move 3 \(xy\): 'xy' is not a move"),
        ("A7K3Q-2\nfh 1", "'1' stands alone"),
        ("A7K3Q-2\nfh (deal", "line 2: the variation .* never closed"),
        ("A7K3Q-2\nfh deal)", "closes no variation"),
        ("A7K3Q-2\nfh ()", "a variation begins with a move"),
        ("A7K3Q-2\nfh {\n\n} {oops", "line 4: the comment .* never closed"),
        ("A7K3Q-2\nfh @there", "'@there' means nothing"),
        ("A7K3Q-2\n" + "zz " * 200_001, "at most 200,000 moves"),
        ("A7K3Q-2\nfh" + "(fh" * 10_001, "at most 10,000 deep"),
        ("\n" * 100_001 + "A7K3Q", "at most 100,000 lines"),
        (" " * 5_000_001, "at most 5,000,000 characters"),
    ],
    ids=lambda _: "",
)
def test_an_unreadable_game_says_where_and_why(text, message):
    with pytest.raises(NotationError, match=message):
        Game.from_text(text)


def test_an_illegal_move_is_named_by_line_and_number():
    text = pad(a="4C", b="6C", c="5D").to_text() + "1. cb (1. ac\n2. cb1)"
    with pytest.raises(IllegalMoveError, match=r"line 13: move 2 \(cb1\): 4♣ cannot go on 6♣"):
        Game.from_text(text)


def test_damaged_text_raises_only_spider_errors():
    chance, read = random.Random(1), 0
    scraps = [*"()[]{}@#:?-\\\n\0 09²٣♠ßİ\ud800", "\\ud800", "9" * 5000, "stock", "done: ", "deal"]
    samples = [SAMPLE.read_text(), BLOG + "1. ab", SHUTTLE.to_text() + "done: \nab (ac) {x}"]
    for _ in range(700):
        text = chance.choice(samples)
        for _ in range(chance.randint(1, 3)):
            place = chance.randrange(len(text) + 1)
            text = text[:place] + chance.choice(scraps) + text[place + chance.randrange(3) :]
        with contextlib.suppress(SpiderError):
            Position.from_text(text.encode("utf-16", "ignore")[: chance.randrange(2000)])
        with contextlib.suppress(SpiderError):
            game = read_any(text)
            assert everything_in(Game.from_text(game.to_text())) == everything_in(game)
            read += 1
    assert read > 10


@posix_only
def test_saving_replaces_a_file_through_a_link_and_keeps_its_mode(tmp_path):
    file, link = tmp_path / "game.spider", tmp_path / "link"
    file.touch(mode=0o600)
    link.symlink_to(file)
    Game("A7K3Q-2").save(link)
    assert (Game.load(file).code, file.stat().st_mode & 0o777) == ("A7K3Q-2", 0o600)
    assert sorted(tmp_path.iterdir()) == [file, link]


def test_a_failed_save_leaves_the_old_file_alone(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    file = tmp_path / "game.spider"
    file.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(SpiderError, match="No space left"):
        Game().save(file)
    too_long = Game.load(SAMPLE)
    monkeypatch.setattr(trees, "MAX_ITEMS", 1)
    with pytest.raises(SpiderError, match="at most 1 moves"):
        too_long.save(file)
    assert (file.read_text(), list(tmp_path.iterdir())) == ("old", [file])


def test_a_file_that_cannot_be_loaded_is_named(tmp_path):
    with pytest.raises(SpiderError, match=r"cannot read .*absent"):
        Game.load(tmp_path / "absent")
    (tmp_path / "bad.spider").write_text("A7K3Q-2\nzz")
    with pytest.raises(NotationError, match=r"bad\.spider: line 2"):
        Game.load(tmp_path / "bad.spider")
