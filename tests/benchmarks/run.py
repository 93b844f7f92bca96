"""Prints each measure beside its peer and its target, as a Markdown table. Run it through scripts/bench."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import big_levels
import growth
import played_levels
import saving
from table import megabytes, print_heading, row, row_with_limit

from blenders import BLENDERS
from models import LIMITS, write_level, write_past_limit

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
LEVELCOOK = BUILD / "bin/levelcook"
WORK = BUILD / "bench"
VILLAGE = ROOT / "fixtures/levels/village"
LEVELS = {
    "terrain": {"triangles": 10**6, "props": 20_000},
    "walls and boxes": {"triangles": 10**6, "boxes": 8000},
    "solid props": {"triangles": 10**5, "props": 20_000, "solid_props": True},
    "drawn": {"triangles": 10**6, "drawn": True},
    "ground": {"triangles": 10**6},
    "little ground": {"triangles": 10**4},
    "tenth": {"triangles": 10**5, "props": 2000},
}
RAY_KINDS = {"down": "short, downward", "any": "long, any direction"}

# The share of the queries that each must answer as our single rays and sweeps do. Bullet and Jolt
# round vertices or add margins, and two controllers may take one corner differently.
LEAST_AGREEMENT = {
    "batch": 1,
    "world": 1,
    "embree": 0.9995,
    "bullet": 0.97,
    "jolt": 0.97,
    "character": 0.75,
}


class Cost(NamedTuple):
    seconds: float
    memory: float = 0  # bytes at the peak, where that is measured


@cache
def level(name):
    return big_levels.terrain(WORK, name.replace(" ", "_"), **LEVELS[name])


@cache
def pack_of(source):
    pack = WORK / "packs" / f"{source.name}.lpak"
    cost_of(LEVELCOOK, "cook", source, "-o", pack, "--no-cache", "--lenient")
    return pack


def cost_of(*command):
    """The memory is that of its largest process. A small launcher keeps this script's own out of it."""
    start = time.perf_counter()
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *command],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=True,
    )
    taken = time.perf_counter() - start
    kibibytes = int(done.stderr.split()[-1])
    return Cost(taken, kibibytes * 1024)


def cook(source, *options, threads):
    pack = WORK / "out.lpak"
    pack.unlink(missing_ok=True)
    return cost_of(LEVELCOOK, "cook", source, "-o", pack, "--no-cache", f"-j{threads}", *options)


def json_from_levelcook(*arguments):
    return json.loads(subprocess.check_output([LEVELCOOK, *arguments, "--format", "json"]))


def figures(*command, **options):
    """Of a program that prints lines of "name value"."""
    lines = subprocess.check_output(command, text=True, **options).splitlines()
    return {name: float(value) for name, value in map(str.split, lines)}


def measure(*arguments):
    return figures(BUILD / "bin/measure", *arguments)


def alternate(*contenders, rounds=5):
    """The median cost of each contender, over rounds in which they take turns."""
    histories = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, history in zip(contenders, histories, strict=True):
            history.append(contender())

    return [
        Cost(median(cost.seconds for cost in history), median(cost.memory for cost in history))
        for history in histories
    ]


def check_agreement(name, found):
    for key, share in found.items():
        _, is_agreement, contender = key.partition(".agree.")
        if not is_agreement:
            continue
        print(f"{name}: {key} {share:.5f}", file=sys.stderr)
        if share < LEAST_AGREEMENT[contender]:
            sys.exit("the hits do not agree")


def slower_rays(found):
    for peer in ("bullet", "jolt"):
        theirs = found[f"any.{peer}"]
        row("Rays, terrain: long, any direction", found["any.ours"], peer.title(), theirs)
    for path in ("sse2", "portable"):
        if ours := found.get(f"any.{path}"):  # only where the processor has a faster one
            row(f"The same on the {path} path", ours, "Embree", found["any.embree"])


def queries(name, source, most, most_batched=None):
    found = measure("rays", pack_of(source))
    for kind, label in RAY_KINDS.items():
        embree = found[f"{kind}.embree"]
        row(f"Rays, {name}: {label}", found[f"{kind}.ours"], "Embree", embree, most)
        if most_batched:
            batched = found[f"{kind}.batch"]
            row(f"Batched rays, {name}: {label}", batched, "Embree", embree, most_batched)

    if name == "terrain":
        slower_rays(found)
    if sweeps := found.get("sweep.ours"):
        row(f"Capsule sweeps, {name}", sweeps, "Bullet", found["sweep.bullet"], most=0.5)
    check_agreement(name, found)


