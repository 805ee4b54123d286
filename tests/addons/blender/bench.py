"""Times moving one object in scenes of a million triangles. run.py starts this."""

import math
import os
import random
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import bpy

sys.path.insert(0, os.path.dirname(__file__))
from driver import Steps, add_box, add_mesh, add_object, addon, report, result, run, settle, wait_for  # noqa: E402

SIDE, MOVES = 200, 15


def add_grid(name: str, count: int, place: Callable[[float, float], Any], collection: Any = None) -> Any:
    vertices = [place(x / count, y / count) for y in range(count + 1) for x in range(count + 1)]
    corners = (y * (count + 1) + x for y in range(count) for x in range(count))
    return add_mesh(name, vertices, [(at, at + 1, at + count + 2, at + count + 1) for at in corners], collection)


def add_rock(count: int, collection: Any = None) -> Any:
    def place(u: float, v: float) -> Any:
        radius = math.sin(math.pi * v) * random.uniform(0.48, 0.5)
        return radius * math.cos(math.tau * u), radius * math.sin(math.tau * u), 0.5 - 0.7 * math.cos(math.pi * v)

    return add_grid("Rock", count, place, collection)


def scatter(items: list[Any]) -> Any:
    for item in items:
        item.location = random.uniform(-SIDE, SIDE) / 2, random.uniform(-SIDE, SIDE) / 2, 0
    items[0].location = 5, 5, 0
    add_box("Floor", (0, 0, -1), (SIDE, SIDE, 1))
    return items[0]


def build_meshes() -> Any:
    return scatter([add_rock(45) for _ in range(250)])


def build_instances() -> Any:
    kit = bpy.data.collections.new("Kit")
    add_rock(10, kit).display_type = "BOUNDS"
    items = [add_object("Instance", None) for _ in range(5000)]
    for item in items:
        item.instance_type, item.instance_collection = "COLLECTION", kit
    return scatter(items)


def build_terrain() -> Any:
    add_grid("Terrain", 708, lambda u, v: ((u - 0.5) * SIDE, (v - 0.5) * SIDE, math.sin(20 * u) * math.sin(17 * v)))
    return add_box("Crate", (5, 5, -2), (1, 1, 5))


def main() -> Steps:
    scene, drawn = bpy.context.scene, [(None, 0.0)]
    bpy.types.SpaceView3D.draw_handler_add(lambda: drawn.append((addon().overlay._buffers.result, time.perf_counter())), (), "WINDOW", "POST_PIXEL")
    report(f"Blender {bpy.app.version_string}. Milliseconds: the first bake, a scan of the scene, and the median and worst of {MOVES} moves")
    report(f"{'':18}{'first':>8}{'scan':>8}{'baked':>8}{'worst':>8}{'drawn':>8}{'worst':>8}{'drawn with it off':>20}")
    for name, build in ("250 meshes", build_meshes), ("5,000 instances", build_instances), ("one terrain", build_terrain):
        random.seed(1)
        scene.navsmith.is_shown = False
        bpy.data.batch_remove(list(bpy.data.objects))
        moved = build()
        # With no graphics card, drawing the scene's own triangles would take seconds.
        for item in scene.objects:
            item.display_type = "BOUNDS"
        yield from settle()
        alone = []
        for _ in range(MOVES):
            started = time.perf_counter()
            moved.location.y += 0.1
            yield from wait_for(lambda: drawn[-1][1] > started)
            alone.append(drawn[-1][1] - started)
        started = time.perf_counter()
        scene.navsmith.is_shown = True
        yield from settle()
        first, baked, shown = time.perf_counter() - started, [], []
        for _ in range(MOVES):
            yield from wait_for(lambda: drawn[-1][0] is result())
            before, started = result(), time.perf_counter()
            moved.location.x += 0.7
            bpy.context.view_layer.update()
            while addon().live.session.worker.is_busy:
                time.sleep(0.0005)
            baked.append(time.perf_counter() - started)
            assert result().picture is not before.picture
            yield from settle()
            yield from wait_for(lambda: drawn[-1][0] is result())
            # As in a drag, the bake runs while Blender draws its own part of the frame.
            before, started = result(), time.perf_counter()
            moved.location.x += 0.7
            yield from wait_for(lambda: drawn[-1][0] is not before)
            shown.append(next(at for each, at in drawn if at > started and each is not before) - started)
            assert result().picture is not before.picture
            yield from settle()
        started = time.perf_counter()
        addon().live.session.scanner.scan(bpy.context.evaluated_depsgraph_get())
        times = first, time.perf_counter() - started, statistics.median(baked), max(baked), statistics.median(shown), max(shown)
        report(f"{name:18}" + "".join(f"{1000 * each:8.0f}" for each in times) + f"{1000 * statistics.median(alone):20.0f}")


run(main)
