"""Other programs' forms. The samples are written here, from a deal of our own."""

import json
import pickle
import random
import re

import pytest

from spider_widget import Game, IllegalMoveError, Position, SpiderError
from spider_widget.cli import main
from spider_widget.formats.games import read_any
from tests.engine.test_following import comes_up
from tests.positions import pad

START = Game("C5TQ8-4").start


def spelt(card, ten):
    return str(card)[0].replace("T", ten) + card.suit.lower()


def hand_file():
    columns = [
        "".join(f"-{spelt(card, '0')} " for card in column.face_down) + spelt(column.cards[-1], "0")
        for column in START.columns
    ]
    stock = [" ".join(spelt(row[at], "0") for row in START.stock) for at in range(10)]
    return "\n".join(columns + stock) + "\n"


def deck_list(between="\n", as_dealt=False):
    rows = [[c.cards[depth] for c in START.columns if depth < len(c.cards)] for depth in range(6)]
    rows.append([card for row in START.stock[:: 1 if as_dealt else -1] for card in row])
    texts = [",".join(spelt(card, "10").lower() for card in row) for row in rows]
    return f"spider{between}" + f",{between}".join(texts)


def solvitaire(**more):
    piles = [
        [spelt(card, "10") for card in column.face_down] + [spelt(column.cards[-1], "10").upper()]
        for column in START.columns
    ]
    stock = [f"{card.rank}{card.suit}" for row in START.stock for card in row][::-1]
    return json.dumps({"tableau piles": piles, "stock": stock} | more, indent=1)


FORMS = {
    "hand": hand_file(),
    "signs and stock lines": "\n".join(
        hand_file().splitlines()[:10] + START.to_text().splitlines()[11:]
    ),
    "deck": deck_list(),
    "deck in one line": deck_list(","),
    "deck as dealt": deck_list(as_dealt=True).replace("spider", "Spider, in dealing order:"),
    "solvitaire": solvitaire(),
    "solvitaire in one line": json.dumps(json.loads(solvitaire())),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_everywhere_and_as_people_save_it(form):
    text = FORMS[form]
    saved = f"My game of Monday\n\n{text}\n\n".replace("\n", " \r\n")
    for variant in text, saved, saved.encode("utf-8-sig"), saved.encode("utf-16"):
        assert Position.from_text(variant) == START
        assert Game.from_text(variant).start == read_any(variant).start == START
    move = START.legal_moves()[0]
    numbered = f"move {move.source + 1} {move.target + 1} {move.count}  # first\ndeal # 1"
    for moves in numbered, f"<{move}>\ndeal":
        assert Game.from_text(f"{text}\n{moves}").position == START.after(move).after("deal")


@pytest.mark.parametrize("form", FORMS)
def test_the_command_takes_each_form(form, tmp_path, capsys):
    (file := tmp_path / "deal.txt").write_text(FORMS[form], encoding="utf-8")
    assert main(["solve", str(file)]) == 0
    game = Game(START)
    game.play(capsys.readouterr().out.split("\n", 1)[1])
    assert game.status == "won"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n".join(hand_file().splitlines()[:19]), "ten of their stock cards, not 19"),
        (hand_file()[:-3], "line 20: 4 stock cards, but line 11 has 5"),
        (hand_file().replace("-", ""), "does not say how they are dealt"),
        (deck_list().removeprefix("spider"), "does not say how they are dealt"),
        (deck_list().rpartition(",")[0], "a deck lists 104 cards, not 103"),
        (deck_list().replace("10h", "1h", 1), "'1H' is not a card"),
        (solvitaire(cells=["AS"]), "which has no 'cells'"),
        (solvitaire(stock=["ace"]), "'ace' is not a card"),
        (solvitaire(stock=[]), "54 cards, not 104"),
        (solvitaire()[:-9], "this JSON is damaged"),
        ('{"tableau piles": ' + "[" * 9000, "JSON"),
        *((pickle.dumps("PySolFC", n) + pickle.dumps("3", n), "a PySolFC save") for n in range(6)),
        ("--- Foundations ---------\n[]\t[]\n--- Tableau Piles -------\n##\t##", "Solvitaire's"),
        ('<?xml version="1.0"?>\n<cardgame game-type="spider">', "a KPatience save"),
        ("<!DOCTYPE html>\n<title>A game</title>", "a web page"),
        ("Talon: AS 2S\n<3S> 4S", "a board printed for Freecell Solver"),
    ],
    ids=range(21),
)
def test_what_is_damaged_or_not_read_is_refused_by_name(text, cause):
    with pytest.raises(SpiderError, match=cause):
        Game.from_text(text)


