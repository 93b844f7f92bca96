"""Installs the product as its users do, and runs the commands and programs of the docs against it."""

import os
import re
import shutil

import pytest

from conftest import BUILD, FIXTURES, PANDA_PYTHON, PROGRAM, ROOT, run

pytestmark = pytest.mark.posix

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        block
        for page in PAGES
        for block in re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)
    ]


@pytest.fixture
def game(project):
    """The fixtures as a project of their own, cooked."""
    project.copy_fixtures("levels", "assets", "spark")
    project.write("levelcook.json", "{}")
    project.write("spark/levelcook.json", "{}")
    assert project("cook").status == 0
    project.copy_fixtures("fort")
    assert project("cook", "fort", "--navmesh").status == 0
    return project


def build_programs(project, way_in, programs, *options):
    lines = ["cmake_minimum_required(VERSION 3.22)", "project(game CXX)", way_in]
    for number, source in enumerate(programs):
        project.write(f"src/{number}.cpp", source)
        libraries = {
            "text_scene_reader.hpp": "text",
            "navigation.hpp": "navigation",
            "levelpack.h>": "c",
        }
        library = next((libraries[key] for key in libraries if key in source), "levelpack")
        lines += [
            f"add_executable(p{number} {number}.cpp)",
            f"target_link_libraries(p{number} levelpack::{library})",
        ]
    project.write("src/CMakeLists.txt", "\n".join(lines))
    run("cmake", "-G", "Ninja", "-S", "src", "-B", ".build", *options, cwd=project.root)
    run("cmake", "--build", ".build", cwd=project.root)
    return [project.root / f".build/p{number}" for number in range(len(programs))]


def test_the_docs_programs_build_against_an_installation(game, tmp_path):
    run("cmake", "--install", BUILD, "--prefix", tmp_path / "prefix")
    programs = build_programs(
        game,
        "find_package(levelpack REQUIRED COMPONENTS text navigation)",
        blocks("cpp") + blocks("c"),
        f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix",
    )
    assert len(programs) >= 3
    assert all(run(program, cwd=game.root).stdout for program in programs)
    assert not re.search(
        "assimp|fmt|meshopt|xxhash|draco|Recast|Detour|utf8proc", run("ldd", programs[0]).stdout
    )


def test_the_docs_commands_run(game):
    commands = [
        line
        for block in blocks("sh")
        for line in block.splitlines()
        if line.startswith("levelcook ") and "--watch" not in line
    ]
    assert len(commands) > 10
    for command in commands:
        if " init " in command:
            game.write(
                "levels/cave/level_model.glb",
                (FIXTURES / "levels/village/level_model.glb").read_bytes(),
            )
        run(
            "sh",
            "-c",
            command,
            cwd=game.root,
            env=os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"},
            input="",
        )


def test_the_docs_settings_are_valid(game):
    files = {
        '"exclude"': "levelcook.json",
        '"schemas"': "levelcook.json",
        '"handedness"': "levelcook.json",
        '"agents"': "levelcook.json",
        '"required"': "schemas/enemy.json",
    }
    for name in ("enemy", "chest"):
        game.write(f"schemas/{name}.json", "{}")
    for block in blocks("json"):
        names = [name for key, name in files.items() if key in block]
        game.write(names[0] if names else "levels/courtyard/level_metadata.json", block)
        assert game("validate", "levels/courtyard", "--playtest").codes == []


@pytest.mark.integration
def test_the_docs_python_runs(game):
    game.write("Config.prc", "window-type none\naudio-library-name null\n")
    for block in blocks("python"):
        assert run(
            PANDA_PYTHON,
            "-c",
            block,
            cwd=game.root,
            env=os.environ | {"PYTHONPATH": str(BUILD / "python"), "PANDA_PRC_DIR": str(game.root)},
        ).stdout


@pytest.mark.integration
def test_a_clone_gives_the_runtime_alone(game):
    commit = run("git", "rev-parse", "HEAD", cwd=ROOT).stdout.strip()
    fetch = f"""include(FetchContent)
FetchContent_Declare(levelpack GIT_REPOSITORY {ROOT.as_uri()} GIT_TAG {commit})
FetchContent_MakeAvailable(levelpack)"""
    (program,) = build_programs(
        game, fetch, blocks("cpp")[:1], "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON"
    )
    assert run(program, cwd=game.root).stdout.endswith(" m below\n")


@pytest.mark.integration
def test_a_copy_of_the_runtime_builds_under_any_name(game):
    shutil.copytree(ROOT / "runtime-loader", game.root / "src/third party/packs")
    (program,) = build_programs(
        game, 'add_subdirectory("third party/packs")', blocks("cpp")[:1], "-DCMAKE_UNITY_BUILD=ON"
    )
    assert run(program, cwd=game.root).stdout.endswith(" m below\n")


def test_a_parent_project_can_export_the_released_targets(project):
    parent = f"""set(LEVELCOOK_TEXT ON)
add_subdirectory("{ROOT}" levelcook EXCLUDE_FROM_ALL)
install(TARGETS levelpack levelpack_text EXPORT gameTargets)
install(EXPORT gameTargets DESTINATION share/game)"""
    build_programs(project, parent, [])
    (exported,) = project.root.glob(".build/CMakeFiles/Export/**/gameTargets.cmake")
    assert "add_library(text STATIC IMPORTED)" in exported.read_text()


@pytest.mark.integration
def test_pip_builds_the_module_alone_where_the_cookers_libraries_are_missing(game, tmp_path):
    make_archive = (
        "import sys, scikit_build_core.build as backend; backend.build_sdist(sys.argv[1])"
    )
    run(PANDA_PYTHON, "-c", make_archive, tmp_path, cwd=ROOT)
    (archive,) = tmp_path.glob("levelpack-*.tar.gz")
    offline = ["--no-index", "--no-build-isolation", "--no-cache-dir"]
    settings = ["cmake.build-type=None", "cmake.define.CMAKE_DISABLE_FIND_PACKAGE_draco=ON"]
    options = [*offline, *(f"-C{each}" for each in settings), "--target", tmp_path / "site"]
    run(PANDA_PYTHON, "-m", "pip", "install", *options, archive)

    program = """
import importlib.metadata, levelpack, levelpack.panda
print(levelpack.__file__)
print(importlib.metadata.version("levelpack"))
print(levelpack.Pack("cooked/levels/village.lpak").metadata["level"]["name"])
print(levelpack.SceneManager().LoadScene("spark/Scenes/pier.json"))
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    said = run(PANDA_PYTHON, "-c", program, cwd=game.root, env=environment).stdout.splitlines()
    version = game.text("--version").stdout.split()[1]
    assert said == [str(tmp_path / "site/levelpack/__init__.py"), version, "Village", "True"]
    assert {"py.typed", "_native.pyi"} <= set(os.listdir(tmp_path / "site/levelpack"))

    refusal = run(tmp_path / "site/bin/levelcook", env=environment, check=False)
    assert refusal.returncode == 2 and "libdraco-dev" in refusal.stderr
