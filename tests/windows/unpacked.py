"""The zip under test, unpacked in a folder whose name has Chinese and a space."""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from wine import run, to_windows

ZIP, LINUX_CLI = (Path(name).resolve() for name in sys.argv[1:3])
FOLDER = tempfile.TemporaryDirectory(prefix="关卡 tools ")
shutil.unpack_archive(ZIP, FOLDER.name)
TREE = Path(FOLDER.name, ZIP.stem)
SAMPLES = TREE / "share/navsmith/samples"
FLOOR = {"name": "Floor", "shape": "box", "position": [0, -0.5, 0], "size": [30, 1, 30]}
# A floor of 8 by 6 m, in centimetres.
FBX = """; FBX project file
FBXHeaderExtension: {\nFBXVersion: 7400\n}
GlobalSettings: {\nProperties70: {\nP: "UpAxis", "int", "", "", 1\n}\n}
Objects: {
Geometry: 1, "Geometry::", "Mesh" {
Vertices: *12 {\na: 0,0,0,0,0,600,800,0,600,800,0,0\n}
PolygonVertexIndex: *4 {\na: 0,1,2,-4\n}
}
Model: 2, "Model::地板", "Mesh" {\n}
}
Connections: {\nC: "OO",2,0\nC: "OO",1,2\n}
"""


def cli(*arguments: str | Path, status: int = 0, tree: Path = TREE) -> str:
    words = [to_windows(each) if isinstance(each, Path) else each for each in arguments]
    return run("wine", tree / "bin/navsmith-cli.exe", *words, status=status)


def write_file(name: str, text: str) -> Path:
    path = Path("我的 关卡", name).resolve()
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def write_level(**sections: Any) -> Path:
    return write_file("庭院.navlevel", json.dumps({"format": "navlevel", "version": 1, "objects": [FLOOR]} | sections))
