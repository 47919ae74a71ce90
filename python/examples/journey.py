"""Trains PPO on generated levels, and tests it on the Journey's thirty, which it has never seen.

pip install stable-baselines3 tqdm rich
python journey.py [SEED]
"""

import sys
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecNormalize

import wingbeat
from wingbeat.sb3 import WingbeatVecEnv

STEPS = 12_000_000

# From an environment and its observation to an action.
Agent = Callable[[gymnasium.Env[Any, Any], Any], int]


def train(seed: int) -> Agent:
    torch.set_num_threads(1)
    envs = VecNormalize(WingbeatVecEnv("Wingbeat/Levels-v0", 256))
    model = PPO("MlpPolicy", envs, lambda left: 2e-3 * left, n_steps=128, batch_size=2048, n_epochs=3, seed=seed)
    model.learn(STEPS, progress_bar=True)
    return lambda _, seen: int(model.predict(envs.normalize_obs(seen), deterministic=True)[0])


def report(name: str, agent: Agent) -> None:
    """One try at each level."""
    stars = []
    for level in wingbeat.JOURNEY:
        env = gymnasium.make("Wingbeat/Levels-v0", levels=level)
        seen, info = env.reset()
        ended = False
        while not ended:
            seen, _, ended, _, info = env.step(agent(env, seen))
        stars.append(info["stars"])
    print(f"{name}: {np.count_nonzero(stars)} of 30 levels finished, {sum(stars)} of 90 stars")


def main(seed: int) -> None:
    random, human, pilot = np.random.default_rng(seed), wingbeat.HumanModel(50, seed), wingbeat.Autopilot()
    report("PPO", train(seed))
    report("Random", lambda _, __: int(random.random() < 0.06))
    report("Human model", lambda env, _: human.act(env))
    report("Autopilot", lambda env, _: pilot.act(env))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 0)
