"""Times `cast_rays` on arrays: python_rays.py PACK RAYS_FILE. `measure batch` writes that file."""

import sys
import timeit
from statistics import median

import numpy as np

import levelpack

RAY = np.dtype([("origin", "f4", 3), ("direction", "f4", 3), ("reach", "f4"), ("mask", "u4")])
ROUNDS = 7

collision = levelpack.Pack(sys.argv[1]).collision
rays = np.fromfile(sys.argv[2], RAY)
origins, directions = rays["origin"].copy(), rays["direction"].copy()


def cast_all():
    collision.cast_rays(origins, directions, rays["reach"][0], arrays=True)


print("batch", median(timeit.repeat(cast_all, number=1, repeat=ROUNDS)) / len(rays))
