"""Programs and pickles from every release keep working. The samples may grow, and never change."""

import inspect
import pickle
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

import spider_widget
from spider_widget import Card, Game, Hint, Position, Review, Solution, SpiderWidget, players, saves
from spider_widget.analysis import expert
from spider_widget.cli import main

SAMPLES = Path(__file__).parent / "samples"
CALLS = [
    call
    for release in sorted(SAMPLES.glob("interface-*.txt"))
    for call in release.read_text(encoding="utf-8").splitlines()
]
FLAGS = {
    "play": "--port --no-browser",
    "solve": "--suits --seconds --positions --shortest",
    "analyze": "--suits --seconds --positions --shortest --pysol -o --output --format -j --jobs "
    "-q --quiet",
    "review": "-o --output -q --quiet",
    "site": "--pyodide --lesson --challenge --no-undo",
}
ERRORS = {
    "NotationError": ValueError,
    "IllegalMoveError": ValueError,
    "InvalidPositionError": ValueError,
    "FileError": OSError,
    "UnavailableError": Exception,
}


@pytest.fixture(scope="module")
def pickled():
    return pickle.loads((SAMPLES / "release-1.pickle").read_bytes())


def faults(promised, actual):
    """The ways in which a call that fits `promised` might not fit `actual`."""
    new, order = dict(actual.parameters), list(actual.parameters)
    for place, (name, old) in enumerate(promised.parameters.items()):
        now = new.pop(name, None)
        if now is None:
            yield f"{name} has gone"
        elif old.default not in (old.empty, now.default):
            yield f"{name} has another default"
        elif old.kind is old.POSITIONAL_OR_KEYWORD and (now.kind, order[place]) != (old.kind, name):
            yield f"{name} has lost its place"
    for name, added in new.items():
        if added.default is added.empty and added.kind is not added.VAR_KEYWORD:
            yield f"{name} is now required"


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.partition("(")[0])
def test_a_public_name_takes_the_arguments_that_it_took(call):
    name, _, parameters = call.partition("(")
    found = pkgutil.resolve_name(f"spider_widget.{name}")
    if parameters:
        promised = inspect.signature(eval(f"lambda {parameters.removesuffix(')')}: None"))
        assert list(faults(promised, inspect.signature(found))) == []


@pytest.mark.parametrize(
    ("changed", "fault"),
    [
        (lambda a: None, "b has gone"),
        (lambda a, b=2: None, "b has another default"),
        (lambda a, *, b=1: None, "b has lost its place"),
        (lambda a, c=0, b=1: None, "b has lost its place"),
        (lambda a, b=1, *, c: None, "c is now required"),
    ],
)
def test_a_broken_signature_is_noticed(changed, fault):
    promised = inspect.signature(lambda a, b=1: None)
    assert list(faults(promised, inspect.signature(changed))) == [fault]


def test_objects_have_their_documented_attributes(pickled):
    game, widget = pickled["game"], SpiderWidget(Game("A7K3Q-2"))
    column = game.position.columns[0]
    documented = [
        (game, "position start moves score seconds code suits assisted status loss node"),
        (game.node, "move position parent children comment bookmark"),
        (game.position, "columns stock done gaps hidden suits is_won is_known"),
        (column, "face_down face_up run"),
        (column.face_up[0], "rank suit known"),
        (game.moves[0], "source target count is_deal"),
        (widget.game.hint(), "move kind reason"),
        (game.start.explain("fh"), "gains costs"),
        (pickled["solution"], "verdict start moves score positions seconds"),
        (pickled["review"], "decisions marked chances cost luck last_winnable is_won"),
        (pickled["review"].decisions[0], "number move grade before after cost luck better reason"),
        (pickled["outcome"], "result won reason moves position score decisions seconds slowest"),
    ]
    for thing, names in documented:
        assert [name for name in names.split() if not hasattr(thing, name)] == [], type(thing)
    traits = {"score", "move_count", "status", "study", "face_up", "view_only", "four_colour"}
    assert traits | {"game", "position", "last_move", "hint"} <= set(widget.trait_names())
    widget.close()


