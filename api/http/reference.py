"""Every route and shape as a page of the manual, written from the server's own OpenAPI description."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

Schema = dict[str, Any]

_OPENING = """# The API's reference

The referee writes this page from [its OpenAPI description](/openapi.json). The public routes come first. They keep
working in later releases, and [the API](api.md) explains them. All other routes are the console's own, and are free to
change in any release.

A route marked ⌂ answers only on the computer itself. A phone may use the others, and sends its token as `?token=…` or
`Authorization: Bearer …`. A name marked * must be given, or is always there.
"""
_FIELDS_HEAD = ("", "| Name | Type | |", "|---|---|---|")


def reference_markdown(openapi: Schema) -> str:
    operations = [
        (_topic(operation["tags"]), f"{method.upper()} {path}", operation)
        for path, methods in openapi["paths"].items()
        for method, operation in methods.items()
    ]
    lines = [_OPENING]
    for topic, routes in groupby(sorted(operations, key=lambda each: each[0]), key=lambda each: each[0]):
        lines.append(f"\n## {topic}")
        for _, route, operation in routes:
            lines += _route(route, operation)
    lines.append("\n## Shapes")
    for name, shape in openapi["components"]["schemas"].items():
        lines += [f"\n### {name}\n", shape.get("description", "")]
        fields = shape.get("properties", {})
        rows = [_row(key, field, key in shape.get("required", ())) for key, field in fields.items()]
        lines += [*_FIELDS_HEAD, *rows] if rows else ["", _type(shape)]
    return "\n".join(lines)


def _topic(tags: list[str]) -> str:
    return "Public routes" if "public" in tags else f"The console's own: {tags[0].replace('_', ' ')}"


def _route(route: str, operation: Schema) -> Iterator[str]:
    yield f"\n### `{route}`{' ⌂' * ('x-local-only' in operation)}\n"
    yield operation.get("description", f"{operation['summary'].capitalize()}.")
    if parameters := operation.get("parameters"):
        yield from _FIELDS_HEAD
        yield from (_row(each["name"], each["schema"], each.get("required", False)) for each in parameters)
    yield ""
    for verb, message in (
        ("Takes", operation.get("requestBody", {})),
        ("Gives", operation["responses"].get("200", {})),
    ):
        if contents := message.get("content"):
            forms = (_type(each["schema"]) if each.get("schema") else f"`{kind}`" for kind, each in contents.items())
            yield f"{verb} {' or '.join(forms)}."


def _row(name: str, field: Schema, required: bool) -> str:
    default = f" Without it, `{json.dumps(field['default'])}`." if field.get("default") not in (None, [], {}) else ""
    about = " ".join(field.get("description", "").split()) + default
    return f"| `{name}`{'*' * required} | {_type(field)} | {about.replace('|', '&#124;')} |"


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "enum" in schema or "const" in schema:
        return ", ".join(f"`{each}`" for each in schema.get("enum", [schema.get("const")]))
    if "prefixItems" in schema:
        return f"({', '.join(map(_type, schema['prefixItems']))})"
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    if isinstance(schema.get("additionalProperties"), dict):
        return f"{_type(schema['additionalProperties'])} by name"
    return str(schema.get("format") or schema.get("type", "anything"))
