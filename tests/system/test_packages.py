"""Installs what scripts/package made as the README says to, and uses it outside the checkout."""

import os
import re
import shutil
import tarfile
import zipfile

import pytest
import tomllib

from addon import Addon
from blenders import BLENDERS, in_a_window
from conftest import FIXTURES, PANDA_PYTHON, ROOT, run
from packaged import WINDOWS_PYTHON, environment_with, on_drive_z, package, unzip_for_windows, wine

pytestmark = pytest.mark.packages

OFFLINE = ["--no-index", "--no-cache-dir", "--disable-pip-version-check"]
OUR_LIBRARIES = {"assimp", "draco", "fmtlib", "meshoptimizer", "recastnavigation", "utf8proc"}
OUR_HEADERS = {"cli11", "libstb", "rapidjson", "valijson", "xxhash", "three.js", "fonts-dejavu"}
USE_THE_MODULE = """
import levelpack
print(levelpack.Pack("cooked/levels/cellar.lpak").metadata["level"]["name"])
print(levelpack.SceneManager().LoadScene("pier.json"))
"""


@pytest.fixture
def fort(tmp_path):
    folder = shutil.copytree(FIXTURES / "fort", tmp_path / "my fort")
    for made in ("cooked", ".levelcook-cache"):
        shutil.rmtree(folder / made, ignore_errors=True)
    return folder


def assert_cooks(project, *program, **options):
    said = run(*program, "cook", "--playtest", cwd=project, **options).stdout
    assert "2 cooked" in said and said.count("and 1 goal") == 2
    assert (project / "cooked/levels/cellar.lpak").is_file()


def assert_module_works(project, *python, **options):
    shutil.copy(FIXTURES / "spark/Scenes/pier.json", project)
    said = run(*python, "-c", USE_THE_MODULE, cwd=project, **options).stdout
    assert said.splitlines() == ["The Cellar", "True"]


def licensed(names):
    return {match[1] for name in names if (match := re.search(r"licenses/([\w.-]+)\.txt$", name))}


def libraries_of_the_system(program):
    """Those that it does not bring along."""
    paths = re.findall(r"=> (\S+)", run("ldd", program).stdout)
    names = (path.rpartition("/")[2] for path in paths if path.startswith(("/lib", "/usr/lib")))
    return {name.partition(".so")[0] for name in names}


EVERY_LINUX_HAS = {"libc", "libm", "libgcc_s", "libstdc++"}


def test_the_zip_cooks_its_sample(tmp_path):
    folder = unzip_for_windows(tmp_path)
    assert_cooks(folder / "sample", "wine", folder / "levelcook.exe")
    assert licensed(map(str, folder.rglob("*"))) >= OUR_LIBRARIES | OUR_HEADERS | {"mingw-w64"}

    for file in ("levelcook.exe", "c/levelpack_c.dll"):
        headers = run("x86_64-w64-mingw32-objdump", "-p", folder / file).stdout
        assert sorted(re.findall(r"DLL Name: (\S+)", headers)) == ["KERNEL32.dll", "msvcrt.dll"]
    assert (folder / "c/include/levelpack/levelpack.h").is_file()


def test_the_archive_needs_none_of_our_libraries(tmp_path):
    with tarfile.open(package("levelcook-*-linux-*.tar.gz")) as archive:
        archive.extractall(tmp_path)
        assert licensed(archive.getnames()) >= OUR_LIBRARIES | OUR_HEADERS
    (program,) = tmp_path.glob("*/bin/levelcook")
    assert libraries_of_the_system(program) == EVERY_LINUX_HAS

    (tmp_path / "link").symlink_to(program)
    assert_cooks(program.parents[1] / "sample", tmp_path / "link")


def test_the_deb_installs(fort):
    if shutil.which("levelcook", path="/usr/bin"):
        pytest.skip("it would replace this machine's own levelcook")
    deb = package("levelcook_*.deb")
    assert "libassimp" in run("dpkg-deb", "--field", deb, "Depends").stdout
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    run(*as_root, "apt-get", "install", "-y", "--no-install-recommends", deb)
    try:
        assert_cooks(fort, "/usr/bin/levelcook")
        files = run("dpkg", "--listfiles", "levelcook").stdout.split()
        assert licensed(files) >= OUR_HEADERS
        assert [name for name in files if not name.startswith(("/.", "/usr"))] == []
    finally:
        run(*as_root, "dpkg", "--purge", "levelcook")


