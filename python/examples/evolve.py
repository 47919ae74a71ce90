"""Evolves a small neural network that flies Classic, with numpy alone.

pip install tqdm pillow
python evolve.py [SEED]
"""

import sys

import gymnasium
import numpy as np
from numpy.typing import NDArray
from tqdm import trange

import wingbeat

BIRDS, PARENTS, GENERATIONS = 400, 50, 90
INPUTS, HIDDEN = ["speed", "pipe_ahead", "gap_bottom", "gap_2_bottom"], 6
GENES = (len(INPUTS) + 2) * HIDDEN


def fly(
    genes: NDArray[np.float64], seeds: list[int], frames: int, split: str = "train"
) -> tuple[NDArray[np.float64], NDArray[np.int64], list[str]]:
    """Each bird's fitness over so many frames, and the score and the code of its first episode."""
    envs = gymnasium.make_vec("Wingbeat/Classic-v0", len(genes), split=split)
    assert isinstance(envs, wingbeat.WingbeatVectorEnv)
    inputs = [envs.feature_names.index(name) for name in INPUTS]
    # The birds are the last axis, which is the quickest for numpy.
    networks = genes.T.reshape(-1, HIDDEN, len(genes)).astype(np.float32, order="C")
    weights, biases, outputs = networks[:-2], networks[-2], networks[-1]
    fitness, scores, codes = np.zeros(len(genes)), np.zeros(len(genes), np.int64), [""] * len(genes)
    is_first = np.ones(len(genes), bool)
    seen, _ = envs.reset(seed=seeds)
    for frame in range(1, frames + 1):
        hidden = np.maximum(np.einsum("ihb,ib->hb", weights, 3 * seen.T[inputs]) + biases, 0)
        seen, rewards, crashed, _, info = envs.step(np.einsum("hb,hb->b", hidden, outputs) > 0)
        # A crash near the gap is better than one far from it.
        fitness += rewards - crashed * abs(seen[:, 3] + seen[:, 4])
        for bird in np.flatnonzero(is_first if frame == frames else is_first & crashed):
            scores[bird], codes[bird], is_first[bird] = info["score"][bird], envs.replay(int(bird)), False
    return fitness, scores, codes


def main(seed: int) -> None:
    # The cross-entropy method: each generation is drawn from a cloud that moves to the best of the last.
    random, middle, spread = np.random.default_rng(seed), np.zeros(GENES), np.eye(GENES)
    for generation in (progress := trange(GENERATIONS, unit="generation")):
        genes = random.multivariate_normal(middle, spread, BIRDS, method="cholesky")
        # Hard pipes are rare, so they all fly the course that the middle of the cloud finds hardest.
        courses = random.integers(2**32, size=200).tolist()
        hardest = courses[fly(np.array([middle] * 200), courses, 200)[0].argmin()]
        fitness, scores, codes = fly(genes, [hardest] * BIRDS, 100 + 12 * generation)
        steps = genes[np.argsort(-fitness)[:PARENTS]] - middle
        middle, spread = middle + steps.mean(axis=0), 0.8 * spread + 0.2 * steps.T @ steps / PARENTS
        progress.set_postfix(best=scores.max())
        if generation == 30:
            youngsters = codes[:60]

    _, scores, codes = fly(np.array([middle] * 100), list(range(100)), 4200, "test")
    print(f"It passes 100 pipes on {(scores >= 100).sum()} of 100 unseen courses.")
    print(f"Race it: {wingbeat.link(codes[0])}")
    wingbeat.gif(youngsters, "generation.gif", seconds=8)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 0)
