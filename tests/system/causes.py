"""Ways to put a mistake into a project.

A cause is a function that writes its files into a project, and gives the path to run levelcook on."""

import shutil

from conftest import FIXTURES
from models import Gltf, write_level, yard
from scenes import fields, nodes, reflected, startup

CUBE = ((4, 4, 0), (5, 5, 1))
STAND_IN = "./stand-in"


def level(metadata=None, edit=None, files=None, model=yard, name="level_model.glb"):
    """`model` is a function that builds one, or a file's content. `edit` changes what it built."""

    def cause(project):
        built = model() if callable(model) else model
        if edit:
            edit(built)
        project.copy_fixtures("assets")
        write_level(project.level, built, metadata, name)
        for path, content in (files or {}).items():
            project.write(path, content)
        return "levels/a"

    return cause


def add_box(name, corners=CUBE, **more):
    return lambda model: model.box(name, *corners, **more)


def add_empties(*names, **more):
    def edit(model):
        for name in names:
            model.node(name, **more)

    return edit


def level_with_box(name, corners=CUBE, metadata=None, **more):
    return level(metadata, add_box(name, corners, **more))


def level_with_empty(name, metadata=None, **more):
    return level(metadata, add_empties(name, **more))


def level_with_mesh(name, points, triangles):
    return level(edit=lambda model: model.node(name, (points, triangles)))


def level_with_asset(path, edit=None, files=None):
    """The asset is named `c`."""
    return level({"assets": {"c": {"path": path}}}, edit, files)


def level_with_prop_holding(name):
    def cause(project):
        prop = Gltf()
        prop.node(name)
        prop.write(project.root / "p.glb")
        return level_with_asset("p.glb")(project)

    return cause


def gltf_with(files=None, **members):
    return level(edit=lambda model: model.json.update(members), files=files)


def exported_by_the_addon(**remarks):
    return gltf_with(extensions={"LEVELCOOK_blender": remarks})


def gltf_with_buffer(uri):
    return gltf_with(buffers=[{"uri": uri, "byteLength": 4}])


def gltf_with_image(uri, files=None):
    materials = [{"normalTexture": {"index": 0}}]
    return gltf_with(files, materials=materials, textures=[{"source": 0}], images=[{"uri": uri}])


def obj(text):
    return level({"spawn": {"position": [0, 0, 0]}}, model=text, name="level_model.obj")


def bam(shell_commands=None):
    """A level that needs Panda3D. Any commands become the program `STAND_IN`, to run in its place."""

    def cause(project):
        if shell_commands:
            project.write(STAND_IN, f"#!/bin/sh\n{shell_commands}\n").chmod(0o755)
        return level(model=b"pbj\0\n\r", name="level_model.bam")(project)

    return cause


def file(name, content):
    return lambda project: project.write(name, content)


def node_scene(*listed, **metadata):
    return file("a.json", nodes(*listed, **metadata))


def entity_scene(*entities):
    return file("a.sparkscene", reflected(*entities))


def startup_file(content):
    def cause(project):
        shutil.copytree(FIXTURES / "spark/Assets", project.root / "Assets")
        project.write("Assets/no_faces.obj", "v 0 0 0\n")
        return project.write("Startup.sparkscene", content)

    return cause


def startup_with(edit):
    """`edit` changes the list of entities of a scene that passes the fps profile."""
    scene = startup()
    edit(scene["entities"])
    return startup_file(scene)


def startup_with_fields(entity, component=1, **values):
    scene = startup()
    fields(scene, entity, component).update(values)
    return startup_file(scene)