def test_ranked_plans_and_rollouts_keep_their_names():
    promised = {
        players.candidates: lambda position, n=5, effort=1: None,
        players.rollout: lambda position, plans, games=1000, *, seed=0, jobs=None, progress=None: 0,
    }
    for call, promise in promised.items():
        assert list(faults(inspect.signature(promise), inspect.signature(call))) == []
    assert (players.appraise, players.chances_after) == (expert.appraise, expert.chances_after)
    [plan] = players.candidates(Game("A7K3Q-1"), 1)
    assert pickle.loads(pickle.dumps(plan)) == plan
    assert {"position", "moves", "chances", "outcomes"} <= vars(plan).keys()


def test_luck_and_the_tables_keep_their_names():
    promised = {
        spider_widget.luck: lambda games, *, progress=None: None,
        players.positions: lambda table, deals=(): None,
        players.join: lambda games, solved: None,
        players.ranking: lambda games, *, confidence=0.95: None,
        Position.features: lambda self: None,
    }
    for call, promise in promised.items():
        assert list(faults(inspect.signature(promise), inspect.signature(call))) == []
    found = spider_widget.luck([])
    assert {"deals", "turns", "summary", "plot", "to_frame"} <= set(dir(found))
    assert {"count", "percentile", "p"} <= set(dir(found.deals))
    columns = "game suits number move kind cards percentile"
    assert set(columns.split()) <= set(found.to_frame())
    features = """suits deals_left sets hidden face_up gaps open_columns in_suit_links
        off_suit_links breaks longest_run suit_in_view legal_moves in_suit_moves turning_columns
        exposed_ranks exposed_kings exposed_aces"""
    assert set(features.split()) <= Game("A7K3Q-2").start.features().keys()


def test_naming_luck_and_counting_features_import_no_compiled_package():
    code = (
        "import sys; from spider_widget import Game, luck, players; Game().position.features();"
        "print({'matplotlib', 'numba', 'numpy', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_errors_keep_their_bases():
    for name, base in ERRORS.items():
        assert {base, spider_widget.SpiderError} <= set(getattr(spider_widget, name).__mro__)
    assert issubclass(saves.StorageError, spider_widget.SpiderError)


@pytest.mark.parametrize("command", FLAGS)
def test_the_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert set(FLAGS[command].split()) <= set(capsys.readouterr().out.replace(",", " ").split())


def test_a_pickled_game_and_its_positions_and_moves_open_whole(pickled):
    game = pickled["game"]
    assert (game.code, game.seconds, game.node.bookmark) == ("A7K3Q-2", 83.25, "safer")
    assert game.node.parent.children[0].comment == "Natural."
    assert [str(move) for move in pickled["moves"]] == ["fh1", "deal", "de1"]
    assert pickled["moves"] == game.moves
    assert (pickled["position"], pickled["masked"]) == (game.position, game.position.masked())
    assert pickled["position"].legal_moves() == game.position.legal_moves()


@pytest.mark.parametrize(("name", "score"), [("solution", 1177), ("ending", 1298)])
def test_a_pickled_solution_still_wins(pickled, name, score):
    solution = pickled[name]
    game = solution.game()
    game.play(solution.moves)
    assert (solution.verdict, solution.score) == (game.status, game.score) == ("won", score)


def test_a_pickled_review_and_outcome_still_give_their_games(pickled):
    assert pickled["review"].game().moves == []
    assert [str(decision.move) for decision in pickled["review"].decisions] == ["ba1", "ca1"]
    assert pickled["outcome"].game().start == pickled["ending"].start


def test_the_types_that_users_receive_are_exported(pickled):
    game = Game("A7K3Q-2")
    received = game.position, game.start.stock[0][0], game.hint(), pickled["ending"]
    assert [*map(type, (*received, pickled["review"]))] == [Position, Card, Hint, Solution, Review]


def test_the_engine_imports_nothing_above_it_until_that_is_called_for():
    code = (
        "import sys, spider_widget; spider_widget.Game.from_pysol(1).status;"
        "print({name.split('.')[1] for name in sys.modules if name.startswith('spider_widget.')})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "{'engine'}"
