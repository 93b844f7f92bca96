"""The report's page, in Chromium."""

import itertools
import math
import re

import numpy as np
import pytest

from browser import DESKTOP, PHONE, Page, chromium
from conftest import close, wait_until
from models import write_level, yard
from pictures import png
from reported import (
    EAST,
    MARKUP,
    MISTAKE_AT,
    NORTH,
    SOUTH,
    SPAWN_AT,
    WEST,
    is_on_floor,
    write_forest,
    write_l_shaped_level,
    write_level_full_of_markup,
    write_level_of_everything,
    write_roofed_pit,
)

pytestmark = pytest.mark.integration

# WebDriver's codes for keys.
TAB, ENTER, SHIFT, CONTROL, ESCAPE = "\ue004", "\ue007", "\ue008", "\ue009", "\ue00c"
LEFT, UP, RIGHT = "\ue012", "\ue013", "\ue014"


@pytest.fixture(scope="module")
def driver():
    with chromium() as running:
        yield running


@pytest.fixture
def show(project, driver):
    """Opens the project's report. Whatever a test then does, the console must stay empty."""
    pages = []

    def opened(*options, source="levels/a", **how):
        project("report", source, "-o", "page.html", *options)
        pages.append(Page(driver, project.root / "page.html", **how))
        return pages[-1]

    yield opened
    assert pages[-1].faults() == []


def is_water(pixels):
    red, green, blue = np.moveaxis(np.asarray(pixels), -1, 0)
    return (blue - red > 50) & (green - red > 30) & (red > 70)


def pointed_at(words):
    """The x, y and z that the page gives for the very spot."""
    spot = re.search(r"pointing at X (\S+) m, Y (\S+) m, Z (\S+) m", words)
    return [float(number) for number in spot.groups()]


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def pixels_per_metre(page):
    """By the scale bar."""
    left, _, right, _ = page.boxes("#scale")[0]
    return (right - left) / float(page.text("#scale").removesuffix(" m"))


def test_it_opens_on_the_whole_level_from_above_with_north_up(project, show):
    write_l_shaped_level(project)
    page = show()
    assert page.text("#cut-words") == "Nothing is cut away"
    page.click("[value=solid]")
    for layer in ("spawns", "findings"):
        page.click(f"[value={layer}]")

    water = is_water(page.picture())
    columns, rows = np.flatnonzero(water.any(axis=0)), np.flatnonzero(water.any(axis=1))
    scale = len(columns) / (EAST - WEST)
    assert len(columns) > 0.8 * water.shape[1]
    assert len(rows) / scale == close(NORTH - SOUTH, 0.2)
    assert pixels_per_metre(page) == pytest.approx(scale, rel=0.03)
    for x, y in itertools.product(np.arange(WEST + 0.5, EAST), np.arange(SOUTH + 0.5, NORTH)):
        row, column = rows[0] + (NORTH - y) * scale, columns[0] + (x - WEST) * scale
        assert water[round(row), round(column)] == is_on_floor(x, y), (x, y)


def test_a_drag_orbits_to_where_a_wall_can_be_pointed_at(project, show):
    write_level_of_everything(project)
    page = show()
    page.click("[value=solid]")
    page.drag(0, -150)
    words = page.point_at(-3, 10, 2.5)
    assert words.startswith("COL_Wall")
    assert pointed_at(words) == close([-3, 10, 2.5], 0.1)

    page.click("#above")
    assert pointed_at(page.point_at(-3, 10.5, 0)) == close([-3, 10.5, 4], 0.1)


def test_the_wheel_zooms_about_the_pointer_and_the_right_button_moves(project, show):
    write_l_shaped_level(project)
    page = show()
    spot, before = page.pixel_of(12, -3, 0), pixels_per_metre(page)
    page.mouse("mouseWheel", spot, deltaX=0, deltaY=-280)
    wait_until(lambda: pixels_per_metre(page) > 1.9 * before)
    assert page.pixel_of(12, -3, 0) == close(spot, 2)

    page.drag(-40, 25, "right")
    assert page.pixel_of(12, -3, 0) == close([spot[0] - 40, spot[1] + 25], 2)


