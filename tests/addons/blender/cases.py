"""The add-on in Blender itself. run.py starts this."""

import json
import math
import os
import shutil
import struct
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bmesh
import bpy
import gpu
import numpy
from bpy_extras.view3d_utils import location_3d_to_region_2d

sys.path.insert(0, os.path.dirname(__file__))
from driver import ARGUMENTS, MODULE, Steps, add_box, add_mesh, add_object, addon, call, find_view, report, result, run, settle, wait_for  # noqa: E402

CLI, *CHOSEN = ARGUMENTS
# The floor less the radius, and what a pillar of 1 m takes from it with its rounded corners.
FLOOR, PILLAR = 19 * 19, 3.83
ODD_NAME = "-a $(b) 'c' é"
CASES: list[Callable[[], Steps]] = []


def case(function: Callable[[], Steps]) -> Callable[[], Steps]:
    CASES.append(function)
    return function


def options() -> Any:
    return bpy.context.scene.navsmith


def preferences() -> Any:
    return bpy.context.preferences.addons[MODULE].preferences


def add_pillar(name: str, x: float, y: float, collection: Any = None) -> Any:
    return add_box(name, (x, y, 0), (1, 1, 3), collection)


def add_collection(name: str, parent: Any = None) -> Any:
    collection = bpy.data.collections.new(name)
    if parent:
        parent.children.link(collection)
    return collection


def add_instance(name: str, source: Any, x: float, y: float, collection: Any = None) -> Any:
    item = add_object(name, None, collection)
    item.instance_type, item.instance_collection, item.location = "COLLECTION", source, (x, y, 0)
    return item


def expect_area(area: float) -> Steps:
    yield from settle()
    assert not result().errors, result().errors
    assert abs(result().picture.area - area) < 0.2, (result().picture.area, area)


def expect_pillars(count: int) -> Steps:
    yield from expect_area(FLOOR - count * PILLAR)


def expect_probe(x: float, y: float, sentence: str, direction: Any = (0, 0, -1), z: float = 20) -> Steps:
    bpy.ops.navsmith.probe(origin=(x, y, z), direction=direction)
    yield from settle()
    assert result().finding.sentence == sentence, result().finding


def ask_cli(*arguments: Any) -> Any:
    done = subprocess.run([CLI, *arguments, "--json"], capture_output=True, encoding="utf-8", check=False)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def expect_refusal(operator: Any, words: str, **values: Any) -> None:
    try:
        operator(**values)
    except RuntimeError as error:
        assert words in str(error), error
    else:
        raise AssertionError("it was not refused")


def start_long_bake() -> Any:
    worker = addon().live.session.worker
    worker.progress, bpy.data.objects["Floor"].scale = 0, (300, 300, 1)
    bpy.context.view_layer.update()
    while worker.is_busy and not worker.progress:
        time.sleep(0.001)
    assert worker.is_busy
    return worker


def count_threads() -> int:
    return sum(thread.daemon and not isinstance(thread, threading._DummyThread) for thread in threading.enumerate())


@case
def follows_sliders_and_objects() -> Steps:
    yield from expect_area(FLOOR)
    options().radius = 1
    yield from expect_area(18 * 18)
    options().radius = 0.5
    pillar = add_pillar("Pillar", 3, 4)
    yield from expect_pillars(1)
    pillar.location.x = 50
    yield from expect_pillars(0)
    pillar.location.x, pillar.scale.x = 0, -1
    yield from expect_pillars(1)
    pillar.hide_set(True)
    yield from expect_pillars(0)
    pillar.hide_set(False)
    yield from expect_pillars(1)
    bpy.data.objects.remove(pillar)
    yield from expect_pillars(0)
    bpy.context.scene.unit_settings.scale_length = 0.5
    yield from expect_area(9 * 9)


