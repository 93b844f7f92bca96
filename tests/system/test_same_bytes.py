"""A pack's bytes depend on its sources alone. .ci/run runs these on GCC's build and on Clang's."""

import numpy as np
import pytest

from conftest import FIXTURES, run
from models import grid, write_level, yard

# The XXH128 of each, as a build by GCC 12 cooks it. They change only if the format grows.
VILLAGE_COLLISION = "029800296d2e501308fb22e198f3682e"
VILLAGE_WHOLE = "7bb16c1e98269f24ddfdb787130f81c1"


def hash_of_village(project, *options):
    project.cooked(FIXTURES / "levels/village", *options)
    return run("xxh128sum", project.root / "out.lpak").stdout.split()[0]


def test_every_compiler_bakes_the_same_collision(project):
    assert hash_of_village(project, "--no-render") == VILLAGE_COLLISION


@pytest.mark.integration  # the order of the vertices is that of Debian 12's meshoptimizer
def test_every_compiler_bakes_the_same_meshes(project):
    assert hash_of_village(project) == VILLAGE_WHOLE


@pytest.mark.threads
def test_any_number_of_threads_bakes_the_same_large_level(project):
    """It is large enough for the tree's builder to split its work."""
    model = yard()
    for number in range(3):
        hill = grid(130, 130, lambda x, y: np.sin(x / 3) * np.cos(y / 5))
        model.node(f"COL_Hill{number}", hill, at=(200 * (number + 1), 0, 0))
        model.node(f"Hill{number}", hill, at=(200 * (number + 1), 0, 0))
    write_level(project.level, model, {})

    packs = []
    for threads in (1, 4):
        cache = f"cache{threads}"
        assert project("cook", f"-j{threads}", "--cache-dir", cache, "-o", "out.lpak").status == 0
        packs.append((project.root / "out.lpak").read_bytes())
        (project.root / "out.lpak").unlink()
    assert len(packs[0]) > 2_000_000
    assert packs[0] == packs[1]
