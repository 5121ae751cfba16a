import json
from collections import Counter
from pathlib import Path

import pytest

from spider_widget import Game, NotationError, Position
from spider_widget.engine.cards import Generator
from spider_widget.engine.deals import ALPHABET, Deal
from spider_widget.formats.deal_codes import read_deal
from tests.positions import cards

SAMPLES = Path(__file__).parent / "samples"
FROZEN = json.loads((SAMPLES / "deals.json").read_text())
PYSOL = json.loads((SAMPLES / "pysol-deals.json").read_text())["deals"]


@pytest.mark.parametrize("code", FROZEN)
def test_a_code_names_the_same_deal_for_ever(code):
    assert Game(code).start.to_text().splitlines() == FROZEN[code]


def test_the_generator_is_splitmix64():
    generator = Generator(0)
    expected = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [generator.next() for _ in expected] == expected


@pytest.mark.parametrize("deal", PYSOL, ids=lambda deal: f"{deal['number']}-{deal['suits']}")
def test_pysol_numbers_give_pysol_layouts(deal):
    game = Game.from_pysol(deal["number"], deal["suits"])
    assert [column.cards for column in game.start.columns] == list(map(cards, deal["columns"]))
    assert list(game.start.stock) == list(map(cards, deal["stock"]))
    assert all(len(column.face_up) == 1 for column in game.start.columns)
    assert Game(game.code).start == game.start


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_new_game_has_the_standard_layout(suits):
    start = Game(suits=suits).start
    assert [len(column.face_down) for column in start.columns] == [5] * 4 + [4] * 6
    assert (len(start.stock), start.suits) == (5, suits)
    assert Position.from_text(start.to_text()) == start


@pytest.mark.parametrize(
    "text",
    [
        "01K3Q-2",
        " oik3q-2\n",
        "OLK3Q – 2",
        "\ufeff01K3Q\u200b-2",
        "https://example.org/play?p=01K3Q-2&x=1",
        "see <https://example.org/?a=b&p=01k3q-2>.",
        "01K3Q-2.",
        "01k3q-2),",
    ],
)
def test_a_code_is_read_as_people_write_it(text):
    assert Game(text).code == "01K3Q-2"


@pytest.mark.parametrize("text", ["", "A7K3", "A7K3QQ", "A7K3U", "A7 K3Q", "?p=", "A" * 5000])
def test_anything_else_is_not_a_code(text):
    with pytest.raises(NotationError, match="deal code"):
        Game(text)


def test_every_letter_of_a_code_round_trips():
    assert all(str(read_deal(letter * 5 + "-4")) == letter * 5 + "-4" for letter in ALPHABET)


def test_consecutive_codes_put_every_card_everywhere_evenly():
    deals, counts = 1500, Counter()
    for number in range(deals):
        position = Deal(number, 4).position()
        parts = [column.cards for column in position.columns] + list(position.stock)
        counts.update(enumerate(card for part in parts for card in part))
    expected, freedom = deals / 52, 103 * 51
    chi_square = sum((count - expected) ** 2 / expected for count in counts.values())
    assert len(counts) == 104 * 52
    # Dealing without replacement raises the mean by 104/103. The margin is four deviations.
    assert abs(chi_square * 103 / 104 - freedom) < 4 * (2 * freedom) ** 0.5
