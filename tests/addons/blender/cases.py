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
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest import mock

import bmesh
import bpy
import gpu
import numpy
from bpy_extras.view3d_utils import location_3d_to_region_2d

sys.path.insert(0, os.path.dirname(__file__))
from driver import (ARGUMENTS, MODULE, Steps, add_box, add_mesh, add_object, addon, call, find_view, install, report, result, run,  # noqa: E402
                    settle, wait_for)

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


def add_material(item: Any, is_culled: bool) -> Any:
    material = bpy.data.materials.new("Paint")
    material.use_backface_culling = is_culled
    item.data.materials.append(material)
    return material


def add_flipped_sheet(name: str, x: float) -> Any:
    """Two squares of 4 m, apart, that face down."""
    return add_mesh(name, [(x + dx, y + dy, 0) for y in (0, 10) for dx, dy in ((0, 0), (0, 4), (4, 4), (4, 0))], [(0, 1, 2, 3), (4, 5, 6, 7)])


def export_gltf(name: str) -> Any:
    """With Blender's own exporter. Gives the file's nodes."""
    # Blender 3.4's exporter is older than Debian 12's NumPy.
    vars(numpy).setdefault("bool", bool)
    call(bpy.ops.export_scene.gltf, filepath=name, use_visible=True, export_apply=True)
    data = Path(name).read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])["nodes"]


def measure(triangles: Any) -> float:
    sides = triangles[:, 1:] - triangles[:, :1]
    return float(numpy.linalg.norm(numpy.cross(sides[:, 0], sides[:, 1]), axis=1).sum() / 2)


def expect_same_navmesh(path: str) -> None:
    """A .json export has as many polygons as Blender shows, and as much of each area."""
    export = json.loads(Path(path).read_text())
    vertices, names = numpy.array(export["vertices"]).reshape(-1, 3), {area["id"]: area["name"] for area in export["areas"]}
    theirs: dict[str, float] = defaultdict(float)
    for polygon in export["polygons"]:
        theirs[names[polygon["area"]]] += measure(vertices[polygon["triangles"]].reshape(-1, 3, 3))
    ground, areas = numpy.concatenate([patch.ground for patch in result().picture.patches.values()]), result().request.level.areas
    ours = {areas[area].name: measure(ground["position"][ground["area"] == area].reshape(-1, 3, 3)) for area in set(ground["area"])}
    assert ours.keys() == theirs.keys() and all(abs(ours[name] - theirs[name]) < 0.02 for name in ours), (ours, theirs)
    assert len(export["polygons"]) == result().picture.polygon_count


def expect_same_in_navsmith() -> Any:
    """By Blender's exporter, and by ours. Gives the nodes that Blender's wrote."""
    nodes = export_gltf("scene.glb")
    ask_cli("bake", "scene.glb", "--output=theirs.json")
    expect_same_navmesh("theirs.json")
    bpy.ops.navsmith.export(filepath="ours.json")
    expect_same_navmesh("ours.json")
    return nodes


def describe(item: Any) -> Any:
    return addon().panels.describe_object(addon().live.session, item)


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
    scanner = addon().live.session.scanner
    placements = scanner.placements
    plain.select_set(True)
    yield from settle()
    assert scanner.placements is placements
    with mock.patch.object(scanner, "scan") as scan:
        for vertex in plain.data.vertices:
            vertex.co.z += 9
        bpy.context.view_layer.update()
        while addon().live.session.worker.is_busy:
            time.sleep(0.001)
    assert not scan.called and abs(before.area - result().picture.area - PILLAR) < 0.1
    view = find_view()["region"].data
    in_view = addon().picture.find_in_view(result().picture, view.perspective_matrix @ addon().overlay._to_blender(1))
    assert 0 < len(in_view) < len(result().picture.patches)
    instance.hide_set(True)
    yield from expect_area(before.area)
    instance.hide_set(False)
    yield from expect_area(before.area - PILLAR)
    for item, key, value, count in ((instance, "name", "Instance-noimp", 0), (instance, "name", "Instance", 1), (pillar, "location", (0, 0, 9), 0),
                                    (pillar, "location", (0, 0, 0), 1), (instance, "instance_collection", None, 0)):
        setattr(item, key, value)
        yield from expect_area(before.area - count * PILLAR)


