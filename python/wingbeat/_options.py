"""Checks the options that one environment and a batch have in common."""

import os
import time
from collections.abc import Iterable, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from wingbeat._native import Task

LevelName = str | os.PathLike[str]
Levels = LevelName | Iterable[LevelName]
Difficulty = int | tuple[int, int]
Size = tuple[int, int]

RENDER_SIZE = (384, 512)
SEEDS = 2**64

# One byte more than a level's file may have, so that a larger one is refused.
_MOST_BYTES_READ = 65_537


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}")
    return int(value)


def size_of(name: str, value: object) -> Size:
    if not isinstance(value, Sequence) or len(value) != 2:
        raise ValueError(f"{name} must be a width and a height, such as (84, 84), not {value!r}")
    width, height = (whole_number(f"each side of {name}", side, 8, 2048) for side in value)
    return width, height


def task_of(course: str, split: str, difficulty: Difficulty | None, levels: Levels | None) -> Task:
    if course != "levels":
        if difficulty is not None or levels is not None:
            raise ValueError("only Wingbeat/Levels-v0 takes difficulty or levels")
        return Task.endless(course, split)
    if levels is None:
        given = (1, 7) if difficulty is None else difficulty
        ends = given if isinstance(given, tuple | list) and len(given) == 2 else (given, given)
        least, most = (whole_number("a difficulty", end, 1, 7) for end in ends)
        return Task.generated(least, most, split)
    if difficulty is not None or split != "train":
        raise ValueError("difficulty and split are for generated levels, so they don't go with levels")
    names = levels if isinstance(levels, Iterable) and not isinstance(levels, str) else [levels]
    return Task.given([_read_level(name) for name in names], int(time.time() // 86_400))


def observations_of(task: Task, obs_type: str, pixel_size: Size | None) -> tuple[Box, Size | None]:
    """The space, and for pixels their width and height."""
    if obs_type == "pixels":
        width, height = size_of("pixel_size", (84, 84) if pixel_size is None else pixel_size)
        return Box(0, 255, (height, width), np.uint8), (width, height)
    if obs_type != "features":
        raise ValueError(f'obs_type must be "features" or "pixels", not {obs_type!r}')
    if pixel_size is not None:
        raise ValueError('pixel_size needs obs_type="pixels"')
    return Box(-task.feature_bound, task.feature_bound, (len(task.feature_names),), np.float32), None


def metadata_of(course: str, render_mode: str | None, modes: list[str]) -> dict[str, Any]:
    if render_mode is not None and render_mode not in modes:
        raise ValueError(f"render_mode must be None or one of {modes}, not {render_mode!r}")
    return {"render_modes": modes, "render_fps": 33 if course == "drift" else 30}


def _read_level(name: object) -> tuple[str, bytes | None]:
    if not isinstance(name, str | os.PathLike):
        raise ValueError(f'levels must be ids or files, such as "2-3" or "mine.toml", not {name!r}')
    if isinstance(name, str) and (Task.is_id(name) or not Path(name).expanduser().exists()):
        return name, None
    with Path(name).expanduser().open("rb") as file:
        return os.fspath(name), file.read(_MOST_BYTES_READ)
