"""What a report's page and a project's index say before any script runs."""

import re
from urllib.parse import unquote

import pytest

from conftest import contents
from models import Gltf, write_level, yard
from reported import (
    MARKUP,
    read_markup,
    write_forest,
    write_level_full_of_markup,
    write_level_of_everything,
)


def page_of(project, *options):
    report = project("report", "levels/a", "-o", "page.html", *options)
    return read_markup(project.root / "page.html"), report


def rows_of(table):
    return {row.one("th").text: row.one("td").text for row in table.all("tr")}


def test_the_figures_are_those_of_inspect(project):
    write_level_of_everything(project)
    page, _ = page_of(project)
    assert "The cook passed" in page.one("header").text

    inspected = project.cooked()
    printed = project.text("inspect", "out.lpak").stdout
    summary = rows_of(page.one("summary-table"))
    assert f": {summary.pop('Size')}," in printed
    assert summary == dict(re.findall(r"^  (\w+) +(.*)$", printed.split("\n\n")[0], re.MULTILINE))

    (colliders,) = [each for each in page.all("details") if each.text.startswith("Colliders")]
    assert rows_of(colliders) == {
        each["name"]: f"{each['triangles']} triangles, {each['surface']}"
        for each in inspected["colliders"]
    }


def test_a_failed_cook_says_so_with_errors_first_and_no_figures_of_a_pack(project):
    model = yard(walls=True)
    model.node("COL_Empty")
    model.node("INST_tree", at=(3, 3, 0))
    write_level(project.level, model, {"colision_surfaces": {}})
    page, report = page_of(project)

    assert report.status == 1
    assert "The cook failed" in page.one("header").text
    assert not page.all("table")

    severities = [group.attributes["class"].split()[1] for group in page.all("group")]
    assert severities == sorted(severities, key=["error", "warning", "note"].index)
    assert {"error", "warning"} <= set(severities)

    entries = [each.text for each in page.all("entry")]
    assert len(entries) == len(report["diagnostics"])
    for finding in report["diagnostics"]:
        assert any(finding["message"] in each and finding["file"] in each for each in entries)


@pytest.mark.parametrize(
    "model, metadata, reason",
    [
        (yard(), "{", "the errors kept the level from being read"),
        (None, {}, "nothing here is drawn or solid"),
    ],
)
def test_with_nothing_to_draw_it_says_why(project, model, metadata, reason):
    if model is None:
        model = Gltf()
        model.node("SpawnPoint")
    write_level(project.level, model, metadata)
    page, report = page_of(project)

    assert reason in page.one("no-view").text
    assert not page.all("canvas")
    assert report["diagnostics"][0]["message"] in page.text


def test_no_list_is_cut_short(project):
    count = 260  # more than a cook prints of one code
    model = yard()
    for index in range(count):
        model.node(f"COL_Empty{index}", at=(index / 30, 0, 0))
        model.box(f"COL_Block{index}", (index / 30, 4, 0), (index / 30 + 0.02, 5, 1))
    unused = {f"unused{index}": {} for index in range(61)}
    write_level(project.level, model, {"objects": unused})
    page, _ = page_of(project, "--no-playtest")

    assert not re.search(r"and [\d,]+ more", page.text)
    assert len(page.one("collider-empty").all("entry")) == count
    assert all(f"'{name}'" in page.text for name in unused)
    assert all(f"COL_Block{index} 12 triangles" in page.text for index in range(count))


def test_names_stay_text(project):
    write_level_full_of_markup(project)
    page, _ = page_of(project)
    assert not page.all("img")
    assert page.one("h1").text == MARKUP
    assert page.one("title").text.startswith(MARKUP)
    assert MARKUP in page.one("collider-empty").text


def test_the_page_of_20000_props_is_within_its_size(project):
    write_forest(project, side=142)
    assert project("cook").status == 0
    assert project("report", "levels/a", "-o", "page.html", "--no-playtest").status == 0
    pack_bytes = (project.root / "cooked/levels/a.lpak").stat().st_size
    assert (project.root / "page.html").stat().st_size <= 1_500_000 + 2 * pack_bytes


def test_the_page_of_a_wide_slope_is_within_its_size(project):
    """Its pack is tiny, and hardly two cells of its reach map are at one height."""
    model = Gltf()
    corners = [(x, y, 0.1 * x + 0.07 * y) for x, y in [(-75, -75), (75, -75), (75, 75), (-75, 75)]]
    model.node("COL_Slope", mesh=model.mesh(corners, [(0, 1, 2), (0, 2, 3)]))
    model.node("SpawnPoint", at=(0, 0, 0.1))
    write_level(project.level, model, {"playtest": {"open_edges": True}})
    page, _ = page_of(project)
    assert "In the playtest" in page.text
    assert (project.root / "page.html").stat().st_size <= 1_500_000


