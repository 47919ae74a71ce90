"""Turns replay codes into links, pictures and GIFs."""

import base64
import io
import itertools
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from gymnasium.error import DependencyNotInstalled
from numpy.typing import NDArray

from wingbeat import _native, _options
from wingbeat._options import Size

_LONGEST_GIF_SECONDS = 120


def link(code: str, address: str = "http://127.0.0.1:4747/", *, watch: bool = False) -> str:
    """A link that races the run's ghost, or else watches it, in the game at `address`.

    The default address is that of `wingbeat serve` on this computer.
    """
    return _native.link(code, address.split("#")[0], watch)


def frames(codes: str | Iterable[str], *, size: Size = _options.RENDER_SIZE) -> Iterator[NDArray[np.uint8]]:
    """A picture for each frame of one run, or of many runs on one course that fly together."""
    return _film(codes, size)


@dataclass(frozen=True)
class Gif:
    """An animated picture, which a notebook shows."""

    data: bytes = field(repr=False)

    def _repr_html_(self) -> str:
        return f'<img alt="Birds in flight" src="data:image/gif;base64,{base64.b64encode(self.data).decode()}">'


def gif(
    codes: str | Iterable[str],
    path: str | os.PathLike[str] | None = None,
    *,
    seconds: float = 10,
    size: Size = _options.RENDER_SIZE,
) -> Gif:
    """The first `seconds` of one run, or of a whole generation on one course. With a `path`, it is saved too."""
    try:
        from PIL import Image
    except ImportError as error:
        raise DependencyNotInstalled("a GIF needs Pillow: run pip install pillow") from error
    if not 0 < seconds <= _LONGEST_GIF_SECONDS:
        raise ValueError(f"seconds must be above 0 and at most {_LONGEST_GIF_SECONDS}, not {seconds!r}")
    film = _film(codes, size)
    shown = itertools.islice(film, 1 + round(seconds * film.frames_a_second))
    first, *rest = (Image.fromarray(it).quantize(method=Image.Quantize.FASTOCTREE) for it in shown)
    # A GIF counts in hundredths of a second. Its last picture stays for a moment.
    times = [10 * round(100 * frame / film.frames_a_second) for frame in range(len(rest) + 1)]
    durations = [*np.diff(times).tolist(), 600]
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    if path is not None:
        Path(path).write_bytes(file.getvalue())
    return Gif(file.getvalue())


def _film(codes: str | Iterable[str], size: Size) -> _native.Film:
    return _native.Film([codes] if isinstance(codes, str) else list(codes), _options.size_of("size", size))
