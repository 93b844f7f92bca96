"""Turns a .blend into a .glb of what its designer sees.

It runs in a Blender of its own, with no window, which may therefore take the scene apart. Both the
add-on and `levelcook cook` start one through launcher.py. It uses nothing else of the add-on.
"""
