"""Holds the source tree to the table of folders in docs/architecture.md."""

import graphlib
import re
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/architecture.md").read_text()
PARTS = ("runtime-loader", "validator", "cooker")
# From the lowest floor up.
FLOORS = re.findall(rf"^\| `((?:{'|'.join(PARTS)})/\w+)/` \|", PAGE, re.M)
SUFFIXES = {".cpp", ".hpp", ".inl"}


def sources_under(*folders):
    found = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    return sorted(path.relative_to(ROOT) for path in found if path.suffix in SUFFIXES)


SOURCES = sources_under(*PARTS)


def includes_of(source):
    return [
        Path(name) for name in re.findall(r'^#include "(.+)"', (ROOT / source).read_text(), re.M)
    ]


def floor_of(path):
    return "/".join(path.parts[:2])


def test_the_page_lists_every_folder_and_each_is_a_target():
    assert sorted(FLOORS) == sorted({floor_of(source) for source in SOURCES})
    without_a_target = [floor for floor in FLOORS if not (ROOT / floor / "CMakeLists.txt").exists()]
    assert without_a_target == ["runtime-loader/include"]  # the headers of src/'s target


def test_every_path_on_the_page_exists():
    paths = re.findall(
        r"`((?:runtime-loader|validator|cooker|tests|scripts|fixtures)/[\w/.-]+)`", PAGE
    )
    assert len(paths) > len(FLOORS)
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_includes_are_written_from_the_root():
    everything = SOURCES + sources_under("tests")
    included = {name for source in everything for name in includes_of(source)}
    assert len(included) > 100
    assert [name for name in included if ".." in name.parts or not (ROOT / name).is_file()] == []


def test_a_folder_includes_only_those_before_it():
    upward = [
        (source, name)
        for source in SOURCES
        for name in includes_of(source)
        if FLOORS.index(floor_of(name)) > FLOORS.index(floor_of(source))
    ]
    assert upward == []


def test_nothing_outside_the_runtimes_src_includes_it():
    private = "runtime-loader/src"
    outsiders = [source for source in SOURCES if floor_of(source) != private]
    assert [source for source in outsiders if private in map(floor_of, includes_of(source))] == []


def test_no_folders_include_each_other():
    needs = defaultdict(set)
    for source in SOURCES:
        needs[source.parent] |= {name.parent for name in includes_of(source)} - {source.parent}
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as error:
        pytest.fail(f"a circle: {error.args[1]}")


def test_no_two_folders_share_a_name():
    folders = {folder for source in SOURCES for folder in source.parents}
    # A public header has to lie in include/levelpack/.
    names = [folder.name for folder in folders if "include" not in folder.parts]
    assert sorted(name for name in set(names) if names.count(name) > 1) == []


def test_only_the_platform_touches_the_disk():
    """runtime-loader/platform/disk.hpp says why. A stream is opened by a `system_path`."""
    others_of_its_names = r"\b(?:fs|filesystem)::(?!path\b)\w+"
    plain_stream = r"\b[io]fstream\b ?\w*\((?![\w:]*system_path)"
    offences = [
        (source, word)
        for source in SOURCES
        if floor_of(source) not in ("runtime-loader/platform", "runtime-loader/examples")
        and not source.stem.endswith("_posix")
        for word in re.findall(f"{others_of_its_names}|{plain_stream}", (ROOT / source).read_text())
    ]
    assert offences == []


def test_no_header_opens_a_namespace_for_its_users():
    headers = [path for path in SOURCES + sources_under("tests") if path.suffix == ".hpp"]
    assert [path for path in headers if "using namespace" in (ROOT / path).read_text()] == []