@case
def follows_modifiers_edit_mode_and_frames() -> Steps:
    pillar = add_pillar("Pillar", -6, 0)
    array = pillar.modifiers.new("Array", "ARRAY")
    array.relative_offset_displace = (4, 0, 0)
    yield from expect_pillars(2)
    array.count = 3
    yield from expect_pillars(3)
    floor = bpy.context.view_layer.objects.active = bpy.data.objects["Floor"]
    call(bpy.ops.object.mode_set, mode="EDIT")
    for vertex in bmesh.from_edit_mesh(floor.data).verts:
        vertex.co.y *= 0.5
    bmesh.update_edit_mesh(floor.data)
    yield from expect_area(19 * 9 - 3 * PILLAR)
    call(bpy.ops.object.mode_set, mode="OBJECT")
    for frame, height in (10, 9), (1, 0):
        pillar.location.z = height
        pillar.keyframe_insert("location", frame=frame)
    bpy.context.scene.frame_set(10)
    yield from expect_area(19 * 9)


@case
def follows_instances() -> Steps:
    kit, pair = add_collection("Kit"), add_collection("Pair")
    pillar = add_pillar("Pillar", 0, 0, kit)
    add_instance("Left", kit, -2, 0, pair)
    right = add_instance("Right", kit, 2, 0, pair)
    add_instance("North", pair, 0, 5)
    south = add_instance("South", pair, 0, -5)
    yield from expect_pillars(4)
    assert len({id(each.shape) for each in result().request.level.placements.values()}) == 2
    yield from expect_probe(2.7, 5, "0.20 m from the side of North (Pillar), needs 0.50 m")
    right.navsmith_static_choice = "NO"
    yield from expect_pillars(2)
    right.navsmith_static_choice = "INHERIT"
    south.location.y = 50
    yield from expect_pillars(2)
    pillar.location.z = 9
    yield from expect_pillars(0)


@case
def follows_curves_and_vertex_instances() -> Steps:
    curve = bpy.data.curves.new("Deck", "CURVE")
    curve.dimensions, curve.fill_mode = "2D", "BOTH"
    spline = curve.splines.new("POLY")
    spline.points.add(3)
    spline.points.foreach_set("co", [value for x, y in ((0, 0), (5, 0), (5, 5), (0, 5)) for value in (x, y, 0, 1)])
    spline.use_cyclic_u = True
    add_object("Deck", curve).location.x = 30
    points = add_mesh("Points", [(-5, 0, 0), (5, 0, 0)], [])
    points.instance_type = "VERTS"
    add_pillar("Pillar", 0, 0).parent = points
    yield from expect_area(FLOOR + 16 - 2 * PILLAR)


@case
def follows_geometry_nodes() -> Steps:
    group = bpy.data.node_groups.new("Row", "GeometryNodeTree")
    if hasattr(group, "interface"):
        group.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    else:
        group.outputs.new("NodeSocketGeometry", "Geometry")
    line, cube, scatter, output = map(group.nodes.new, ("GeometryNodeMeshLine", "GeometryNodeMeshCube", "GeometryNodeInstanceOnPoints", "NodeGroupOutput"))
    for source, target in (line, scatter.inputs["Points"]), (cube, scatter.inputs["Instance"]), (scatter, output.inputs[0]):
        group.links.new(source.outputs[0], target)
    line.inputs["Count"].default_value, line.inputs["Offset"].default_value = 2, (4, 0, 0)
    row = add_mesh("Row", [], [])
    row.modifiers.new("Row", "NODES").node_group = group
    yield from expect_pillars(2)
    line.inputs["Count"].default_value = 3
    yield from expect_pillars(3)
    yield from expect_probe(4.7, 0, "0.20 m from a 0.50 m step up to Row (the limit is 0.40 m), needs 0.50 m")
    cube.inputs["Size"].default_value = (1, 1, 0.2)
    yield from expect_pillars(0)
    row.navsmith_area_name = "Not Walkable"
    yield from expect_pillars(3)