def with_short_row(spell, at=5):
    heading, *rows = deck_list().replace(",\n", "\n").replace(",", " ").splitlines()
    rows.insert(at, spell(rows.pop(5).split()))
    return "\n".join([heading, *rows])


@pytest.mark.parametrize(
    "text",
    [
        with_short_row(lambda cards: (" " * 7).join(cards)),
        with_short_row(lambda cards: "\t\t\t".join(cards)),
        with_short_row(lambda cards: ",,,".join(cards)),
        with_short_row(lambda cards: " " * 18 + " ".join(cards)),
        with_short_row(lambda cards: ",,,,,," + ",".join(cards)),
        with_short_row(" ".join, at=4),
    ],
    ids=range(6),
)
def test_a_short_row_that_may_not_be_on_a_to_d_is_refused(text):
    assert Position.from_text(with_short_row(" ".join)) == START
    with pytest.raises(SpiderError, match=r"line [67]: this short row may belong to other columns"):
        Position.from_text(text)


def test_solvitaire_writes_a_face_down_card_that_it_does_not_name():
    deal = json.loads(solvitaire())
    deal["tableau piles"] = [["##"] * (len(pile) - 1) + pile[-1:] for pile in deal["tableau piles"]]
    position = Position.from_text(json.dumps(deal))
    assert (position.columns, position.stock) == (START.masked().columns, START.stock)


def in_suits(text, suits):
    return re.sub(r"(?<=\b[2-9ATJQK])[SH]\b", lambda suit: suits["SH".index(suit[0])], text)


@pytest.mark.parametrize("suits", ["CH", "SD", "CD", "SC", "DH", "H", "D", "C"])
def test_any_one_or_two_suits_are_a_game_of_so_many(suits):
    real = Game("A7K3Q", suits=len(suits))
    whole, opening = (in_suits(p.to_text(), suits) for p in (real.start, real.start.masked()))
    assert Position.from_text(whole) == Position.from_text(whole.partition("\n")[2]) == real.start
    assert Position.from_text(opening) == real.start.masked()
    with pytest.raises(SpiderError, match=f"add a line such as suits: {len(suits)}"):
        Position.from_text(opening.partition("\n")[2])
    real.play("deal")
    row = in_suits(" ".join(map(str, real.start.stock[0])), suits)
    assert Game.from_text(f"{opening}<deal> {row}").position.masked() == real.position.masked()


def test_a_third_suit_in_a_game_of_two_is_refused():
    opening = in_suits(Game("A7K3Q-2").start.masked().to_text(), "CH")
    with pytest.raises(SpiderError, match="a 2-suit game has no spades beside hearts and clubs"):
        Game.from_text(f"{opening}<fh> 2S")


def test_a_deal_onto_a_gap_is_refused_as_another_programs_rule():
    with pytest.raises(IllegalMoveError, match="Some programs allow a deal onto a gap"):
        Game.from_text(Position.set_up(a="").to_text() + "deal")


def test_a_comment_is_never_garbled():
    text = "A7K3Q-2\nfh {7♠ on 8♥}\n".encode()
    assert Game.from_text(text + b"# caf\xe9").node.comment == "7♠ on 8♥"
    for bad in (b"deal {caf\xe9}", b"deal {Thanks,\n# caf\xe9}"):
        with pytest.raises(SpiderError, match=r"line 3: .* save the file as UTF-8"):
            Game.from_text(text + bad)


