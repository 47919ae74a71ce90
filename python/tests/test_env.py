"""One environment, as Gymnasium's own checks and wrappers use it."""

import copy
import multiprocessing
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env, data_equivalence

import wingbeat

CLASSIC, LEVELS = "Wingbeat/Classic-v0", "Wingbeat/Levels-v0"
ROOT = Path(__file__).parents[2]


def fly(env, steps):
    """Every result of so many steps and of the resets between them."""
    results = []
    for step in range(steps):
        results.append(env.step(step % 17 == 0))
        if any(results[-1][2:4]):
            results.append(env.reset())
    return results


def test_check_env_passes_without_a_warning(env_id, obs_type, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    check_env(gymnasium.make(env_id, obs_type=obs_type, render_size=(48, 64)).unwrapped)


def test_a_seed_repeats_and_no_seed_does_not(env_id):
    first, second = gymnasium.make(env_id), gymnasium.make(env_id)
    first.reset(), second.reset()
    assert first.unwrapped.replay() != second.unwrapped.replay()
    first.reset(seed=2**70), second.reset(seed=2**70)
    assert data_equivalence(fly(first, 300), fly(second, 300), exact=True)


def test_the_test_split_has_other_courses(env_id):
    train, test = gymnasium.make(env_id), gymnasium.make(env_id, split="test")
    train.reset(seed=1), test.reset(seed=1)
    assert train.unwrapped.replay() != test.unwrapped.replay()


def test_a_perfect_agent_is_truncated_on_an_endless_course_and_terminated_by_a_finish():
    def last_step(env):
        env.reset(seed=1)
        pilot = wingbeat.Autopilot()
        while not any((result := env.step(pilot.act(env)))[2:4]):
            pass
        return result[2:]

    assert gymnasium.spec(CLASSIC).max_episode_steps == 10_000
    assert last_step(gymnasium.make(CLASSIC, max_episode_steps=200)) == (False, True, {"score": 4})
    terminated, truncated, info = last_step(gymnasium.make(LEVELS, levels="1-1"))
    assert (terminated, truncated) == (True, False) and info["stars"] >= 1


def test_the_standard_wrappers_work():
    env = gymnasium.make(CLASSIC, obs_type="pixels", pixel_size=(64, 48))
    env = wrappers.FrameStackObservation(wrappers.MaxAndSkipObservation(env, 2), 4)
    env = wrappers.Autoreset(wrappers.RecordEpisodeStatistics(wrappers.NormalizeReward(env)))
    assert env.reset(seed=1)[0].shape == (4, 48, 64)
    assert sum("episode" in env.step(0)[4] for _ in range(40)) == 2


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original_does(env_id, obs_type, copier):
    env = gymnasium.make(env_id, obs_type=obs_type, max_episode_steps=50)
    env.reset(seed=3)
    fly(env, 30)
    twin = copier(env)
    assert data_equivalence(fly(twin, 200), fly(env, 200), exact=True)


@pytest.mark.parametrize("method", [it for it in ("fork", "spawn") if it in multiprocessing.get_all_start_methods()])
@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")
def test_a_worker_process_carries_on_an_episode(method):
    env = gymnasium.make(LEVELS)
    env.reset(seed=3)
    env.step(1)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert data_equivalence(pool.apply(env.step, [0]), env.step(0), exact=True)


def test_a_pickle_of_version_1_opens():
    env = pickle.loads((Path(__file__).parent / "fixtures/environment-v1.pickle").read_bytes())
    fresh = gymnasium.make(LEVELS).unwrapped
    fresh.reset(seed=3)
    fly(fresh, 30)
    assert data_equivalence(fly(env, 200), fly(fresh, 200), exact=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_level_file_as_people_save_it_is_the_level(encoding, tmp_path):
    path = tmp_path / "my level.toml"
    path.write_text(next(ROOT.glob("levels/1-2*.toml")).read_text("utf-8"), encoding, newline="\r\n")
    envs = [gymnasium.make(LEVELS, levels=levels) for levels in ("1-2", path, [str(path)])]
    first, *others = [(env.reset(seed=1), fly(env, 100)) for env in envs]
    assert all(data_equivalence(first, other, exact=True) for other in others)


@pytest.mark.parametrize(
    ("env_id", "options", "message"),
    [
        (CLASSIC, {"obs_type": "rgb"}, '"features" or "pixels"'),
        (CLASSIC, {"pixel_size": (84, 84)}, "needs obs_type"),
        (CLASSIC, {"obs_type": "pixels", "pixel_size": 84}, "a width and a height"),
        (CLASSIC, {"render_size": (10**9, 8)}, "from 8 to 2,048"),
        (CLASSIC, {"split": "valid"}, '"train" or "test"'),
        (CLASSIC, {"difficulty": 3}, "only Wingbeat/Levels-v0"),
        (LEVELS, {"difficulty": 8}, "from 1 to 7"),
        (LEVELS, {"difficulty": (5, 2)}, "from 1 to 7"),
        (LEVELS, {"difficulty": 2.5}, "whole number"),
        (LEVELS, {"levels": []}, "at least one"),
        (LEVELS, {"levels": 3}, "ids or files"),
        (LEVELS, {"levels": [3]}, "ids or files"),
        (LEVELS, {"levels": "9-9"}, 'no file "9-9"'),
        (LEVELS, {"levels": ROOT / "pyproject.toml"}, "pyproject.toml: "),
        (LEVELS, {"levels": "1-1", "difficulty": 1}, "don't go with levels"),
    ],
)
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_wrong_option_is_named(make, env_id, options, message):
    with pytest.raises(ValueError, match=message):
        make(env_id, **options)


def test_a_wrong_action_or_moment_is_refused_and_changes_nothing():
    env = gymnasium.make(CLASSIC).unwrapped
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    for action in (True, np.True_, np.int8(1), np.array(0)):
        env.step(action)
    before = pickle.dumps(env)
    for action in (2, -1, 0.5, "1", None, [1], np.ones(2, int), 2**80):
        with pytest.raises(ValueError, match="an action is 0 or 1"):
            env.step(action)
    assert pickle.dumps(env) == before
    with pytest.raises(gymnasium.error.ResetNeeded, match="has ended"):
        for _ in range(100):
            env.step(0)
