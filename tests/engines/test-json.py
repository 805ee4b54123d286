"""The plain JSON export, its schema, and the Unity importer's idea of it."""

import math
import re
from pathlib import Path
from typing import Any

from exports import AGILE, HOISTED, ODD_NAME, SOURCE, Skip, edges, export, find_islands, group, main, plan_area, read_json, write_level


def load_validator() -> Any:
    try:
        from jsonschema import Draft7Validator
    except ImportError as error:
        raise Skip("Python's jsonschema is not installed") from error
    schema = read_json(SOURCE / "data/schemas/navsmith-export.schema.json")
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def is_the_baked_mesh(level: Path) -> None:
    validator = load_validator()
    summary, _ = export(level, "a.json")
    file = read_json("a.json")
    validator.validate(file)
    vertices, polygons = group(file["vertices"]), file["polygons"]
    assert len(polygons) == summary["polygons"]
    assert len(set(find_islands([polygon["neighbours"] for polygon in polygons]))) == summary["islands"]
    assert len(file["links"]) == sum(summary["links"].values())
    total = 0.0
    for polygon in polygons:
        area = plan_area([vertices[i] for i in polygon["corners"]])
        ground = sum(plan_area([vertices[i] for i in triangle]) for triangle in group(polygon["triangles"]))
        assert area > 0 and math.isclose(area, ground, rel_tol=0.001, abs_tol=0.01), polygon
        total += area
        for (a, b), beyond in zip(edges(polygon["corners"]), polygon["neighbours"], strict=True):
            assert beyond < 0 or (b, a) in edges(polygons[beyond]["corners"])
    assert math.isclose(total, summary["area_m2"], abs_tol=0.1)


def holds_the_markup(level: Path) -> None:
    _, warnings = export(level, "a.json")
    assert 'cannot be crossed: "Loose"' in warnings
    file = read_json("a.json")
    lift, rope, loose = (next(link for link in file["links"] if link["name"] == name) for name in ("Lift", "Rope", "Loose"))
    assert (lift["passages"], lift["cost"], lift["bidirectional"]) == ([1, 0, -1, 6, 4, -6], 7, False)
    assert (lift["properties"], rope["active"], loose["passages"]) == ({"key": ODD_NAME}, False, [])
    assert (file["routes"][0]["name"], file["routes"][0]["points"]) == (ODD_NAME, [-8, 0, -8, 0, 0, -8, 0, 0, 8])
    assert {item["name"]: item["properties"] for item in file["items"]} == {"Group": {"a": 1}, "Pond": {"deep": True}}
    grid = file["grid"]
    nodes = {(x, z): ways for (x, y, z), ways in zip(group(grid["positions"]), grid["ways"], strict=True) if y < 1}
    steps = [(2, 0), (2, 2), (0, 2), (-2, 2), (-2, 0), (-2, -2), (0, -2), (2, -2)]
    assert 255 in nodes.values() and set(grid["areas"]) == {0, 31}
    for (x, z), ways in nodes.items():
        assert all((x + dx, z + dz) in nodes for bit, (dx, dz) in enumerate(steps) if ways >> bit & 1)


def schema_refuses_slips(level: Path) -> None:
    validator = load_validator()
    export(level, "a.json")
    file = read_json("a.json")
    for section, slip in ("polygons", {"corners": [0, 1]}), ("links", {"motion": "fly"}), ("routes", {"points": [[0, 0, 0]]}):
        assert not validator.is_valid(file | {section: [file[section][0] | slip]}), slip


def has_the_fields_that_unity_reads(level: Path) -> None:
    """JsonUtility passes over a field with the wrong name or type in silence."""
    export(level, "a.json")
    script = (SOURCE / "addons/unity/package/Editor/Export.cs").read_text()
    classes = dict(re.findall(r"\[Serializable\] public class (\w+)\s+\{(.*?)\}", script, re.DOTALL))
    classes["Export"] = script[script.index("public string format"):]
    plain = {"string": (str,), "int": (int,), "float": (int, float), "bool": (bool,)}
    export(write_level("agile", AGILE), "agile.json")
    export(write_level("doors", {"doors": [{"name": "Safe"}], "keys": [{"name": "Gold"}]}), "doors.json")
    export(write_level("hoisted", HOISTED), "hoisted.json")
    found: dict[str, list[Any]] = {"Export": [read_json(f"{name}.json") for name in ("a", "agile", "doors", "hoisted")]}
    for name in reversed(classes):
        for kind, is_list, fields in re.findall(r"public (\w+)(\[\])? ([\w, ]+?);", classes[name]):
            for field in fields.split(", "):
                values = [each[field] for each in found[name] if field in each]
                values = [item for value in values for item in value] if is_list else values
                assert values and all(type(value) in plain.get(kind, (dict,)) for value in values), (name, field)
                found.setdefault(kind, []).extend(values)
    assert found.keys() == classes.keys() | plain.keys()


main([is_the_baked_mesh], [holds_the_markup, schema_refuses_slips, has_the_fields_that_unity_reads])