def level_of_model(model):
    """A level in which all of the model is solid."""
    metadata = {"collision": {"use_visible": True}}
    folder = WORK / "levels" / model.stem
    return write_level(folder, model.read_bytes(), metadata, "level_model" + model.suffix)


def rays(more_sources):
    queries("terrain", level("terrain"), most=0.8, most_batched=0.4)
    queries("walls and boxes", level("walls and boxes"), most=0.8, most_batched=0.4)
    queries("20,000 solid props", level("solid props"), most=1.25)
    for folder in more_sources:
        queries(folder.name, folder, most=1.1)


def walking(more_sources):
    sources = {name: level(name) for name in ("terrain", "walls and boxes")}
    for name, source in (sources | {folder.name: folder for folder in more_sources}).items():
        found = measure("walk", pack_of(source))
        row(f"`move_and_slide`, {name}", found["walk.ours"], "Jolt", found["walk.jolt"], most=0.5)
        check_agreement(name, found)


def python():
    pack, rays_file = pack_of(level("terrain")), WORK / "rays.bin"
    script = Path(__file__).with_name("python_rays.py")
    environment = os.environ | {"PYTHONPATH": str(BUILD / "python")}
    native, arrays = alternate(
        lambda: Cost(measure("batch", pack, rays_file)["batch"]),
        lambda: Cost(figures(sys.executable, script, pack, rays_file, env=environment)["batch"]),
        rounds=3,
    )
    row("Python's `cast_rays` on arrays, terrain", arrays.seconds, "C++", native.seconds, most=1.2)


def opening():
    pack = pack_of(level("terrain"))
    contents = json_from_levelcook("inspect", pack)
    bytes_each = contents["collision_bytes"] / contents["collision_triangles"]
    row_with_limit("Collision bytes a triangle", bytes_each, 19, show="{:.1f}".format)

    found = measure("open", pack, pack_of(VILLAGE))

    def beside_village(name, figure, **options):
        row(name, found[f"{figure}.big"], "village", found[f"{figure}.small"], **options)

    beside_village("`Pack::open`, terrain", "open", most=3)
    beside_village("`load_level`, terrain", "load", most=3)
    beside_village("Its heap use", "heap", show="{:.0f} B".format)
    beside_village("`load_level`, not in the page cache", "cold")
    beside_village("The first ray after that", "cold_ray")


def world():
    found = measure("world", pack_of(level("ground")), pack_of(level("little ground")))
    for kind, label in RAY_KINDS.items():
        on_pack = found[f"{kind}.pack"]
        row(f"Rays through a world: {label}", found[f"{kind}.still"], "the pack", on_pack, 1.1)
        row("The same with 1,000 moved bodies", found[f"{kind}.busy"], "the pack", on_pack, 1.3)
    row("Moving 1,000 bodies", found["move.ours"], "Bullet", found["move.bullet"], most=1)
    row("`World::add`, a million triangles", found["add.big"], "a hundredth", found["add.small"], 3)
    check_agreement("world", found)


def import_and_build(source):
    found = measure("import", source / "level_model.glb")
    return Cost(found["assimp"] + found["embree"])


def cooking():
    terrain, drawn, tenth = level("terrain"), level("drawn"), level("tenth")
    one, two, peer, small = alternate(
        lambda: cook(terrain, threads=1),
        lambda: cook(terrain, threads=2),
        lambda: import_and_build(terrain),
        lambda: cook(tenth, threads=1),
    )
    row("Cook of the terrain, one thread", one.seconds, "Assimp + Embree", peer.seconds, most=0.6)
    row("Cook of the terrain, two threads", two.seconds, "Assimp + Embree", peer.seconds, most=1)
    row("Ten times the level: time", one.seconds, "a tenth", small.seconds, most=14)
    row("Ten times the level: memory", one.memory, "a tenth", small.memory, most=11, show=megabytes)
    peak = max(one.memory, two.memory)
    row_with_limit("Memory for a million triangles", peak, 120e6, show=megabytes)

    ours, peer = alternate(
        lambda: cook(drawn, threads=2),
        lambda: cost_of("gltfpack", "-kn", "-i", drawn / "level_model.glb", "-o", WORK / "out.glb"),
    )
    row("Cook of a million drawn triangles", ours.seconds, "`gltfpack -kn`", peer.seconds, most=1)