def moves_of(start, text):
    return " ".join(map(str, Game.from_text(start.to_text() + text).moves))


@pytest.mark.parametrize(
    "text", ["<ab> Ad", "<ab>ad", "<ab>\nAD", "<ab> → Ad", "ab A♦", "> <ab> Ad"]
)
def test_the_card_after_a_group_is_the_one_that_turned(text):
    start = pad(a="[AD] 6S", b="7S", d="2H")
    assert moves_of(start, text) == moves_of(start.masked(), text) == "ab1"
    assert moves_of(start.masked(), f"{text}\n<ad>") == "ab1 ad1"


def test_a_card_that_did_not_turn_is_refused():
    start = pad(a="[AD] 6S", b="7S", c="9H 8H", d="9S")
    with pytest.raises(
        SpiderError, match=r"line \d+: A♣ is said to come up, but the moves show A♦"
    ):
        moves_of(start, "<ab> Ac")
    with pytest.raises(SpiderError, match="but no card does"):
        moves_of(start, "<cd1> Ad")


@pytest.mark.parametrize("seed", range(4))
def test_a_game_written_in_groups_with_its_cards_is_followed(seed):
    real, text, group = Game.from_pysol(seed + 1), "", []
    while (hint := real.hint()) and real.node.depth < 60:
        group.append(str(hint.move))
        if cards := comes_up(real.position, hint.move):
            text += f"<{','.join(group)}> {' '.join(spelt(card, '0') for card in cards)}\n"
            group = []
        real.play(hint.move)
    game = Game.from_text(f"{real.start.masked()}{text}<{','.join(group)}>")
    assert (game.moves, game.position.masked()) == (real.moves, real.position.masked())


def test_two_letters_carry_a_mixed_run_but_not_in_play():
    start = pad(a="[TS] 8S 7H", b="", c="9S")
    assert moves_of(start, "ac") == moves_of(start, "<ac2>") == "ab1 ac1 bc1"
    for play in Game(start).play, lambda text: moves_of(start, text + "2"):
        with pytest.raises(IllegalMoveError, match="is not a run"):
            play("ac")
    with pytest.raises(IllegalMoveError, match=r"move 1 \(ac\): the gaps and spare cards give no"):
        moves_of(pad(a="[TS] 8S 7H", c="9S"), "ac")


def test_a_swap_exchanges_the_ends_of_two_columns():
    start = pad(e="KS QH JH", h="KH QS", b="")
    game = Game.from_text(start.to_text() + "<e2=h1>")
    assert len(game.moves) == 3
    ends = [" ".join(map(str, game.position.columns[at].face_up)) for at in (4, 7, 1)]
    assert ends == ["KS QS", "KH QH JH", ""]


@pytest.mark.parametrize("gaps", range(1, 5))
def test_as_many_runs_as_the_gaps_allow_are_carried(gaps):
    chance = random.Random(gaps)
    runs = min(2**gaps, 12)
    suits = [chance.choice("SH" if at % 2 else "DC") for at in range(runs)]
    cards = " ".join(rank + suit for rank, suit in zip("QJT98765432A", suits, strict=False))
    start = pad(a=f"[3S] {cards}", j="KS", **dict.fromkeys("bcde"[:gaps], ""))
    position = Game.from_text(start.to_text() + "aj").position
    assert " ".join(map(str, position.columns[9].face_up)) == f"KS {cards}"
    assert position.columns[1:9] == start.columns[1:9]


def test_a_first_move_that_is_spelt_like_a_card_is_no_column():
    game = next(
        game
        for number in range(1, 99)
        if "ad1" in map(str, (game := Game.from_pysol(number)).position.legal_moves())
    )
    blog = [f"({len(c.face_down)}) {c.face_up[0]}" for c in game.start.columns]
    for start in game.code, game.start.to_text(), "\n".join([*blog, "suits: 4", "stock: 50"]):
        turned = game.start.columns[0].face_down[-1]
        assert str(*Game.from_text(f"{start}\nad {turned.label}").moves) == "ad1"
