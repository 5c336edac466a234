"""Calls the declared function, whose signature is in the environment."""

from __future__ import annotations

import os
import struct
from collections.abc import Iterable, Mapping, Set
from operator import index

from . import Mismatch, call
from .wire import Reader, counted, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NAME = os.environ["GRADER_FUNCTION"]
PARAMETERS = dict(parameter.split(":") for parameter in os.environ["GRADER_PARAMETERS"].split())
RETURNS = os.environ["GRADER_RETURNS"].split()
POSITION_TYPE = os.environ["GRADER_POSITION"]
REQUIRED = {NAME: list(PARAMETERS)}
ENTRY_POINTS = [NAME]
DESCRIPTIONS = {
    "moves": "a string",
    "move-list": "a list of move labels",
    "path": "a list of positions",
    "cost": "a number",
}
NULL = counted("i", None)


def get_item_type(list_type: str) -> str:
    return {"grid<int>": "list<int>", "grid<char>": "string"}.get(list_type) or list_type[len("list<") : -1]


def read_value(case: Reader, wire_type: str) -> object:
    if wire_type == "int":
        return case.next()
    if wire_type == "float":
        return struct.unpack("<d", case.read_bytes(8))[0]
    if wire_type == "cell":
        return tuple(case.ints(2))
    count = case.next()
    if wire_type == "string":
        return case.read_bytes(count).decode()
    if wire_type == "square-grid":
        return case.matrix(count)
    item_type = get_item_type(wire_type)
    if item_type == "int":
        return case.ints(count)
    return [read_value(case, item_type) for _ in range(count)]


def list_items(value: object) -> list[Any]:
    """Raises TypeError unless `value` is an ordered collection or an iterator."""
    if isinstance(value, (str, bytes, Mapping, Set)) or not isinstance(value, Iterable):
        raise TypeError
    return list(value)


def encode_value(value: Any, wire_type: str) -> bytes:
    if wire_type == "int":
        return struct.pack("<i", index(value))
    if wire_type == "float":
        return struct.pack("<d", value)
    if wire_type == "cell":
        return struct.pack("<2i", *list_items(value))
    if wire_type == "label":
        return text(value if isinstance(value, str) else str(index(value)))
    if wire_type == "string":
        if not isinstance(value, str):
            raise TypeError
        return text(value)
    items, item_type = list_items(value), get_item_type(wire_type)
    return struct.pack("<i", len(items)) + b"".join(encode_value(item, item_type) for item in items)


def encode_component(value: Any, kind: str) -> bytes:
    if value is None:
        return NULL
    if kind == "cost":
        if isinstance(value, bool):
            raise TypeError
        return counted("d", [value])
    wire_types = {"moves": "string", "move-list": "list<label>", "path": f"list<{POSITION_TYPE}>"}
    return encode_value(value, wire_types[kind])


def encode_result(result: object) -> bytes:
    if len(RETURNS) == 1:
        return encode_component(result, RETURNS[0])
    # None or an empty list, in place of the tuple, means that there is no path.
    components = ([] if result is None else list_items(result)) or [None] * len(RETURNS)
    if len(components) != len(RETURNS):
        raise TypeError
    return b"".join(map(encode_component, components, RETURNS))


def answer(module: object, case: Reader) -> bytes:
    result = call(module, NAME, *[read_value(case, wire_type) for wire_type in PARAMETERS.values()])
    try:
        return encode_result(result)
    except (TypeError, OverflowError, struct.error):
        description = " and ".join(DESCRIPTIONS[kind] for kind in RETURNS)
        description = description if len(RETURNS) == 1 else f"a tuple of {description}"
        declaration = os.environ["GRADER_DECLARATION"]
        raise Mismatch.returned(result, f"{description}; expected `{declaration}`") from None