# By layer: where one of its things is, and how the page begins to describe it.
THINGS = {
    "level": ((0, -5, 0), "Floor · mesh · surface grass · centred at X 0 m, Y 0 m, Z -0.5 m"),
    "props": ((-7, 6, 1), "INST_bench · prop · surface default · at X -6 m, Y 6 m, Z 0 m"),
    "spawns": ((1, -2, 0), "SpawnPoint · spawn · at X 1 m, Y -2 m, Z 0 m"),
    "zones": ((2, 3, 2), "ZONE_pond · zone · centred at X 3.5 m, Y 3.5 m, Z 1 m"),
    "goals": ((6, 7, 2), "ZONE_end · goal · centred at X 7.5 m, Y 7.5 m, Z 1 m"),
    "bodies": ((-7, -8, 2), "Gate · body · centred at X -7 m, Y -7.5 m, Z 1 m · door"),
    "paths": ((7, -8, 0), "Patrol · path · at X 4 m, Y -8 m, Z 0 m"),
    "links": ((7, -4, 0), "rope · link · at X 4 m, Y -4 m, Z 0 m"),
    "objects": ((-1, 7, 0), "Statue · empty · at X -1 m, Y 7 m, Z 0 m"),
    "findings": ((-4, 0.7, 0), "collider-empty · warning · at X -4 m, Y 1 m, Z 0 m"),
}


def test_each_layer_is_drawn_names_its_things_and_can_be_switched_off(project, show):
    write_level_of_everything(project)
    page = show()
    assert {"pond", "end", "Gate", "Patrol", "rope", "SpawnPoint"} <= set(page.labels())
    page.click("[value=names]")
    assert all(label.isdigit() for label in page.labels())

    for layer, (place, words) in THINGS.items():
        assert page.point_at(*place).startswith(words)
        color = page.color_at(page.pixel_of(*place))
        page.click(f"[value={layer}]")
        assert not page.point_at(*place).startswith(words)
        assert page.color_at(page.pixel_of(*place)) != color, layer
        page.click(f"[value={layer}]")


@pytest.mark.parametrize("mode, floor", [("drawn", "Floor"), ("solid", "COL_Floor")])
def test_a_prop_has_its_true_shape_also_turned_and_mirrored(project, show, mode, floor):
    write_level_of_everything(project)
    metadata = (project.level / "level_metadata.json").read_text()
    model = yard()
    quarter_turn = [0, math.sqrt(0.5), 0, math.sqrt(0.5)]
    model.node("INST_bench", at=(-6, 6, 0), rotation=quarter_turn, scale=[-2, 1, 1])
    model.node("INST_bench.001", at=(4, 4, 0))
    write_level(
        project.level,
        model,
        metadata.replace('"collision"', '"use_placeholder_scale": true, "collision"'),
    )
    page = show("--lenient")
    page.click(f"[value={mode}]")
    page.click("[value=names]")

    for x, y, name in [
        (3, 4, "INST_bench.001"),
        (5, 4, "INST_bench.001"),
        (-6, 8.5, "INST_bench"),
        (-6, 3.5, "INST_bench"),
    ]:
        words = page.point_at(x, y, 0)
        assert (words.split()[0], pointed_at(words)[2]) == (name, close(1, 0.01))
    for gap in [(4, 4), (-6, 6.5), (-7, 6)]:
        assert page.point_at(*gap, 0).split()[0] == floor


def test_a_texture_is_drawn_the_right_way_up(project, show):
    red, green, blue, black = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
    model = yard()
    image = model.add(
        "images", bufferView=model.view(png([[red, green], [blue, black]])), mimeType="image/png"
    )
    texture = model.add("textures", source=image, sampler=model.add("samplers", magFilter=9728))
    material = model.add("materials", pbrMetallicRoughness={"baseColorTexture": {"index": texture}})
    corners = [(2, 8, 1), (2, 2, 1), (8, 2, 1), (8, 8, 1)]
    uvs = np.array([(0, 0), (0, 1), (1, 1), (1, 0)], np.float32)
    model.node(
        "Rug",
        mesh=model.mesh(corners, [(0, 1, 2), (0, 2, 3)], {"TEXCOORD_0": uvs}, material=material),
    )
    write_level(project.level, model)

    page = show("--no-playtest")
    for place, color in {(3, 7): red, (7, 7): green, (3, 3): blue}.items():
        assert page.color_at(page.pixel_of(*place, 1)) == close(color, 40)


