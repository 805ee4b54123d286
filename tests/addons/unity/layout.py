"""Holds what Layout.cs prints of the binding against libnavcore's headers."""

import re
from pathlib import Path

KINDS = {"void": "Void", "double": "Double", "bool": "Byte", "char": "Byte", "size_t": "UIntPtr", "uint64_t": "UInt64", "NavPolygonRef": "UInt64"}


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name.lstrip("_")).lower()


def check_layout(printed: str, include: Path) -> str:
    """Checks names and types, and gives a C file whose assertions check the numbers."""
    headers = re.sub(r"/\*.*?\*/", "", "".join(path.read_text() for path in include.glob("navcore/*.h")), flags=re.DOTALL)
    enums = {name: re.findall(r"(NAV_\w+) =", body) for name, body in re.findall(r"typedef enum (\w+) \{(.*?)\}", headers, re.DOTALL)}
    structs = dict(re.findall(r"typedef struct (\w+) \{(.*?)\}", headers, re.DOTALL))

    def kind_in_c(declaration: str) -> str:
        name = declaration.replace("const ", "").split()[0]
        return "pointer" if "*" in declaration else "Int32" if name in enums or name == "uint32_t" else KINDS.get(name, name)

    def plain(kind: str) -> str:
        return "Int32" if kind in ("UInt32", "Boolean") else kind

    rows = [line.split() for line in printed.splitlines()]
    assert {row[0] for row in rows} == {"struct", "field", "value", "constant", "function"}
    claims = []
    for what, name, *rest in rows:
        if what == "struct":
            claims.append(f"sizeof({name}) == {rest[0]}")
            # A field that fits in padding changes no size.
            assert len(re.findall("[,;]", structs[name])) == sum(row[:2] == ["field", name] for row in rows), f"{name} has other fields in C"
        elif what == "field":
            field, offset, size, kind = snake_case(rest[0]), rest[1], rest[2], plain(rest[3])
            claims.append(f"offsetof({name}, {field}) == {offset} && sizeof((({name} *)0)->{field}) == {size}")
            declaration = next(each for each in structs[name].split(";") if re.search(rf"\b{field}\b", each))
            # C# has no fixed arrays of structs.
            assert kind == kind_in_c(re.sub(r"NavVec3(?= \w+\[)", "double", declaration)), (name, field, kind)
        elif what == "value":
            constant = min((each for each in enums[name] if each.endswith("_" + snake_case(rest[0]).upper())), key=len)
            claims.append(f"{constant} == {rest[1]}")
            assert len(enums[name]) == sum(row[:2] == ["value", name] for row in rows), f"{name} has other values in C"
        elif what == "constant":
            claims.append(f"(int)NAV_{snake_case(name).upper()} == {rest[0]}")
        else:
            (result, parameters), = re.findall(rf"NAV_API ([\w *]+)\b{name}\((.*?)\);", headers, re.DOTALL)
            assert [plain(kind) for kind in rest] == [kind_in_c(each) for each in [result, *parameters.split(",")]], name
    return "#include <navcore/navcore.h>\n" + "".join(f'_Static_assert({claim}, "the binding differs");\n' for claim in claims)