@case
def follows_collections_and_libraries() -> Steps:
    kit = add_collection("Kit")
    add_pillar("Post", -3, 0, kit)
    add_pillar("Loose", 3, 0, kit).navsmith_static_choice = "NO"
    bpy.data.libraries.write("kit.blend", {kit})
    bpy.data.batch_remove([*kit.objects, kit])
    with bpy.data.libraries.load(os.path.abspath("kit.blend"), link=True) as (_, linked):
        linked.collections = ["Kit"]
    props = add_collection("Props", bpy.context.scene.collection)
    add_instance("Linked", linked.collections[0], 0, 5, props).scale.y = -1
    props.children.link(linked.collections[0])
    yield from expect_pillars(2)
    layer = bpy.context.view_layer.layer_collection.children["Props"]
    for owner, key, count in (layer, "hide_viewport", 0), (props, "hide_viewport", 0), (layer, "exclude", 0), (layer.children["Kit"], "exclude", 1):
        setattr(owner, key, True)
        yield from expect_pillars(count)
        setattr(owner, key, False)
        yield from expect_pillars(2)
    bpy.data.objects["Floor"].select_set(True)
    for _ in range(2):
        call(bpy.ops.view3d.localview, frame_selected=False)
        call(bpy.ops.navsmith.export, filepath="local.json")
        yield from expect_pillars(2)
        expect_same_navmesh("local.json")


@case
def names_mean_what_they_do_in_navsmith() -> Steps:
    add_box("Statue", (-6, -6, 0), (3, 3, 3)).navsmith_area_name = "Mud"
    add_pillar("UCX_Statue_00", -6, -6).display_type = "WIRE"
    add_box("Rug", (0, -6, 0), (4, 4, 0.1)).navsmith_area_name = "Carpet"
    add_box("Rug-colonly", (0, -6, 0), (3, 3, 0.1)).display_type = "WIRE"
    add_pillar("Cone", 6, -6).parent = sketch = add_object("Sketch-noimp", None)
    add_pillar("Tree_LOD0", -6, 0)
    add_box("Tree_LOD1", (-6, 0, 0), (2, 2, 3))
    kit = add_collection("Kit")
    add_pillar("UBX_Crate", 0, 0, kit).parent = add_box("Crate", (0, 0, 0), (2, 2, 3), kit)
    for x in -5, 5:
        add_instance("Crates", kit, x, 6)
    yield from expect_pillars(4)
    assert addon().live.session.scanner.left_out == ["Cone", "Crates (Crate)", "Crates.001 (Crate)", "Rug", "Statue", "Tree_LOD1"]
    assert [describe(bpy.data.objects[name]) for name in ("Rug", "Rug-colonly")] == ["It is replaced by its collider", "Baked as Carpet"]
    expect_same_in_navsmith()
    yield from expect_probe(0, -6, "Carpet on Rug-colonly, at a height of 0.1 m")
    yield from expect_probe(6, -6, "Cone is left out by its name, or a parent's")
    sketch.name = "Sketch"
    yield from expect_pillars(5)
    bpy.data.objects["Tree_LOD0"].name = "Tree_LOD2"
    bpy.data.objects["Statue"].navsmith_static_choice = "NO"
    yield from settle()
    assert "Tree_LOD2" in addon().live.session.scanner.left_out
    expect_same_in_navsmith()


@case
def materials_make_faces_double_sided() -> Steps:
    sheet = add_flipped_sheet("Sheet", 20)
    yield from expect_area(FLOOR)
    paint = add_material(sheet, is_culled=False)
    add_material(add_pillar("Solid", 0, 0), is_culled=False)
    yield from expect_area(FLOOR - PILLAR + 18)
    yield from expect_probe(22, 2, "On Sheet, at a height of 0 m")
    add_material(sheet, is_culled=True)
    sheet.data.polygons[0].material_index = 1
    yield from expect_area(FLOOR - PILLAR + 9)
    tilted = add_object("Tilted", sheet.data)
    tilted.location.x, tilted.rotation_euler.x = 10, 0.05
    yield from expect_area(FLOOR - PILLAR + 18)
    expect_same_in_navsmith()
    paint.use_backface_culling = True
    yield from expect_pillars(1)


@case
def probes_what_the_eye_sees() -> Steps:
    roof = add_box("Roof", (0, 0, 4), (6, 6, 0.2))
    roof.scale.x = -1
    yield from expect_probe(1, 1, "On Roof, at a height of 4.2 m")
    roof.display_type = "WIRE"
    yield from settle()
    assert result().finding.sentence == "On Floor, at a height of 0 m"
    add_flipped_sheet("Ceiling", 4).location.z = 3
    bpy.ops.navsmith.probe(origin=(6, 2, 20), culls_back_faces=True)
    yield from settle()
    assert result().finding.sentence == "On Floor, at a height of 0 m"
    bpy.ops.navsmith.probe(origin=(50, 0, 20))
    yield from settle()
    assert not result().finding


