"""Trains PPO from Stable-Baselines3 on Classic.

pip install stable-baselines3 tqdm rich
python ppo.py [SEED]
"""

import sys

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecNormalize

import wingbeat
from wingbeat.sb3 import WingbeatVecEnv

STEPS = 4_000_000


def main(seed: int) -> None:
    # The network is so small that more threads only slow it down.
    torch.set_num_threads(1)
    training = VecNormalize(WingbeatVecEnv("Wingbeat/Classic-v0", 128))
    model = PPO("MlpPolicy", training, lambda left: 2e-3 * left, n_steps=128, batch_size=2048, n_epochs=4, seed=seed)
    model.learn(STEPS, progress_bar=True)

    envs = gymnasium.make_vec("Wingbeat/Classic-v0", 100, split="test")
    assert isinstance(envs, wingbeat.WingbeatVectorEnv)
    seen, _ = envs.reset(seed=0)
    flying = np.ones(100, bool)
    # Long enough for over 100 pipes.
    for _ in range(4200):
        actions, _ = model.predict(training.normalize_obs(seen), deterministic=True)
        seen, _, crashed, _, info = envs.step(actions)
        flying &= ~crashed | (info["score"] >= 100)
    print(f"It passes 100 pipes on {flying.sum()} of 100 unseen courses.")
    print(f"Race it: {wingbeat.link(envs.replay(int(flying.argmax())))}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 0)
