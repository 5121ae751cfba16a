"""The recipe in docs/guides/gymnasium.md, run as it is printed."""

import re
import warnings
from pathlib import Path

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from spider_widget import players

PAGE = (Path(__file__).parents[1] / "docs/guides/gymnasium.md").read_text(encoding="utf-8")
RECIPE, AGENT = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(scope="module")
def recipe():
    names = {}
    exec(RECIPE, names)
    yield names
    del gymnasium.registry["Spider-v0"]


@pytest.mark.parametrize("suits", [1, 4])
def test_gymnasiums_checker_has_no_complaint(recipe, suits):
    with warnings.catch_warnings(record=True) as complaints:
        warnings.simplefilter("always")
        check_env(gymnasium.make("Spider-v0", suits=suits).unwrapped)
    assert [str(complaint.message) for complaint in complaints] == []


def test_the_random_agent_plays_an_episode(recipe):
    names = dict(recipe)
    exec(AGENT, names)
    assert names["observation"] in names["env"].observation_space
    assert names["observation"]["deals"] < 5


def test_the_mask_is_the_legal_moves_all_through_a_win_that_pays_eight(recipe):
    env, moves = gymnasium.make("Spider-v0"), recipe["MOVES"]
    _, info = env.reset(seed=0)
    outcome = players.play(players.hint, env.unwrapped.position)
    rewards, ends = [], []
    for move in outcome.moves:
        allowed = {moves[action] for action in info["action_mask"].nonzero()[0]}
        assert allowed == set(env.unwrapped.position.legal_moves())
        observation, reward, terminated, _, info = env.step(recipe["ACTIONS"][move])
        assert observation in env.observation_space
        rewards.append(reward)
        ends.append(terminated)
    assert (len(moves), sum(rewards), ends.index(True)) == (1081, 8, len(ends) - 1)


def test_neither_an_illegal_action_nor_the_hidden_cards_change_what_is_seen(recipe):
    env = recipe["Spider"](suits=4)
    seen, info = env.reset(seed=0)
    env.position = env.position.masked().sample(1)
    again, reward, *_ = env.step(info["action_mask"].argmin())
    assert data_equivalence(again, seen) and reward == 0