def test_the_linux_wheel_in_a_new_environment(fort, tmp_path):
    wheel, home = package("levelpack-*-cp311-manylinux*.whl"), tmp_path / "environment"
    assert licensed(zipfile.ZipFile(wheel).namelist()) >= OUR_LIBRARIES | {"pybind11"}
    run(ROOT / "build/python-3.11/bin/python", "-m", "venv", home)
    run(home / "bin/pip", "install", *OFFLINE, wheel)

    assert_cooks(fort, home / "bin/levelcook")
    assert_module_works(fort, home / "bin/python", "-I")
    assert run(home / "bin/levelcook", "cook", "nowhere", check=False).returncode == 1
    natives = [*home.glob("lib/python3.11/**/_native*.so"), *home.glob("lib/**/_cooker/levelcook")]
    assert len(natives) >= 2
    assert all(libraries_of_the_system(each) <= EVERY_LINUX_HAS for each in natives)


def test_the_windows_wheel_in_a_new_environment(fort, tmp_path):
    wheel, home = package("levelpack-*-cp311-win_amd64.whl"), tmp_path / "environment"
    assert licensed(zipfile.ZipFile(wheel).namelist()) >= OUR_LIBRARIES | {"pybind11"}
    options = {"env": environment_with(WINEPATH=WINDOWS_PYTHON.parent / "Library/bin")}
    wine(WINDOWS_PYTHON, "-m", "venv", home, **options)
    wine(home / "Scripts/python.exe", "-m", "pip", "install", *OFFLINE, wheel, **options)

    assert_cooks(fort, "wine", home / "Scripts/levelcook.exe", **options)
    assert_module_works(fort, "wine", home / "Scripts/python.exe", "-I", **options)
    assert wine(home / "Scripts/levelcook.exe", "nonsense", check=False, **options).returncode == 2


@pytest.mark.parametrize("program", BLENDERS)
def test_the_addon_for_linux_is_all_that_a_designer_installs(tmp_path, program):
    archive = package("levelcook-blender-*-linux_x64.zip")
    assert licensed(zipfile.ZipFile(archive).namelist()) >= OUR_LIBRARIES | OUR_HEADERS
    with in_a_window(program, tmp_path / "home") as blender:
        addon = Addon(blender, archive)
        addon.press("levelcook.new_level", directory=tmp_path / "game/levels/cave")
        assert "Cooked" in addon.panel("level")
    assert (tmp_path / "game/cooked/levels/cave.lpak").is_file()
    (cooker,) = (tmp_path / "home").rglob("cooker/levelcook")
    assert libraries_of_the_system(cooker) == EVERY_LINUX_HAS


def test_the_addon_for_windows_starts_its_cooker_from_a_windows_python(fort, tmp_path):
    with zipfile.ZipFile(package("levelcook-blender-*-windows_x64.zip")) as archive:
        assert licensed(archive.namelist()) >= OUR_LIBRARIES | OUR_HEADERS
        archive.extractall(tmp_path / "add ons 石")
    addon = tmp_path / "add ons 石/levelcook"
    manifest = tomllib.loads((addon / "blender_manifest.toml").read_text())
    assert manifest["platforms"] == ["windows-x64"]

    (addon / "__init__.py").write_text("")  # which needs Blender
    code = """\
import os, sys
from levelcook import programs, waiting
print(waiting.finish(programs.Cooker("").ask("cook", sys.argv[1]))["results"])

reading, writing = os.pipe()
assert not waiting.can_be_read(reading)
os.write(writing, b"?")
assert waiting.can_be_read(reading) and os.read(reading, 9) == b"?"
os.close(writing)
assert waiting.can_be_read(reading) and os.read(reading, 9) == b""
"""
    said = wine(WINDOWS_PYTHON, "-c", code, on_drive_z(fort), cwd=addon.parent).stdout
    assert said.count("'status': 'cooked'") == 2


def test_pip_gives_both_from_a_git_url(fort, tmp_path):
    site = tmp_path / "site"
    unoptimised = "cmake.build-type=None"  # in a third of the time
    install = ["install", *OFFLINE, "--no-build-isolation", "-C", unoptimised, "--target", site]
    run(PANDA_PYTHON, "-m", "pip", *install, f"git+{ROOT.as_uri()}")

    environment = environment_with(PYTHONPATH=site)
    assert_cooks(fort, site / "bin/levelcook", env=environment)
    assert_module_works(fort, PANDA_PYTHON, env=environment)
