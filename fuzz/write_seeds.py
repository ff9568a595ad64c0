"""Writes the inputs that the fuzz targets start from: the test vectors, the examples and the API's own."""

import base64
import hashlib
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sheets import SHEETS, ods, xlsx

PROJECT = Path(__file__).parent.parent
TEMPLATES = [
    "&{template:default} {{name=@{a}}} {{roll=[[ (@{selected|a}+?{b|0})d10sd &{tracker} ]]}}\n3\n1",
    "[[ [[1d4]]d6>@{target|b} ]] ?{Edge|None,d20|Good,2d20kh1} $[[0]] &#125;\n@{b}\n4",
]


def requests() -> Iterator[tuple[str, dict[str, Any]]]:
    for file in sorted(PROJECT.glob("tests/vectors/*.json")):
        yield from ((case["path"], case["request"]) for case in json.loads(file.read_text()))
    for path, methods in json.loads((PROJECT / "openapi/openapi.json").read_text())["paths"].items():
        for operation in methods.values():
            content = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            parameters = [each for each in operation.get("parameters", []) if each["in"] == "query"]
            yield path, content.get("example", {})
            yield from ((path, {each["name"]: each.get("example", 1)}) for each in parameters)


def receipts() -> Iterator[str]:
    """The manual's fair roll, as fuzz/receipt.rs takes it."""
    folder = PROJECT / "examples/fair-roll"
    tables = (folder / "definition.json").read_text()
    receipt = (folder / "receipt.txt").read_text().strip()

    def payload(jws: str) -> str:
        text = base64.urlsafe_b64decode(jws.split(".")[1] + "==").decode()
        return text.replace(hashlib.sha256(tables.encode()).hexdigest(), "#")

    first = payload(receipt)
    commitment = payload(json.loads((folder / "kept.json").read_text())["commitment"])
    yield receipt
    yield f"t{tables}\nc{commitment}\nr{first}"
    yield f"t{tables}\nr{first}\nr" + first.replace('"sequence":1', '"sequence":2')


def seeds() -> Iterator[tuple[str, bytes]]:
    yield from (("template", template.encode()) for template in TEMPLATES)
    yield from (("receipt", text.encode()) for text in receipts())
    for path, request in requests():
        yield "body", f"{path}\n{json.dumps(request)}".encode()
        yield "query", f"{path}?{urlencode(request)}".encode()
        if "notation" in request:
            yield "notation", str(request["notation"]).encode()
            yield "template", f"[[{request['notation']}]]".encode()
    for folder in ("tables", "spreadsheets"):
        for file in PROJECT.glob(f"examples/{folder}/*"):
            yield "table_file", b'{"id": "t"}\n' + file.read_bytes()
    for options, sheet in SHEETS:
        line = json.dumps({"id": "t", **options})
        yield "table_file", f"{line}\n{sheet}".encode()
        rows = [row.split(",") for row in sheet.splitlines()]
        for parts in (xlsx(rows), ods(rows)):
            yield "workbook", "\0".join([line, *(f"{name}\n{text}" for name, text in parts.items())]).encode()
    for file in PROJECT.glob("examples/checks/*.json"):
        yield "check", re.sub(r"@\{\w+\}", "1", file.read_text()).encode()
    yield from (("graph", file.read_bytes()) for file in PROJECT.glob("examples/worlds/*.json"))
    yield "graph", b'{"min": [{"abs": {"warp": true}}, {"max": [1e30, {"distance": {"x": 1}}]}]}'
    yield "table_file", b"{}\nchest:\n  entries:\n    - &gold {item: Gold, count: [1, 5]}\n    - *gold\n"
    yield "table_file", b'{}\n[[chest.entries]]\nitem = "Gold"\nweight = 2.5\n'


for target, seed in seeds():
    corpus = Path(sys.argv[1], target)
    corpus.mkdir(parents=True, exist_ok=True)
    (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
