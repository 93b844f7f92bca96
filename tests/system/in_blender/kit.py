"""What the code that a test sends to Blender may use."""

import os
import random
import types

import bmesh
import bpy
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Matrix, Vector


def as_plain(value):
    if isinstance(value, bpy.types.bpy_struct):
        return value.name
    return value.to_dict() if hasattr(value, "to_dict") else list(value)


def named(name):
    return bpy.data.objects[name]


def new_file():
    bpy.ops.wm.read_homefile(use_empty=True, load_ui=False)


def save(file, **options):
    os.makedirs(os.path.dirname(file), exist_ok=True)
    bpy.context.preferences.filepaths.save_version = 0
    bpy.ops.wm.save_as_mainfile(filepath=file, **options)


def collection(name, is_in_scene=True):
    made = bpy.data.collections.new(name)
    if is_in_scene:
        bpy.context.scene.collection.children.link(made)
    return made


def exclude(excluded):
    bpy.context.view_layer.layer_collection.children[excluded.name].exclude = True


def add(name, data=None, at=(0, 0, 0), into=None, parent=None, **properties):
    made = bpy.data.objects.new(name, data)
    (into or bpy.context.scene.collection).objects.link(made)
    made.location, made.parent = at, parent
    for key, value in properties.items():
        made[key] = value
    return made


def mesh_by(operation, **options):
    shape = bmesh.new()
    shape.loops.layers.uv.new("UVMap")
    operation(shape, calc_uvs=True, **options)
    mesh = bpy.data.meshes.new("Shape")
    shape.to_mesh(mesh)
    return mesh


def box(name, low=(4, 4, 0), high=(5, 5, 1), **more):
    """Its origin is its middle."""
    stretch = Matrix.Diagonal([*(Vector(high) - Vector(low)), 1])
    mesh = mesh_by(bmesh.ops.create_cube, size=1, matrix=stretch)
    return add(name, mesh, (Vector(low) + Vector(high)) / 2, **more)


def grid(name, size, **more):
    """Of three by three points."""
    return add(name, mesh_by(bmesh.ops.create_grid, x_segments=2, y_segments=2, size=size), **more)


def yard():
    """A new file with a walled floor and a spawn, in which nothing is found."""
    new_file()
    box("Floor", (-10, -10, -1), (10, 10, 0), lc_solid=1)
    for near, far in ((-11, -10), (10, 11)):
        box("Wall", (near, -10, -1), (far, 10, 4), lc_solid=1)
        box("Wall", (-11, near, -1), (11, far, 4), lc_solid=1)
    add("SpawnPoint", at=(0, -8, 0))


def curve(name, points, is_closed=False, **more):
    data = bpy.data.curves.new(name, "CURVE")
    data.dimensions = "3D"
    line = data.splines.new("POLY")
    line.points.add(len(points) - 1)
    line.points.foreach_set("co", [part for point in points for part in (*point, 1)])
    line.use_cyclic_u = is_closed
    return add(name, data, **more)


def instance(name, of, **more):
    made = add(name, **more)
    made.instance_type, made.instance_collection = "COLLECTION", of
    return made


def modify(owner, kind, **settings):
    modifier = owner.modifiers.new(kind, kind)
    for key, value in settings.items():
        setattr(modifier, key, value)
    return modifier


def scatter(ground, source):
    """By geometry nodes, an object or a collection on each vertex."""
    tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    if hasattr(tree, "interface"):
        for side in ("INPUT", "OUTPUT"):
            tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    else:
        for side in (tree.inputs, tree.outputs):
            side.new("NodeSocketGeometry", "Geometry")

    kind = type(source).__name__
    start, end = tree.nodes.new("NodeGroupInput"), tree.nodes.new("NodeGroupOutput")
    taken = tree.nodes.new(f"GeometryNode{kind}Info")
    taken.inputs[kind].default_value = source
    if kind == "Object":
        taken.inputs["As Instance"].default_value = True
    placing = tree.nodes.new("GeometryNodeInstanceOnPoints")
    tree.links.new(start.outputs[0], placing.inputs["Points"])
    tree.links.new(taken.outputs[-1], placing.inputs["Instance"])
    tree.links.new(placing.outputs[0], end.inputs[0])
    modify(ground, "NODES", node_group=tree)


def paint(owner, image_file):
    material = bpy.data.materials.new("Painted")
    material.use_nodes = True
    nodes = material.node_tree.nodes
    texture = nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.load(image_file)
    material.node_tree.links.new(texture.outputs[0], nodes["Principled BSDF"].inputs[0])
    owner.data.materials.append(material)


def link(file, name):
    with bpy.data.libraries.load(file, link=True) as (_, wanted):
        wanted.collections = [name]
    return wanted.collections[0]


def key(owner, path, values_by_frame):
    for frame, value in values_by_frame.items():
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


def select(*names):
    bpy.context.view_layer.update()
    for each in bpy.context.view_layer.objects:
        each.select_set(each.name in names)
    bpy.context.view_layer.objects.active = named(names[0]) if names else None


def shown_corners():
    """Of each triangle that the viewport has, in the world."""
    corners = []
    for item in bpy.context.evaluated_depsgraph_get().object_instances:
        if item.object.type == "MESH":
            mesh = item.object.data
            mesh.calc_loop_triangles()
            indices = (index for each in mesh.loop_triangles for index in each.vertices)
            corners += [item.matrix_world @ mesh.vertices[index].co for index in indices]
    return corners


def cast_rays(count, extent):
    """At all that the viewport has. Each is its origin, its direction and its distance or None."""
    graph, dice, rays = bpy.context.evaluated_depsgraph_get(), random.Random(1), []
    for _ in range(count):
        origin = Vector([dice.uniform(-extent, extent) for _ in "xy"] + [dice.uniform(0.2, 6)])
        direction = Vector([dice.gauss(0, 1) for _ in "xyz"]).normalized()
        is_hit, point, *_ = bpy.context.scene.ray_cast(graph, origin, direction)
        rays.append((origin, direction, (point - origin).length if is_hit else None))
    return rays


# ---- In a window


def viewport():
    screen = bpy.context.window_manager.windows[0].screen
    return next(area for area in screen.areas if area.type == "VIEW_3D")


def viewport_region(kind="WINDOW"):
    return next(region for region in viewport().regions if region.type == kind)


def view():
    return viewport().spaces.active.region_3d


def in_viewport():
    window = bpy.context.window_manager.windows[0]
    return bpy.context.temp_override(window=window, area=viewport(), region=viewport_region())


def press(name, **options):
    """An operator, with the undo step that its button would give it."""
    group, _, operator = name.partition(".")
    with in_viewport():
        return getattr(getattr(bpy.ops, group), operator)("EXEC_DEFAULT", True, **options)


def laid_out(panel):
    """The words of a panel, with the name of each field and of each button that has no text."""
    words = []

    class Layout:
        def __getattr__(self, kind):
            def add(*arguments, text="", **_):
                names = [each for each in arguments if isinstance(each, str)]
                words.extend([text] if text else names[:1])
                return Layout()

            return add

    window = bpy.context.window_manager.windows[0]
    with bpy.context.temp_override(window=window, area=viewport(), region=viewport_region()):
        panel.draw(types.SimpleNamespace(layout=Layout()), bpy.context)
    return " ".join(words)


def on_screen(point):
    """The column and the row at which the viewport shows it."""
    region = viewport_region()
    x, y = location_3d_to_region_2d(region, view(), point)
    return round(region.x + x), round(region.y + y)
