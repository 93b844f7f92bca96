"""The Blender that a .blend needs, and the files that it uses."""

import shutil
import struct
import subprocess
import sys

import pytest

from conftest import PROGRAM, contents, run
from pictures import RED_DOT, png

pytestmark = pytest.mark.blender

BLUE_DOT = png([[(0, 0, 255, 255)]])
LEVEL = "levels/a/level_model.blend"


def save_library(blender, project, height=1, name="Pillar"):
    blender(
        """
        new_file()
        paint(box("Pillar", (0, 0, 0), (1, 1, height), into=collection(name), lc_solid=1), image)
        save(file)
        bpy.ops.file.make_paths_relative()
        save(file)
        """,
        image=project.root / "art/stone.png",
        file=project.root / "art/kit.blend",
        height=height,
        name=name,
    )


@pytest.fixture
def linked(blend_project, blender):
    """The level links a pillar, which has a texture."""
    blend_project.write("art/stone.png", RED_DOT)
    save_library(blender, blend_project)
    blend_project.save_level(
        'instance("Pillar", link(kit, "Pillar"))', kit=blend_project.root / "art/kit.blend"
    )
    return blend_project


def cooked_pack(project):
    import levelpack

    return levelpack.Pack(project.root / "cooked/levels/a.lpak", copy=True)


def height_of_pillar(project):
    return cooked_pack(project).collision.cast_ray((0.5, 0.5, 9), (0, 0, -1), 20).point[2]


def test_the_cache_and_the_depfile_know_libraries_and_images(linked, blender):
    def status():
        return linked("cook", "--depfile", "a.d").statuses["levels/a"]

    assert [status(), status()] == ["cooked", "cached"]
    listed = (linked.root / "a.d").read_text()
    assert [name for name in (LEVEL, "art/kit.blend", "art/stone.png") if name not in listed] == []

    linked.write("levels/a/stone.png", RED_DOT)  # which is not the library's
    linked.write("art/stone.png", BLUE_DOT)
    assert status() == "cooked"
    assert [bytes(each.bytes) for each in cooked_pack(linked).textures] == [BLUE_DOT]

    save_library(blender, linked, height=3)
    assert (status(), height_of_pillar(linked)) == ("cooked", pytest.approx(3))


def test_the_file_of_a_mesh_cache_is_followed(blend_project):
    def write_cache(height):
        """An .mdd: the counts of frames and points, each frame's time, then the points."""
        points = [part for y in (-1, 0, 1) for x in (-1, 0, 1) for part in (x, y, height)]
        return blend_project.write("levels/a/sheet.mdd", struct.pack(">2i28f", 1, 9, 0, *points))

    blend_project.save_level("modify(grid('COL_Sheet', 1), 'MESH_CACHE', filepath='//sheet.mdd')")
    for height in (1, 2):
        cache = write_cache(height)
        assert blend_project("cook").statuses == {"levels/a": "cooked"}
        hit = cooked_pack(blend_project).collision.cast_ray((0.3, 0.2, 3), (0, 0, -1), 9)
        assert hit.distance == pytest.approx(3 - height)

    cache.unlink()
    assert "sheet.mdd" in blend_project("cook").said("link-missing")


