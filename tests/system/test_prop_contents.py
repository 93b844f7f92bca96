"""The objects inside a prop's own file."""

import pytest

from conftest import by_name
from props import lamp, write_level_with_lamps


@pytest.mark.parametrize("options", [[], ["--no-render"]])
def test_names_places_and_properties_are_kept(project, options):
    write_level_with_lamps(project)
    pack, _ = project.pack("levels/a", *options)
    nodes = pack.find_asset("lamp").nodes
    assert {
        each.name: (each.type, each.parent >= 0 and nodes[each.parent].name) for each in nodes
    } == {
        "Post": ("mesh", False),
        "Shade": ("empty", "Post"),
        "Flame": ("empty", "Shade"),
        "COL_Post": ("collider", False),
        "COL_Foot": ("collider", False),
        "Plinth": ("mesh", "COL_Foot"),
    }
    (flame,) = (each for each in nodes if each.name == "Flame")
    assert (flame.position, flame.properties) == ((0, 0, 3), {"effect": "flame", "watts": 40})
    assert nodes[flame.index] == flame

    (asset,) = project("inspect", "out.lpak")["assets"]
    assert by_name(asset["nodes"])["Flame"]["position"] == [0, 0, 3]


def test_a_draw_and_a_hit_name_their_object(project):
    write_level_with_lamps(project)
    pack, _ = project.pack()
    asset = pack.find_asset("lamp")
    assert [asset.nodes[draw.asset_node].name for draw in asset.draws] == ["Post"]

    for x, name in [(4, "COL_Post"), (4.8, "COL_Foot"), (-4.8, "COL_Foot")]:
        hit = pack.collision.cast_ray((x, 4, 9), (0, 0, -1))
        assert asset.nodes[pack.asset_node_of(hit)].name == name
    assert pack.asset_node_of(pack.collision.cast_ray((0, 0, 9), (0, 0, -1))) == -1
    assert [each.name for each in pack.sections if each.name == "prop_surfaces"] == [], (
        "release 1 would refuse the pack"
    )


def test_diff_tells_what_changed_inside(project):
    write_level_with_lamps(project)
    project("cook", "levels/a", "-o", "before.lpak")
    model = lamp()
    by_name(model.json["nodes"])["Flame"]["translation"] = [0, 2, 0]
    model.node("Hook")
    model.write(project.root / "assets/lamp.glb")
    project("cook", "levels/a", "-o", "after.lpak")

    changes = project("diff", "before.lpak", "after.lpak")["changes"]
    assert [(each["kind"], each["name"]) for each in changes] == [
        ("moved", "Flame inside lamp"),
        ("added", "lamp"),
    ]
