"""A mistake for each code, and everything that levelcook must then say."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from causes import (
    CUBE,
    STAND_IN,
    add_box,
    add_empties,
    bam,
    entity_scene,
    exported_by_the_addon,
    file,
    gltf_with,
    gltf_with_buffer,
    gltf_with_image,
    level,
    level_with_asset,
    level_with_box,
    level_with_empty,
    level_with_mesh,
    level_with_prop_holding,
    node_scene,
    obj,
    startup_file,
    startup_with,
    startup_with_fields,
)
from models import Gltf, box, split_floor, write_level, yard
from pictures import RED_DOT
from scenes import entity, nodes, startup


@dataclass(frozen=True)
class Case:
    severity: str
    code: str
    words: str  # each must be in the finding's message or its help
    cause: Callable
    also: tuple = ()  # the code of every other finding, each of which must be a note
    count: int = 1
    command: tuple = ("cook",)
    python: str = "no-such-python"  # for Panda3D
    packs: int | None = None  # on disk afterwards, if not one for a source that passes


error = partial(Case, "error")
warning = partial(Case, "warning")
note = partial(Case, "note")

# The notes that the simplest form of a mistake brings with it.
UNDRAWN = ("nothing-drawn",)  # the model has only colliders
UNUSED = ("entry-unused",)  # nothing uses an entry of the metadata

CRATE = {"assets": {"crate": {"path": "assets/models/crate.glb"}}}
TRIANGLE = "o COL_A\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 2 3\n"


def asset_through_a_link(project):
    (project.root / "out.glb").symlink_to(project.write("../secret.glb", "x"))
    return level_with_asset("out.glb")(project)


def two_sources_of_one_pack(project):
    project.write("a.scene", "Cube 0 0 0")
    project.write("a.json", nodes())
    return "."


def source_in_the_output_folder(project):
    project.write("levelcook.json", {})
    project.write("cooked/b.scene", "Cube 0 0 0")
    level()(project)
    return "."


def pack_without_a_source(project):
    project.write("cooked/levels/old.lpak", "")
    level()(project)
    return "levels"


def level_named(name):
    def cause(project):
        return write_level(project.root / "levels" / name, yard())

    return cause


FILES = [
    error("path-encoding", "UTF-8 rename", level_named(os.fsdecode(b"caf\xe9"))),
    error(
        "depfile-name",
        "a;b rename",
        level_named("a;b"),
        command=("cook", "--depfile", "d"),
        packs=1,
    ),
    note("source-passed-over", "b.scene output", source_in_the_output_folder),
    warning("pack-left-over", "old.lpak", pack_without_a_source, packs=2),
    warning(
        "setting-matches-nothing",
        "levels/A 'levels/a'",
        level(files={"levelcook.json": {"sources": {"levels/A": {}}}}),
    ),
    error("file-missing", "gone.bin", gltf_with_buffer("gone.bin")),
    error("file-exists", "--force", level(), command=("init",)),
    error(
        "path-case", "Crate.glb crate.glb", level_with_asset("assets/models/Crate.glb"), also=UNUSED
    ),
    error("path-case", "A.png a.png", gltf_with_image("A.png", files={"levels/a/a.png": "x"})),
    warning(
        "path-case-twins",
        "Notes.txt notes.txt",
        level(files={"levels/a/Notes.txt": "1", "levels/a/notes.txt": "2"}),
    ),
    error("path-outside-project", "../x.glb", level_with_asset("../x.glb"), also=UNUSED),
    error("path-outside-project", "link", asset_through_a_link, also=UNUSED),
    error("path-outside-project", "file:", gltf_with_buffer("file:///x.bin")),
    error("path-outside-project", "../", gltf_with_buffer("%2e%2e/%2e%2e/%2e%2e/x.bin")),
    error("lfs-pointer", "LFS", level(model="version https://git-lfs.github.com/spec/v1\n")),
    warning("text-encoding", "1252", level('{"level": {"name": "é"}}'.encode("cp1252"))),
    error("limit-exceeded", "256", level('{"a":' * 257 + "1" + "}" * 257)),
    error("source-not-found", "nowhere", lambda project: "nowhere"),
    error(
        "source-changed",
        "level_metadata.json",
        bam("echo >> levels/a/level_metadata.json"),
        python=STAND_IN,
    ),
    error("system-failure", "cooked", level(files={"cooked": "a file where a folder must go"})),
    error("cook-crashed", "levels/a", bam('kill -ABRT "$PPID"'), python=STAND_IN),
    error("pack-invalid", "pack", file("junk", "x" * 4096), command=("verify",)),
    error("pack-conflict", "a.lpak", two_sources_of_one_pack, count=2),
    error("pack-stale", "a.lpak", level(), command=("cook", "--check")),
]

METADATA = [
    error("json-syntax", "trailing comma", level('{"a": 1,\n}')),
    error("json-syntax", "comments", level('{"a": 1 // one\n}')),
    error("json-syntax", "curly", level("{“a”: 1}")),
    error("json-syntax", "decimal comma", level('{"a": 0,5}')),
    error("json-syntax", "backslash", level('{"a": "assets\\models"}')),
    error("json-syntax", "comma missing", level('{"a": 1\n"b": 2}')),
    error("json-syntax", "ends", level('{"a": [1')),
    error("duplicate-key", "twice", level('{"zones": {}, "zones": {}}')),
    error("invalid-value", "mask 40 31", level({"collision": {"mask": 40}})),
    error("invalid-value", "decimal comma", level('{"spawn": {"offset": [0, 0, 0,5]}}')),
    error("invalid-value", "quotes", level({"collision": {"debug": "true"}})),
    error("invalid-value", "'path'", level({"assets": {"c": {"pth": "a.glb"}}}), also=UNUSED),
    error("unknown-key", "ofset offset", level({"spawn": {"ofset": [0, 0, 1]}})),
    warning("key-near-miss", "colision collision", level({"colision": {}})),
]


def strip_names(model):
    for node in model.json["nodes"]:
        del node["name"]


def misstate_bounds(model):
    model.json["accessors"][0]["max"] = [1, 1, 1]


def add_glazed_statue(model):
    glaze = model.add(
        "materials", name="Glaze", extensions={"KHR_materials_clearcoat": {"clearcoatFactor": 1}}
    )
    model.node("Statue", mesh=model.mesh(*box(*CUBE), material=glaze))


MODELS = [
    error("model-missing", "level_modal.glb", level(name="level_modal.glb")),
    error(
        "model-missing",
        "gone.obj",
        node_scene({"name": "a", "type": "model", "modelPath": "gone.obj"}),
    ),
    note(
        "model-passed-over", "level_model.obj", level(files={"levels/a/level_model.obj": TRIANGLE})
    ),
    error("model-unreadable", "cut short", level(model=b"glTF\2\0\0\0\xff\0\0\0")),
    error("model-unreadable", "decimal comma", obj("v 0,5 0 0\n")),
    error("model-unreadable", "vertex 9", obj(TRIANGLE + "f 1 2 9\n")),
    error(
        "model-unreadable",
        "p.fbx",
        level_with_asset("p.fbx", files={"p.fbx": "nonsense"}),
        also=UNUSED,
    ),
    warning("model-bounds-mismatch", ".bin", level(edit=misstate_bounds)),
    error("model-unsupported", "ACME_warp", gltf_with(extensionsRequired=["ACME_warp"])),
    error("model-needs-panda3d", "pip", bam()),
    error(
        "model-needs-blender",
        "LEVELCOOK_BLENDER no-such-blender",
        level(model=b"BLENDER-v403", name="level_model.blend"),
    ),
    error(
        "link-missing",
        "kit.blend",
        exported_by_the_addon(missing=[{"kind": "library", "name": "kit", "file": "kit.blend"}]),
    ),
    warning(
        "marker-hidden", "COL_Wall Alt+H", exported_by_the_addon(hidden=[{"name": "COL_Wall"}])
    ),
    note(
        "object-hidden",
        "Roof Alt+H",
        exported_by_the_addon(hidden=[{"name": "Roof", "rendered": True}]),
    ),
    note(
        "model-not-carried",
        "animation",
        level(edit=lambda model: model.animate(0, "translation", [0, 1], np.eye(3)[:2])),
    ),
    note(
        "model-not-carried",
        "lines 'Rail' lc_path",
        level(edit=lambda model: model.line("Rail", CUBE)),
    ),
    warning("model-line-ignored", "'V'", obj(TRIANGLE + "V 1 2 3\n"), also=UNDRAWN),
    error(
        "model-names-stripped", "-kn", level({"collision_surfaces": {"COL_Floor": {}}}, strip_names)
    ),
    warning("texture-missing", "gone.png", gltf_with_image("gone.png")),
    warning(
        "path-guessed",
        "'maps/a.png' 'levels/a/a.png'",
        gltf_with_image(
            "C:/game/maps/a.png", files={"maps/a.png": RED_DOT, "levels/a/a.png": RED_DOT}
        ),
    ),
    warning("texture-missing", "no data", gltf_with_image("")),
    warning(
        "texture-damaged", "a.png empty", gltf_with_image("a.png", files={"levels/a/a.png": b""})
    ),
    note("look-not-carried", "'Statue' 'Glaze' clearcoat", level(edit=add_glazed_statue)),
    warning(
        "material-missing", "gone.mtl", obj("mtllib gone.mtl\nusemtl a\n" + TRIANGLE), also=UNDRAWN
    ),
]


def stand_floor_on_its_edge(model):
    quarter_turn_about_x = [0.5**0.5, 0, 0, 0.5**0.5]
    model.json["nodes"][0].update(rotation=quarter_turn_about_x, translation=[0, -10, 2])


CUBE_POINTS, CUBE_FACES = box(*CUBE)
POINTS_IN_LINE = [(4, 0, 0), (5, 0, 0), (6, 0, 0)]

GEOMETRY = [
    error("not-finite", "COL_A", level_with_box("COL_A", ((0, 0, 0), (1, 1, math.nan)))),
    error("out-of-bounds", "1,000 km", level_with_box("Far", at=(1_000_001, 0, 0))),
    warning("far-from-origin", "16 km", level_with_box("Far", at=(16_001, 0, 0))),
    warning("zero-area", "COL_A", level_with_mesh("COL_A", POINTS_IN_LINE, [(0, 1, 2)])),
    warning(
        "collider-inside-out", "COL_A", level_with_mesh("COL_A", CUBE_POINTS, np.fliplr(CUBE_FACES))
    ),
    warning("collider-empty", "COL_A", level_with_empty("COL_A")),
    warning("collision-none", "use_visible", obj(TRIANGLE.replace("COL_", ""))),
    warning("fallback-ignored", "sphere", level({"collision": {"fallback": {"type": "sphere"}}})),
    note("level-sideways", "side", level(edit=stand_floor_on_its_edge)),
    note("odd-scale", "2000", level(model=partial(yard, size=1000))),
    note("nothing-drawn", "draw", obj(TRIANGLE)),
]

MISSPELT_RAMPS = [
    "col_Ramp",
    "COL-Ramp",
    " COL_Ramp",
    "CLO_Ramp",
    "Col Ramp",
    "c0l_Ramp",
    "COLRamp",
    "kit:COL_Ramp",
    "Room|kit:col_Ramp",
]
GRASS = {"surface_types": {"grass": {}}}
COPIES_OF_A_MISSPELT_CRATE = [f"INST_crat.00{number}" for number in range(9)]


def add_cube_with_a_colliders_mesh(model):
    model.box("Cube", *CUBE)
    model.json["meshes"][-1]["name"] = "COL_A"


def add_lift(its_own_shape):
    def edit(model):
        lift = model.node("COL_Lift", its_own_shape)
        steel = model.add("materials", name="Steel")
        model.node("Deck", mesh=model.mesh(*box((4, 4, 1), (5, 5, 2)), material=steel), parent=lift)

    return edit


NAMES = [
    *[warning("name-near-miss", "'COL_Ramp'", level_with_box(name)) for name in MISSPELT_RAMPS],
    warning("name-near-miss", "'INST_crate'", level_with_empty("Inst_crate", CRATE), also=UNUSED),
    warning("name-near-miss", "COL_c", level_with_prop_holding("col_c"), also=UNUSED),
    warning("name-near-miss", "COL_c", level_with_prop_holding("kit:COL_c"), also=UNUSED),
    warning("name-near-miss", "'COL_B' group 'Room'", obj(TRIANGLE + "o Room\ng COL_B\nf 1 2 3\n")),
    *[
        note("name-other-convention", name, level_with_box(name))
        for name in (
            "UCX_A",
            "kit:UBX_A",
            "WallCollision",
            "A-convcol",
            "A_col_01",
            "Narrow-col",
            "kit_COL_A",
        )
    ],
    note("name-other-convention", "UCX_c", level_with_prop_holding("UCX_c"), also=UNUSED),
    note("name-other-convention", "mesh 'COL_A'", level(edit=add_cube_with_a_colliders_mesh)),
    error(
        "surface-unknown-collider",
        "COL_Flor COL_Floor",
        level({"collision_surfaces": {"COL_Flor": {}}}),
    ),
    error(
        "surface-unknown-collider",
        "'COL_Floor' rename",
        level({"collision_surfaces": {"col_floor": {}}}),
    ),
    error(
        "asset-missing",
        "backslash",
        level('{"assets": {"c": {"path": "props\\tree.glb"}}}', add_empties("INST_c")),
    ),
    warning("child-not-drawn", "'Deck' 'COL_Lift'", level(edit=add_lift(box(*CUBE)))),
    note("child-takes-role", "'Deck' 'COL_Lift'", level(edit=add_lift(None))),
    warning(
        "exact-double",
        "'COL_Floor.001' 'COL_Floor'",
        level_with_box("COL_Floor.001", ((-10, -10, -1), (10, 10, 0))),
    ),
    warning(
        "exact-double",
        "'INST_crate.001' 'INST_crate'",
        level(CRATE, add_empties("INST_crate", "INST_crate.001", at=(5, 5, 0))),
    ),
    warning(
        "placeholder-off-origin",
        "INST_crate (0, 0, 0)",
        level_with_box("INST_crate", metadata=CRATE),
    ),
    note("overlay-left-out", "lc_overlay_COL_Floor", level_with_box("lc_overlay_COL_Floor")),
    note(
        "spawn-offset-high",
        "spawn.offset 0.1",
        level_with_box("COL_Roof", ((-9, -9, 2.5), (9, 9, 3))),
    ),
    error(
        "surface-undefined",
        "gras' grass COL_Floor",
        level(GRASS | {"collision_surfaces": {"COL_Floor": {"surface": "gras"}}}),
    ),
    note("surface-unset", "COL_Floor", level(GRASS), also=UNUSED),
    error(
        "instance-unknown-asset",
        "INST_crat 'crate'",
        level(CRATE, add_empties(*COPIES_OF_A_MISSPELT_CRATE)),
        also=UNUSED,
    ),
    error(
        "asset-missing",
        "crat.glb crate.glb",
        level_with_asset("assets/models/crat.glb", add_empties("INST_c")),
    ),
    warning("unused-asset-missing", "gone.glb", level_with_asset("gone.glb"), also=UNUSED),
    note(
        "placeholder-scaled",
        "use_placeholder_scale",
        level_with_empty("INST_crate", CRATE, scale=[2, 2, 2]),
    ),
    warning(
        "placeholder-in-prop", "INST_other", level_with_prop_holding("INST_other"), also=UNUSED
    ),
    note("entry-unused", "crate", level(CRATE)),
    warning(
        "object-undefined",
        "dor door",
        level_with_box("Door", metadata={"objects": {"door": {}}}, extras={"metadata": "dor"}),
        also=UNUSED,
    ),
    warning(
        "object-type-undefined", "door", level({"objects": {"a": {"type": "door"}}}), also=UNUSED
    ),
    warning(
        "zone-undefined",
        "cav cave",
        level_with_box("ZONE_cav", metadata={"zones": {"cave": {}}}),
    ),
    warning("zone-empty", "ZONE_a", level_with_empty("ZONE_a", {"zones": {"a": {}}})),
]

YARDS_SPAWN = 2  # the index of its node, which stands at (1, -2, 0)
SLOPE_OF_45_DEGREES = "o COL_A\nv -9 -9 9\nv 9 -9 9\nv 0 9 -9\nf 1 2 3\n"


def default_spawn(name):
    return {"name": name, "type": "SpawnPoint", "properties": {"tag": "default"}}


def marked(name="Thing", metadata=None, files=None, **marks):
    return level(metadata, add_box(name, extras=marks), files)


def line_marked_as_path(points, indices):
    return level(edit=lambda model: model.line("Rail", points, 1, indices, extras={"lc_path": 1}))


def door_beside_its_collider(model):
    model.box("Door", *CUBE, extras={"lc_door": True})
    model.box("COL_Door", *CUBE)


def tower_away_from_its_collider(model):
    model.box("Tower", *CUBE)
    model.box("COL_Tower", *CUBE, at=(-9, 0, 0))


def two_keys_for_one_door(model):
    model.box("Door", *CUBE, extras={"lc_door": 1, "lc_needs": "Key"})
    add_empties("Key", "Key")(model)


def door_inside_a_prop(project):
    prop = Gltf()
    prop.box("Lid", *CUBE, extras={"lc_door": 1})
    prop.write(project.root / "p.glb")
    return level_with_asset("p.glb", add_empties("INST_c"))(project)


def enemy_with(schema, **keys):
    files = {"levelcook.json": {"schemas": {"spawns": {"enemy": "e.json"}}}, "e.json": schema}
    return level(edit=add_empties("Orc", extras={"lc_spawn": "enemy", **keys}), files=files)


STAR = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
MARKUP = [
    error("markup-invalid", "lc_door 'Thing' 2 true", marked(lc_door=2)),
    error("markup-invalid", "lc_moves 'true' quotes", marked(lc_moves="true")),
    error("markup-invalid", "lc_travel three", marked(lc_travel=[0, 4])),
    error("markup-invalid", "lc_travel three", marked(lc_travel=[0, 0, 1e30])),
    error("markup-invalid", "lc_mask 32 bit", marked("COL_A", lc_mask=32)),
    error("markup-invalid", "lc_spawn empty", marked(lc_spawn="")),
    error("markup-invalid", "lc_priority 1.5 whole", marked(lc_priority=1.5)),
    error("markup-invalid", "'Flor' 'Floor'?", marked(lc_door=1, lc_needs=["Flor"])),
    error("markup-invalid", "itself", marked(lc_door=1, lc_needs="Thing")),
    error("markup-invalid", "'Door' 'Key' any 2", level(edit=two_keys_for_one_door)),
    error("markup-invalid", "'Nowhere'", marked("ZONE_a", lc_teleport="Nowhere")),
    error("markup-invalid", "'levels/A' 'levels/a'?", marked("ZONE_a", lc_exit="levels/A")),
    error(
        "markup-invalid",
        "'Spawnpoint' 'levels/a' 'SpawnPoint'?",
        marked("ZONE_a", lc_exit="levels/a", lc_arrive="Spawnpoint"),
    ),
    error(
        "markup-invalid",
        "exclude",
        marked(
            "ZONE_a",
            files={"levelcook.json": {"exclude": ["b"]}, "b/level_metadata.json": {}},
            lc_exit="b",
        ),
    ),
    error("markup-invalid", "lc_arrive lc_exit", marked(lc_arrive="SpawnPoint")),
    error(
        "markup-invalid",
        "'wod' 'wood'?",
        marked("COL_A", {"surface_types": {"wood": {}}}, lc_surface="wod"),
        also=("surface-unset",),
    ),
    error("markup-invalid", "'play-trapp' 'play-trap'?", marked(lc_accept="play-trapp")),
    error("markup-invalid", "cannot accepted", marked(lc_accept=["json-syntax"])),
    error("markup-invalid", "objects.Flor 'Floor'?", level({"objects": {"Flor": {"lc_goal": 1}}})),
    error("markup-invalid", "zones.pit 'ZONE_pit'", level({"zones": {"pit": {"lc_kill": 1}}})),
    error("markup-invalid", "Loose Edges", marked(lc_path=True)),
    error("markup-invalid", "forks (0, 0, 0)", line_marked_as_path(STAR, [0, 1, 0, 2, 0, 3])),
    error("markup-invalid", "pieces", line_marked_as_path(STAR, [0, 1, 2, 3])),
    error(
        "markup-invalid",
        "'maybe'",
        node_scene({"name": "a", "type": "cube", "properties": {"lc_door": "maybe"}}),
    ),
    *[
        warning("markup-unknown", "'Thing' 'lc_door'?", marked(**{key: 1}))
        for key in ("lc_dor", "LC_door", "lc door", "lc_door ", "lcdoor")
    ],
    warning("markup-unknown", "'lc_bounce' 'lc_ladder'", marked(lc_bounce=1)),
    warning("markup-unknown", "'lc_surface'", marked("COL_A", surface="wood")),
    warning("markup-ignored", "lc_kill ZONE_", marked(lc_kill=True)),
    warning("markup-ignored", "lc_needs lc_door", marked(lc_needs="Floor")),
    warning("markup-ignored", "lc_seconds lc_travel", marked(lc_moves=1, lc_seconds=2)),
    warning("markup-ignored", "lc_mask collides", marked(lc_mask=2)),
    warning("markup-ignored", "'COL_A' solid", marked("COL_A", lc_solid=False)),
    warning("markup-ignored", "'COL_Door' behind parent", level(edit=door_beside_its_collider)),
    warning("markup-ignored", "'Lid' INST_", door_inside_a_prop),
    error(
        "markup-schema", "'Orc' 'helth' 'health'?", enemy_with({"required": ["health"]}, helth=50)
    ),
    warning("collider-adrift", "'COL_Tower' 9 'Tower'", level(edit=tower_away_from_its_collider)),
]

SPAWNS = [
    warning(
        "spawn-inside-solid",
        "'Orc' COL_Floor",
        level_with_empty("Orc", at=(3, 3, -0.4), extras={"lc_spawn": "enemy"}),
    ),
    error(
        "spawn-missing",
        "SpawnPoint",
        level(
            model=partial(yard, spawn=None), edit=add_empties("Orc", extras={"lc_spawn": "enemy"})
        ),
    ),
    error(
        "spawn-missing",
        "'spawnpoint'",
        level(model=partial(yard, spawn=None), edit=add_empties("spawnpoint")),
    ),
    warning("spawn-duplicate", "SpawnPoint.001", level_with_empty("SpawnPoint.001")),
    note("spawn-mesh-hidden", "Pad", level_with_box("Pad", parent=YARDS_SPAWN)),
    warning("spawn-no-ground", "(11, 0, 0)", level(model=partial(yard, spawn=(11, 0, 0)))),
    warning("spawn-no-ground", "'a'", node_scene(default_spawn("a"))),
    warning("spawn-inside-solid", "COL_A", level_with_box("COL_A", ((-5, -5, 0), (5, 5, 9)))),
    warning("spawn-inside-solid", "COL_A", level_with_box("COL_A", ((1.2, -5, 0), (2, 5, 3)))),
    warning("spawn-no-headroom", "COL_A 1.8", level_with_box("COL_A", ((-5, -5, 1.8), (5, 5, 2)))),
    warning("spawn-steep", "45", obj(SLOPE_OF_45_DEGREES), also=UNDRAWN),
]


def cube(**more):
    return {"name": "a", "type": "cube"} | more


GROUND = {"name": "c", "type": "plane", "position": [0, -2, 0]}

SCENES = [
    error("scene-other-format", "SceneFile", file("a.sparkscene", {"version": 1, "objects": []})),
    error(
        "scene-other-format", "component-map", file("a.scene", {"entities": [{"components": {}}]})
    ),
    error("scene-invalid", "cycle", node_scene(cube(parentIndex=0))),
    warning("scene-value-ignored", "False", node_scene(cube(properties={"visible": "False"}))),
    warning("scene-value-ignored", "Camra Camera", entity_scene(entity(0, "a", Camra={}))),
    warning("scene-value-defaulted", "fov", entity_scene(entity(0, "a", Camera={}))),
    warning("scene-out-of-range", "255", node_scene(ambientLightR=255)),
    warning(
        "scene-hierarchy", "'b'", entity_scene(entity(0, "a", parent=1), entity(1, "b", parent=0))
    ),
    warning("scene-duplicate-name", "'a'", node_scene(cube(), cube())),
    warning("scene-unknown-type", "cub cube", node_scene(cube(type="cub"))),
    note("scene-section-ignored", "Enemy", file("a.scene", "[Object]\ntype=cube\n[Enemy]\n")),
    warning(
        "scene-not-baked", "convex", node_scene(cube(properties={"ColliderComponent.shape": "4"}))
    ),
    note("scene-spawn-tie", "'a' 'b'", node_scene(default_spawn("a"), default_spawn("b"), GROUND)),
]

MESH, CAMERA, SPAWN = range(3)  # the startup scene's entities
TRANSFORM, ROLE = range(2)  # each one's components


def startup_as_a_link(project):
    link = startup_file(startup())(project)
    link.symlink_to(link.rename(project.root / "real"))
    return link


def add_active_component(entities):
    entities[MESH]["components"].append({"type": "ActiveComponent", "fields": {"active": "true"}})


def add_32_spawns(entities):
    for number in range(32):
        entities.append(entities[SPAWN] | {"id": 10 + number, "name": f"Copy {number}"})


def startup_without(component):
    return startup_with(lambda entities: entities[SPAWN]["components"].pop(component))


def startup_with_mesh_entity(**members):
    return startup_with(lambda entities: entities[MESH].update(members))


# test_scenes.py tries both sides of each rule's bounds.
FPS_PROFILE = [
    error("fps-not-a-file", "F1: link", startup_as_a_link),
    error("fps-file-size", "F2: empty", startup_file("")),
    error("fps-json", "F3:", startup_file("{")),
    error("fps-root", "F4: version", startup_file(startup() | {"version": 2})),
    error("fps-strict", "F5: fov", startup_with_fields(CAMERA, fov="wide")),
    error("fps-component-type", "F6: ActiveComponent", startup_with(add_active_component)),
    error("fps-no-transform", "F7: Transform", startup_without(TRANSFORM)),
    error("fps-name", "F8: name", startup_with_mesh_entity(name="")),
    error("fps-parent", "F9: parent", startup_with_mesh_entity(parent=CAMERA)),
    error("fps-role", "F10:", startup_without(ROLE)),
    error("fps-mesh-settings", "F11: visible", startup_with_fields(MESH, visible="false")),
    error("fps-mesh-path", "F12: gone.obj", startup_with_fields(MESH, meshPath="Assets/gone.obj")),
    error(
        "fps-mesh-geometry",
        "F13: no_faces.obj",
        startup_with_fields(MESH, meshPath="Assets/no_faces.obj"),
    ),
    error("fps-main-camera", "F14: isMainCamera", startup_with_fields(CAMERA, isMainCamera="0")),
    error("fps-camera-range", "F15: fov 170", startup_with_fields(CAMERA, fov="171")),
    error("fps-camera-transform", "F16:", startup_with_fields(CAMERA, TRANSFORM, scale="2,2,2")),
    error("fps-spawn-settings", "F17: teamID", startup_with_fields(SPAWN, teamID="1")),
    error("fps-spawn-transform", "F18:", startup_with_fields(SPAWN, TRANSFORM, scale="2,2,2")),
    error("fps-spawn-count", "F19: 32", startup_with(add_32_spawns)),
    error("fps-incomplete", "F20: camera", startup_with(lambda entities: entities.pop(CAMERA))),
]

play_warning = partial(warning, command=("cook", "--playtest"))
play_note = partial(note, command=("cook", "--playtest"))
walled_yard = partial(yard, walls=True)
IN_THE_SKY = ((4, 4, 9), (5, 5, 10))
TINY_PLAYER = {"player": {"radius": 0.05, "height": 0.5}}


def bridged_slot():
    """The bridge is drawn from wall to wall, with nothing solid in it."""
    model = split_floor(3, depth=3)
    model.box("Bridge", (0, -8, -0.2), (4, 8, 0))
    return model


LADDER_OUT_OF_SLOT = {"playtest": {"links": [{"from": [1, 0, -3], "to": [-1, 0, 0]}]}}


def key_left_behind():
    """The goal is in a pit, and opens only to a key that lies above."""
    model = split_floor(3, depth=3)
    model.node("Key", at=(-7, 7, 1))
    model.box(
        "Cage", (0, 4, -3), (3.2, 4.2, 4), extras={"lc_door": 1, "lc_solid": 1, "lc_needs": "Key"}
    )
    model.node("Prize", at=(1.5, 7, -2.5), extras={"lc_goal": 1})
    model.box("COL_Fence", (-0.2, 2, 0), (0.13, 8, 4))
    return model


LINK_FOR_A_MARK = {"playtest": {"links": [{"name": "Rope", "from": [0, 0, 0], "to": [3, 0, 0]}]}}

PLAYTEST = [
    play_warning(
        "play-goal-unreachable",
        "Star nearest",
        level(edit=add_empties("Star", at=(0, 0, 6), extras={"lc_goal": 1}), model=walled_yard),
    ),
    play_warning("play-soft-lock", "'Key' 'Prize'", level(model=key_left_behind)),
    play_warning(
        "play-ghost-wall",
        "Screen lc_solid",
        level(edit=add_box("Screen", ((3, -3, 0), (3.2, 3, 3))), model=walled_yard),
    ),
    play_note(
        "play-link-ignored",
        "Rope playtest.links",
        level(LINK_FOR_A_MARK, add_box("Rope", extras={"lc_ladder": 1}), model=walled_yard),
    ),
    play_warning("play-gap", "fall", level(model=partial(split_floor, 3)), also=UNDRAWN),
    play_warning("play-open-edge", "open_edges", level()),
    play_warning("play-trap", "links", level(model=partial(split_floor, 3, depth=1)), also=UNDRAWN),
    play_note("play-crack", "crack", level(model=partial(split_floor, 0.3)), also=UNDRAWN),
    play_warning("play-ghost-floor", "Bridge", level(LADDER_OUT_OF_SLOT, model=bridged_slot)),
    play_warning(
        "play-zone-unreachable",
        "goal",
        level({"zones": {"goal": {}}}, add_box("ZONE_goal", IN_THE_SKY), model=walled_yard),
    ),
    play_note(
        "play-object-unreachable",
        "Star",
        level(
            {"objects": {"a": {}}},
            add_empties("Star", at=(0, 0, 6), extras={"metadata": "a"}),
            model=walled_yard,
        ),
    ),
    play_warning(
        "play-no-start",
        "(20, 0, 0)",
        level({"playtest": {"starts": [[20, 0, 0]]}}, model=walled_yard),
    ),
    play_warning("play-too-large", "stopped", level(TINY_PLAYER, model=partial(yard, size=400))),
]


def level_for_a_giant(project):
    project.write("levelcook.json", {"agents": {"giant": {"radius": 10, "height": 30}}})
    return level(model=partial(yard, size=5))(project)


WITH_NAVMESH = ("cook", "--navmesh")
NAVIGATION = [
    error(
        "navmesh-too-large",
        "8000 'player'",
        level(model=partial(yard, size=4000)),
        command=WITH_NAVMESH,
        also=("odd-scale",),
    ),
    warning("navmesh-incomplete", "'giant' floor", level_for_a_giant, command=WITH_NAVMESH),
]

CASES = FILES + METADATA + MODELS + GEOMETRY + NAMES + MARKUP + SPAWNS + SCENES + FPS_PROFILE
CASES += PLAYTEST + NAVIGATION