def seconds_to_refuse(kind):
    folder = write_past_limit(WORK / "limits/levels/a", kind)
    start = time.perf_counter()
    done = subprocess.run([LEVELCOOK, "validate", folder, "--no-cache"], capture_output=True)
    taken = time.perf_counter() - start

    if b"limit-exceeded" not in done.stdout:
        sys.exit(f"{kind} past the limit was not refused")
    shutil.rmtree(folder)
    return taken


def limits():
    slowest = max(seconds_to_refuse(kind) for kind in LIMITS)
    row_with_limit("The slowest refusal of input past a limit", slowest, 2)


def scenes():
    large = big_levels.scene(WORK / "Scenes/nodes_100000.json", 100_000)
    small = big_levels.scene(WORK / "Scenes/nodes_10000.json", 10_000)
    slow, quick = alternate(lambda: cook(large, threads=2), lambda: cook(small, threads=2))
    row("Cook of 100,000 nodes", slow.seconds, "10,000 nodes", quick.seconds, most=14)

    many = measure("scene", pack_of(large), large)
    fewer = measure("scene", pack_of(small), small)
    row("`LoadScene` of their pack", many["load.pack"], "their JSON", many["load.json"], most=0.2)
    row("`FindNode` among them", many["find"], "10,000 nodes", fewer["find"])


def playtest():
    sources = (VILLAGE, level("tenth"), level("terrain"))
    cooks = [partial(cook, source, "--playtest", threads=2) for source in sources]
    village, tenth, whole = alternate(*cooks, rounds=3)
    row_with_limit("Cook and playtest of the village", village.seconds, 1)
    row_with_limit("The same of the terrain, 0.5 km²", whole.seconds, 60)
    row("Ten times the area", whole.seconds, "a tenth", tenth.seconds, most=14)
    row_with_limit("The playtest's memory", whole.memory, 1e9, show=megabytes)

    def played(source):
        return cook(source, "--playtest", threads=1)

    kinds = {
        "storeys": (played_levels.tower, 4),
        "pits": (played_levels.pits, 40),
        "houses": (played_levels.town, 40),
        "doors and keys": (played_levels.keys, 30),
    }
    for name, (write, count) in kinds.items():
        few, many = (
            write(WORK / f"played/{write.__name__}_{size}", size) for size in (count, 10 * count)
        )
        small, large = alternate(partial(played, few), partial(played, many), rounds=3)
        row(f"Playtest of {10 * count} {name}", large.seconds, f"{count}", small.seconds, most=14)

    costs = [played(source) for source in played_levels.mishaps(WORK / "played").values()]
    row_with_limit("The slowest playtest of a mishap", max(each.seconds for each in costs), 5)
    row_with_limit("Its most memory", max(each.memory for each in costs), 500e6, show=megabytes)


def project():
    folder = WORK / "project"

    def write(number, phase):
        big_levels.terrain(folder, f"level_{number}", 50_000, props=50, phase=phase)

    def again(threads=2):
        start = time.perf_counter()
        json_from_levelcook("cook", folder, f"-j{threads}")
        return Cost(time.perf_counter() - start)

    def afresh(threads):
        for made in ("cooked", ".levelcook-cache"):
            shutil.rmtree(folder / made, ignore_errors=True)
        os.sync()
        return again(threads)

    for number in range(200):
        write(number, phase=number / 10)
    one, two, unchanged = alternate(lambda: afresh(1), lambda: afresh(2), again, rounds=3)
    row("200 levels, two threads", two.seconds, "one thread", one.seconds, most=1 / 1.7)
    row("The same, unchanged", unchanged.seconds, "first cook", two.seconds, most=0.015)

    write(7, phase=-1)
    results = json_from_levelcook("cook", folder, "-j2")["results"]
    cooked = sum(result["status"] == "cooked" for result in results)
    row("Levels cooked after one is edited", cooked, "edited", 1, most=1, show="{:.0f}".format)


def cook_afresh(folder):
    for made in ("cooked", ".levelcook-cache"):
        shutil.rmtree(folder / made, ignore_errors=True)
    return cost_of(LEVELCOOK, "cook", folder, "-j1")


