"""A prop that has objects of its own, and a level that places it."""

from models import Gltf, write_level, yard


def lamp():
    model = Gltf()
    post = model.box("Post", (-0.2, -0.2, 0), (0.2, 0.2, 2))
    shade = model.node("Shade", at=(0, 0, 2), parent=post)
    model.node("Flame", at=(0, 0, 1), parent=shade, extras={"effect": "flame", "watts": 40})
    model.box("COL_Post", (-0.2, -0.2, 0), (0.2, 0.2, 2), extras={"metal": "iron"})
    model.box("Plinth", (-1, -1, 0), (1, 1, 0.25), parent=model.node("COL_Foot"))
    return model


def write_level_with_lamps(project):
    lamp().write(project.root / "assets/lamp.glb")
    model = yard()
    model.node("INST_lamp", at=(4, 4, 0))
    model.node("INST_lamp.001", at=(-4, 4, 0))
    write_level(project.level, model, {"assets": {"lamp": {"path": "assets/lamp.glb"}}})
