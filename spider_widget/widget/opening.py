"""Setting a table up: its features, and the first game on it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from spider_widget.analysis.solver import Solution
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.position import Position
from spider_widget.environment import IN_PYODIDE, is_installed
from spider_widget.formats.deal_codes import read_deal
from spider_widget.storage.reading import SavedGame
from spider_widget.storage.store import MemoryShelf
from spider_widget.teaching.challenges import Challenge, find_challenge
from spider_widget.teaching.lesson import Lesson
from spider_widget.teaching.step import Step
from spider_widget.widget.feature import CURRENT_MODE, Feature
from spider_widget.widget.features.advisers import Advisers
from spider_widget.widget.features.aids import Finish, Options, Unseen
from spider_widget.widget.features.challenge_list import Challenges, ExpertsGame
from spider_widget.widget.features.classes import HandIn, Students
from spider_widget.widget.features.clipboard import Clipboard
from spider_widget.widget.features.coach import BlunderWarning, ChancesBar, Coach
from spider_widget.widget.features.following import Following
from spider_widget.widget.features.lesson_menu import LessonMenu
from spider_widget.widget.features.lesson_records import Handouts
from spider_widget.widget.features.new_game import DealPicker, NewGame, NoUndo
from spider_widget.widget.features.past_games import PastGames, Statistics
from spider_widget.widget.features.review_menu import MyProgressItem, ReviewRequest
from spider_widget.widget.features.saving import Dealer, KnownDeal, Saving
from spider_widget.widget.features.solver_panel import SolverPanel
from spider_widget.widget.features.study import StudyBoard, UnsavedBoards
from spider_widget.widget.settings import Setting
from spider_widget.widget.table import Table


class Site(NamedTuple):
    """What the offline page has from a teacher: lessons' texts by their names, and challenges."""

    lessons: Mapping[str, str] = {}
    challenges: Sequence[Challenge] = ()


class NamedLesson(NamedTuple):
    """As in a link."""

    name: str


def open_table(table: Table, start: object, suits: int | None, site: Site, saved: bool) -> None:
    # A table that is given a game, a position, a solution or a review saves no game.
    is_own = isinstance(start, str | NamedLesson | SavedGame | Lesson | Step | None)
    saving = Saving(table) if is_own and (saved or isinstance(start, SavedGame)) else None
    dealer, advisers, store = Dealer(table, saving), Advisers(), saving.store if saving else None
    can_search = IN_PYODIDE or is_installed("numba")
    challenges = Challenges(table, dealer, site.challenges)
    handouts = Handouts(store.handouts if store else MemoryShelf(), site.lessons)
    students = saving and Students(table, saving.store, partial(_reopen, table, saving, site))
    handing_in = students and HandIn(table, students, handouts, challenges)
    challenges.hand_in = handing_in.button if handing_in else None
    challenges.change_student = students.button if students else None
    lessons = LessonMenu(table, store, handouts, challenges, dealer.back_to_play)
    dealing = NewGame(table, dealer, challenges, DealPicker(table) if can_search else None)
    expert = ExpertsGame(table, challenges, dealer.back_to_play) if can_search else None
    # The order of their buttons and panels, and in which they hear of changes.
    features = [
        saving,
        challenges,
        dealing,
        NoUndo(table, dealing.onward, expert),
        saving and Statistics(table, saving),
        expert,
        saving and PastGames(table, saving, dealer.back_to_play),
        Clipboard(table, dealer, challenges, lessons.open_text),
        Following(table),
        Finish(table),
        UnsavedBoards(table, saves_play=saving is not None),
        CURRENT_MODE,
        can_search and Coach(table, advisers),
        can_search and SolverPanel(table, advisers),
        can_search and ChancesBar(table),
        can_search and ReviewRequest(table, advisers, dealer.back_to_play, saving),
        can_search and BlunderWarning(table),
        lessons,
        lessons.practice,
        can_search and store and MyProgressItem(table, store, lessons.take, dealer.back_to_play),
        handing_in,
        Options(table),
        Unseen(table),
        StudyBoard(table),
        (saved or saving) and KnownDeal(table, saving, advisers),
    ]
    table.installed = [feature for feature in features if isinstance(feature, Feature)]

    if start is None:
        if saving:
            saving.follow_player(suits)
        if not (suits is None and lessons.practice.resume_puzzle()):
            dealer.resume_or_deal(suits)
            if (site.lessons or site.challenges) and not table.game.node.depth:
                lessons.open_list()
    elif isinstance(start, NamedLesson):
        lessons.open_named(start.name)
    elif isinstance(start, str) and (challenge := find_challenge(start)):
        if suits is not None:
            raise InvalidValueError(f"a challenge has its own suits, so leave out {quote(suits)}")
        challenges.open(challenge)
    elif isinstance(start, str):
        dealer.open_deal(read_deal(start, suits, table.settings[Setting.SUITS]), start)
    elif isinstance(start, SavedGame) and saving:
        saving.resume(start)
    elif isinstance(start, Lesson | Step):
        if suits is not None:
            raise InvalidValueError(f"a lesson has its own suits, so leave out {quote(suits)}")
        lessons.take(Lesson("Exercise", start) if isinstance(start, Step) else start)
    else:
        _show_given(table, start, suits, advisers)


def _reopen(table: Table, saving: Saving, site: Site) -> None:
    """Another student has been chosen, who gets nothing of the last one's."""
    saving.close()
    table.own_game, table.settings = None, {Setting.SUITS: table.settings[Setting.SUITS]}
    table.hide_face_down()
    open_table(table, None, None, site, saved=True)


def _show_given(table: Table, start: object, suits: int | None, advisers: Advisers) -> None:
    from spider_widget.analysis.review import Review
    from spider_widget.widget.features.review_mode import ReviewMode

    if not isinstance(start, Game | Position | Solution | Review):
        raise InvalidValueError(
            "a table shows a deal code, a Game, a Position, a solution, a review or one "
            f"lesson, not {quote(start)}"
        )
    if isinstance(start, Position):
        start = Game(start)
    game = start if isinstance(start, Game) else start.game()
    if suits not in (None, game.suits):
        raise InvalidValueError(f"the game has {game.suits} suits, not {quote(suits)}")
    if isinstance(start, Review):
        ReviewMode(None, table, start, advisers).show()
        return
    table.study |= isinstance(start, Solution)
    table.show(game)
    if isinstance(start, Solution) and start.verdict != "won":
        table.say(f"There is no line to replay: the solver's verdict is {start.verdict}.")