def test_a_scene_is_told_in_its_own_axes(project, show):
    nodes = [
        {"type": "cube", "name": "Ground", "position": [0, -0.5, 0], "scale": [20, 1, 20]},
        {"type": "cube", "name": "Tower", "position": [6, 1.5, 4], "scale": [2, 3, 2]},
    ]
    project.write("Scenes/a.json", {"metadata": {"sceneName": "a"}, "nodes": nodes})
    page = show("--no-playtest", source="Scenes/a.json")

    words = page.point_at(6.5, 3.5, 0)
    assert "at X 6 m, Y 1.5 m, Z 4 m" in words
    assert pointed_at(words) == close([6.5, 3, 3.5], 0.06)
    x, y = page.middle("#axes")
    assert page.middle("#axes text.X") == close([x + 28, y], 4)
    assert page.middle("#axes text.Z") == close([x, y - 28], 4)


def test_reach_shows_what_is_reached_and_what_is_a_trap(project, show):
    write_roofed_pit(project)
    page = show()
    page.click("[value=reach]")
    page.click("[value=findings]")
    red, green, _ = page.color_at(page.pixel_of(-3, 4, 0))
    assert green > red + 50
    red, green, _ = page.color_at(page.pixel_of(4, 1, -1.5))
    assert red > green + 50
    assert "no way back" in page.text("#key")


def test_a_roof_is_cut_away_at_first_and_fit_keeps_the_cut(project, show):
    write_roofed_pit(project)
    page = show()
    first = page.text("#cut-words")
    assert 0 < float(re.fullmatch(r"Cut away above Z (\S+) m", first)[1]) < 3
    assert page.point_at(-3, 4, 0).startswith("COL_Floor")

    page.one("#cut").send_keys(LEFT * 5)
    lowered = page.text("#cut-words")
    assert lowered != first
    page.click("#fit")
    assert page.text("#cut-words") == lowered

    page.click("#uncut")
    assert page.point_at(-3, 4, 0).startswith("COL_Roof")


def assert_the_pit_is_framed(page):
    assert page.middle("#ring") == close(page.middle(), 1)
    *_, end = page("view.route.steps.map((step) => step.point)")
    assert end == [close(4, 2), close(0, 2), close(-1.5, 0.1)], "on the pit's floor"
    wait_until(lambda: page.middle("#route .walker") == close(page.pixel_of(*end), 2))
    page("document.getElementById('route').style.display = 'none'")
    assert is_water(page.color_at(page.middle())), "neither the roof nor a marker hides it"


def test_choosing_a_finding_frames_it_from_under_the_roof_and_plays_the_way_there(project, show):
    write_roofed_pit(project)
    page = show()
    page.click("#uncut")
    page("""(window.walked = [], new MutationObserver(() => walked.push(view.route.metresWalked))
        .observe(document.querySelector('.walker'), {attributes: true}), 0)""")
    page.click("#play-trap a")

    assert page.text("#cut-words").startswith("Cut away above")
    assert page.driver.current_url.endswith("#finding-1")
    first = page(
        "[...document.querySelector('#route .whole').points].map((point) => [point.x, point.y])"
    )[0]
    left, top, *_ = page.boxes("#view")[0]
    assert [left + first[0], top + first[1]] == close(page.pixel_of(-6, -6, 0), 10), (
        "from the spawn"
    )

    wait_until(lambda: page.text("#leg") == "The player drops")
    walked = page("walked")
    assert walked == sorted(walked)
    assert len(set(walked)) > 2
    assert_the_pit_is_framed(page)


@pytest.mark.parametrize("fragment", ["#finding-1", "#play-trap"])
def test_a_link_names_a_finding(project, show, fragment):
    write_roofed_pit(project)
    page = show(fragment=fragment)
    assert page.one("[aria-current]").get_attribute("id") == "finding-1"
    assert_the_pit_is_framed(page)


