"""Where scripts/package leaves things, and how to start Windows programs among them."""

import os
import zipfile

from conftest import ROOT, run

PACKAGES = ROOT / "build/packages"
WINDOWS_PYTHON = ROOT / "build/python-3.11-windows/python.exe"


def package(pattern):
    (found,) = PACKAGES.glob(pattern)
    return found


def unzip_for_windows(folder):
    """Gives the folder that holds levelcook.exe."""
    with zipfile.ZipFile(package("levelcook-*-windows-x64.zip")) as archive:
        archive.extractall(folder)
    (program,) = folder.glob("*/levelcook.exe")
    return program.parent


def on_drive_z(path):
    """Wine's name for a path of this machine."""
    return "Z:" + str(path).replace("/", "\\")


def wine(*command, **options):
    return run("wine", *command, **options)


def environment_with(**variables):
    return os.environ | {name: str(value) for name, value in variables.items()}
