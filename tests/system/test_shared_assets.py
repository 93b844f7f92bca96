"""--shared-assets. What a level should hold is what it holds when it is cooked whole."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import levelpack
from conftest import PROGRAM, close, contents, run
from models import Gltf, grid, write_level, yard
from pictures import png

SHARED = "--shared-assets"


def write_hill(project, side=12, height=1):
    """A solid prop with a texture, whose top is a slope: z = height * x / side."""
    random = np.random.default_rng(1)
    image = png(random.integers(0, 256, (32, 32, 3)).tolist())
    model = Gltf()
    model.add("textures", source=model.add("images", name="Moss", bufferView=model.view(image)))
    moss = model.add("materials", pbrMetallicRoughness={"baseColorTexture": {"index": 0}})
    points, triangles = grid(side, side, lambda x, y: height * x / side)
    uvs = {"TEXCOORD_0": points[:, :2].astype(np.float32)}
    model.node("Hill", mesh=model.mesh(points, triangles, uvs, material=moss))
    (project.root / "assets").mkdir(exist_ok=True)
    model.write(project.root / "assets/hill.glb")


def write_user(project, name, x=20, **more_assets):
    model = yard()
    model.node("INST_hill", at=(x, 0, 0))
    assets = {"hill": {"path": "assets/hill.glb", "collision": "visible"}, **more_assets}
    write_level(project.root / "levels" / name, model, {"assets": assets})


@pytest.fixture
def game(project):
    project.write("levelcook.json", {"shared_assets": True})
    write_hill(project)
    write_user(project, "a")
    write_user(project, "deep/b", x=40)
    assert project("cook").status == 0
    return project


def shared_file(project, name):
    (file,) = (
        each["file"]
        for each in project("inspect", "cooked/levels/a.lpak")["shared_files"]
        if each["name"] == name
    )
    return project.root / "cooked" / file


def all_that_is_in(pack):
    return {
        "meshes": [(each.id, bytes(each.vertices), bytes(each.indices)) for each in pack.meshes],
        "textures": [bytes(each.bytes) for each in pack.textures],
        "props": [bytes(pack.collision.triangles(instance=i)) for i in range(len(pack.instances))],
        "level": [bytes(pack.collision.triangles(collider=i)) for i in range(len(pack.colliders))],
    }


@pytest.mark.parametrize("options", [[], ["--no-render"], ["--up", "y"]])
def test_each_fixture_holds_what_it_holds_when_whole(project, options):
    project.copy_fixtures("levels", "assets", "fort", "spark")
    for root in (".", "fort", "spark"):
        paths = ["levels"] if root == "." else [root]
        assert project("cook", *paths, "-o", "whole", *options).status == 0
        assert project("cook", *paths, "-o", "split", SHARED, *options).status == 0

    packs = [
        file.relative_to(project.root / "whole") for file in project.root.glob("whole/**/*.lpak")
    ]
    assert len(packs) > 6
    for name in packs:
        whole, split = (levelpack.Pack(project.root / each / name) for each in ("whole", "split"))
        assert all_that_is_in(split) == all_that_is_in(whole)
    assert project("verify", *project.root.glob("split/**/*.lpak")).status == 0


def test_twenty_levels_take_little_more_room_than_one(project):
    write_hill(project, side=120)

    def room_of(count, *options):
        for number in range(count):
            write_user(project, f"level{number}", x=20 + number)
        assert project("cook", *options).status == 0
        return sum(map(len, contents(project.root / "cooked").values()))

    of_one = room_of(1)
    assert room_of(20, SHARED) <= 1.3 * of_one


def test_a_shared_pack_is_mapped_once_and_managers_and_worlds_find_it(game):
    levels = levelpack.LevelManager(game.root / "cooked")
    assert levels.load_level("levels/a")
    first, second = levels.current_level, levelpack.Pack(game.root / "cooked/levels/deep/b.lpak")

    def address_of_image(pack):
        return np.asarray(pack.textures[0].bytes).ctypes.data

    assert address_of_image(first) == address_of_image(second)

    world = levelpack.World()
    world.spawn(world.add(second), "hill", position=(100, 0, 5))
    del first, second
    levels.unload_level()
    hit = world.collision.cast_ray((106, 3, 20), (0, 0, -1))
    assert hit.point == close((106, 3, 5.5))


@pytest.mark.parametrize("mishap", ["missing", "another", "cut short"])
def test_a_shared_pack_that_is_wrong_is_refused_by_name_and_put_back(game, mishap):
    hill, before = shared_file(game, "hill"), contents(game.root / "cooked")
    if mishap == "missing":
        hill.unlink()
    elif mishap == "another":
        shutil.copy(shared_file(game, "Moss"), hill)
    else:
        hill.write_bytes(hill.read_bytes()[:-64])

    levels = levelpack.LevelManager(game.root / "cooked")
    assert not levels.load_level("levels/a")
    assert hill.name in levels.last_error and "'hill'" in levels.last_error
    assert hill.name in game("cook", "--check").said("pack-stale")

    assert game("cook").status == 0
    assert contents(game.root / "cooked") == before


def test_verify_reads_the_shared_packs_too(game):
    moss = shared_file(game, "Moss")
    moss.write_bytes(moss.read_bytes()[:-1] + b"?")
    assert moss.name in game("verify", "cooked/levels/a.lpak").said("pack-invalid")


def test_editing_a_level_changes_no_other_file_but_the_manifest(game):
    def stamps():
        files = (file for file in (game.root / "cooked").rglob("*") if file.is_file())
        return {file.name: (file.stat().st_mtime_ns, file.read_bytes()) for file in files}

    before = stamps()
    write_user(game, "a", x=25)
    assert game("cook").statuses == {"levels/a": "cooked", "levels/deep/b": "cached"}
    after = stamps()
    assert after.keys() == before.keys()
    assert {name for name in after if after[name] != before[name]} == {"a.lpak", "manifest.json"}
    assert game("cook", "--check").status == 0


def test_a_shared_pack_goes_when_the_last_level_that_needs_it_does(game):
    old = shared_file(game, "hill")
    write_hill(game, height=2)
    game.write("levels/deep/b/level_metadata.json", "{")
    assert game("cook").status == 1
    assert old.exists(), "the pack of the level that failed is still the old one"

    write_user(game, "deep/b")
    assert game("cook").codes == []
    assert not old.exists()
    listed = json.loads((game.root / "cooked/manifest.json").read_text())["packs"]
    on_disk = {f"shared/{file.name}" for file in old.parent.iterdir()}
    assert [set(each["shared"]) for each in listed] == [on_disk] * 2

    assert game("cook", "--no-shared-assets").codes == []
    assert list(old.parent.iterdir()) == []


@pytest.mark.posix
def test_a_pack_behind_a_link_keeps_its_shared_packs(game):
    cooked = game.root / "cooked"
    (cooked / "levels/deep").rename(game.root / "elsewhere")
    (cooked / "levels/deep").symlink_to(game.root / "elsewhere")
    (cooked / "manifest.json").unlink()
    write_hill(game, height=2)
    assert game("cook", "levels/a").status == 0
    levelpack.Pack(cooked / "levels/deep/b.lpak").verify()


@pytest.mark.posix
def test_a_link_to_a_pack_finds_them(game):
    (game.root / "current.lpak").symlink_to("cooked/levels/a.lpak")
    assert levelpack.Pack(game.root / "current.lpak").shared_files


def test_a_level_is_loaded_again_once_its_shared_packs_have_come_too(game):
    copy = shutil.copytree(game.root / "cooked", game.root.parent / "copy")
    levels = levelpack.LevelManager(copy, copy=True)
    assert levels.load_level("levels/a")
    write_hill(game, height=2)
    assert game("cook").status == 0

    shutil.copy(game.root / "cooked/levels/a.lpak", copy / "levels")
    assert not levels.reload_if_changed() and "shared pack" in levels.last_error
    shutil.rmtree(copy / "shared")
    shutil.copytree(game.root / "cooked/shared", copy / "shared")
    assert [levels.reload_if_changed(), levels.reload_if_changed()] == [True, False]


def test_two_cooks_at_once_leave_every_level_loadable(game):
    for height in (2, 3, 4):
        write_hill(game, height=height)
        cooks = [
            subprocess.Popen([PROGRAM, "cook", level], cwd=game.root, stdout=subprocess.DEVNULL)
            for level in ("levels/a", "levels/deep/b")
        ]
        assert [each.wait() for each in cooks] == [0, 0]
        for name in ("a", "deep/b"):
            levelpack.Pack(game.root / f"cooked/levels/{name}.lpak").verify()


def test_diff_names_what_the_options_changed(game):
    def changes(before, after):
        return [each["message"] for each in game("diff", before, after)["changes"]]

    game("cook", "levels/a", "-o", "whole.lpak")
    game("cook", "levels/a", "-o", "paths.lpak", "--navmesh")
    assert changes("whole.lpak", "cooked/levels/a.lpak") == [
        "only one keeps its props and images in shared packs"
    ]
    assert changes("whole.lpak", "paths.lpak") == ["the navigation mesh for 'player' was added"]
    assert changes("paths.lpak", "whole.lpak") == ["the navigation mesh for 'player' was removed"]
    assert changes("whole.lpak", shared_file(game, "hill")) == ["only one is a shared pack"]


def test_a_cook_names_a_pack_that_other_options_bring_back_from_the_cache(game):
    assert game("cook", "--up", "y").status == 0
    said = run(PROGRAM, "cook", "levels/a", cwd=game.root).stdout
    assert "a.lpak" in said and "restored from the cache" in said
    assert "a.lpak" not in run(PROGRAM, "cook", "levels/a", cwd=game.root).stdout


def test_a_level_may_be_named_by_its_whole_path(game):
    levels = levelpack.LevelManager(game.root / "cooked")
    assert levels.load_level(game.root / "levels/deep/b")
    (game.level / "level_metadata.json").unlink()
    assert levels.metadata.load(game.level / "level_metadata.json")
    assert not levels.load_level(game.root.parent / "other/levels/a")


def test_two_props_that_are_alike_are_stored_once(game):
    write_user(game, "a", knoll={"path": "assets/hill.glb", "collision": "visible"})
    assert game("cook").status == 0
    assert len(levelpack.Pack(game.root / "cooked/levels/a.lpak").shared_files) == 2


def test_a_pack_that_is_named_is_whole(game):
    pack, _ = game.pack()
    assert list(pack.shared_files) == []
    done = game.text("cook", "levels/a", "-o", "a.lpak", SHARED)
    assert (done.returncode, "always whole" in done.stderr) == (2, True)


def test_a_pack_in_memory_says_what_it_lacks(game):
    with pytest.raises(levelpack.PackError, match="needs the shared pack 'shared/"):
        levelpack.Pack.from_bytes((game.root / "cooked/levels/a.lpak").read_bytes())


@pytest.mark.posix
def test_a_cook_that_is_killed_at_any_change_leaves_every_level_loadable(project):
    """It is killed as soon as it has changed the folder once, then twice, and so on."""
    names = [f"level{number}" for number in range(6)]
    for name in names:
        write_user(project, name)

    def listing():
        try:
            return {(path, path.stat().st_ino) for path in Path(project.root, "cooked").rglob("*")}
        except FileNotFoundError:
            return None

    write_hill(project)
    assert project("cook", SHARED).status == 0
    kills = 0
    for changes_allowed in range(1, 12):
        write_hill(project, height=1 + changes_allowed)
        seen, changes = listing(), 0
        command = [PROGRAM, "cook", SHARED, "--no-cache", "-j1"]
        with subprocess.Popen(command, cwd=project.root, stdout=subprocess.DEVNULL) as cook:
            while cook.poll() is None and changes < changes_allowed:
                now = listing()
                changes += now != seen
                seen = now
            kills += cook.poll() is None
            cook.kill()
        for name in names:
            levelpack.Pack(project.root / f"cooked/levels/{name}.lpak").verify()

    assert kills > 0
    assert project("cook", SHARED).codes == []
    assert len(list((project.root / "cooked/shared").iterdir())) == 2
