import json
import subprocess
import sys

import ipywidgets
import pytest
import traitlets

from spider_widget import Game, SpiderError, SpiderWidget, lessons
from tests.positions import pad
from tests.widget.client import Client


@pytest.fixture(autouse=True)
def close_widgets():
    yield
    ipywidgets.Widget.close_all()


@pytest.fixture
def widget():
    return SpiderWidget(Game(pad(1, a="KS..3S", b="2S", c="AS", gaps="defghij", done="S" * 7)))


def test_traits_follow_the_game(widget):
    label, seen = ipywidgets.IntText(), []
    ipywidgets.dlink((widget, "score"), (label, "value"))
    widget.observe(lambda change: seen.append(change.new), "status")
    widget.game.play("ba ca")
    assert (label.value, widget.move_count, seen) == (1298, 2, ["won"])


@pytest.mark.parametrize("name", ["score", "status", "move_count", "position", "last_move", "hint"])
def test_those_traits_are_read_only(widget, name):
    with pytest.raises(traitlets.TraitError):
        setattr(widget, name, getattr(widget, name))


def test_an_observer_may_move(widget):
    widget.observe(lambda change: change.new == 1 and widget.game.play("ca"), "move_count")
    widget.game.play("ba")
    assert (widget.move_count, widget.status, widget._state["moves"]) == (2, "won", 2)


def test_an_observer_that_raises_is_reported_and_holds_nothing_up(widget):
    widget.observe(lambda _: 1 / 0, "move_count")
    Client(widget._connection).play("ba")
    assert widget.score == widget.game.score == 1199
    assert "ZeroDivisionError" in widget._state["message"]["text"]


def test_cards_shown_in_a_lesson_are_hidden_again_in_the_players_game():
    widget = SpiderWidget(lessons.course()["runs"], face_up=True)
    widget._table.mode.leave()
    assert (widget.face_up, widget.game.assisted) == (False, False)
    assert len(widget._state["board"]["faces"]) == 10


def test_events_come_by_trait_or_by_message_and_count_once(widget):
    outbox = {"client": "page", "events": [Client(widget._connection).move_event("ba")]}
    widget.set_state({"_outbox": outbox})
    assert widget.move_count == 1
    outbox = {"client": "page", "events": [*outbox["events"], {**outbox["events"][0], "seq": 2}]}
    outbox["events"][1]["type"] = "undo"
    widget._handle_custom_msg(outbox, [])
    widget._handle_custom_msg(outbox, [])
    assert (widget.move_count, widget._state["message"]) == (0, None)


def test_options_reach_the_table_and_come_back():
    widget = SpiderWidget(Game("A7K3Q-4"), study=True, four_colour=True, view_only=True)
    assert widget._state["panels"] and widget._state["fourColour"] and widget._state["viewOnly"]
    Client(widget._connection).press("Study board")
    assert widget.study is False
    widget.face_up = True
    assert len(widget._state["board"]["faces"]) == 104


def test_marks_stay_with_their_position(widget):
    widget.mark(cards="2S", arrows="ba", caption="Join them")
    marks = widget._state["marks"]
    assert marks == {
        "cards": [(1, 0)],
        "arrows": [{"start": (1, 0), "end": (0, 10), "label": "", "fault": False}],
        "caption": "Join them",
    }
    assert "Join them" in widget._repr_mimebundle_()[0]["image/svg+xml"]
    widget.game.play("ba")
    assert widget._state["marks"]["caption"] == ""
    widget.game.undo()
    assert widget._state["marks"] == marks


@pytest.mark.parametrize(
    "arguments", [("A7K3",), ("A7K3Q", 3), ("A7K3Q-2", 4), (12,), (Game("A7K3Q-2"), 4), (None, 0)]
)
def test_a_wrong_argument_is_refused(arguments):
    with pytest.raises(SpiderError):
        SpiderWidget(*arguments)


def test_a_misspelt_option_is_refused():
    with pytest.raises(TypeError, match="face_up"):
        SpiderWidget(Game(), faceup=True)


def test_a_closed_widget_lets_go_of_its_game(widget):
    game = widget.game
    widget.close()
    game.play("ba")
    assert widget.move_count == 0


def test_playing_imports_nothing_heavy():
    script = (
        "import sys; from spider_widget import *\n"
        "game = SpiderWidget().game; game.play(game.hint().move)\n"
        "print({'numba', 'numpy', 'pandas', 'matplotlib', 'joblib'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120)
    assert printed == "set()\n"


def test_a_table_that_was_left_behind_shrinks_until_it_is_wanted():
    old, shown, unseen = (SpiderWidget("A7K3Q-2", study=True) for _ in range(3))
    sent = []
    old.observe(sent.append, "_esm")
    for table, mounted in ((old, False), (shown, True)):
        Client(table._connection).send("presence", visible=mounted, mounted=mounted)
    SpiderWidget("A7K3Q-2").game.play("deal")
    sizes = [len(json.dumps(table.get_state())) for table in (old, shown, unseen)]
    assert sizes[0] < 1500 and min(sizes[1:]) > 100_000
    assert old.move_count == 1
    old._handle_custom_msg({"missed": "bundle"}, [])
    assert (old._bundle, json.loads(old._whole)["moves"], sent) == (shown._bundle, 1, [])