def bytes_read_while_watching(folder, seconds):
    def bytes_read(process):
        return int(Path(f"/proc/{process.pid}/io").read_text().split()[1])

    command = [LEVELCOOK, "cook", folder, "--watch"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as watcher:
        next(line for line in watcher.stderr if b"watching" in line)
        time.sleep(1)
        before = bytes_read(watcher)
        time.sleep(seconds)
        count = bytes_read(watcher) - before
        watcher.kill()
    return count


def growing():
    kinds = {
        "props on one atlas": (growth.props, 500),
        "levels, each with settings": (growth.levels_with_settings, 200),
        "stacked triangles": (growth.stacked_triangles, 30_000),
    }
    for name, (write, count) in kinds.items():
        few, many = (
            write(WORK / f"growth/{write.__name__}_{size}", size) for size in (count, 10 * count)
        )
        small, large = alternate(partial(cook_afresh, few), partial(cook_afresh, many), rounds=3)
        row(f"Cook of {10 * count:,} {name}", large.seconds, f"{count:,}", small.seconds, most=14)

    folder = WORK / "growth/props_500"
    row_with_limit(
        "Memory for 500 props on a 3 MB atlas", cook_afresh(folder).memory, 100e6, show=megabytes
    )
    cached = sum(entry.stat().st_size for entry in (folder / ".levelcook-cache/entries").iterdir())
    row_with_limit("Their cache", cached, 15e6, show=megabytes)
    row_with_limit(
        "Read by an idle `--watch` of them in 5 s",
        bytes_read_while_watching(folder, 5),
        1,
        show="{:.0f} B".format,
    )

    def report_and_export(count):
        forest = growth.forest(WORK / f"growth/forest_{count}", count)
        cook_afresh(forest)
        report = cost_of(LEVELCOOK, "report", forest, "--no-playtest", "-o", forest / "map.png")
        export = cost_of(
            LEVELCOOK, "export", forest / "cooked/levels/a.lpak", "-o", forest / "all.obj"
        )
        (forest / "all.obj").unlink()
        return {"report": report.memory, "export": export.memory}

    small, large = report_and_export(500), report_and_export(5000)
    for command, memory in large.items():
        row(
            f"Memory of `{command}`, 5,000 solid props",
            memory,
            "500",
            small[command],
            most=2,
            show=megabytes,
        )


def panda():
    python = BUILD / "conda/bin/python"

    def run(*arguments):
        script = Path(__file__).with_name("panda_load.py")
        environment = os.environ | {"PYTHONPATH": str(BUILD / "python")}
        found = figures(python, script, *arguments, env=environment)
        return Cost(found["time"], found["memory"])

    pack = pack_of(level("terrain"))
    bam = WORK / "terrain.bam"
    run("convert", pack, bam)

    ours, theirs = alternate(lambda: run("pack", pack), lambda: run("bam", bam), rounds=3)
    peer = "`.bam` + polygons"
    row("Panda3D: the terrain is ready", ours.seconds, peer, theirs.seconds, most=0.1)
    row(
        "Panda3D: the memory that adds", ours.memory, peer, theirs.memory, most=0.25, show=megabytes
    )


def blender():
    """From Ctrl+S, on an edited level, until the panel has the findings."""
    if "LEVELCOOK_KEEP" not in os.environ:
        return
    for program in BLENDERS:
        version, times = saving.seconds_to_findings(program, WORK / "blender")
        row_with_limit(f"Save to findings on the keep, Blender {version}", median(times[1:]), 2)
        row_with_limit("The first save after opening it", times[0], 2)


GROUPS = {
    group.__name__: group
    for group in (
        rays,
        walking,
        python,
        opening,
        world,
        cooking,
        limits,
        scenes,
        playtest,
        project,
        growing,
        panda,
        blender,
    )
}


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench")
    parser.add_argument(
        "models",
        nargs="*",
        type=Path,
        help="more models or level folders to cast rays at and walk on",
    )
    parser.add_argument("--only", action="append", choices=GROUPS)
    arguments = parser.parse_args()

    models = [model.resolve() for model in arguments.models]
    more_sources = [level_of_model(model) if model.is_file() else model for model in models]

    print_heading()
    for name in arguments.only or GROUPS:
        if name in ("rays", "walking"):
            GROUPS[name](more_sources)
        else:
            GROUPS[name]()


if __name__ == "__main__":
    main()
