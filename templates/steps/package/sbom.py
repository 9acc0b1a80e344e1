"""Prints the artifact's CycloneDX 1.6 SBOM. It has no date, and its content decides its serial."""

import argparse
import hashlib
import json
import os
import re
import uuid
from pathlib import Path
from typing import Any, Dict, List, NamedTuple, Optional
from urllib.parse import quote

from runtime import Package, answer, find_owners, sha256_of, vendor_of
from spdx import is_expression

Json = Dict[str, Any]


class RuntimeFile(NamedTuple):
    name: str
    linkage: str
    path: Path


def without_empty(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value}


def properties(values: Dict[str, str]) -> List[Json]:
    return [{"name": f"envgen:{name}", "value": value} for name, value in values.items() if value]


def hashes(sha256: Optional[str]) -> List[Json]:
    return [{"alg": "SHA-256", "content": sha256}] if sha256 else []


def licences(text: str) -> List[Json]:
    return [{"expression": text} if is_expression(text) else {"license": {"name": text}}]


def cpe(product: str, version: str) -> str:
    """PRODUCT is VENDOR:PRODUCT. Without a version, a scanner would match every release."""
    escaped = re.sub(r"([^\w.-])", r"\\\1", version)
    return product and version and f"cpe:2.3:a:{product}:{escaped}:*:*:*:*:*:*:*"


def as_uri(address: str) -> str:
    """Escapes what curl and git take as it is, but a URI cannot hold."""
    host, rest = re.findall(r"^(\w+://[^/]*)?(.*)", address)[0]
    rest = quote(re.sub("%(?![0-9A-Fa-f]{2})", "%25", rest), safe="%/?=&+,;@~!$'()*")
    return quote(host, safe="/:@[]") + rest


def source_fields(source: Json, commit: str) -> Json:
    digest = hashes(source.get("sha256"))
    references = [
        {"type": "source-distribution", "url": as_uri(address), "hashes": digest}
        for address in source.get("url", [])
    ]
    if "git" in source:
        references.append({"type": "vcs", "url": as_uri(source["git"])})
    facts = {
        "source:debian": source.get("debian", ""),
        "source:branch": source.get("branch", ""),
        "source:commit": commit or source.get("commit", ""),
    }
    return {"hashes": digest, "externalReferences": references, "properties": properties(facts)}


def vendored_component(holder: str, code: Json) -> Json:
    version = code.get("version", "")
    return without_empty(
        {
            "type": "library",
            "bom-ref": f"{holder}/{code['name']}" + (version and f"@{version}"),
            "name": code["name"],
            "version": version,
            "licenses": licences(code["licence"]),
            "cpe": cpe(code.get("cpe", ""), version),
            **source_fields(code.get("source", {}), ""),
        }
    )


def recipe_component(name: str, recipe: Json, commit: str) -> Json:
    return {
        "name": name,
        "version": recipe["version"],
        "description": recipe["summary"],
        "licenses": licences(recipe["licence"]),
        "purl": f"pkg:generic/{name}@{quote(recipe['version'])}",
        "cpe": cpe(recipe.get("cpe", ""), recipe["version"]),
        **source_fields(recipe.get("source", {}), commit),
    }


def board_component(name: str, recipe: Json, commit: str) -> Json:
    reference = f"recipe:{name}"
    component = {"type": "library", "bom-ref": reference, **recipe_component(name, recipe, commit)}
    component["properties"] += properties(
        {
            f"option:{option}": value if isinstance(value, str) else " ".join(value)
            for option, value in recipe["options"].items()
        }
    )
    patches = [
        {"type": "unofficial", "diff": {"url": quote(f"steps/recipes/{name}/{patch}")}}
        for patch in recipe.get("patches", [])
    ]
    component["pedigree"] = without_empty({"patches": patches})
    vendored = (vendored_component(reference, code) for code in recipe.get("contains", []))
    component["components"] = list({code["bom-ref"]: code for code in vendored}.values())
    return without_empty(component)


def package_component(package: Package) -> Json:
    purl = f"pkg:deb/{package.vendor}/{quote(package.name)}@{quote(package.version, safe=':')}"
    return without_empty(
        {
            "name": package.name,
            "version": package.version,
            "purl": package.vendor and f"{purl}?arch={package.arch}",
            "properties": properties(
                {"source:package": package.source, "source:version": package.source_version}
            ),
        }
    )


def compiler_component() -> Json:
    compiler = os.environ["CXX"]
    # Before version 7, GCC has only the second option; from then on, that gives only the major.
    version = answer(compiler, "-dumpfullversion") or answer(compiler, "-dumpversion")
    return without_empty({"name": os.environ["CC"], "version": version})


