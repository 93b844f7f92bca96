"""A drop-in `LevelManager` for Panda3D games, which loads packs instead of sources."""

from .manager import LevelManager

__all__ = ["LevelManager"]
