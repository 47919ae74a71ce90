"""The native batch, against Gymnasium's own vector environment."""

import pickle
import sys
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

import wingbeat

CLASSIC, LEVELS = "Wingbeat/Classic-v0", "Wingbeat/Levels-v0"


def pair(env_id, count, mode=AutoresetMode.NEXT_STEP, **options):
    options["max_episode_steps"] = 55
    native = gymnasium.make_vec(env_id, count, autoreset_mode=mode, **options)
    assert isinstance(native, wingbeat.WingbeatVectorEnv)
    return native, gymnasium.make_vec(env_id, count, "sync", {"autoreset_mode": mode}, **options)


def fly(envs, steps=160, seed=5):
    results = [] if seed is None else [envs.reset(seed=seed)]
    for actions in np.random.default_rng(1).random((steps, envs.num_envs)) < 0.06:
        results.append(envs.step(actions.astype(int)))
        ended = results[-1][2] | results[-1][3]
        if envs.metadata["autoreset_mode"] == AutoresetMode.DISABLED and ended.any():
            results.append(envs.reset(options={"reset_mask": ended}))
    return results


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_equals_single_environments_and_its_arrays_never_change(env_id, obs_type, mode):
    native, plain = pair(env_id, 5, mode, obs_type=obs_type)
    assert (native.observation_space, native.action_space) == (plain.observation_space, plain.action_space)
    for ours, theirs in zip(fly(native), fly(plain), strict=True):
        assert data_equivalence(ours, theirs, exact=True)


def test_threads_change_nothing():
    one, three = (gymnasium.make_vec(LEVELS, 301, obs_type="pixels", num_threads=it) for it in (1, 3))
    assert data_equivalence(fly(one, 40), fly(three, 40), exact=True)


@pytest.mark.parametrize(
    "wrap",
    [
        wrappers.NormalizeObservation,
        wrappers.NormalizeReward,
        wrappers.FlattenObservation,
        wrappers.DictInfoToList,
        lambda envs: wrappers.ClipReward(envs, -0.5, 0.5),
    ],
)
def test_a_standard_wrapper_gives_what_it_does_on_single_environments(wrap):
    native, plain = pair(LEVELS, 4)
    assert data_equivalence(fly(wrap(native)), fly(wrap(plain)), exact=True)


def test_episode_statistics_are_recorded():
    native, plain = (wrappers.RecordEpisodeStatistics(it) for it in pair(CLASSIC, 4))
    fly(native), fly(plain)
    assert native.return_queue == plain.return_queue and len(native.return_queue) > 8


def test_a_pickled_batch_goes_on_as_the_original_does():
    envs, _ = pair(LEVELS, 4, AutoresetMode.SAME_STEP)
    fly(envs, 50)
    twin = pickle.loads(pickle.dumps(envs))
    assert data_equivalence(fly(twin, seed=None), fly(envs, seed=None), exact=True)


def test_another_thread_runs_during_a_step():
    envs = gymnasium.make_vec(CLASSIC, 256, obs_type="pixels", num_threads=1)
    envs.reset(seed=1)
    actions, may_run, has_run = np.zeros(256, np.int64), threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: may_run.wait() and has_run.set())
    interval = sys.getswitchinterval()
    # Python now never takes the GIL from this thread.
    sys.setswitchinterval(1000)
    try:
        other.start()
        may_run.set()
        assert any(envs.step(actions) and has_run.is_set() for _ in range(1000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_wrong_input_is_named_and_changes_nothing():
    envs = gymnasium.make_vec(CLASSIC, 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset(seed=1)
    before = pickle.dumps(envs)
    for call, message in [
        (lambda: envs.step([0]), r"shape \(2,\)"),
        (lambda: envs.step([[0], [1]]), r"shape \(2, 1\)"),
        (lambda: envs.step([0.0, 1.0]), "not float64"),
        (lambda: envs.step([1, 2]), "0 or 1, not 2"),
        (lambda: envs.reset(seed=[1]), "must be 2 seeds"),
        (lambda: envs.reset(seed=-1), "at least 0"),
        (lambda: envs.reset(options={"level": 1}), "only option"),
        (lambda: envs.reset(options={"reset_mask": [1, 0]}), "booleans"),
        (lambda: envs.replay(2), "from 0 to 1"),
        (lambda: envs.replay(0, previous=True), "no previous episode"),
        (lambda: gymnasium.make_vec(CLASSIC, 10**12), "num_envs"),
    ]:
        with pytest.raises((ValueError, IndexError), match=message):
            call()
    assert pickle.dumps(envs) == before