def test_objects_are_found_by_name(project, show):
    write_level_of_everything(project)
    page = show()
    page.one("#search").send_keys("zone_")
    assert page.text("#match-count") == "2 found"

    page.type("POND", ENTER)
    assert page.text("#readout").startswith("ZONE_pond · zone")
    assert page.pixel_of(3.5, 3.5, 1) == close(page.middle(), 1)

    page.type("x")
    assert page.text("#match-count") == "No object has that in its name."


def test_what_is_found_is_switched_on_and_escape_drops_it(project, show):
    write_level_of_everything(project)
    page = show()
    page.click("[value=zones]")
    page.one("#search").send_keys("pond", ENTER)
    assert page.one("[value=zones]").is_selected()

    page.one("#search").clear()
    page.one("#search").send_keys("COL_Floor", ENTER)
    page.settle()
    assert page.one("[value=solid]").is_selected()
    assert page.text("#readout").startswith("COL_Floor")

    page.one("#view").send_keys(ESCAPE)
    page.settle()
    assert "COL_Floor" not in page.text("#readout")


def test_a_link_to_a_finding_that_is_gone_says_so(project, show):
    write_l_shaped_level(project)
    assert "no finding #finding-9" in show(fragment="#finding-9").text("#readout")


def test_a_finding_far_off_does_not_shrink_the_first_view(project, show):
    scales = []
    for x in (0, 5000):
        model = yard(walls=True)
        model.node("COL_Empty", at=(x, 0, 0))
        write_level(project.level, model)
        scales.append(pixels_per_metre(show()))
    assert scales[1] == pytest.approx(scales[0], rel=0.03)


def test_it_works_by_keyboard_alone(project, show):
    write_l_shaped_level(project)
    page = show()
    visited = []
    while "#finding-1" not in visited:
        assert len(visited) < 30
        page.type(TAB)
        visited.append(page.focus())
    assert {"above", "fit", "cut", "view", "search"} <= set(visited)

    page.type(ENTER)
    assert page.pixel_of(*MISTAKE_AT, 0) == close(page.middle(), 1)

    page(
        "(window.swallowed = [], addEventListener('keydown', (key) => key.defaultPrevented && swallowed.push(key.key)))"
    )
    page.type(CONTROL, "c")
    page.type(TAB)
    assert page.focus() != "#finding-1"
    page.one("#view").send_keys(CONTROL, "c")
    page.type(TAB)
    assert (page("swallowed"), page.focus() != "view") == ([], True)

    page.one("#above").send_keys(ENTER)
    page.settle()
    before = pixels_per_metre(page)
    page.one("#view").send_keys("+", RIGHT, RIGHT, ENTER)
    page.settle()
    assert pixels_per_metre(page) == pytest.approx(1.4 * before, rel=0.03)
    x, y, _ = pointed_at(page.text("#readout"))
    assert (x > MISTAKE_AT[0] + 1, y) == (True, close(MISTAKE_AT[1], 0.1))

    page.type(SHIFT, UP)
    assert page.pixel_of(x, y, 5)[1] < page.middle()[1] - 20, "what is high leans up the view"


def test_it_works_by_touch(project, show):
    write_l_shaped_level(project)
    page = show(screen=PHONE)
    page.tap(page.pixel_of(-7, 10, 0))
    assert page.text("#readout").startswith("North · mesh · surface water")

    x, y = page.middle()
    before = pixels_per_metre(page)
    page.touch(((x - 40, y), (x - 120, y)), ((x + 40, y), (x + 120, y)))
    assert pixels_per_metre(page) == pytest.approx(3 * before, rel=0.05)
    assert page("visualViewport.scale") == 1

    spawn = page.pixel_of(*SPAWN_AT, 0)
    page.touch(((x - 40, y), (x - 40, y + 60)), ((x + 40, y), (x + 40, y + 60)))
    assert page.pixel_of(*SPAWN_AT, 0) == close([spawn[0], spawn[1] + 60], 5)

    page.touch(((x, y), (x, y - 100)))
    assert page.pixel_of(*SPAWN_AT, 5)[1] < page.pixel_of(*SPAWN_AT, 0)[1] - 20

    page("document.querySelector('.sight').scrollIntoView()")
    page.tap(page.middle(".sight"))
    wait_until(lambda: page.all("[aria-current]"))
    page.settle()
    _, top, _, bottom = page.boxes("#view")[0]
    assert -1 < top < bottom <= PHONE["height"], "the view is brought back"
    assert page.pixel_of(*MISTAKE_AT, 0) == close(page.middle(), 1)


