"""The window of render_mode="human"."""

import time

import numpy as np
from gymnasium.error import DependencyNotInstalled
from numpy.typing import NDArray


class Window:
    """It opens for the first picture. It holds nothing of pygame's, so its environment can be pickled."""

    def __init__(self, frames_a_second: int) -> None:
        self._period = 1 / frames_a_second
        self._shown_at: float | None = None
        self._was_dismissed = False

    def show(self, picture: NDArray[np.uint8]) -> None:
        """Waits until it is time for the next frame. Once the user has closed the window, it does nothing."""
        if self._was_dismissed:
            return
        try:
            import pygame
        except ImportError as error:
            raise DependencyNotInstalled("a window needs pygame: run pip install pygame-ce") from error
        size = (picture.shape[1], picture.shape[0])
        screen = pygame.display.get_surface()
        if screen is None or screen.get_size() != size:
            pygame.display.init()
            pygame.display.set_caption("Wingbeat")
            screen = pygame.display.set_mode(size)
        screen.blit(pygame.image.frombuffer(picture.tobytes(), size, "RGB"), (0, 0))
        if self._shown_at is not None:
            time.sleep(min(self._period, max(0, self._shown_at + self._period - time.monotonic())))
        self._shown_at = time.monotonic()
        pygame.display.flip()
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            self._was_dismissed = True
            self.close()

    def close(self) -> None:
        if self._shown_at is not None:
            import pygame

            pygame.display.quit()
            self._shown_at = None