@case
def starts_a_path_on_the_navmesh() -> Steps:
    bpy.data.objects["Floor"].location = 300, 40, 25
    yield from settle()
    bpy.ops.navsmith.add_path()
    yield from settle()
    assert result().path.status == addon().navcore.PATH_COMPLETE and 2 < result().path.length < 14, result().path
    assert bpy.context.view_layer.objects.active == options().goal
    options().goal.location.z += 5
    yield from settle()
    assert result().path.lost_ends == ["goal"]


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
    strong, bpy.context.view_layer.objects.active = pixels[-1][0] - pixels[-1][2], bpy.data.objects["Floor"]
    for mode in "EDIT", "OBJECT":
        call(bpy.ops.object.mode_set, mode=mode)
        yield from wait_for(lambda: (pixels[-1][0] - pixels[-1][2] < 0.9 * strong) == (mode == "EDIT"))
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
    ponds = add_collection("Ponds", bpy.context.scene.collection)
    ponds.navsmith_area_name = "Water"
    add_box("Pond", (-5, -6, 0), (3, 3, 0.1), ponds)
    add_box("Bog", (0, -6, 0), (3, 2, 0.1), ponds).navsmith_area_name = "Mud"
    add_box("Pit", (5, -6, 0), (1, 1, 0.1), ponds)["navsmith_area"] = " Not Walkable "
    yield from expect_pillars(6)
    assert fixed["navsmith_static"] and props["navsmith_area"] == "Mud"
    assert [describe(bpy.data.objects[name]) for name in ("Loose", "Pond")] == ["It is left out by Static", "Baked as Water"]
    loose = [node.get("extras") for node in expect_same_in_navsmith() if node["name"] == "Loose"]
    assert len(loose) == 2 and None in loose and {"navsmith_static": False, "navsmith_area": "Mud"} in loose, loose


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
    bpy.ops.navsmith.export(filepath="plain.obj")
    assert addon().exporting.job.result().lines[::2] == ["Exported plain.obj", 'The format holds no area: "Water"']
    asset, picture = f"./{ODD_NAME}.navmesh", result().picture
    baked = ask_cli("info", asset)["agent_types"][0]
    assert (baked["polygons"], baked["links"]["drop"], baked["settings"]["radius"]) == (picture.polygon_count, picture.link_count, 0.3), baked
    assert abs(baked["area_m2"] - picture.area) < 0.01
    assert abs(ask_cli("path", asset, "--from=5,2.5,-5", "--to=-1,0,9")["length"] - result().path.length) < 0.01
    formats = ", ".join(f".{extension}" for extension in addon().operators.FORMATS)
    expect_refusal(bpy.ops.navsmith.export, f"must end in one of {formats};", filepath="level.txt")
    preferences().cli, preferences().editor = "", os.path.join(os.path.dirname(CLI), "navsmith")
    assert addon().programs.find(preferences(), "cli") == CLI
    preferences().cli = "/nowhere/navsmith-cli"
    expect_refusal(bpy.ops.navsmith.export, "was not found", filepath="level.obj")
    expect_refusal(partial(call, bpy.ops.navsmith.export, "INVOKE_DEFAULT"), "was not found")

    dialog = SimpleNamespace(filepath="keep.tscn", format="navmesh", last_format="navmesh", check_extension=None)
    assert addon().operators.NAVSMITH_OT_export.check(dialog, None) and dialog.format == "tscn"
    dialog.format = "obj"
    assert not addon().operators.NAVSMITH_OT_export.check(dialog, None) and dialog.format == "obj"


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
        yield from wait_for(lambda: not addon().exporting.job or addon().exporting.job.done())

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

    # A scene that is not on show follows too.
    cellar = bpy.data.scenes.new("地下/1")
    add_box("Small", (0, 0, 0), (5, 5, 1), cellar.collection)
    cellar.navsmith.follows_saves = True
    yield from save()
    bpy.data.scenes.remove(cellar)
    assert abs(ask_cli("bake", blend + ".地下_1.navlevel")["area_m2"] - 16) < 0.1

    # The window says so if that fails.
    level.write_text("{}")
    with mock.patch.object(addon().operators, "_report", return_value={"FINISHED"}) as said:
        yield from save()
        yield from wait_for(lambda: any(each.args[1].is_error for each in said.call_args_list))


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
def leaves_its_files_free_for_an_upgrade() -> Steps:
    loaded = [line for line in Path("/proc/self/maps").read_text().splitlines() if "libnavcore" in line]
    assert loaded and not any(os.path.dirname(addon().__file__) in line for line in loaded), loaded
    install()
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
