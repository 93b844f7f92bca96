"""Opens the packs that levelcook writes. For Panda3D, see `levelpack.panda`."""

from ._native import Collision, LevelManager, MetadataManager, Pack, SceneMetadata, __version__
from ._scenes import SceneManager
from .types import (Asset, Camera, ClosestPoint, Collider, Contact, Draw, Ground, Instance, Light, Lod, Material, Mesh, MeshSettings, MoveResult, Node, ObjectId, ObjectTriangle, PackError, PackNotFoundError, PlayerBody, RayHit, RigidBodySettings, SceneHost, SceneLoadedEvent, SceneNode, SceneObject, SceneUnloadedEvent, Section, Spawn, SpawnPointSettings, SweepHit, Texture, TextureSlot, Touch, TriggerSettings, VertexLayout, Zone,)

__all__ = ['Asset', 'Camera', 'ClosestPoint', 'Collider', 'Collision', 'Contact', 'Draw', 'Ground', 'Instance', 'LevelManager', 'Light', 'Lod', 'Material', 'Mesh', 'MeshSettings', 'MetadataManager', 'MoveResult', 'Node', 'ObjectId', 'ObjectTriangle', 'Pack', 'PackError', 'PackNotFoundError', 'PlayerBody', 'RayHit', 'RigidBodySettings', 'SceneHost', 'SceneLoadedEvent', 'SceneManager', 'SceneMetadata', 'SceneNode', 'SceneObject', 'SceneUnloadedEvent', 'Section', 'Spawn', 'SpawnPointSettings', 'SweepHit', 'Texture', 'TextureSlot', 'Touch', 'TriggerSettings', 'VertexLayout', 'Zone', '__version__']