@case
def moves_in_a_large_scene_without_reading_it() -> Steps:
    kit = add_collection("Kit")
    pillar = add_pillar("Pillar", 0, 0, kit)
    for index in range(addon().live.MOST_SCANNED_AT_ONCE + 1):
        add_object("Far", pillar.data).location = (100 + index % 20, index // 20, 0)
    plain, instance = add_pillar("Plain", 50, 0), add_instance("Instance", kit, 50, 5)
    yield from settle()
    before = result().picture
    plain.location.x = instance.location.x = 0
    bpy.context.view_layer.update()
    while addon().live.session.worker.is_busy:
        time.sleep(0.001)
    assert abs(before.area - result().picture.area - 2 * PILLAR) < 0.1
    assert any(patch is before.patches.get(place) for place, patch in result().picture.patches.items())
    plain.hide_set(True)
    yield from expect_area(before.area - PILLAR)


@case
def probes_and_finds_paths() -> Steps:
    add_box("Deck", (5, 5, 0), (6, 6, 3))
    bpy.ops.navsmith.add_path()
    options().start.location, options().goal.location = (5, 5, 3), (5, -5, 0)
    yield from settle()
    assert result().path.status == addon().navcore.PATH_PARTIAL
    options().drop_height = 3.5
    yield from settle()
    assert (result().path.status, result().path.link_count) == (addon().navcore.PATH_COMPLETE, 1) and len(result().picture.links)
    options().start.location = (-5, -5, 0)
    yield from settle()
    assert abs(result().path.length - 10) < 0.01
    add_box("Puddle", (0, -5, 0), (2, 2, 0.05)).navsmith_area_name = "Water"
    options().areas["Water"].cost = 20
    yield from expect_probe(0, -5, "Water on Puddle, at a height of 0.05 m")
    assert result().path.length > 10.2
    yield from expect_probe(0, 5, "90° slope on Deck, the limit is 45°", (1, 0, 0), z=1)
    yield from expect_probe(1.8, 5, "0.20 m from the side of Deck, needs 0.50 m")
    bpy.data.objects["Deck"].location.x += 1
    yield from settle()
    assert result().finding.sentence == "On Floor, at a height of 0 m"
    bpy.data.objects["Deck"].navsmith_static_choice = "NO"
    yield from expect_probe(5, 5, "Deck is not Navigation Static")
    bpy.data.objects.remove(options().goal)
    yield from settle()
    assert not result().path


@case
def draws_and_takes_a_click() -> Steps:
    view, pixels = find_view(), []
    view["area"].spaces.active.show_region_ui = True

    def locate() -> tuple[int, int]:
        x, y = location_3d_to_region_2d(view["region"], view["region"].data, (-1.5, -1.5, 0))
        return round(x), round(y)

    def look() -> None:
        pixels.append(gpu.state.active_framebuffer_get().read_color(*locate(), 1, 1, 4, 0, "FLOAT").to_list()[0][0])

    handler = bpy.types.SpaceView3D.draw_handler_add(look, (), "WINDOW", "POST_PIXEL")
    yield from wait_for(lambda: pixels and pixels[-1][2] > pixels[-1][0] + 0.2)
    bpy.data.objects["Floor"].navsmith_area_name = "Lava"
    options().areas["Lava"].color = (1, 0, 0)
    yield from wait_for(lambda: pixels[-1][0] > pixels[-1][2] + 0.2)
    bpy.types.SpaceView3D.draw_handler_remove(handler, "WINDOW")

    call(bpy.ops.navsmith.probe, "INVOKE_DEFAULT")
    x, y = locate()
    for kind, value in ("MOUSEMOVE", "NOTHING"), ("LEFTMOUSE", "PRESS"), ("LEFTMOUSE", "RELEASE"):
        view["window"].event_simulate(kind, value, x=view["region"].x + x, y=view["region"].y + y)
    yield from wait_for(lambda: result().finding)
    assert math.dist(result().finding.position, (-1.5, 0, 1.5)) < 0.2, result().finding

    # A script cannot choose the sidebar's tab, so each panel is drawn in a menu.
    for panel in bpy.types.Panel.__subclasses__():
        if panel.__name__.startswith("NAVSMITH_PT"):
            call(bpy.ops.wm.call_panel, name=panel.__name__)
            view["window"].event_simulate("ESC", "PRESS")
            yield from settle()
    view["area"].spaces.active.show_region_ui = False


@case
def marks_are_inherited_and_travel_in_gltf() -> Steps:
    props = add_collection("Props", bpy.context.scene.collection)
    inner = add_collection("Inner", props)
    props.navsmith_static_choice, props.navsmith_area_name = "NO", "Mud"
    add_pillar("Loose", -5, 0, inner)
    fixed = add_pillar("Fixed", 0, 0, inner)
    fixed.navsmith_static_choice = "YES"
    add_pillar("Child", 5, 0, inner).parent = fixed
    add_instance("Copy", inner, 0, 5)
    yield from expect_pillars(5)
    assert fixed["navsmith_static"] and props["navsmith_area"] == "Mud"

    # Blender 3.4's exporter is older than Debian 12's NumPy.
    vars(numpy).setdefault("bool", bool)
    call(bpy.ops.export_scene.gltf, filepath="marked.glb")
    data = Path("marked.glb").read_bytes()
    nodes = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])["nodes"]
    loose = [node.get("extras") for node in nodes if node["name"] == "Loose"]
    assert len(loose) == 2 and None in loose and {"navsmith_static": False, "navsmith_area": "Mud"} in loose, nodes
    assert abs(ask_cli("bake", "marked.glb")["area_m2"] - result().picture.area) < 0.01


