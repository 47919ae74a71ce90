"""Codes, links and pictures."""

import json
import os
import subprocess

import gymnasium
import numpy as np
import pygame
import pytest
from gymnasium.vector import AutoresetMode
from moviepy import VideoFileClip
from PIL import Image

import wingbeat

CLASSIC, SMALL = "Wingbeat/Classic-v0", (96, 128)


def verified_score(link):
    report = subprocess.run([os.environ["WINGBEAT_BIN"], "verify", "--json", link], capture_output=True, check=True)
    return json.loads(report.stdout)["score"]


def generation(seeds):
    envs = gymnasium.make_vec(CLASSIC, len(seeds))
    envs.reset(seed=seeds)
    for step in range(25):
        envs.step(step % (8 + 3 * np.arange(len(seeds))) == 0)
    return [envs.replay(index) for index in range(len(seeds))]


def test_the_program_verifies_an_episode_with_its_score(env_id):
    env, agent = gymnasium.make(env_id), wingbeat.HumanModel(error_ms=5)
    env.reset(seed=1)
    score, terminated = 0, False
    while not terminated:
        _, _, terminated, _, info = env.step(score < 3 and agent.act(env))
        score = info["score"]
    assert verified_score(wingbeat.link(env.unwrapped.replay())) == score >= 3


def test_a_batch_keeps_the_episode_that_it_has_replaced():
    envs = gymnasium.make_vec(CLASSIC, 3, autoreset_mode=AutoresetMode.SAME_STEP)
    seen, info = envs.reset(seed=1)
    while "final_info" not in info:
        seen, *_, info = envs.step((seen[:, 4] < 0.1) & (info["score"] < 2))
    index = info["_final_info"].argmax()
    assert verified_score(envs.replay(index, previous=True)) == info["final_info"]["score"][index] > 0


def test_a_link_races_or_watches_at_any_address():
    [code] = generation([1])
    race, watch = (wingbeat.link(code, "https://example.org/game/#old", watch=it) for it in (False, True))
    assert race != watch and all(it.startswith("https://example.org/game/#") for it in (race, watch))
    assert wingbeat.link(f" {watch}\n", "https://example.org/game/") == race
    with pytest.raises(ValueError, match="cut off"):
        wingbeat.link(code[:-3])


def test_a_replay_is_drawn_as_its_episode_was(env_id):
    env = gymnasium.make(env_id, render_mode="rgb_array_list", render_size=SMALL)
    env.reset(seed=1)
    while not env.step(0)[2]:
        pass
    shown = env.render()
    assert shown[0].shape == (128, 96, 3) and len(np.unique(shown[0].reshape(-1, 3), axis=0)) > 100
    assert np.array_equal(shown, list(wingbeat.frames(env.unwrapped.replay(), size=SMALL)))


def test_a_generation_flies_together_in_a_gif(tmp_path):
    codes, path = generation([7] * 3), tmp_path / "generation.gif"
    picture = wingbeat.gif(codes, path, seconds=1, size=SMALL)
    with Image.open(path) as saved:
        assert (saved.size, saved.n_frames) == (SMALL, 31)
    assert picture.data == path.read_bytes() != wingbeat.gif(codes[0], seconds=1, size=SMALL).data
    assert "data:image/gif;base64,R0lG" in picture._repr_html_()
    with pytest.raises(ValueError, match="same seed"):
        wingbeat.gif(generation([1, 2]))


def test_record_video_writes_a_film(tmp_path):
    env = gymnasium.make(CLASSIC, render_mode="rgb_array", render_size=SMALL)
    with gymnasium.wrappers.RecordVideo(env, str(tmp_path / "films")) as env:
        env.reset(seed=1)
        for _ in range(14):
            env.step(0)
    with VideoFileClip(next(tmp_path.glob("films/*.mp4"))) as film:
        assert (tuple(film.size), film.duration) == (SMALL, pytest.approx(0.5, abs=0.04))


def test_the_window_shows_the_game_until_it_is_closed(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with gymnasium.make(CLASSIC, render_mode="human", render_size=SMALL) as env:
        env.reset(seed=1)
        shown = pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)
        assert np.array_equal(shown, next(wingbeat.frames(env.unwrapped.replay(), size=SMALL)))
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        env.step(0), env.step(0)
        assert pygame.display.get_surface() is None
