"""A native batch of environments."""

import os
from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from wingbeat import _native, _options
from wingbeat._options import Difficulty, Levels, Size, whole_number

_MOST_ENVS = 1_000_000
_MOST_BYTES_OBSERVED = 2**32
_MOST_STEPS = 2**30 - 1


class WingbeatVectorEnv(VectorEnv):  # type: ignore[type-arg, unused-ignore]
    """Equal to so many of `WingbeatEnv`, step for step. Make it with `gymnasium.make_vec`.

    It takes their options, and these:

    Args:
        num_envs: How many environments it has.
        autoreset_mode: One of Gymnasium's `AutoresetMode`s.
        max_episode_steps: The steps after which an episode is truncated.
        num_threads: The most threads that a step may use, by default one for each core.
    """

    def __init__(
        self,
        num_envs: int = 1,
        course: str = "classic",
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        num_threads: int | None = None,
        obs_type: str = "features",
        pixel_size: Size | None = None,
        split: str = "train",
        difficulty: Difficulty | None = None,
        levels: Levels | None = None,
        render_mode: str | None = None,
        render_size: Size = _options.RENDER_SIZE,
    ) -> None:
        task = _options.task_of(course, split, difficulty, levels)
        space, pixels = _options.observations_of(task, obs_type, pixel_size)
        most = min(_MOST_ENVS, _MOST_BYTES_OBSERVED // space.low.nbytes)
        self.num_envs = whole_number("num_envs", num_envs, 1, most)
        self.single_observation_space, self.single_action_space = space, Discrete(2)
        self.observation_space = batch_space(space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.feature_names = tuple(task.feature_names)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = _options.metadata_of(course, render_mode, ["rgb_array"])
        self.metadata["autoreset_mode"] = self.autoreset_mode
        self.render_mode = render_mode

        # As in `gymnasium.make`, -1 means no limit.
        steps = _MOST_STEPS if max_episode_steps in (None, -1) else max_episode_steps
        threads = (os.cpu_count() or 1) if num_threads is None else num_threads
        self._batch = _native.Batch(
            task,
            self.num_envs,
            pixels,
            self.autoreset_mode.value,
            whole_number("max_episode_steps", steps, 1, _MOST_STEPS),
            whole_number("num_threads", threads, 1, 4096),
        )
        self._painter = _native.Painter(_options.size_of("render_size", render_size))
        self._is_reset = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Begins new episodes: in all environments, or in those of `options["reset_mask"]`.

        The environments get the seeds `seed`, `seed + 1` and so on, or else one each from a list.
        """
        chosen, seeds = self._chosen_by(options or {}), self._seeds_of(seed)
        super().reset(seed=next((seed for seed in seeds if seed is not None), None))
        if not self._is_reset:
            drawn = self.np_random.integers(2**63, size=self.num_envs).tolist()
            seeds = [other if seed is None else seed for seed, other in zip(seeds, drawn, strict=True)]
        self._is_reset = True
        observations, _, _, _, info, _ = self._batch.reset(seeds, chosen.tolist())
        return observations, {key: np.where(chosen, values, values.dtype.type()) for key, values in info.items()}

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[Any], NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        """Flies one frame in each environment. Other Python threads can run meanwhile."""
        if not self._is_reset:
            raise ResetNeeded("call reset() before step()")
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "biu":
            raise ValueError(
                f"actions must be whole numbers or booleans of shape ({self.num_envs},), "
                f"not {given.dtype} of shape {given.shape}"
            )
        *transitions, info, ended = self._batch.step(np.ascontiguousarray(given, np.int64))
        observations, rewards, terminated, truncated = transitions
        if ended:
            info |= self._final_info(ended, "stars" in info)
        return observations, rewards, terminated, truncated, info

    def render(self) -> tuple[NDArray[np.uint8], ...] | None:  # type: ignore[override, unused-ignore]
        """A picture of each environment, if there is a render_mode."""
        if self.render_mode is None:
            return None
        return tuple(self._painter.paint_one_of(self._batch, index) for index in range(self.num_envs))

    def replay(self, index: int, *, previous: bool = False) -> str:
        """The code of one environment's episode, or of the one before its last reset."""
        if not self._is_reset:
            raise ResetNeeded("call reset() before replay()")
        return self._batch.replay(index, previous)

    def _chosen_by(self, options: dict[str, Any]) -> NDArray[np.bool_]:
        if set(options) - {"reset_mask"}:
            raise ValueError(f"the only option of reset() is reset_mask, and it was given {list(options)}")
        chosen = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise ValueError(f"reset_mask must be booleans of shape ({self.num_envs},)")
        if not self._is_reset and not chosen.all():
            raise ResetNeeded("the first reset() must reset every environment")
        return chosen

    def _seeds_of(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        seeds = list(seed) if isinstance(seed, Sequence | np.ndarray) else [seed]
        if not all(it is None or (isinstance(it, Integral) and it >= 0) for it in seeds):
            raise ValueError(f"a seed must be a whole number of at least 0, not {seed!r}")
        if isinstance(seed, Integral):
            seeds = list(range(int(seed), int(seed) + self.num_envs))
        if len(seeds) != self.num_envs:
            raise ValueError(f"there must be {self.num_envs} seeds, not {len(seeds)}")
        return [None if it is None else int(it) % _options.SEEDS for it in seeds]

    def _final_info(self, ended: list[tuple[int, NDArray[Any], int, int]], has_stars: bool) -> dict[str, Any]:
        observations = np.full(self.num_envs, None, object)
        scores, stars = np.zeros((2, self.num_envs), np.int64)
        mask = np.zeros(self.num_envs, np.bool_)
        for index, observation, score, star_count in ended:
            observations[index], scores[index], stars[index], mask[index] = observation, score, star_count, True
        final = {"score": scores, "_score": mask.copy()}
        if has_stars:
            final |= {"stars": stars, "_stars": mask.copy()}
        return {"final_obs": observations, "_final_obs": mask, "final_info": final, "_final_info": mask.copy()}