@case
def exports_what_it_shows() -> Steps:
    add_box("Deck", (5, 5, 0), (6, 6, 2.5)).rotation_euler.z = 0.6
    add_pillar(ODD_NAME, -5, 0).scale.x = -2
    add_pillar("Ghost", -5, 5).navsmith_static_choice = "NO"
    add_box("Pond", (0, -5, 0), (4, 4, 0.1)).navsmith_area_name = "Water"
    options().areas["Water"].cost, options().radius, options().drop_height = 4, 0.3, 3
    add_box("UCX_Pond", (10.7, 0, -1), (1.2, 9, 1))
    add_pillar("Post-noimp", 0, 2)
    options().sets_max_gap, options().max_gap = True, 0.5
    bpy.ops.navsmith.add_path()
    options().start.location, options().goal.location = (5, 5, 2.5), (-1, -9, 0)
    yield from settle()
    for extension in addon().operators.FORMATS:
        bpy.ops.navsmith.export(filepath=f"{ODD_NAME}.{extension}")
        assert Path(f"{ODD_NAME}.{extension}").stat().st_size > 500
    asset, picture = f"./{ODD_NAME}.navmesh", result().picture
    baked = ask_cli("info", asset)["agent_types"][0]
    assert (baked["polygons"], baked["links"]["drop"], baked["settings"]["radius"]) == (picture.polygon_count, picture.link_count, 0.3), baked
    assert abs(baked["area_m2"] - picture.area) < 0.01
    assert abs(ask_cli("path", asset, "--from=5,2.5,-5", "--to=-1,0,9")["length"] - result().path.length) < 0.01
    expect_refusal(bpy.ops.navsmith.export, "must end in", filepath="level.txt")
    preferences().cli = "/nowhere/navsmith-cli"
    expect_refusal(bpy.ops.navsmith.export, "was not found", filepath="level.obj")


@case
def opens_navsmith_and_follows_saves() -> Steps:
    editor = Path("editor").resolve()
    editor.write_text('#!/bin/sh\nprintf "%s" "$1" >"$0.tmp" && mv "$0.tmp" "$0.opened"\n')
    editor.chmod(0o755)
    preferences().editor = str(editor)
    blend = os.path.abspath(ODD_NAME + ".blend")
    level = Path(blend + ".navlevel")

    def save() -> Steps:
        call(bpy.ops.wm.save_as_mainfile, filepath=blend)
        yield from wait_for(lambda: not addon().handover.job or addon().handover.job.done())

    yield from save()
    assert not level.exists()
    Path(blend + ".glb").write_text("The user's own")
    expect_refusal(bpy.ops.navsmith.open, "in the way")
    Path(blend + ".glb").unlink()
    bpy.ops.navsmith.open()
    yield from wait_for(Path("editor.opened").exists)
    assert Path("editor.opened").read_text() == str(level)

    document = json.loads(level.read_text())
    document["agent_types"][0]["height"] = 1.5
    document["notes"] = [{"name": "Mine", "position": [0, 0, 0], "text": "Added in Navsmith"}]
    level.write_text(edited := json.dumps(document))
    add_pillar("Pillar", 0, 0)
    yield from save()
    assert level.read_text() == edited and abs(ask_cli("bake", level)["area_m2"] - (FLOOR - PILLAR)) < 0.1
    options().radius = document["agent_types"][0]["radius"] = 0.7
    yield from save()
    assert json.loads(level.read_text()) == document


