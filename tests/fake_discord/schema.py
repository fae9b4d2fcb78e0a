"""Checks request bodies against Discord's OpenAPI description, where that file is at hand."""

import json
from functools import cache, lru_cache
from pathlib import Path

from .errors import invalid

SPEC = Path(__file__).resolve().parents[3] / "shared" / "discord" / "openapi.json"


def check_schema(method, template, body):
    if error := _first_error(method.lower(), template, json.dumps(body)):
        raise invalid(f"openapi.json refuses {error.json_path}: {error.message[-300:]}")


@lru_cache(maxsize=1024)
def _first_error(method, template, text):
    """Remembered, because every test's bot registers the same long list of commands."""
    validator = _validator(method, template)
    return validator and next(validator.iter_errors(json.loads(text)), None)


@cache
def _spec():
    return json.loads(SPEC.read_bytes()) if SPEC.exists() else None


@cache
def _validator(method, template):
    operation = _spec() and _spec()["paths"][template][method]
    if not operation or "requestBody" not in operation:
        return None

    # Benchmarks turn validation off, and should not pay for this import.
    from jsonschema import Draft202012Validator, validators

    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    return validators.extend(Draft202012Validator, {"byType": _by_type})(_compile(schema))


def _by_type(validator, branches, instance, _schema):
    kind = instance.get("type") if isinstance(instance, dict) else None
    if isinstance(kind, int) and kind in branches:
        yield from validator.descend(instance, branches[kind])
    else:
        yield from validator.descend(kind, {"enum": list(branches)}, path="type")


@cache
def _named(name):
    if name == "SnowflakeType":
        # The description says strings, but Discord takes the numbers that discord.py sends.
        return _spec()["components"]["schemas"][name] | {"type": ["string", "integer"]}
    return _compile(_spec()["components"]["schemas"][name])


def _compile(node):
    """An equivalent schema with no references, whose unions go straight to the right branch.

    Trying every branch for every button is slow, and buries the error that matters.
    """
    if isinstance(node, list):
        return [_compile(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _named(node["$ref"].rpartition("/")[2])
    schema = {key: _compile(value) for key, value in node.items()}
    if "enum" in schema:
        # Beside an enum, allOf only names the larger enum that it was taken from.
        schema.pop("allOf", None)
    for union in ("oneOf", "anyOf"):
        if branches := schema.pop(union, None):
            schema |= _union(union, branches)
    return schema


def _union(keyword, branches):
    if all("const" in branch for branch in branches):
        return {"enum": [branch["const"] for branch in branches]}
    if len(branches) == 2 and branches[0] == {"type": "null"}:
        return {"if": branches[0], "else": branches[1]}
    tags = [branch.get("properties", {}).get("type", {}).get("enum") for branch in branches]
    if all(tags):
        pairs = [(tag, branch) for own, branch in zip(tags, branches, strict=True) for tag in own]
        if len(dict(pairs)) == len(pairs) and all(isinstance(tag, int) for tag, _ in pairs):
            return {"byType": dict(pairs)}
    return {keyword: branches}
