"""The records that packs, queries and managers give.

They are copies, except for each `memoryview`, which points into its pack and keeps it alive.
The fields mean what they do in the C++ headers.
"""

from __future__ import annotations

import builtins
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeVar, overload

Vec3 = tuple[float, float, float]
Quat = tuple[float, float, float, float]
"""x, y, z, w."""
Transform = tuple[Vec3, Vec3, Vec3, Vec3]
"""Where the x, y and z axes and the origin end up."""
Wrap = Literal["repeat", "clamp", "mirror"]
Playback = Literal["once", "loop", "there_and_back"]
Gait = Literal["walk", "crouch", "jump", "drop", "climb", "swim", "ride", "teleport", "link"]
T = TypeVar("T")


class _Id(int):
    """It equals only one of its own kind, so that both kinds can be keys of one dict."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and int.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return int.__hash__(self)


class PackId(_Id):
    """A pack in a `World`."""


class BodyId(_Id):
    """Something in a `World` that can move."""


class PackError(Exception):
    """A pack that cannot be opened, or is damaged."""


class PackNotFoundError(PackError, FileNotFoundError):
    """There is no such file."""


class Table(Sequence[T]):
    """A list in a pack, whose records are made as they are asked for."""

    def __init__(self, size: int, read: Callable[[int], T]) -> None:
        self._indices = range(size)  # which gives negative indices, slices and IndexError
        self._read = read

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self._read(each) for each in self._indices[index]]
        return self._read(self._indices[index])

    def __repr__(self) -> str:
        return f"<Table of {len(self)}>"


# Contents


@dataclass(frozen=True, slots=True)
class Section:
    name: str
    version: int
    required: bool
    offset: int
    bytes: int


@dataclass(frozen=True, slots=True)
class SharedFile:
    file: str
    name: str
    bytes: int


@dataclass(frozen=True, slots=True)
class PlayerBody:
    radius: float = 0.4
    height: float = 2
    step: float = 0.5
    slope: float = 36.87
    jump: float = 0
    gravity: float = 9.81
    crouch: float = 0
    mask: int = 0xFFFFFFFF


@dataclass(frozen=True, slots=True)
class Node:
    index: int
    name: str
    type: str
    parent: int
    position: Vec3
    rotation: Quat
    euler: Vec3
    scale: Vec3
    transform: Transform
    properties: dict[str, Any]
    model_path: str
    material_path: str


@dataclass(frozen=True, slots=True)
class Collider:
    name: str
    surface: str
    mask: int
    triangle_count: int
    min: Vec3
    max: Vec3


@dataclass(frozen=True, slots=True)
class Asset:
    """`transforms` holds floats of shape (drawn instances, 4, 3)."""

    name: str
    draws: Sequence[Draw]
    transforms: memoryview
    first_instance: int
    instance_count: int
    collision_triangles: int
    min: Vec3
    max: Vec3
    placeholder: bool
    scale: Vec3 = (1, 1, 1)
    nodes: Sequence[Node] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Instance:
    name: str
    asset_name: str
    surface: str
    asset: int
    node: int
    mask: int
    position: Vec3
    rotation: Quat
    scale: Vec3
    transform: Transform
    drawn: bool
    collides: bool


@dataclass(frozen=True, slots=True)
class Spawn:
    name: str
    tag: str
    node: int
    priority: int
    enabled: bool
    position: Vec3
    rotation: Quat
    facing: Vec3
    position_with_offset: Vec3


@dataclass(frozen=True, slots=True)
class Zone:
    name: str
    node: int
    shape: Literal["box", "sphere"]
    transform: Transform
    data: Any


@dataclass(frozen=True, slots=True)
class Camera:
    node: int
    fov: float
    near_plane: float
    far_plane: float
    is_main: bool
    name: str = ""
    instance: int = -1
    position: Vec3 = (0, 0, 0)
    rotation: Quat = (0, 0, 0, 1)
    direction: Vec3 = (0, 0, 0)
    view_height: float = 0


@dataclass(frozen=True, slots=True)
class Light:
    node: int
    kind: Literal["directional", "point", "spot"]
    color: Vec3
    intensity: float
    range: float
    spot_angle: float
    name: str = ""
    instance: int = -1
    position: Vec3 = (0, 0, 0)
    rotation: Quat = (0, 0, 0, 1)
    direction: Vec3 = (0, 0, 0)
    inner_spot_angle: float = 0


# What was marked


@dataclass(frozen=True, slots=True)
class TrackKey:
    seconds: float
    position: Vec3
    turn: Quat


@dataclass(frozen=True, slots=True)
class Body:
    index: int
    name: str
    node: int
    parent: int
    rest: Transform
    min: Vec3
    max: Vec3
    colliders: tuple[int, ...]
    instances: tuple[int, ...]
    zones: tuple[int, ...]
    draws: tuple[int, ...]
    track: Sequence[TrackKey] = field(compare=False)
    duration: float
    _pose_at: Callable[[float, Playback], Transform] = field(repr=False, compare=False)

    def pose_at(self, seconds: float, playback: Playback = "once") -> Transform:
        return self._pose_at(seconds, playback)


@dataclass(frozen=True, slots=True)
class Mark:
    name: str
    node: int
    body: int
    min: Vec3
    max: Vec3
    door: bool
    ladder: bool
    kill: bool
    swim: bool
    goal: bool
    passable: bool
    needed: bool
    needs: tuple[int, ...]
    teleport: int
    exit: str
    arrive: str


@dataclass(frozen=True, slots=True)
class Path:
    name: str
    node: int
    points: tuple[Vec3, ...]
    closed: bool


# Navigation


@dataclass(frozen=True, slots=True)
class NavLeg:
    gait: Gait
    object: str
    points: list[Vec3]


@dataclass(frozen=True, slots=True)
class NavPoint:
    point: Vec3
    surface: str


# Drawing


@dataclass(frozen=True, slots=True)
class VertexLayout:
    """Byte offsets within a vertex, or -1."""

    stride: int
    position: int
    normal: int
    uv0: int
    uv1: int
    color: int
    tangent: int = -1


@dataclass(frozen=True, slots=True)
class Lod:
    first_index: int
    index_count: int
    error: float


@dataclass(frozen=True, slots=True)
class Mesh:
    id: bytes
    layout: VertexLayout
    vertex_count: int
    vertices: memoryview
    indices: memoryview
    lods: list[Lod]
    min: Vec3
    max: Vec3


@dataclass(frozen=True, slots=True)
class Texture:
    id: builtins.bytes
    name: str
    media_type: str
    bytes: memoryview


@dataclass(frozen=True, slots=True)
class TextureSlot:
    texture: int
    uv_set: int
    wrap_u: Wrap
    wrap_v: Wrap
    nearest: bool
    uv_transform: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Material:
    name: str
    base_color: tuple[float, float, float, float]
    emissive: Vec3
    metallic: float
    roughness: float
    alpha_cutoff: float
    alpha_mode: Literal["opaque", "mask", "blend"]
    double_sided: bool
    unlit: bool
    base_color_texture: TextureSlot | None
    normal_texture: TextureSlot | None
    metallic_roughness_texture: TextureSlot | None
    occlusion_texture: TextureSlot | None
    emissive_texture: TextureSlot | None
    normal_scale: float = 1
    occlusion_strength: float = 1
    emissive_strength: float = 1


@dataclass(frozen=True, slots=True)
class Draw:
    mesh: int
    material: int
    node: int
    transform: Transform
    asset_node: int = -1


# Queries


@dataclass(frozen=True, slots=True)
class ObjectId:
    """An index into `Pack.colliders` or into `Pack.instances`. The other is -1.

    `pack` and `body` are set only in a `World`.
    """

    collider: int
    instance: int
    pack: PackId | None = field(default=None, kw_only=True)
    body: BodyId | None = field(default=None, kw_only=True)


@dataclass(frozen=True, slots=True)
class ObjectTriangle(ObjectId):
    triangle: int
    corners: tuple[Vec3, Vec3, Vec3]


@dataclass(frozen=True, slots=True)
class Touch(ObjectId):
    triangle: int
    object: str
    surface: str
    point: Vec3
    normal: Vec3


@dataclass(frozen=True, slots=True)
class RayHit(Touch):
    distance: float
    front_face: bool


@dataclass(frozen=True, slots=True)
class Ground(RayHit):
    zone: str | None
    zone_data: Any


@dataclass(frozen=True, slots=True)
class SweepHit(Touch):
    distance: float
    started_inside: bool


@dataclass(frozen=True, slots=True)
class Contact(Touch):
    depth: float


@dataclass(frozen=True, slots=True)
class ClosestPoint(Touch):
    distance: float


@dataclass(frozen=True, slots=True)
class Footing:
    """Hand it to the next move, so that the bodies of a `World` carry and push the character."""

    pack: PackId | None
    body: BodyId | None
    pose: Transform
    revision: int


@dataclass(frozen=True, slots=True)
class MoveResult:
    feet: Vec3
    ground: SweepHit | None
    wall: SweepHit | None
    hit_ceiling: bool
    footing: Footing | None = None
    carried: Vec3 = (0, 0, 0)
    turned: float = 0
    pushed_by: BodyId | None = None
    crushed: bool = False


@dataclass(frozen=True, slots=True)
class TrackedZone:
    pack: PackId
    index: int
    zone: Zone


@dataclass(frozen=True, slots=True)
class ZoneEvent(TrackedZone):
    kind: Literal["entered", "left"]
    share: float


# Scenes


@dataclass(frozen=True, slots=True)
class MeshSettings:
    primitive: str
    model_path: str
    material_path: str
    visible: bool


@dataclass(frozen=True, slots=True)
class TriggerSettings:
    shape: Literal["box", "sphere"]
    half_extents: Vec3
    on_enter: str
    on_exit: str
    enabled: bool


@dataclass(frozen=True, slots=True)
class SpawnPointSettings:
    tag: str
    priority: int
    enabled: bool


@dataclass(frozen=True, slots=True)
class RigidBodySettings:
    motion: Literal["fixed", "kinematic", "dynamic"]
    mass: float
    friction: float
    restitution: float
    is_trigger: bool


@dataclass(frozen=True, slots=True)
class SceneObject:
    name: str
    transform: Transform
    node: SceneNode
    mesh: MeshSettings | None
    light: Light | None
    camera: Camera | None
    trigger: TriggerSettings | None
    spawn: SpawnPointSettings | None
    rigid_body: RigidBodySettings | None


@dataclass(frozen=True, slots=True)
class SceneLoadedEvent:
    sceneName: str
    path: str


@dataclass(frozen=True, slots=True)
class SceneUnloadedEvent:
    sceneName: str


@dataclass(slots=True)
class SceneNode:
    name: str = ""
    type: str = ""
    position: Sequence[float] = (0, 0, 0)
    rotation: Sequence[float] = (0, 0, 0)
    scale: Sequence[float] = (1, 1, 1)
    modelPath: str = ""
    materialPath: str = ""
    parentIndex: int = -1
    childIndices: list[int] = field(default_factory=list)
    properties: dict[str, str] = field(default_factory=dict)


class SceneHost(Protocol):
    """The game's side of a `SceneManager`."""

    def create_object(self, node_id: int, scene_object: SceneObject, /) -> None: ...
    def update_object(self, node_id: int, scene_object: SceneObject, /) -> None: ...
    def destroy_object(self, node_id: int, /) -> None: ...
    def set_environment(self, gravity: Vec3, ambient_light: Vec3, /) -> None: ...
