"""Writes a folder for each fuzzer: a small project, the name of the file in it that is fuzzed, and a first corpus."""

import base64
import json
import shutil
import subprocess
import sys
from pathlib import Path

import test_formats
import test_materials
import test_scene_saving
import test_team_schemas
from conftest import FIXTURES
from models import Gltf, write_level

WORK = Path(sys.argv[1])


def gltf_seeds():
    for build, _ in test_formats.GLTF_CASES.values():
        model = Gltf()
        build(model)
        model.write(WORK / "seed.glb")
        yield (WORK / "seed.glb").read_bytes()
        buffer = {
            "uri": "data:;base64," + base64.b64encode(model.data).decode(),
            "byteLength": len(model.data),
        }
        yield json.dumps(model.json | {"buffers": [buffer]})
    yield fixture("fort/levels/gatehouse/level_model.glb")
    subprocess.run(
        [
            "gltfpack",
            "-kn",
            "-cc",
            "-i",
            FIXTURES / "assets/models/crate.glb",
            "-o",
            WORK / "seed.glb",
        ],
        check=True,
    )
    yield (WORK / "seed.glb").read_bytes()


def fixture(path):
    return (FIXTURES / path).read_bytes()


MTL = "newmtl m\nKd 1 0.5 0\nd 0.5\nNs 250\nmap_Kd -s 2 2 -clamp on t.png\n"
OBJ = "mtllib m.mtl\nusemtl m\no Star\ns 1\nv 0 0 0\nv 4 0 0\nv 4 4 0\nv 2 1 0\nv 0 4 0\nvt 0 1\nf 1/1 2/1 3/1 4/1 5/1\n"
MARKED_METADATA = json.dumps(
    {
        "objects": {
            "gate": {
                "lc_door": 1,
                "lc_needs": ["SpawnPoint"],
                "lc_travel": [0, 0, 2],
                "lc_seconds": 1,
            },
            "COL_Dais": {"lc_exit": "levels/a", "lc_spawn": "x", "lc_path": [[0, 0, 0], [1, 1, 1]]},
        },
        "zones": {"well": {"lc_teleport": "gate", "lc_accept": ["zero-area"]}},
    }
)
SCENES = [
    '# SparkEngine Scene v1.0\n# gravity: 0 -3 0\nplane a 0 0 0\ncube "b" 3 0.5 1 0 45 0 1 1 1 0 "" "" 1 k v\n',
    "[Scene]\nname=a\n[Object]\ntype=cube\nposition=3, 0.5, 1 # c\n[SpawnPoint]\ntag=default\nposition=0 2 0\n",
    "Plane 0 -1 0 20 20\nSphere 2 1 5 1 16 16\nRamp 0 0 0\n",
    '{"sceneVersion":1,"entities":[{"id":1,"name":"a","parent":0,"components":[{"type":"Camera","farClip":5}]},'
    '{"components":[{"type":"Transform","scale":[1,2,3]},{"type":"ColliderComponent","shape":2}]}]}',
    fixture("spark/Scenes/pier.json"),
    fixture("spark/Startup.sparkscene"),
]
FUZZERS = {
    "pack": (
        "",
        [
            fixture(f"packs/{name}.lpak")
            for name in (
                "format1/courtyard",
                "format1/pier",
                "marked/gatehouse",
                "furnished/gatehouse",
            )
        ],
    ),
    "metadata": (
        "levels/courtyard/level_metadata.json",
        [fixture(f"levels/{name}/level_metadata.json") for name in ("courtyard", "village")]
        + [MARKED_METADATA],
    ),
    "settings": (
        "levelcook.json",
        [
            '{"exclude":["**/a"],"player":{"radius":0.3},"sources":{"l*/**":{"objects":{"a":{"zero-area":"deny"}}}}}',
            fixture("fort/levelcook.json"),
        ],
    ),
    "schema": (
        "schemas/enemy.json",
        [fixture("fort/schemas/enemy.json"), json.dumps(test_team_schemas.MONSTER)],
    ),
    "gltf": ("levels/a/level_model.glb", list(gltf_seeds())),
    "obj": (
        "levels/a/level_model.obj",
        [OBJ, OBJ.encode("utf-16"), *test_formats.OBJ_CASES.values()],
    ),
    "meshopt": ("levels/a/level_model.glb", [fixture("assets/meshopt/compressed.glb")]),
    "mtl": (
        "levels/a/m.mtl",
        [MTL, MTL + "map_d t.png\nmap_Pr -o 1 t.png\nbump t.png -bm 2\nPc 1\n"],
    ),
    "image": ("levels/a/t.png", list(test_materials.IMAGES.values())),
    "scene": (
        "spark/Scenes/a.scene",
        [*SCENES, test_scene_saving.INI, test_scene_saving.NODE_JSON],
    ),
    "fps": ("spark/Startup.sparkscene", SCENES[-1:]),
}
for name, (file, seeds) in FUZZERS.items():
    folder = WORK / name
    shutil.copytree(FIXTURES, folder / "project", dirs_exist_ok=True)
    (write_level(folder / "project/levels/a", OBJ, {}, "level_model.obj") / "m.mtl").write_text(MTL)
    (folder / "project/levels/a/t.png").write_bytes(test_materials.GREYS)
    if name == "schema":
        shutil.copytree(FIXTURES / "fort", folder / "project", dirs_exist_ok=True)
    (folder / "file").write_text(file)
    (folder / "corpus").mkdir(exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / f"corpus/seed{number}").write_bytes(
            seed if isinstance(seed, bytes) else seed.encode()
        )
