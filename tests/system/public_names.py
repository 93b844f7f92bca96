"""The names that a program may rely on. Run alone, it prints them as JSON, to be kept at a release."""

import json
import re

from conftest import PROGRAM, run


def said(*words):
    return run(PROGRAM, *words).stdout


def flags_of(command):
    option_columns = re.findall(r"^  (-\S+)", said(command, "--help"), re.M)
    return [flag for column in option_columns for flag in re.findall(r"--?[a-z][a-z-]*", column)]


def python_names():
    import levelpack

    names = []
    for name in levelpack.__all__:
        names.append(name)
        value = getattr(levelpack, name)
        if isinstance(value, type):
            members = {*dir(value), *getattr(value, "__annotations__", ())}
            inherited = {*dir(Exception), *dir(int), *dir(tuple)}
            names += [f"{name}.{each}" for each in members - inherited if not each.startswith("_")]
    return names


def public_names():
    commands = re.findall(r"^  (\w+)  ", said("--help").partition("Subcommands:")[2], re.M)
    codes = json.loads(said("explain", "--format", "json"))["codes"]
    return {
        "flags": sorted(f"{command} {flag}" for command in commands for flag in flags_of(command)),
        "codes": sorted(each["code"] for each in codes),
        "python": sorted(python_names()),
    }


if __name__ == "__main__":
    print(json.dumps(public_names(), indent=1))
