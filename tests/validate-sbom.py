"""Checks the SBOM that the argument names with the CycloneDX project's own validator."""

import json
import sys
from pathlib import Path

from cyclonedx.schema import SchemaVersion
from cyclonedx.spdx import is_expression
from cyclonedx.validation.json import JsonStrictValidator

text = Path(sys.argv[1]).read_text()
if error := JsonStrictValidator(SchemaVersion.V1_6).validate_str(text):
    sys.exit(f"invalid: {error}")

# The schema takes any text for an expression, and for a reference.
objects: list[dict[str, str]] = []
json.loads(text, object_hook=objects.append)
for found in objects:
    if "expression" in found and not is_expression(found["expression"]):
        sys.exit(f"invalid: {found['expression']} is no SPDX expression")
references = [found["bom-ref"] for found in objects if "bom-ref" in found]
graph = json.loads(text)["dependencies"]
named = {name for node in graph for name in (node["ref"], *node["dependsOn"])}
if sorted(references) != sorted(named):
    sys.exit(f"invalid: the graph has {sorted(named)}, and the components {sorted(references)}")