# Of each text that shows: its words, its colour, and the first colour behind it.
COLORS_OF_TEXT = """[...document.querySelectorAll("body *")]
  .filter((each) => each.checkVisibility({visibilityProperty: true}))
  .filter((each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .map((each) => {
    let behind = each;
    while (getComputedStyle(behind).backgroundColor === "rgba(0, 0, 0, 0)") behind = behind.parentElement;
    return [each.textContent, getComputedStyle(each).color, getComputedStyle(behind).backgroundColor];
  })"""


def luminance(color):
    """As WCAG 2 defines it."""
    red, green, blue = (int(number) / 255 for number in re.findall(r"\d+", color))
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (red, green, blue)
    ]
    return np.dot(linear, [0.2126, 0.7152, 0.0722])


def assert_readable(page):
    for words, *colors in page(COLORS_OF_TEXT):
        dark, light = sorted(map(luminance, colors))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, words
    assert page("document.documentElement.scrollWidth") <= page.screen["width"]


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("write", [write_level_of_everything, write_level_full_of_markup])
def test_all_text_reads_and_no_panel_covers_the_level(project, show, screen, write):
    write(project)
    page = show(screen=screen)
    page("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
    page.click("[value=solid]")
    page.click("#route-1 a")
    assert_readable(page)

    (view,) = page.boxes("#view")
    assert view[3] - view[1] > 0.5 * screen["height"]
    assert not any(overlap(view, panel) for panel in page.boxes("header, aside, .bar"))
    assert min(right - left for left, _, right, _ in page.boxes("td")) > 120

    project("report", ".", "-o", "site")
    assert_readable(Page(page.driver, project.root / "site/index.html", screen))


def test_names_stay_text_in_the_view(project, show):
    write_level_full_of_markup(project)
    page = show()
    assert MARKUP in page.labels()
    assert page.point_at(-6, 6, 2).startswith(f"ZONE_{MARKUP} · goal")
    page.one("#search").send_keys("<img")
    assert MARKUP in page.text("#matches")
    assert not page.all("img")
    assert page("performance.getEntriesByType('resource')") == []


def test_without_webgl_it_says_so_and_the_findings_read(project):
    write_roofed_pit(project)
    report = project("report", "levels/a", "-o", "page.html")
    with chromium("--disable-3d-apis") as driver:
        page = Page(driver, project.root / "page.html", fragment="#finding-1")
        assert "this browser has no WebGL" in page.text("#stage")
        assert report["diagnostics"][0]["message"] in page.text("aside")
        assert page.faults() == []


def steps_of_script_in_a_drag(page):
    """V8 counts each run of each function and block."""
    x, y = page.middle()
    with page.holding((x, y)) as drag_to:
        drag_to((x + 10, y - 10))
        page.send("Profiler.takePreciseCoverage")
        for step in (20, 30):
            drag_to((x + step, y - step))
        scripts = page.send("Profiler.takePreciseCoverage")["result"]

    ours = [
        each
        for script in scripts
        if script["url"].endswith(".html")
        for each in script["functions"]
    ]
    return sum(block["count"] for function in ours for block in function["ranges"])


def test_20000_props_cost_a_drag_no_more_than_100_and_their_labels_never_pile_up(
    project, show, driver
):
    steps = []
    for side in (10, 142):
        write_forest(project, side)
        page = show("--no-playtest")
        page.send("Profiler.enable")
        page.send("Profiler.startPreciseCoverage", callCount=True, detailed=True)
        driver.refresh()  # the counting applies to scripts that are compiled after it starts
        page.settle()
        page.click("[value=names]")
        steps.append(steps_of_script_in_a_drag(page))
        page.send("Profiler.stopPreciseCoverage")
    assert 100 < steps[1] < 1.2 * steps[0]

    page.click("[value=names]")
    page.one("#search").send_keys("INST_bench.10000", ENTER)
    page.one("#view").send_keys("--")
    page.settle()
    labels = page.boxes("#labels span")
    assert len(labels) > 5
    assert not any(overlap(a, b) for a, b in itertools.combinations(labels, 2))
