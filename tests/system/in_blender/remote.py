"""Runs in Blender, and does there what a test sends it. blenders.py is the other end."""

import ast
import json
import os
import select
import sys
import traceback

import bpy

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.dirname(__file__))
import kit  # noqa: E402

POLL_SECONDS = 0.005

replies = os.fdopen(int(os.environ["REPLY_PIPE"]), "w", buffering=1)
names = dict(vars(kit))


def value_of(code):
    """Of its last line, if that is an expression."""
    *statements, last = ast.parse(code).body
    if not isinstance(last, ast.Expr):
        return exec(code, names)
    exec(compile(ast.Module(statements, []), "test", "exec"), names)
    return eval(compile(ast.Expression(last.value), "test", "eval"), names)


def answer(line):
    order = json.loads(line)
    names.update(order["values"])
    try:
        reply = json.dumps({"value": value_of(order["code"])}, default=kit.as_plain)
    except Exception:
        reply = json.dumps({"error": traceback.format_exc()})
    print(reply, file=replies)


def serve_between_drawings():
    def poll():
        if select.select([sys.stdin], [], [], 0)[0] and (line := sys.stdin.readline()):
            answer(line)
        return POLL_SECONDS

    bpy.app.timers.register(poll, persistent=True)


if bpy.app.background:
    for each in sys.stdin:
        answer(each)
else:
    bpy.context.preferences.view.show_splash = False
    bpy.context.preferences.system.viewport_aa = "OFF"  # drawing is in software
    serve_between_drawings()
