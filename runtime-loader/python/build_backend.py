"""A PEP 517 backend that builds the module with CMake. It needs no packages, so `pip install` works offline."""

from __future__ import annotations

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(
    r"\d+\.\d+\.\d+", (ROOT / "runtime-loader/build_setup/Version.cmake").read_text()
)[0]
NAME = f"levelpack-{VERSION}"
METADATA = f"""Metadata-Version: 2.1
Name: levelpack
Version: {VERSION}
Summary: Opens and queries the level packs that levelcook writes
Requires-Python: >=3.10
Provides-Extra: panda
Requires-Dist: panda3d; extra == "panda"
"""


def compile_package(build: Path) -> Path:
    configure = [
        "cmake",
        "-S",
        str(ROOT),
        "-B",
        str(build),
        "-DCMAKE_BUILD_TYPE=Release",
        f"-DPython3_EXECUTABLE={sys.executable}",
    ]
    configure += ["-DLEVELCOOK_COOKER=OFF", "-DLEVELPACK_EXAMPLES=OFF"]
    if subprocess.run([*configure, "-DLEVELCOOK_TEXT=ON"], check=False).returncode != 0:
        print(
            "levelpack: without fmt and RapidJSON, SceneManager will load packs only",
            file=sys.stderr,
        )
        subprocess.run([*configure, "-DLEVELCOOK_TEXT=OFF"], check=True)
    if not (build / "python/levelpack").is_dir():
        raise SystemExit(
            "levelpack needs pybind11 and Python's headers; on Debian: apt install pybind11-dev python3-dev"
        )
    jobs = str(os.cpu_count() or 1)
    subprocess.run(
        ["cmake", "--build", str(build), "--config", "Release", "--parallel", jobs], check=True
    )
    return build / "python"


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    tag = f"{python}-{python}-{re.sub(r'[-.]', '_', sysconfig.get_platform())}"
    with tempfile.TemporaryDirectory() as build:
        package = compile_package(Path(build))
        files = {
            path.relative_to(package).as_posix(): path.read_bytes()
            for path in sorted(package.rglob("*"))
            if path.is_file()
        }
    files[f"{NAME}.dist-info/METADATA"] = METADATA.encode()
    files[f"{NAME}.dist-info/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: levelpack\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    record = ""
    with zipfile.ZipFile(
        Path(wheel_directory, f"{NAME}-{tag}.whl"), "w", zipfile.ZIP_DEFLATED
    ) as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
            digest = (
                base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
            )
            record += f"{name},sha256={digest},{len(content)}\n"
        wheel.writestr(f"{NAME}.dist-info/RECORD", f"{record}{NAME}.dist-info/RECORD,,\n")
    return f"{NAME}-{tag}.whl"


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    with (
        tempfile.TemporaryDirectory() as scratch,
        tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive,
    ):
        Path(scratch, "PKG-INFO").write_text(METADATA)
        archive.add(Path(scratch, "PKG-INFO"), f"{NAME}/PKG-INFO")
        for part in (
            "CMakeLists.txt",
            "pyproject.toml",
            "README.md",
            "runtime-loader",
            "validator",
            "scripts/cmake",
        ):
            archive.add(ROOT / part, f"{NAME}/{part}")
    return f"{NAME}.tar.gz"
