from spider_widget import Game, Position
from spider_widget.advice.explanations import summarize
from spider_widget.advice.wording import percent
from spider_widget.analysis import expert
from spider_widget.widget.connection import Connection
from spider_widget.widget.feature import Mode
from spider_widget.widget.features.coach.line_player import PLAN_ARROWS
from tests.analysis.review.games import thrown_away
from tests.widget.client import Client
from tests.widget.waiting import Gate, settle, wait_until

DIGGING = Position.set_up(a="(2) 9S 8H 7S", b="TS", c="", d="", suits=2, deals=2)


def pressed(label, start):
    client = Client(Connection(Game(start)))
    client.press(label)
    settle(client.table)
    return client


def numbers(client):
    return [int(arrow["label"]) for arrow in client.state["marks"]["arrows"]]


def test_the_plan_is_numbered_arrows_and_a_sentence_and_can_be_stepped_through():
    plan = expert.expert(DIGGING)
    client = pressed("Coach", DIGGING)
    game = client.table.game
    assert summarize(DIGGING, plan)[1:] in client.text()
    assert numbers(client) == [*range(1, len(plan) + 1)][:PLAN_ARROWS]
    assert not game.assisted
    client.play(plan[:1])
    assert numbers(client)[0] == 2
    assert not game.assisted
    for _ in plan[1:]:
        client.press("Step")
    assert (game.moves, game.assisted, numbers(client)) == (plan, True, [])
    client.press("Next plan")
    settle(client.table)
    client.press("Step")
    assert game.moves[-1] == expert.expert(game.node.parent.position)[0]


def test_the_coach_is_given_no_hidden_card(monkeypatch):
    given = []
    monkeypatch.setattr(expert, "expert", lambda position, **_: given.append(position) or [])
    client = pressed("Coach", "A7K3Q-4")
    assert given == [client.table.game.position.masked()]
    assert "no way forward" in client.text()


def test_a_plan_for_an_earlier_position_is_never_shown(monkeypatch):
    gate = Gate(monkeypatch, expert, "expert")
    client = Client(Connection(Game("A7K3Q-2")))
    client.press("Coach")
    wait_until(gate.reached.is_set)
    gate.options["on_compile"]("Compiling the expert.")
    assert client.parts("Progress")[0]["label"] == "Compiling the expert."
    client.play("deal")
    gate.open()
    settle(client.table)
    assert client.state["marks"]["arrows"] == []
    assert "Ask the coach" in client.labels()


def watch(client, moves):
    for _ in range(moves):
        settle(client.table)
        client.send("tick")


def test_the_expert_plays_plan_after_plan_until_it_is_stopped():
    client = pressed("Watch the expert", "A7K3Q-2")
    watch(client, 8)
    client.press("Stop")
    watch(client, 2)
    twin = Game("A7K3Q-2")
    while len(twin.moves) < 8:
        twin.play(expert.expert(twin))
    assert client.table.game.moves == twin.moves[:8]
    assert client.table.game.assisted


def test_a_move_by_hand_stops_the_expert():
    client = pressed("Watch the expert", "A7K3Q-2")
    watch(client, 1)
    client.play("deal")
    watch(client, 2)
    assert client.state["moves"] == 2


def test_watching_ends_with_the_game():
    gaps = "".join(f"{column}:\n" for column in "defghij")
    ending = f"a: KS QS JS TS 9S 8S\nb: 7S 6S 5S\nc: 4S 3S 2S AS\n{gaps}done: S S S S S S S"
    client = pressed("Watch the expert", Position.from_text(ending))
    watch(client, 6)
    assert (client.state["status"], client.state["tick"]) == ("won", None)


def test_the_coach_of_a_lost_game_gives_the_reason():
    client = pressed("Coach", thrown_away().position)
    assert "Fewer than ten" in client.state["panels"][0]["blocks"][0]["text"]


def test_the_coach_and_the_solver_take_turns():
    client = pressed("Watch the expert", "A7K3Q-2")
    client.press("Can I still win?")
    settle(client.table)
    assert [panel["title"] for panel in client.state["panels"]] == ["Can I still win?"]
    assert client.state["tick"] is None


def test_a_lesson_gets_no_advice():
    client = pressed("Winning chances", "A7K3Q-2")
    client.table.show(Game("A7K3Q-1"), Mode(leave=None))
    assert not {"Coach", "Can I still win?", "Watch the expert"} & set(client.labels())
    assert client.state["meter"] is None


def test_the_bar_is_optional_and_says_whose_chances_it_shows():
    client = pressed("Winning chances", "A7K3Q-2")
    chances = expert.chances(client.table.game)
    meter = client.state["meter"]
    assert meter["label"] == f"The expert's chances: {percent(chances)}"
    assert meter["fraction"] == chances
    assert not client.table.game.assisted
    client.press("Winning chances")
    assert client.state["meter"] is None


def test_the_bar_names_no_old_figure_and_catches_up_with_quick_moves(monkeypatch):
    client = pressed("Winning chances", "A7K3Q-2")
    gate = Gate(monkeypatch, expert, "chances")
    client.play("deal deal deal")
    assert "%" not in client.state["meter"]["label"]
    assert len(client.table.jobs) == 1
    gate.open()
    settle(client.table)
    assert client.state["meter"]["fraction"] == expert.chances(client.table.game)


def test_a_failing_estimate_is_reported_once(monkeypatch):
    calls = []
    monkeypatch.setattr(expert, "chances", lambda *_, **__: calls.append(1) or 1 / 0)
    client = pressed("Winning chances", "A7K3Q-2")
    assert "ZeroDivisionError" in client.message
    assert calls == [1]
