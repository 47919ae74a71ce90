"""Gives Stable-Baselines3 the native batch. Importing this needs that package."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from wingbeat.vector import WingbeatVectorEnv


class WingbeatVecEnv(VecEnv):  # type: ignore[misc, unused-ignore]
    """Takes the arguments of `gymnasium.make_vec`. Pixels get a last axis of 1, as CnnPolicy wants."""

    def __init__(self, env_id: str, num_envs: int, **options: Any) -> None:
        batch = gymnasium.make_vec(env_id, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **options)
        if not isinstance(batch, WingbeatVectorEnv):
            raise ValueError(f"{env_id} is not a native batch of Wingbeat's")
        self.batch = batch
        space = batch.single_observation_space
        if space.dtype == np.uint8:
            space = Box(0, 255, (*(space.shape or ()), 1), np.uint8)
        super().__init__(num_envs, space, batch.single_action_space)
        self.metadata["render_fps"] = batch.metadata["render_fps"]

    def reset(self) -> NDArray[Any]:
        observations, _ = self.batch.reset(seed=self._seeds)
        self._reset_seeds()
        return self._shaped(observations, self.num_envs)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[NDArray[Any], NDArray[np.float32], NDArray[np.bool_], list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self.batch.step(self._actions)
        keys = [key for key in ("score", "stars") if key in info]
        rows = zip(*(info[key].tolist() for key in keys), strict=True)
        infos = [dict(zip(keys, row, strict=True)) for row in rows]
        ended = terminated | truncated
        for index in np.flatnonzero(ended):
            infos[index] = {key: int(info["final_info"][key][index]) for key in keys} | {
                "terminal_observation": self._shaped(info["final_obs"][index]),
                "TimeLimit.truncated": not terminated[index],
            }
        return self._shaped(observations, self.num_envs), rewards.astype(np.float32), ended, infos

    def get_images(self) -> list[NDArray[np.uint8]]:
        return list(self.batch.render() or ())

    def close(self) -> None:
        self.batch.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.batch, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise NotImplementedError("the environments of a native batch have no attributes of their own")

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list[Any]:
        """The one method is "replay"."""
        if method_name != "replay":
            raise AttributeError(f"the environments of a native batch have no method {method_name!r}")
        return [self.batch.replay(index, *args, **kwargs) for index in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def _shaped(self, values: NDArray[Any], *leading: int) -> NDArray[Any]:
        return values.reshape(*leading, *(self.observation_space.shape or ()))
