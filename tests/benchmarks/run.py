"""Prints each measure beside its peer and its target, as a Markdown table. Run it through scripts/bench."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from statistics import median

import big_levels

from models import LIMITS, write_level, write_past_limit

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
LEVELCOOK, WORK = BUILD / "bin/levelcook", BUILD / "bench"
VILLAGE = ROOT / "fixtures/levels/village"
LEVELS = {
    "terrain": {"triangles": 10**6, "props": 20_000},
    "walls and boxes": {"triangles": 10**6, "boxes": 8000},
    "solid props": {"triangles": 10**5, "props": 20_000, "solid_props": True},
    "drawn": {"triangles": 10**6, "drawn": True},
    "tenth": {"triangles": 10**5, "props": 2000},
}


@cache
def level(name):
    return big_levels.terrain(WORK, name.replace(" ", "_"), **LEVELS[name])


@cache
def pack_of(source):
    pack = WORK / "packs" / f"{source.name}.lpak"
    timed(LEVELCOOK, "cook", source, "-o", pack, "--no-cache", "--lenient")
    return pack


def timed(*command):
    """Seconds, and the peak bytes of its largest process. A small launcher keeps this script's own size out of that."""
    start = time.perf_counter()
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *command],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=True,
    )
    return time.perf_counter() - start, int(done.stderr.split()[-1]) * 1024


def cook(source, threads, *options):
    (WORK / "out.lpak").unlink(missing_ok=True)
    return timed(
        LEVELCOOK, "cook", source, "-o", WORK / "out.lpak", "--no-cache", f"-j{threads}", *options
    )


def figures(*command, **options):
    lines = subprocess.run(
        command, stdout=subprocess.PIPE, text=True, check=True, **options
    ).stdout.splitlines()
    return {name: float(value) for name, value in map(str.split, lines)}


def measure(*arguments):
    return figures(BUILD / "bin/measure", *arguments)


def alternate(*contenders, rounds=5):
    """The medians of each contender's figures, over rounds in which they take turns."""
    results = zip(*[[contender() for contender in contenders] for _ in range(rounds)], strict=True)
    return [tuple(map(median, zip(*runs, strict=True))) for runs in results]


def seconds(value):
    scale, unit = next(
        (pair for pair in ((1, "s"), (1e-3, "ms"), (1e-6, "µs")) if value >= pair[0]), (1e-9, "ns")
    )
    return f"{value / scale:.3g} {unit}"


def megabytes(value):
    return f"{value / 1e6:.0f} MB"


def row(name, ours, peer_name, peer, most=None, show=seconds):
    verdict = (
        "" if most is None else f"{most:.3g}, {'met' if ours / peer <= most else '**missed**'}"
    )
    print(
        f"| {name} | {show(ours)} | {peer_name}: {show(peer)} | {ours / peer:.2f} | {verdict} |",
        flush=True,
    )


def queries(name, source, single, batch=None):
    found = measure("rays", pack_of(source))
    for kind, label in (("down", "short, downward"), ("any", "long, any direction")):
        row(
            f"Rays, {name}: {label}",
            found[f"{kind}.ours"],
            "Embree",
            found[f"{kind}.embree"],
            single,
        )
        if batch:
            row(
                f"Batched rays, {name}: {label}",
                found[f"{kind}.batch"],
                "Embree",
                found[f"{kind}.embree"],
                batch,
            )
    if name == "terrain":
        for peer in ("bullet", "jolt"):
            if f"any.{peer}" in found:
                row(
                    "Rays, terrain: long, any direction",
                    found["any.ours"],
                    peer.title(),
                    found[f"any.{peer}"],
                )
        for path in ("sse2", "portable"):
            if f"any.{path}" in found:
                row(
                    f"The same on the {path} path",
                    found[f"any.{path}"],
                    "Embree",
                    found["any.embree"],
                )
    if "sweep.ours" in found:
        row(f"Capsule sweeps, {name}", found["sweep.ours"], "Bullet", found["sweep.bullet"], 0.5)
    for key, share in found.items():
        least = {"batch": 1, "embree": 0.9995}.get(
            key.rpartition(".")[2], 0.97
        )  # the others round or add margins
        if ".agree." in key:
            print(f"{name}: {key} {share:.5f}", file=sys.stderr)
            if share < least:
                sys.exit("the hits do not agree")


def rays(extra):
    queries("terrain", level("terrain"), 1, 0.6)
    queries("walls and boxes", level("walls and boxes"), 1, 0.6)
    queries("20,000 solid props", level("solid props"), 1.25)
    for source in extra:
        if source.is_file():
            metadata = {"collision": {"use_visible": True}}
            source = write_level(
                WORK / "levels" / source.stem,
                source.read_bytes(),
                metadata,
                "level_model" + source.suffix,
            )
        queries(source.name, source, 1.25)


def opening(_):
    pack = pack_of(level("terrain"))
    report = json.loads(subprocess.check_output([LEVELCOOK, "inspect", pack, "--format", "json"]))
    row(
        "Collision bytes a triangle",
        report["collision_bytes"] / report["collision_triangles"],
        "limit",
        26,
        1,
        "{:.1f}".format,
    )
    found = measure("open", pack, pack_of(VILLAGE))
    row("`Pack::open`, terrain", found["open.big"], "village", found["open.small"], 3)
    row("`load_level`, terrain", found["load.big"], "village", found["load.small"], 3)
    row("Its heap use", found["heap.big"], "village", found["heap.small"], show="{:.0f} B".format)
    row("`load_level`, not in the page cache", found["cold.big"], "village", found["cold.small"])
    row("The first ray after that", found["cold_ray.big"], "village", found["cold_ray.small"])


