"""The tree of what the viewport shows: objects, and the instances that they make."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import bpy
import numpy
from mathutils import Matrix

from .properties import custom_properties
from .protocol import PREVIEW_KEY
from .shapes import Shape, Shapes

PATH_KEY = "lc_path"
NO_LEVEL = 2**31 - 1  # fills the rest of an instance's persistent_id
BEYOND_FLOATS = 1e39  # JSON has no NaN, and the cooker names an object that is out of range

THINGS_NOT_CARRIED = {
    "CURVES": "hair or curves from nodes",
    "GPENCIL": "Grease Pencil",
    "GREASEPENCIL": "Grease Pencil",
    "POINTCLOUD": "points",
    "VOLUME": "a volume",
}

# An instance's number, then that of the instance that made it, and so on.
Chain = tuple[int, ...]


@dataclass(eq=False)
class Node:
    source: Any  # the designer's object. None for a group, and for bare geometry from nodes
    world: Any
    shape: Shape | None = None
    properties: dict[str, Any] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    is_rendered: bool = True
    is_cutter: bool = False
    follows_source: bool = False  # false for a scattered copy, which ignores its source's place

    @property
    def name(self) -> str:
        return self.source.name if self.source else ""


@dataclass
class _Batch:
    """The instances that one object makes."""

    instances: list["_Instance"] = field(default_factory=list)
    groups: list["_Batch"] = field(default_factory=list)


@dataclass
class _Instance:
    source: Any
    kind: str
    world: Any
    shape: Shape | None
    made: _Batch = field(default_factory=_Batch)


def _as_batch(instances: dict[Chain, _Instance]) -> _Batch:
    """Blender lists instances flat, and leaves out the groups that are no objects."""
    batches = {chain: instance.made for chain, instance in instances.items()}
    batches[()] = _Batch()

    def batch_at(chain: Chain) -> _Batch:
        if chain not in batches:
            batches[chain] = _Batch()
            batch_at(chain[1:]).groups.append(batches[chain])
        return batches[chain]

    for chain, instance in instances.items():
        batch_at(chain[1:]).instances.append(instance)
    return batches[()]


def world_of(matrix: Any) -> Any:
    world = numpy.array(matrix)
    if numpy.isfinite(world).all():
        return world
    return numpy.nan_to_num(world, nan=BEYOND_FLOATS, posinf=BEYOND_FLOATS, neginf=BEYOND_FLOATS)


def _unevaluated_world(source: Any) -> Any:
    """Blender does not keep `matrix_world` up to date for what it does not show."""
    if source.parent is None:
        return source.matrix_basis
    return _unevaluated_world(source.parent) @ source.matrix_parent_inverse @ source.matrix_basis


def _rendered_in(collection: Any) -> set[Any]:
    if collection.hide_render:
        return set()
    found = {each for each in collection.objects if not each.hide_render}
    return found.union(*map(_rendered_in, collection.children))


def _draws_itself(source: Any) -> bool:
    is_a_pattern = source.parent and source.parent.instance_type in ("VERTS", "FACES")
    makes_instances = source.instance_type in ("VERTS", "FACES") or source.particle_systems
    shows_itself = source.show_instancer_for_render and source.show_instancer_for_viewport
    return not is_a_pattern and (shows_itself or not makes_instances)


def _parts_not_carried(source: Any) -> list[str]:
    things = []
    if any(
        each.settings.render_type == "PATH" and each.settings.type == "HAIR"
        for each in source.particle_systems
    ):
        things.append(f"strands of hair in '{source.name}'")

    has_surface = source.type == "CURVE" and (
        source.data.bevel_depth or source.data.extrude or source.data.bevel_object
    )
    if has_surface and source.get(PATH_KEY) and source.modifiers:
        things.append(f"the effect of modifiers on the path of '{source.name}'")
    return things


def _cutters() -> set[Any]:
    found = set()
    for each in bpy.data.objects:
        for modifier in each.modifiers:
            if modifier.type == "BOOLEAN" and modifier.operand_type == "OBJECT":
                found.add(modifier.object)
            elif modifier.type == "BOOLEAN" and modifier.collection:
                found.update(modifier.collection.all_objects)
    return found


def _nest(siblings: list[Node]) -> list[Node]:
    """Hangs each under the nearest of its ancestors that is among them, and returns the rest."""
    node_of = {node.source: node for node in siblings}
    tops: list[Node] = []
    for node in siblings:
        above = node.source.parent
        while above is not None and above not in node_of:
            above = above.parent
        (node_of[above].children if above else tops).append(node)
    return tops


def _shows_preview(source: Any) -> bool:
    return source.instance_collection is not None and PREVIEW_KEY in source.instance_collection


class ObjectTree:
    def __init__(self, scene: Any, view_layer: Any) -> None:
        self.not_carried: set[str] = set()
        self.sources: set[Any] = set()  # every object that has a node
        self._shapes = Shapes()
        self._cutters = _cutters()
        self._properties: dict[Any, dict[str, Any]] = {}
        self._rendered: dict[Any, set[Any]] = {}
        self._first_placings: dict[Any, Any] = {}  # of each collection that is instanced
        if scene.background_set is not None:
            self.not_carried.add(f"the background scene '{scene.background_set.name}'")

        view_layer.update()
        graph = view_layer.depsgraph
        objects = sorted(view_layer.objects, key=lambda each: each.name_full)
        shown = [each for each in objects if each.visible_get(view_layer=view_layer)]
        instances = self._read_instances(graph, set(shown))

        nodes = []
        for source in shown:
            evaluated = source.evaluated_get(graph)
            is_rendered = source in self._rendered_in(scene.collection)
            own = _Instance(source, source.type, world_of(evaluated.matrix_world), None)
            own.shape = self._shape_of(evaluated)
            nodes.append(self._node_of(own, is_rendered, follows_source=True))
            self._add_instances(nodes[-1], _as_batch(instances[source]), is_rendered)
        self.tops = _nest(nodes)

        self.hidden = self._hidden_among(objects, scene.collection, numpy.identity(4))
        for collection, placing in self._first_placings.items():
            members = set(collection.all_objects).difference(objects)
            in_order = sorted(members, key=lambda each: each.name_full)
            self.hidden += self._hidden_among(in_order, collection, placing)

    def _hidden_among(self, objects: list[Any], collection: Any, placing: Any) -> list[Node]:
        return [
            Node(
                source,
                placing @ world_of(_unevaluated_world(source)),
                properties=custom_properties(source, set()),
                is_rendered=source in self._rendered_in(collection),
            )
            for source in objects
            if source not in self.sources
        ]

    def _rendered_in(self, collection: Any) -> set[Any]:
        if collection not in self._rendered:
            self._rendered[collection] = _rendered_in(collection)
        return self._rendered[collection]

    def _shape_of(self, evaluated: Any) -> Shape | None:
        source = evaluated.original
        if evaluated.type == "MESH":
            return self._shapes.of_mesh(evaluated)
        if evaluated.type == "CURVE" and source.type == "CURVE":
            return self._shapes.of_curve(evaluated, bool(source.get(PATH_KEY)))
        if evaluated.type == "LIGHT" and evaluated.data.type == "AREA":
            self.not_carried.add(f"the area light '{source.name}'")
        elif evaluated.type == "CAMERA" and evaluated.data.type not in ("PERSP", "ORTHO"):
            self.not_carried.add(f"the panoramic camera '{source.name}'")
        elif evaluated.type in ("LIGHT", "CAMERA"):
            return self._shapes.of_fixture(evaluated)
        elif evaluated.type in THINGS_NOT_CARRIED and source.type not in ("CURVE", "FONT"):
            self.not_carried.add(f"{THINGS_NOT_CARRIED[evaluated.type]} in '{source.name}'")
        return None

    def _read_instances(self, graph: Any, shown: set[Any]) -> dict[Any, dict[Chain, _Instance]]:
        """By the object of the scene that makes them. Each is valid only during its turn."""
        found: dict[Any, dict[Chain, _Instance]] = defaultdict(dict)
        for item in graph.object_instances:
            maker = item.parent.original if item.is_instance else None
            if maker not in shown or _shows_preview(maker):
                continue
            chain = tuple(number for number in item.persistent_id if number != NO_LEVEL)
            while chain in found[maker]:  # as for an object with particles and nodes
                chain = (chain[0] + len(found[maker]), *chain[1:])
            found[maker][chain] = _Instance(
                item.object.original,
                item.object.type,
                world_of(item.matrix_world),
                self._shape_of(item.object),
            )
        return found

    def _node_of(self, instance: _Instance, is_rendered: bool, follows_source: bool) -> Node:
        source = instance.source
        if source not in self.sources:
            self.sources.add(source)
            self._properties[source] = custom_properties(source, self.not_carried)
            is_one_line = source.type == "CURVE" and len(source.data.splines) == 1
            if is_one_line and instance.shape is not None:
                self._properties[source].setdefault(PATH_KEY, True)
            self.not_carried.update(_parts_not_carried(source))

        is_cutter = source in self._cutters
        if is_cutter and source.display_type in ("WIRE", "BOUNDS"):
            is_rendered = False  # the viewport shows the hole, and not the box
        return Node(
            source,
            instance.world,
            instance.shape,
            self._properties[source],
            is_rendered=is_rendered and (not follows_source or _draws_itself(source)),
            is_cutter=is_cutter,
            follows_source=follows_source,
        )

    def _add_instances(self, maker: Node, batch: _Batch, is_rendered: bool) -> None:
        """`is_rendered` is of the maker's instances, which may show where it does not."""
        objects = []
        for instance in batch.instances:
            if instance.source == maker.source:
                self._add_geometry(maker, instance, is_rendered)
            else:
                objects.append(instance)

        collection = maker.source.instance_collection
        if collection is not None and maker.source.instance_type == "COLLECTION":
            if not _shows_preview(maker.source):
                offset = world_of(Matrix.Translation(-collection.instance_offset))
                self._first_placings.setdefault(collection, maker.world @ offset)
            shown = self._rendered_in(collection) if is_rendered else set()
            maker.children += _nest([self._place(each, each.source in shown) for each in objects])
        else:
            for instance in objects:
                maker.children.append(self._place(instance, is_rendered, follows_source=False))

        for group in batch.groups:
            self._add_group(maker, group, is_rendered)

    def _add_group(self, maker: Node, group: _Batch, is_rendered: bool) -> None:
        """What nodes or particles scatter as one, such as a collection."""
        sources = {instance.source for instance in group.instances}
        if len(sources) < 2 or maker.source in sources:
            self._add_instances(maker, group, is_rendered)
            return

        # What is scattered is often switched off as a whole. A part that is so alone is a helper.
        shown = {source for source in sources if not source.hide_render} or sources
        members = [
            self._place(each, is_rendered and each.source in shown, follows_source=False)
            for each in group.instances
        ]
        is_each_once = len(members) == len(sources)
        tops = _nest(members) if is_each_once else members
        maker.children.append(Node(None, maker.world, children=tops, is_rendered=is_rendered))
        for inner in group.groups:
            self._add_group(maker, inner, is_rendered)

    def _place(self, instance: _Instance, is_rendered: bool, follows_source: bool = True) -> Node:
        node = self._node_of(instance, is_rendered, follows_source)
        self._add_instances(node, instance.made, is_rendered)
        return node

    def _add_geometry(self, maker: Node, instance: _Instance, is_rendered: bool) -> None:
        """A mesh that is no object: the surface of a curve or a text, or one made by nodes."""
        shape = instance.shape
        self._add_instances(maker, instance.made, is_rendered)
        if instance.kind != "MESH" or shape is None:
            return

        is_own_place = numpy.array_equal(instance.world, maker.world)
        has_surface = maker.shape is not None and maker.shape.data is not None
        if maker.source.type == "MESH" or has_surface or not is_own_place:
            maker.children.append(Node(None, instance.world, shape, is_rendered=is_rendered))
        elif shape.data is not None:
            maker.shape = self._shapes.with_surface(maker.shape, shape)