def runtime_component(owner: Optional[Package], files: List[RuntimeFile]) -> Json:
    """A file's hash is that of the toolchain's copy, before it was stripped."""
    reference = f"package:{owner.name}:{owner.arch}" if owner else "toolchain"
    parts = sorted({(file.name, file.linkage, sha256_of(file.path)) for file in files})
    return {
        "type": "library",
        "bom-ref": reference,
        **(package_component(owner) if owner else compiler_component()),
        "components": [
            {
                "type": "file",
                "name": name,
                "hashes": hashes(sha256),
                "properties": properties({"linkage": linkage}),
            }
            for name, linkage, sha256 in parts
        ],
    }


def runtime_components(arguments: argparse.Namespace, vendor: str) -> List[Json]:
    def lines(path: Path) -> List[str]:
        return os.fsdecode(path.read_bytes()).splitlines()

    # Newer glibc keeps an archive with no members for the sake of old makefiles.
    static = [
        path
        for path in map(Path, lines(arguments.static))
        if path.is_file() and path.stat().st_size > len("!<arch>\n")
    ]
    bundled = (line.split(" ", 1) for line in lines(arguments.bundled))
    files = [RuntimeFile(path.name, "static", path.resolve()) for path in static]
    files += [RuntimeFile(name, "bundled", Path(path)) for name, path in bundled]

    debs = sorted(Path(arguments.debs).glob("*.deb")) if arguments.debs else []
    owners = find_owners({file.path for file in files}, debs, vendor)
    groups: Dict[Optional[Package], List[RuntimeFile]] = {}
    for file in files:
        groups.setdefault(owners.get(file.path), []).append(file)
    components = (runtime_component(owner, group) for owner, group in groups.items())
    return sorted(components, key=lambda component: component["bom-ref"])


def tools(recipes: Json, used: Json) -> List[Json]:
    vendor = vendor_of(Path("/"))
    fields = ("name", "arch", "version", "source", "source-version")
    found = [compiler_component()]
    found += [
        without_empty(recipe_component(name, recipe, used["commits"].get(name, "")))
        for name, recipe in recipes.items()
        if recipe["host"]
    ]
    found += [
        package_component(Package(vendor, *(package[field] for field in fields)))
        for package in used["packages"]
        if package["role"] == "host"
    ]
    distinct = {json.dumps(tool): tool for tool in found}
    return [{"type": "application", **tool} for tool in distinct.values()]


def dependencies(recipes: Json, built: List[Json], runtime: List[Json]) -> List[Json]:
    def references(components: List[Json]) -> List[str]:
        return [component["bom-ref"] for component in components]

    requested = [component for component in built if recipes[component["name"]]["requested"]]
    graph = {"artifact": references(requested + runtime)}
    for component in built:
        vendored = references(component.get("components", []))
        needs = [f"recipe:{name}" for name in recipes[component["name"]]["needs"]]
        graph[component["bom-ref"]] = needs + vendored
        graph.update({reference: [] for reference in vendored})
    graph.update({reference: [] for reference in references(runtime)})
    return [{"ref": reference, "dependsOn": sorted(needs)} for reference, needs in graph.items()]


def serial_number(document: Json) -> str:
    digest = hashlib.sha256(json.dumps(document).encode()).hexdigest()
    return uuid.uuid5(uuid.NAMESPACE_URL, f"urn:envgen:sbom:{digest}").urn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--components", type=Path, required=True, help="the plan's components.json")
    parser.add_argument("--packages", type=Path, required=True, help="packages.json")
    parser.add_argument("--static", type=Path, required=True, help="a file with a path a line")
    parser.add_argument("--bundled", type=Path, required=True, help="likewise, NAME PATH")
    parser.add_argument("--debs", default="", help="the folder of the sysroot's packages")
    arguments = parser.parse_args()
    plan = json.loads(arguments.components.read_bytes())
    used = json.loads(arguments.packages.read_bytes())

    recipes = plan["components"]
    built = [
        board_component(name, recipe, used["commits"].get(name, ""))
        for name, recipe in recipes.items()
        if recipe["board"]
    ]
    runtime = runtime_components(arguments, plan["sysroot-vendor"])
    for wheels in arguments.packages.parent.glob("wheels.json"):
        runtime += json.loads(wheels.read_bytes())
    artifact = {
        "type": "application",
        "bom-ref": "artifact",
        "name": plan["name"],
        "properties": properties({"cpu": plan["cpu"], "triplet": os.environ["TRIPLET"]}),
    }
    content = {
        "metadata": {
            "lifecycles": [{"phase": "build"}],
            "tools": {"components": tools(recipes, used)},
            "component": artifact,
        },
        "components": built + runtime,
        "dependencies": dependencies(recipes, built, runtime),
    }
    head = {"bomFormat": "CycloneDX", "specVersion": "1.6", "serialNumber": serial_number(content)}
    print(json.dumps({**head, "version": 1, **content}, indent=2))


main()
