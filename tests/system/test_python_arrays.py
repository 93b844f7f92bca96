"""`cast_rays` on numpy arrays."""

import math
import sys
import threading

import numpy as np
import pytest

import levelpack
from conftest import FIXTURES
from models import box, write_level, yard

DOWN = (0, 0, -1)


@pytest.fixture
def courtyard():
    return levelpack.Pack(FIXTURES / "packs/format1/courtyard.lpak")


def random_rays(count):
    random = np.random.default_rng(1)
    return random.uniform((-9, -9, 0.5), (9, 9, 4), (count, 3)), random.normal(size=(count, 3))


def test_rays_at_a_box_hit_where_arithmetic_says(project):
    model = yard(size=20)
    model.node("COL_Block", box((2, 2, 0), (4, 6, 3)))
    write_level(project.level, model, {})
    project("cook")
    pack = levelpack.Pack(project.root / "cooked/levels/a.lpak")

    origins = np.random.default_rng(1).uniform((-30, -30, 10), (30, 30, 10), (3000, 3))
    hits = pack.collision.cast_rays(origins, DOWN, arrays=True)

    x, y, _ = origins.T
    on_floor = (abs(x) < 20) & (abs(y) < 20)
    on_block = (abs(x - 3) < 1) & (abs(y - 4) < 2)
    assert on_block.any()
    assert (hits.hit == on_floor).all()
    assert (hits.distance == np.select([on_block, on_floor], [7, 10], math.inf)).all()
    assert (hits.normal[on_floor] == (0, 0, 1)).all()
    assert {pack.colliders[index].name for index in hits.collider[on_block]} == {"COL_Block"}


@pytest.mark.parametrize("is_in_world", [False, True])
def test_each_row_is_the_hit_of_that_ray_alone(courtyard, is_in_world):
    world = levelpack.World()
    world.add(courtyard)
    collision = world.collision if is_in_world else courtyard.collision
    origins, directions = random_rays(1500)
    rows = collision.cast_rays(origins, directions, 6, arrays=True)
    assert 0 < rows.hit.sum() < len(rows) and (rows.instance >= 0).any()

    for row, origin, direction in zip(rows, origins, directions, strict=True):
        hit = collision.cast_ray(origin, direction, 6)
        if hit is None:
            assert (row.hit, row.distance, row.collider, row.instance) == (False, math.inf, -1, -1)
            continue
        for name in (
            "distance",
            "point",
            "normal",
            "front_face",
            "triangle",
            "collider",
            "instance",
        ):
            assert np.array_equal(row[name], getattr(hit, name))
        assert hit.pack == (levelpack.PackId(int(row.pack)) if row.pack else None)
        assert hit.body == (levelpack.BodyId(int(row.body)) if row.body else None)


@pytest.mark.parametrize(
    "kept_as",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        lambda rows: rows.astype(">f8"),
        lambda rows: np.repeat(rows.astype("f4"), 2, axis=0)[::2],
    ],
)
def test_any_layout_gives_the_same(courtyard, kept_as):
    origins, directions = random_rays(50)
    plain = courtyard.collision.cast_rays(origins, directions, arrays=True)
    other = courtyard.collision.cast_rays(kept_as(origins), kept_as(directions), arrays=True)
    assert (plain.distance == other.distance).all()


def test_shapes(courtyard):
    def cast(origins, directions):
        return courtyard.collision.cast_rays(origins, directions, arrays=True)

    assert cast((-3, 0, 1), [DOWN, (0, 0, 1)]).hit.tolist() == [True, False]
    assert (len(cast([], [])), len(cast([], DOWN))) == (0, 0)
    with pytest.raises(ValueError, match=r"origins .* not \(3, 5\)"):
        cast(np.zeros((3, 5)), DOWN)
    with pytest.raises(ValueError, match="one direction for each origin"):
        cast(np.zeros((4, 3)), np.ones((2, 3)))


def test_a_mask_and_a_filter_apply(courtyard):
    def hits(**options):
        return courtyard.collision.cast_rays((-3, 0, 1), DOWN, arrays=True, **options).hit[0]

    assert [hits(), hits(mask=0), hits(filter=lambda _: False)] == [True, False, False]
    with pytest.raises(ZeroDivisionError):
        hits(filter=lambda _: 1 / 0)


@pytest.mark.parametrize("options", [{}, {"arrays": False}])
def test_arrays_give_a_list_unless_it_is_asked_otherwise(courtyard, options):
    (hit,) = courtyard.collision.cast_rays(np.array([(-3, 0, 1)]), np.array([DOWN]), **options)
    assert hit.surface == "grass"


@pytest.mark.parametrize("is_in_world", [False, True])
def test_other_threads_run_meanwhile_unless_they_could_change_the_world(courtyard, is_in_world):
    world = levelpack.World()
    world.add(courtyard)
    collision = world.collision if is_in_world else courtyard.collision
    origins, directions = (rows.astype("f4") for rows in random_rays(200_000))
    collision.cast_rays(origins[:1], directions[:1], arrays=True)  # an import lets others run too
    finished = []

    def cast_often():
        for _ in range(5):
            collision.cast_rays(origins, directions, arrays=True)
        finished.append(True)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # seconds, so that a thread stops only where it lets go of the GIL
    try:
        caster = threading.Thread(target=cast_often)
        caster.start()
        has_run_meanwhile = not finished
        caster.join()
    finally:
        sys.setswitchinterval(interval)
    assert has_run_meanwhile != is_in_world