def cooking(_):
    big, drawn, tenth = level("terrain"), level("drawn"), level("tenth")
    one, two, peer, small = alternate(
        lambda: cook(big, 1),
        lambda: cook(big, 2),
        lambda: (sum(measure("import", big / "level_model.glb").values()),),
        lambda: cook(tenth, 1),
    )
    row("Cook of the terrain, one thread", one[0], "Assimp + Embree", peer[0], 1.5)
    row("Cook of the terrain, two threads", two[0], "Assimp + Embree", peer[0], 1)
    row("Ten times the level: time", one[0], "a tenth", small[0], 14)
    row("Ten times the level: memory", one[1], "a tenth", small[1], 11, megabytes)
    row("Memory for a million triangles", max(one[1], two[1]), "limit", 300e6, 1, megabytes)
    ours, theirs = alternate(
        lambda: cook(drawn, 2),
        lambda: timed("gltfpack", "-kn", "-i", drawn / "level_model.glb", "-o", WORK / "out.glb"),
    )
    row("Cook of a million drawn triangles", ours[0], "`gltfpack -kn`", theirs[0], 1)


def limits(_):
    def refuse(kind):
        folder = write_past_limit(WORK / "limits/levels/a", kind)
        start = time.perf_counter()
        if (
            b"limit-exceeded"
            not in subprocess.run(
                [LEVELCOOK, "validate", folder, "--no-cache"], capture_output=True
            ).stdout
        ):
            sys.exit(f"{kind} past the limit was not refused")
        taken = time.perf_counter() - start
        shutil.rmtree(folder)
        return taken

    row("The slowest refusal of input past a limit", max(map(refuse, LIMITS)), "limit", 2, 1)


def scenes(_):
    large, small = (
        big_levels.scene(WORK / f"Scenes/nodes_{count}.json", count) for count in (100_000, 10_000)
    )
    slow, quick = alternate(lambda: cook(large, 2), lambda: cook(small, 2))
    row("Cook of 100,000 nodes", slow[0], "10,000 nodes", quick[0], 14)
    found, fewer = (measure("scene", pack_of(source), source) for source in (large, small))
    row("`LoadScene` of their pack", found["load.pack"], "their JSON", found["load.json"], 0.2)
    row("`FindNode` among them", found["find"], "10,000 nodes", fewer["find"])


def playtest(_):
    village, tenth, whole = alternate(
        *[
            lambda s=s: cook(s, 2, "--playtest")
            for s in (VILLAGE, level("tenth"), level("terrain"))
        ],
        rounds=3,
    )
    row("Cook and playtest of the village", village[0], "limit", 1, 1)
    row("The same of the terrain, 0.5 km²", whole[0], "limit", 60, 1)
    row("Ten times the area", whole[0], "a tenth", tenth[0], 14)
    row("The playtest's memory", whole[1], "limit", 1e9, 1, megabytes)


def project(_):
    folder = WORK / "project"
    for number in range(200):
        big_levels.terrain(folder, f"level_{number}", 50_000, props=50, phase=number / 10)

    def again(threads=2):
        start = time.perf_counter()
        report = json.loads(
            subprocess.check_output([LEVELCOOK, "cook", folder, f"-j{threads}", "--format", "json"])
        )
        return time.perf_counter() - start, sum(
            result["status"] == "cooked" for result in report["results"]
        )

    def afresh(threads):
        for made in ("cooked", ".levelcook-cache"):
            shutil.rmtree(folder / made, ignore_errors=True)
        os.sync()
        return again(threads)

    one, two, unchanged = alternate(lambda: afresh(1), lambda: afresh(2), again, rounds=3)
    row("200 levels, two threads", two[0], "one thread", one[0], 1 / 1.7)
    row("The same, unchanged", unchanged[0], "first cook", two[0], 0.05)
    big_levels.terrain(folder, "level_7", 50_000, props=50, phase=-1)
    row("Levels cooked after one is edited", again()[1], "edited", 1, 1, "{:.0f}".format)


def panda(_):
    python, pack, bam = BUILD / "conda/bin/python", pack_of(level("terrain")), WORK / "terrain.bam"
    if not python.exists():
        return

    def run(*arguments):
        found = figures(
            python,
            Path(__file__).with_name("panda_load.py"),
            *arguments,
            env=os.environ | {"PYTHONPATH": str(BUILD / "python")},
        )
        return found["time"], found["memory"]

    run("convert", pack, bam)
    ours, theirs = alternate(lambda: run("pack", pack), lambda: run("bam", bam), rounds=3)
    row("Panda3D: the terrain is ready", ours[0], "`.bam` + polygons", theirs[0], 0.1)
    row("Panda3D: the memory that adds", ours[1], "`.bam` + polygons", theirs[1], 0.25, megabytes)


groups = {
    group.__name__: group
    for group in (rays, opening, cooking, limits, scenes, playtest, project, panda)
}
parser = argparse.ArgumentParser(prog="scripts/bench")
parser.add_argument(
    "models", nargs="*", type=Path, help="more models or level folders to cast rays at"
)
parser.add_argument("--only", action="append", choices=groups)
arguments = parser.parse_args()
print("| Measure | levelcook | Compared with | Ratio | At most |\n|---|---|---|---|---|")
for chosen in arguments.only or groups:
    groups[chosen]([model.resolve() for model in arguments.models])