@case
def survives_bad_scenes() -> Steps:
    floor = bpy.data.objects["Floor"]
    torn = add_mesh("Torn", [(0, 0, 1), (1, 0, 1), (0, 1, 1)], [(0, 1, 2)])
    torn.data.vertices.foreach_set("co", [math.nan, 0, 0, math.inf, 0, 0, 0, 1, 1])
    add_mesh("Bare", [], [])
    add_pillar("Flat", 30, 0).scale = (0, 0, 0)
    yield from expect_pillars(0)
    add_pillar("Vast", 0, 0).scale = (1e30, 1e30, 1e30)
    add_pillar("Lost", 0, 0).location.x = math.nan
    bpy.ops.navsmith.add_path()
    options().goal.location.x = math.nan
    yield from settle()
    assert abs(result().picture.area - FLOOR) < 0.1
    assert all(any(error.startswith(name) for error in result().errors) for name in ("Vast is left out", "Lost is left out")), result().errors
    for name in "Vast", "Path Goal":
        bpy.data.objects.remove(bpy.data.objects[name])
    bpy.ops.navsmith.export(filepath="torn.navmesh")
    floor.scale = (1e4, 1e4, 1)
    yield from settle()
    assert "tiles" in result().errors[0], result().errors
    bpy.data.batch_remove(list(bpy.data.objects))
    yield from expect_area(0)
    expect_refusal(bpy.ops.navsmith.export, "no visible faces", filepath="empty.navmesh")


@case
def follows_undo() -> Steps:
    yield from settle()
    call(bpy.ops.ed.undo_push)
    add_pillar("Pillar", 0, 0)
    yield from expect_pillars(1)
    call(bpy.ops.ed.undo_push)
    bpy.data.objects["Pillar"].navsmith_static_choice, options().radius = "NO", 1
    yield from expect_area(18 * 18)
    call(bpy.ops.ed.undo_push)
    for operator, count in (bpy.ops.ed.undo, 1), (bpy.ops.ed.undo, 0), (bpy.ops.ed.redo, 1):
        call(operator)
        yield from expect_pillars(count)


@case
def follows_another_scene() -> Steps:
    window, first, second = find_view()["window"], bpy.context.scene, bpy.data.scenes.new("Second")
    add_box("Small", (0, 0, 0), (5, 5, 1), second.collection)
    second.navsmith.is_shown = True
    yield from expect_area(FLOOR)
    window.scene = second
    yield from expect_area(16)
    window.scene = first
    bpy.data.scenes.remove(second)
    yield from expect_area(FLOOR)


@case
def loads_a_file_during_a_bake() -> Steps:
    options().radius = 1
    call(bpy.ops.wm.save_as_mainfile, filepath=os.path.abspath("kept.blend"))
    shutil.copy("kept.blend", "other.blend")
    yield from settle()
    start_long_bake()
    bpy.ops.wm.open_mainfile(filepath=os.path.abspath("other.blend"), load_ui=False)
    yield from expect_area(18 * 18)
    assert count_threads() == 1


@case
def is_disabled_during_a_bake() -> Steps:
    call(bpy.ops.navsmith.probe, "INVOKE_DEFAULT")
    worker = start_long_bake()
    call(bpy.ops.preferences.addon_disable, module=MODULE)
    assert worker.is_busy and count_threads() == 0
    bpy.data.objects["Floor"].scale = (1, 1, 1)
    yield
    yield
    call(bpy.ops.preferences.addon_enable, module=MODULE)
    yield from expect_area(FLOOR)


@case
def quits_during_a_bake() -> Steps:
    yield
    start_long_bake()


def reset() -> Steps:
    scene = bpy.context.scene
    if bpy.context.mode != "OBJECT":
        call(bpy.ops.object.mode_set, mode="OBJECT")
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.collections])
    scene.property_unset("navsmith")
    scene.unit_settings.scale_length = 1
    preferences().cli = CLI
    bpy.ops.navsmith.clear_probe()
    add_box("Floor", (0, 0, -1), (20, 20, 1))
    options().is_shown = True
    yield from settle()


def main() -> Steps:
    chosen = [each for each in CASES if not CHOSEN or each.__name__ in CHOSEN]
    report(f"1..{len(chosen)}")
    for number, each in enumerate(chosen, 1):
        try:
            yield from reset()
            yield from each()
            report(f"ok {number} {each.__name__}")
        except Exception:
            traceback.print_exc()
            report(f"not ok {number} {each.__name__}")


run(main)
