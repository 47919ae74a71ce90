"""One environment."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from wingbeat import _native, _options
from wingbeat._options import Difficulty, Levels, Size
from wingbeat._window import Window


class WingbeatEnv(gymnasium.Env[NDArray[Any], SupportsIndex]):
    """The game, one frame at a time. Action 1 flaps. Make it with `gymnasium.make`.

    Args:
        course: "classic", "drift", "breeze" or "levels". The environment's id sets it.
        obs_type: "features" or "pixels".
        pixel_size: The width and height of pixel observations, by default (84, 84).
        split: "train" or "test". The two have no course in common.
        difficulty: Of generated levels: from 1 to 7, or the least and the most.
        levels: Ids such as "2-3", or level files, to fly in place of generated levels.
        render_mode: "rgb_array", or "human" for a window.
        render_size: The width and height of what is rendered.
    """

    metadata = {"render_modes": ["human", "rgb_array"], "render_fps": 30}  # noqa: RUF012

    def __init__(
        self,
        course: str = "classic",
        *,
        obs_type: str = "features",
        pixel_size: Size | None = None,
        split: str = "train",
        difficulty: Difficulty | None = None,
        levels: Levels | None = None,
        render_mode: str | None = None,
        render_size: Size = _options.RENDER_SIZE,
    ) -> None:
        task = _options.task_of(course, split, difficulty, levels)
        self.observation_space, pixels = _options.observations_of(task, obs_type, pixel_size)
        self.action_space = Discrete(2)
        self.feature_names = tuple(task.feature_names)
        self.metadata = _options.metadata_of(course, render_mode, self.metadata["render_modes"])
        self.render_mode = render_mode
        self._game = _native.Environment(task, pixels)
        self._painter = _native.Painter(_options.size_of("render_size", render_size))
        self._window = Window(self.metadata["render_fps"]) if render_mode == "human" else None
        self._is_reset = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Begins an episode. A seed decides its course, and those of the episodes after it."""
        if options:
            raise ValueError(f"reset() takes no options, and was given {list(options)}")
        super().reset(seed=seed)
        if seed is None and not self._is_reset:
            seed = int(self.np_random.integers(2**63))
        self._is_reset = True
        result = self._game.reset(None if seed is None else seed % _options.SEEDS)
        if self._window:
            self.render()
        return result

    def step(self, action: SupportsIndex) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        """Flies one frame. The first of an episode is the take-off, which flaps whatever the action."""
        if not self._is_reset:
            raise ResetNeeded("call reset() before step()")
        result = self._game.step(action)
        if self._window:
            self.render()
        return result

    def render(self) -> NDArray[np.uint8] | None:
        """The game's own art, as rows of red, green and blue, or else in the window."""
        if self.render_mode is None:
            gymnasium.logger.warn('render() needs a render_mode, as in make(id, render_mode="rgb_array")')
            return None
        picture = self._painter.paint(self._game)
        if self._window is None:
            return picture
        self._window.show(picture)
        return None

    def replay(self) -> str:
        """The code of this episode, for `wingbeat.link`, `wingbeat.gif` and `wingbeat verify`."""
        if not self._is_reset:
            raise ResetNeeded("call reset() before replay()")
        return self._game.replay()

    def close(self) -> None:
        """Closes the window, if there is one."""
        if self._window:
            self._window.close()
