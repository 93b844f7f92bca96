import html
import json
import math
import os
import re

import numpy as np
import pytest

from conftest import close, run
from models import Gltf, write_level, yard
from pictures import read_png

# A floor in the form of an L, so that a map that is mirrored or turned looks different. Each part
# is its south-west and north-east corner.
FLOORS = {"South": ((-12, -6), (18, 6)), "North": ((-12, 6), (-2, 14))}
WEST, EAST, SOUTH, NORTH = -12, 18, -6, 14
SPAWN_AT = (1, -2)
MISTAKE_AT = (7, 3)
BADGE_ROOM = 1  # metres from its centre, beyond which a badge covers nothing


def write_l_shaped_level(project, north_height=0):
    """The floor is water, so that it is drawn blue. Its one mistake gives a warning."""
    model = Gltf()
    for (name, (low, high)), top in zip(FLOORS.items(), (0, north_height), strict=True):
        model.box(f"COL_{name}", (*low, -1), (*high, top))
        model.box(name, (*low, -1), (*high, top))
    model.node("SpawnPoint", at=(*SPAWN_AT, 0))
    model.node("COL_Empty", at=(*MISTAKE_AT, 0))

    metadata = {
        "collision_surfaces": {f"COL_{name}": {"surface": "water"} for name in FLOORS},
        "surface_types": {"water": {}},
        "playtest": {"open_edges": True},
    }
    write_level(project.level, model, metadata)


def is_on_floor(x, y):
    return any(low[0] < x < high[0] and low[1] < y < high[1] for low, high in FLOORS.values())


class Picture:
    """Says of each pixel what colour a person would call it."""

    def __init__(self, path):
        red, green, blue = np.moveaxis(read_png(path), 2, 0)
        self.blueness = blue - red
        self.is_blue = (self.blueness > 15) & (blue > green) & (blue > 150)
        self.is_green = (green > red + 60) & (green > blue + 15)
        self.is_orange = (red > blue + 120) & (green > blue + 60)
        self.is_red = (red > blue + 120) & (green < blue + 30)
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


NAME = "COL_</script><img src=x onerror=alert(1)>/* DATA */"
CATCH_ERRORS = "<script>const errors = []; onerror = (message) => errors.push(message);</script>"
CLICK = """<script>
const state = () => ({...map.view, picture: map.canvas.toDataURL()}), before = state();
document.querySelector(".diagnostic.placed").click();
const after = state();
byId("by-reach").click();
byId("cut").dispatchEvent(new Event("input"));
map.canvas.dispatchEvent(new WheelEvent("wheel", {deltaY: -200}));
document.title = JSON.stringify({errors, centre: [after.x, after.y], redrawn: before.picture !== after.picture,
  zoomed: map.view.scale > after.scale, images: document.images.length, text: byId("diagnostics").textContent});
</script>"""
CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1300,800",
]


@pytest.fixture
def faulty(project):
    """A square level, in which both the title and an empty collider have a name full of markup."""
    model = yard(walls=True)
    model.node(NAME, at=(*MISTAKE_AT, 0))
    write_level(project.level, model, {"level": {"name": NAME}})
    return project


def test_the_picture_of_a_square_level_is_large_both_ways(faulty):
    assert faulty("report", "levels/a", "-o", "map.png").codes == ["collider-empty"]
    height, width, _ = read_png(faulty.root / "map.png").shape
    assert min(height, width) > 1000


def title_in_browser(page, profile):
    """After the page's scripts have run."""
    flags = [*CHROMIUM_FLAGS, f"--user-data-dir={profile}"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    document = run("chromium", *flags, "--dump-dom", page.as_uri()).stdout
    return html.unescape(re.search(r"<title>(.*?)</title>", document, re.DOTALL)[1])


@pytest.mark.integration
def test_a_click_on_a_diagnostic_moves_the_map(faulty, tmp_path):
    faulty("report", "levels/a", "-o", "report.html")
    page = (faulty.root / "report.html").read_text()
    assert not re.search(r"https?://", page), "it works offline"

    page = page.replace("<body>", "<body>" + CATCH_ERRORS)
    page = page.replace("</body>", CLICK + "</body>")
    driven = faulty.write("driven.html", page)
    result = json.loads(title_in_browser(driven, tmp_path / "profile"))

    assert NAME in result.pop("text")
    assert result == {
        "errors": [],
        "centre": list(MISTAKE_AT),
        "redrawn": True,
        "zoomed": True,
        "images": 0,
    }
