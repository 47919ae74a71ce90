"""Two agents that need no training. They look at the game itself, and not at its observations."""

from typing import Any

import gymnasium

from wingbeat import _native, _options
from wingbeat.env import WingbeatEnv


class Autopilot:
    """The game's own pilot, which searches eight seconds ahead. It is an expert to imitate.

    You needn't follow its advice. If you don't, its next answer takes some milliseconds longer.
    """

    def __init__(self) -> None:
        self._pilot = _native.Autopilot()

    def act(self, env: gymnasium.Env[Any, Any]) -> int:
        """The action for the next step of `env`."""
        return self._pilot.act(_game_of(env))


class HumanModel:
    """A model of a person, as a baseline. It ignores berries. No person was measured for it.

    Args:
        error_ms: The standard deviation of each press from its moment: 70 is a beginner, 30 practised.
        seed: Decides the errors.
    """

    def __init__(self, error_ms: float = 50, seed: int = 0) -> None:
        self._hand = _native.HumanModel(error_ms, _options.whole_number("seed", seed, 0, _options.SEEDS - 1))

    def act(self, env: gymnasium.Env[Any, Any]) -> int:
        """The action for the next step of `env`."""
        return self._hand.act(_game_of(env))


def _game_of(env: object) -> _native.Environment:
    game = getattr(env, "unwrapped", None)
    if not isinstance(game, WingbeatEnv):
        raise TypeError(f"act() takes one Wingbeat environment from gymnasium.make, not {type(env).__name__}")
    return game._game
