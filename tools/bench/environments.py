"""Measures Wingbeat beside flappy-bird-gymnasium and envpool, in one run. It needs an idle machine.

pip install . flappy-bird-gymnasium envpool && python tools/bench/environments.py
"""

import itertools
import resource
import statistics
import time
from collections.abc import Callable
from typing import Any

import envpool
import flappy_bird_gymnasium  # noqa: F401
import gymnasium
import numpy as np

import wingbeat  # noqa: F401

# Flaps at random, about as often as a bird needs to. Episodes are short, so resets count for much.
FLAP_SHARE = 0.08
SECONDS, ROUNDS = 0.6, 3
CLASSIC, LEVELS, PEER = "Wingbeat/Classic-v0", "Wingbeat/Levels-v0", "FlappyBird-v0"

# Makes some steps, and returns how many.
Work = Callable[[], int]


def single(env_id: str, *, renders: bool = False, **options: Any) -> Work:
    env = gymnasium.make(env_id, render_mode="rgb_array" if renders else None, **options)
    env.reset(seed=1)
    actions = (np.random.default_rng(1).random(100 if renders else 5000) < FLAP_SHARE).astype(int).tolist()

    def work() -> int:
        for action in actions:
            if any(env.step(action)[2:4]):
                env.reset()
            if renders:
                env.render()
        return len(actions)

    return work


def stepping(envs: Any, count: int, share: float = FLAP_SHARE) -> Work:
    actions = itertools.cycle((np.random.default_rng(1).random((251, count)) < share).astype(np.int64))
    return lambda: len(envs.step(next(actions))[0])


def batch(env_id: str, count: int, **options: Any) -> Work:
    envs = gymnasium.make_vec(env_id, count, **options)
    envs.reset(seed=1)
    return stepping(envs, count)


def piloted(env_id: str, count: int, **options: Any) -> Work:
    """With a rule that keeps above the next gap's bottom, and so flies far. Its time is included."""
    envs = gymnasium.make_vec(env_id, count, **options)
    seen = envs.reset(seed=1)[0]

    def work() -> int:
        nonlocal seen
        seen = envs.step(seen[:, 4] < 0.1)[0]
        return count

    return work


def cart_pole(count: int) -> Work:
    envs = envpool.make("CartPole-v1", "gymnasium", num_envs=count, num_threads=1)
    envs.reset()
    return stepping(envs, count, 0.5)


def rate(work: Work) -> float:
    start, steps = time.perf_counter(), 0
    while time.perf_counter() - start < SECONDS:
        steps += work()
    return steps / (time.perf_counter() - start)


def compare(name: str, ours: Work, others: dict[str, Work]) -> None:
    """They take turns, after one round to warm up."""
    rounds = [[rate(work) for work in [ours, *others.values()]] for _ in range(1 + ROUNDS)][1:]
    own, *rates = (statistics.median(column) for column in zip(*rounds, strict=True))
    ratios = (f"{own / it:.2f} x {other} ({it:,.0f})" for other, it in zip(others, rates, strict=True))
    print(f"{name}: {own:,.0f} a second; {'; '.join(ratios)}", flush=True)


def peak_memory(steps: int) -> None:
    for env_id in (CLASSIC, LEVELS):
        work, peaks = piloted(env_id, 1024), []
        for share in (0.1, 0.9):
            for _ in range(int(share * steps / 1024)):
                work()
            peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
        print(f"{env_id}: peak MB after a tenth of {steps:,} steps and after all: {peaks[0]:.1f}, {peaks[1]:.1f}")


def main() -> None:
    peak_memory(100_000_000)
    one: dict[str, Any] = {"num_threads": 1}
    peer_frames = single(PEER, renders=True, use_lidar=False)
    compare("One environment", single(CLASSIC), {"the peer": single(PEER, use_lidar=False)})
    peers = {f"the peer's batch of {count}": batch(PEER, count, use_lidar=False) for count in (8, 64)}
    compare("Batch of 1,024", batch(CLASSIC, 1024, **one), {**peers, "envpool's CartPole": cart_pole(1024)})
    compare("Levels, random", batch(LEVELS, 1024, **one), {"Classic": batch(CLASSIC, 1024, **one)})
    compare("Levels, piloted", piloted(LEVELS, 1024, **one), {"Classic": piloted(CLASSIC, 1024, **one)})
    for count in (65_536, 64):
        threads = {"one thread": batch(CLASSIC, count, **one)}
        compare(f"Batch of {count:,}, two threads", batch(CLASSIC, count, num_threads=2), threads)
    compare("Pixels, batch of 256", batch(CLASSIC, 256, obs_type="pixels", **one), {"the peer": peer_frames})
    compare("rgb_array", single(CLASSIC, renders=True, render_size=(288, 512)), {"the peer": peer_frames})


if __name__ == "__main__":
    main()
