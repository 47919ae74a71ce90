"""Fast and exact Flappy Bird style environments. Importing this registers them with Gymnasium.

>>> import gymnasium, wingbeat
>>> env = gymnasium.make("Wingbeat/Classic-v0")
>>> observation, info = env.reset(seed=1)
>>> observation, reward, terminated, truncated, info = env.step(1)
"""

import gymnasium

from wingbeat import _native
from wingbeat.agents import Autopilot, HumanModel
from wingbeat.env import WingbeatEnv
from wingbeat.replays import Gif, frames, gif, link
from wingbeat.vector import WingbeatVectorEnv

__all__ = [
    "JOURNEY",
    "Autopilot",
    "Gif",
    "HumanModel",
    "WingbeatEnv",
    "WingbeatVectorEnv",
    "frames",
    "gif",
    "link",
]

JOURNEY: tuple[str, ...] = tuple(_native.journey())
"""The ids of the Journey's thirty levels."""

# No level can last 20,000 frames.
for _name, _steps in [("Classic", 10_000), ("Drift", 10_000), ("Breeze", 10_000), ("Levels", 20_000)]:
    gymnasium.register(
        f"Wingbeat/{_name}-v0",
        entry_point="wingbeat:WingbeatEnv",
        vector_entry_point="wingbeat:WingbeatVectorEnv",
        max_episode_steps=_steps,
        kwargs={"course": _name.lower()},
    )