def test_watch_cooks_again_when_a_library_is_saved(linked, blender):
    with subprocess.Popen(
        [PROGRAM, "cook", "--watch"],
        cwd=linked.root,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as watcher:
        try:
            assert any("watching" in line for line in watcher.stdout)
            save_library(blender, linked, height=2)
            assert any(line.startswith(" cooked levels/a") for line in watcher.stdout)
        finally:
            watcher.kill()
    assert height_of_pillar(linked) == pytest.approx(2)


def test_a_copy_of_the_project_cooks_to_the_same_bytes_and_no_source_changes(linked, tmp_path):
    before = contents(linked.root)
    elsewhere = shutil.copytree(linked.root, tmp_path / "else where 石")
    for root in (linked.root, elsewhere):
        run(PROGRAM, "cook", "--no-cache", "-o", tmp_path / "packs" / root.name, cwd=root)
    first, second = (file.read_bytes() for file in tmp_path.glob("packs/*/levels/a.lpak"))
    assert first == second
    assert contents(linked.root) == before


def test_paths_of_another_machine_are_found_by_their_ends(linked, blender):
    blender(
        r"""
        bpy.data.libraries[0].filepath = r"C:\Users\ann\game\art\kit.blend"
        save(bpy.data.filepath, relative_remap=False)
        """
    )
    report = linked("cook")
    assert (report.status, report.codes) == (0, [])
    assert height_of_pillar(linked) == pytest.approx(1)
    assert len(cooked_pack(linked).textures) == 1


@pytest.mark.parametrize(
    ("file", "code"), [("art/kit.blend", "link-missing"), ("art/stone.png", "texture-missing")]
)
def test_a_file_that_is_gone_is_named_and_its_return_is_seen(linked, file, code):
    content = (linked.root / file).read_bytes()
    (linked.root / file).unlink()
    report = linked("cook")
    assert report.codes == [code] and file in report.said(code)

    linked.write(file, content)
    assert linked("cook").codes == []


def test_what_a_library_no_longer_has_is_named(linked, blender):
    save_library(blender, linked, name="Column")
    report = linked("cook")
    assert (report.status, report.codes) == (1, ["link-missing"])
    assert "'Pillar' is linked from" in report.said("link-missing")


def test_a_library_outside_the_project_is_refused(linked):
    linked.write("levels/levelcook.json", {})
    report = linked("cook", "levels/a")
    assert report.status == 1 and "kit.blend" in report.said("path-outside-project")


def test_a_compressed_file_cooks_as_a_plain_one(blend_project, blender):
    blend_project.save_level("box('Post')")
    plain = blend_project.cooked()
    blender("save(bpy.data.filepath, compress=True)")
    assert not (blend_project.root / LEVEL).read_bytes().startswith(b"BLENDER")
    assert blend_project.cooked() == plain


def test_a_file_that_is_cut_short_is_the_inputs_fault(blend_project):
    blend_project.save_level("box('Post')")
    whole = (blend_project.root / LEVEL).read_bytes()
    blend_project.write(LEVEL, whole[: len(whole) // 2])
    report = blend_project("cook")
    assert (report.status, report.codes) == (1, ["model-unreadable"])


def test_a_file_from_a_newer_blender_is_refused(blend_project):
    blend_project.save_level("box('Post')")
    whole = (blend_project.root / LEVEL).read_bytes()
    blend_project.write(LEVEL, b"BLENDER-v909" + whole[12:])
    report = blend_project("cook")
    assert (report.status, report.codes) == (2, ["model-needs-blender"])
    assert "Blender 9.9" in report.said("model-needs-blender")


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"LEVELCOOK_BLENDER": "", "PATH": "/nowhere"}, "none is installed"),
        ({"LEVELCOOK_BLENDER": "/bin/true"}, "does not answer as Blender does"),
        ({"LEVELCOOK_BLENDER": "/bin/false"}, "ended abruptly"),
    ],
)
def test_without_blender_the_machine_is_at_fault_and_that_is_not_cached(
    blend_project, variables, words
):
    blend_project.save_level("box('Post')")
    report = blend_project("cook", env=variables)
    assert (report.status, report.codes) == (2, ["model-needs-blender"])
    assert words in report.said("model-needs-blender")
    assert blend_project("cook").status == 0


def test_a_virtual_environment_on_the_path_does_not_mislead_blender(
    blend_project, tmp_path, monkeypatch
):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    monkeypatch.setenv("PATH", f"{tmp_path}/venv/bin:/usr/bin:/bin")
    blend_project.save_level("box('Post')")
    assert blend_project("cook").status == 0


def test_init_reads_the_names_in_a_blend(blend_project):
    blend_project.save_level("box('ZONE_well')")
    assert blend_project("cook").codes == ["zone-undefined"]
    assert blend_project("init", "levels/a", "--update").status == 0
    assert blend_project("cook").codes == []
