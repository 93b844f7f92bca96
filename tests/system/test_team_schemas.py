"""A team's own schemas, for the keys of its spawns and objects."""

import pytest

from models import write_level, yard
from scenes import nodes

MONSTER = {
    "type": "object",
    "definitions": {"place": {"type": "string", "format": "object-name"}},
    "properties": {
        "health": {"type": "integer", "minimum": 1},
        "speed": {"type": "number", "maximum": 0.1},
        "asleep": {"type": "boolean"},
        "kind": {"enum": ["guard", "archer"]},
        "code": {"type": "string", "pattern": "^[A-Z]+$"},
        "patrol": {"$ref": "#/definitions/place"},
        "posts": {"type": "array", "items": {"$ref": "#/definitions/place"}, "maxItems": 2},
        "home": {"type": "string", "format": "level"},
        "voice": {"anyOf": [{"type": "null"}, {"type": "string", "format": "file"}]},
        "loot": {
            "type": "object",
            "properties": {"gold": {"type": "integer"}},
            "required": ["gold"],
        },
    },
    "required": ["health"],
    "additionalProperties": False,
}
SETTINGS = {"schemas": {"spawns": {"enemy": "monster.json"}, "objects": {"boss": "monster.json"}}}


@pytest.fixture
def game(project):
    project.write("levelcook.json", SETTINGS)
    project.write("monster.json", MONSTER)
    project.write("sounds/growl.ogg", "")
    return project


def check(game, metadata=None, **keys):
    model = yard()
    model.node("Orc", extras=keys)
    write_level(game.level, model, metadata)
    return game("validate", "levels/a")


def test_keys_as_blender_writes_them_pass(game):
    keys = {
        "health": 50.0,
        "speed": 0.10000000149011612,
        "asleep": 1,
        "kind": "guard",
        "patrol": {"name": "Floor", "type": "Object"},
        "posts": ["SpawnPoint"],
        "home": "levels/a",
        "voice": "sounds/growl.ogg",
    }
    assert check(game, lc_spawn="enemy", **keys)["diagnostics"] == []


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"helth": 50, "health": ...}, "unknown 'helth' 'health'?"),
        ({"health": ...}, "no 'health' whole"),
        ({"colour": 1}, "unknown 'colour' 'asleep'"),
        ({"health": 0}, "health 0 1 more"),
        ({"health": "50"}, "health '50' whole"),
        ({"asleep": 2}, "asleep true false"),
        ({"kind": "gaurd"}, "'gaurd' 'guard'?"),
        ({"code": "a"}, "code ^[A-Z]+$"),
        ({"patrol": "Flor"}, "patrol 'Floor'?"),
        ({"posts": ["Floor", "Flor"]}, "posts[1] 'Floor'?"),
        ({"posts": ["Floor"] * 3}, "posts most 2"),
        ({"home": "levels/b"}, "home level"),
        ({"voice": "sounds/grow.ogg"}, "voice 'sounds/growl.ogg'?"),
        ({"voice": "sounds/Growl.ogg"}, "case"),
        ({"voice": 3}, "voice null text"),
        ({"loot": {"gold": 1.5}}, "loot.gold 1.5"),
        ({"loot": {"glod": 1}}, "'glod' loot 'gold'?"),
    ],
)
def test_one_fault_gives_one_error_in_our_words(game, keys, words):
    keys = {key: value for key, value in ({"health": 50} | keys).items() if value is not ...}
    report = check(game, lc_spawn="enemy", **keys)
    assert (report.status, report.codes) == (1, ["markup-schema"])
    said = report.said("markup-schema")
    assert [word for word in ["'Orc'", *words.split()] if word not in said] == [], said


def test_an_objects_entry_counts_as_its_own_keys(game):
    metadata = {
        "objects": {"orc": {"type": "boss", "helth": 5}},
        "object_types": {"boss": {"music": "x"}},
    }
    model = yard()
    model.node("Orc", extras={"metadata": "orc"})
    write_level(game.level, model, metadata)
    (found,) = game("validate", "levels/a")["diagnostics"]
    assert (found["code"], found["pointer"]) == ("markup-schema", "/objects/orc/helth")


def test_a_scenes_strings_are_read_as_their_types(game):
    def codes_with(health):
        properties = {"tag": "enemy", "health": health, "asleep": "true", "posts": "Floor, Orc"}
        orc = {"name": "Orc", "type": "SpawnPoint", "position": [0, 2, 0], "properties": properties}
        floor = {"name": "Floor", "type": "cube", "scale": [9, 1, 9]}
        return game("validate", game.write("a.json", nodes(floor, orc))).codes

    assert (codes_with("50"), codes_with("many")) == ([], ["markup-schema"])


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ({"$ref": "#"}, "leads back"),
        ({"allOf": [{"not": {"$ref": "#"}}]}, "leads back"),
        ({"properties": {"a": {"$ref": "#/definitions/none"}}}, "nothing in this file"),
        ({"$ref": "other.json"}, "one file"),
        ({"properties": {"a": {"pattern": "("}}}, "regular expression"),
        ({"properties": {"a": {"multipleOf": 0}}}, "more than 0"),
        ({"type": "whole"}, "draft 7"),
    ],
)
def test_a_schema_that_cannot_be_used_is_named(game, schema, words):
    game.write("monster.json", schema)
    report = check(game, lc_spawn="enemy", a="x")
    assert [(each["code"], each["file"]) for each in report["diagnostics"]] == [
        ("markup-schema", "monster.json")
    ]
    assert words in report.said("markup-schema")


def test_a_schema_may_hold_itself(game):
    game.write("monster.json", {"properties": {"child": {"$ref": "#"}, "age": {"type": "number"}}})
    assert "child.child.age" in check(game, lc_spawn="enemy", child={"child": {"age": "x"}}).said(
        "markup-schema"
    )


def test_a_change_to_a_schema_is_noticed(game):
    assert check(game, lc_spawn="enemy", health=5).status == 0
    game.write("monster.json", {"required": ["armour"]})
    assert game("validate", "levels/a").codes == ["markup-schema"]
    (game.root / "monster.json").unlink()
    assert game("validate", "levels/a").codes == ["file-missing"]


@pytest.mark.parametrize(
    ("tag", "codes"),
    [
        ("Enemy", ["key-near-miss"]),
        ("enemey", ["key-near-miss"]),
        ("enemy ", ["markup-schema"]),
        ("enemy2", []),
    ],
)
def test_a_slip_in_a_tag_does_not_pass_in_silence(game, tag, codes):
    assert check(game, lc_spawn=tag).codes == codes


@pytest.mark.parametrize(
    ("rule", "meant"),
    [({"minimun": 1}, "'minimum'?"), ({"format": "object_name"}, "'object-name'?")],
)
def test_a_slip_in_a_schema_does_not_pass_in_silence(game, rule, meant):
    game.write("monster.json", {"properties": {"a": rule}})
    assert meant in check(game, lc_spawn="enemy", a="x").said("key-near-miss")


@pytest.mark.parametrize(
    ("value", "codes"), [("none", []), ("Floor", []), ("x", ["markup-schema"])]
)
def test_a_listed_word_need_not_be_a_reference(game, value, codes):
    choices = [{"const": "none"}, {"type": "string", "format": "object-name"}]
    game.write("monster.json", {"properties": {"a": {"anyOf": choices}}})
    assert check(game, lc_spawn="enemy", a=value).codes == codes