@pytest.mark.parametrize("output, file", [("a.html", "a.html"), ("site", "site/index.html")])
def test_broken_settings_do_not_leave_a_page_that_says_all_is_well(project, output, file):
    write_level(project.level, yard(walls=True))
    project.write("levelcook.json", {})
    assert project("report", "levels/a", "-o", output).status == 0
    assert "The cook passed" in read_markup(project.root / file).text

    project.write("levelcook.json", "{")
    report = project("report", "levels/a", "-o", output)
    assert (report.status, report.codes) == (1, ["json-syntax"])
    words = read_markup(project.root / file).text
    assert "The cook failed" in words
    assert report["diagnostics"][0]["message"] in words


def test_a_page_of_release_1_is_replaced(project):
    write_level(project.level, yard(walls=True))
    project.write("page.html", "<!doctype html>\n<title>levelcook report</title>\n<style></style>")
    assert page_of(project)[0].all("canvas")


ODD_NAME = "b #1 & 50%"


@pytest.fixture
def game(project):
    """`a` leads to the level of the odd name. `broken` fails, and `index` lies at the top."""
    project.write("levelcook.json", {})
    model = yard(walls=True)
    exit_marks = {"lc_exit": f"levels/{ODD_NAME}", "lc_arrive": "SpawnPoint"}
    model.box("ZONE_out", (5, 5, 0), (7, 7, 2), extras=exit_marks)
    model.node("COL_Empty")
    write_level(project.level, model, {"zones": {"out": {}}, "level": {"name": MARKUP}})
    write_level(project.root / "levels" / ODD_NAME, yard(walls=True))
    write_level(project.root / "levels/broken", yard(), "{")
    write_level(project.root / "index", yard(walls=True))
    return project


def follow(file, link):
    """The page that a link leads to, which must have the place that it names."""
    path, _, place = link.attributes["href"].partition("#")
    target = (file.parent / unquote(path)).resolve()
    assert not place or read_markup(target).all(place)
    return target


def test_the_index_lists_each_level_with_its_findings_and_exits(game):
    report = game("report", ".", "-o", "site")
    assert (report.status, report.codes) == (1, ["collider-empty", "json-syntax"])

    file = game.root / report["file"]
    index = read_markup(file)
    assert "4 levels, of which 1 failed" in index.one("header").text
    cards = {card.one("h2").text: card for card in index.all("article")}
    assert list(cards) == ["levels/broken", "index", MARKUP, f"levels/{ODD_NAME}"]
    assert "The cook failed" in cards["levels/broken"].text
    assert report.found("collider-empty")[0]["message"] in cards[MARKUP].text

    for link in index.all("a"):
        follow(file, link)
    for title, card in cards.items():
        own = follow(file, card.one("h2").one("a"))
        page = read_markup(own)
        assert page.one("h1").text == title
        assert follow(own, page.one("header").all("a")[0]) == file.resolve()

    exits = cards[MARKUP].one("goals")
    assert f"'ZONE_out' leads to levels/{ODD_NAME} , at 'SpawnPoint'" in exits.text
    assert read_markup(follow(file, exits.one("a"))).one("h1").text == f"levels/{ODD_NAME}"


def test_the_folder_is_the_same_for_any_count_of_threads_and_can_be_written_again(game):
    game("report", ".", "-o", "site", "-j1")
    first = contents(game.root / "site")
    assert game("report", ".", "-o", "site", "-j3").codes == ["collider-empty", "json-syntax"]
    assert contents(game.root / "site") == first


@pytest.mark.parametrize("name", ["index.html", "levels/a.html"])
def test_a_folder_with_someone_elses_page_is_left_as_it_is(game, name):
    game.write(f"site/{name}", "<title>Our game</title>")
    assert game("report", ".", "-o", "site").codes == ["file-exists"]
    assert contents(game.root / "site") == {name: b"<title>Our game</title>"}


@pytest.mark.parametrize(
    "output, words", [("map.jpg", "an .html file"), ("all.html", "give -o a folder")]
)
def test_an_output_that_cannot_be_meant_is_refused(game, output, words):
    done = game.text("report", ".", "-o", output)
    assert (done.returncode, words in done.stderr) == (2, True)
    assert not (game.root / output).exists()
