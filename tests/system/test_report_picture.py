"""`levelcook report -o FILE.png`."""

import math

import numpy as np
import pytest

from conftest import close
from models import write_level, yard
from pictures import read_png
from reported import (
    EAST,
    MISTAKE_AT,
    NORTH,
    SOUTH,
    SPAWN_AT,
    WEST,
    is_on_floor,
    write_l_shaped_level,
    write_level_full_of_markup,
)

BADGE_ROOM = 1  # metres from its centre, beyond which a badge covers nothing


class Picture:
    """Says of each pixel what colour a person would call it."""

    def __init__(self, path):
        red, green, blue = np.moveaxis(read_png(path), 2, 0)
        self.blueness = blue - red
        self.is_blue = (self.blueness > 15) & (blue > green) & (blue > 150)
        self.is_green = (green > red + 60) & (green > blue + 15)
        self.is_orange = (red > blue + 120) & (green > blue + 60)
        self.is_red = (red > blue + 120) & (green < blue + 30)
        self.is_violet = (blue > green + 80) & (red > green + 25)
        self.is_blank = np.minimum.reduce([red, green, blue]) > 230


class Map(Picture):
    """Of the L-shaped level. The scale and the origin come from where its floor ends."""

    def __init__(self, path):
        super().__init__(path)
        wider_than_key = 50  # pixels: the key has a dot of the floor's colour
        columns = np.flatnonzero(self.is_blue.sum(axis=0) > wider_than_key)
        rows = np.flatnonzero(self.is_blue.sum(axis=1) > wider_than_key)
        assert columns.size > 1000, "the floor fills the picture"

        self.left, self.top, self.bottom = columns[0], rows[0], rows[-1]
        self.pixels_per_metre = (columns[-1] - self.left) / (EAST - WEST)

    def pixel_at(self, x, y):
        row = self.top + (NORTH - y) * self.pixels_per_metre
        column = self.left + (x - WEST) * self.pixels_per_metre
        return round(row), round(column)

    def middle_of(self, is_wanted):
        """In the level's coordinates, of the wanted pixels above the key."""
        rows, columns = np.nonzero(is_wanted[: self.bottom])
        assert rows.size > 100, "a badge is there"
        x = WEST + (columns.mean() - self.left) / self.pixels_per_metre
        y = NORTH - (rows.mean() - self.top) / self.pixels_per_metre
        return [x, y]


def map_of(project, *options):
    report = project("report", "levels/a", "-o", "map.png", *options)
    assert (report.status, report.codes) == (0, ["collider-empty"])
    return Map(project.root / "map.png")


def test_the_picture_shows_the_floor_where_it_is_with_north_up(project):
    write_l_shaped_level(project)
    picture = map_of(project, "--no-playtest")
    assert (picture.bottom - picture.top) / picture.pixels_per_metre == close(NORTH - SOUTH, 0.1)

    for x in np.arange(WEST + 0.5, EAST):
        for y in np.arange(SOUTH + 0.5, NORTH):
            if min(math.dist((x, y), badge) for badge in (SPAWN_AT, MISTAKE_AT)) < BADGE_ROOM:
                continue
            expected = picture.is_blue if is_on_floor(x, y) else picture.is_blank
            assert expected[picture.pixel_at(x, y)], (x, y)


def test_the_picture_marks_the_finding_and_the_spawn_where_they_are(project):
    write_l_shaped_level(project)
    picture = map_of(project)
    assert picture.middle_of(picture.is_orange) == close(MISTAKE_AT, 0.1)
    assert picture.middle_of(picture.is_green) == close(SPAWN_AT, 0.1)


def test_the_picture_fades_floor_that_is_out_of_reach(project):
    def north_beside_south(north_height):
        write_l_shaped_level(project, north_height)
        picture = map_of(project)
        return (
            picture.blueness[picture.pixel_at(-7, 10)] / picture.blueness[picture.pixel_at(-7, 0)]
        )

    assert north_beside_south(north_height=0.3) == close(1, 0.01), "a step is walked up"
    assert north_beside_south(north_height=1) < 0.5


def test_the_picture_of_a_broken_level_has_no_floor_and_lists_the_error(project):
    write_l_shaped_level(project)
    project.write("levels/a/level_metadata.json", "{")
    report = project("report", "levels/a", "-o", "broken.png")
    assert (report.status, report.codes) == (1, ["json-syntax"])

    picture = Picture(project.root / "broken.png")
    assert not picture.is_blue.any()
    assert picture.is_red.sum() > 100, "the error's badge"


def test_the_picture_of_a_square_level_is_large_both_ways(project):
    write_level_full_of_markup(project)
    assert "collider-empty" in project("report", "levels/a", "-o", "map.png").codes
    height, width, _ = read_png(project.root / "map.png").shape
    assert min(height, width) > 1000


def picture_of(project, model, metadata):
    write_level(project.level, model, metadata)
    assert project("report", "levels/a", "-o", "map.png", "--no-playtest").status == 0
    return project.root / "map.png"


# A yard is 20 m wide and drawn 1,100 pixels wide, within a margin of 30.
def pixel_in_yard(x, y):
    return round(30 + (10 - y) * 55), round(30 + (10 + x) * 55)


def around(pixels, place, rows, columns):
    row, column = pixel_in_yard(*place)
    return pixels[row - rows : row + rows, column - columns : column + columns]


def test_the_picture_has_every_spawn(project):
    places = [(-7, 5), (6, 6), (3, -8)]
    model = yard()
    for place in places:
        model.node(f"Guard{place[0]}", at=(*place, 0), extras={"lc_spawn": "enemy"})

    picture = Picture(picture_of(project, model, {}))
    for place in [*places, SPAWN_AT]:
        assert around(picture.is_green, place, 10, 10).sum() > 150


def ink_of_zone_name(project, name):
    """The pixels of a zone's name, cropped to them."""
    model = yard()
    model.box(f"ZONE_{name}", (-8, 2, 0), (8, 8, 2))
    picture = Picture(picture_of(project, model, {"zones": {name: {}}}))
    ink = around(picture.is_violet, (0, 5), 20, 200)
    columns = np.flatnonzero(ink.any(axis=0))
    return ink[:, columns[0] : columns[-1] + 1]


@pytest.mark.parametrize("names", [("ab", "ba"), ("жф", "фж"), ("ξψ", "ψξ"), ("אב", "בא")])
def test_each_letter_of_a_zones_name_has_a_shape_of_its_own(project, names):
    first, second = (ink_of_zone_name(project, name) for name in names)
    assert not np.array_equal(first, second)


def test_the_key_has_every_surface_in_a_colour_of_its_own(project):
    surfaces = ["stone", "stone_wet", *(f"a_long_name_of_a_surface_{n}" for n in range(14))]
    model = yard()
    for index, name in enumerate(surfaces):
        model.box(
            f"COL_{name}", (index - 9, 4, 0), (index - 8, 8, 0.2), extras={"lc_surface": name}
        )
    pixels = read_png(picture_of(project, model, {"surface_types": dict.fromkeys(surfaces, {})}))

    floors = [pixels[pixel_in_yard(index - 8.5, 6)][:3] for index in range(len(surfaces))]
    assert len({tuple(color) for color in floors}) == len(surfaces)

    key = pixels[pixel_in_yard(0, -10)[0] + 5 :, :, :3]
    shading = 10  # a level floor is a little darker than its swatch
    for color in floors:
        assert (np.abs(key - color).max(axis=2) <= shading).sum() > 80, color
