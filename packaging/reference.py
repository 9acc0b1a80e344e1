"""Prints a page of the manual with its generated parts made anew from what the program says.

usage: packaging/reference.py ENVGEN PAGE

A part lies between the lines `<!-- generated: NAME [ARGUMENT] -->` and `<!-- end -->`, and comes
from the method of `Parts` with that name.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

PART = re.compile(r"(<!-- generated: (.*?) -->\n).*?(<!-- end -->)", re.DOTALL)
FLAG = re.compile(r"^  (?:(-\w), )?(--[\w-]+)(?:=(\S+))? +(.*)", re.MULTILINE)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"

    return line(headings) + "|---" * len(headings) + "|\n" + "".join(map(line, rows))


def code(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def forms(schema: Any, path: str) -> Iterator[tuple[Any, str]]:
    """Each form that a value may take, in lists and under free names too, and the path to it."""
    yield schema, path
    for form in schema.get("anyOf", []):
        yield from forms(form, path)
    if "items" in schema:
        yield from forms(schema["items"], path)
    if schema.get("additionalProperties"):
        yield from forms(schema["additionalProperties"], f"{path}.NAME")


def choices(schema: Any) -> list[str]:
    """The words that a value must be one of, if it can be nothing else."""
    found = [form for form, _ in forms(schema, "")]
    if any("properties" in form for form in found):
        return []
    return [word for form in found for word in form.get("enum", []) if isinstance(word, str)]


class Parts:
    def __init__(self, envgen: str, page: str) -> None:
        self.envgen = envgen
        self.page = page

    def ask(self, *arguments: str) -> str:
        return subprocess.check_output([self.envgen, *arguments], text=True)

    def listed(self, kind: str) -> Any:
        return json.loads(self.ask("list", kind, "--json"))[kind]

    def schema(self, kind: str) -> Any:
        return json.loads(self.ask("schema", kind))

    def helps(self) -> dict[str, str]:
        names = re.findall(r"^  (\w+)", self.ask("--help").split("Commands:")[1], re.MULTILINE)
        return {name: self.ask("help", name) for name in names}

    def contents(self) -> str:
        headings = re.findall(r"^## (.*)", self.page, re.MULTILINE)
        return "".join(f"- [{heading}](#{anchor(heading)})\n" for heading in headings)

    def dockerfile(self, name: str) -> str:
        """That of the profile which the page shows under this name."""
        with tempfile.TemporaryDirectory() as folder:
            profile, context = Path(folder, name), Path(folder, "context")
            profile.write_text(self.page.split(f"# {name}\n")[1].split("```")[0])
            self.ask("dockerfile", str(profile), "-o", str(context))
            return f"```dockerfile\n{(context / 'Dockerfile').read_text()}```\n"

    def commands(self) -> str:
        rows = []
        for text in self.helps().values():
            _, usage, _, summary, *_ = text.splitlines()
            flags = [name for _, name, _, _ in FLAG.findall(text) if name != "--help"]
            rows.append((code([usage.split("] ", 1)[1].strip()]), f"{summary}.", code(flags)))
        return table(("Command", "What it does", "Flags"), rows)

    def flags(self) -> str:
        found = {flag for text in self.helps().values() for flag in FLAG.findall(text)}
        rows = [
            (code(filter(None, [f"{name} {value}".strip(), letter])), f"{meaning}.")
            for letter, name, value, meaning in sorted(found, key=lambda flag: flag[1])
        ]
        return table(("Flag", "Meaning"), rows)

    def keys(self, kind: str) -> str:
        """A table for the file's own keys, and one for each different mapping below them."""
        text = ""
        mappings = [("", self.schema(kind)["properties"])]
        # A profile's board and its recipes' options have sections of their own.
        links = {"board": "Boards", "stack": "Shipped recipes"} if kind == "profile" else {}
        title = "Keys of `{}`" if kind == "profile" else f"Keys of a {kind}'s `{{}}`"
        for parent, properties in mappings:
            rows = []
            for key, schema in properties.items():
                path = f"{parent}.{key}".lstrip(".")
                if "description" not in schema:
                    sys.exit(f"templates/keys.yaml does not describe the {kind}'s key {path}")
                meaning = schema["description"]
                if path in links:
                    meaning += f" See [{links[path]}](#{anchor(links[path])})."
                elif len(choices(schema)) > 1 and path != "audit.waive.check":
                    meaning += f" The choices are {code(choices(schema))}."
                for form, below in forms(schema, path):
                    if "properties" in form and path not in links:
                        same = [name for name, known in mappings if known == form["properties"]]
                        if not same and key == "prebuilt":
                            continue
                        if not same:
                            mappings.append((below, form["properties"]))
                        heading = anchor(title.format(same[0] if same else below))
                        meaning += f" See [its keys](#{heading})."
                rows.append((code([key]), meaning))
            text += f"\n### {title.format(parent)}\n\n" if parent else ""
            text += table(("Key", "Meaning"), rows)
        return text

    def checks(self) -> str:
        schema = self.schema("profile")
        for key in ("audit", "waive", "check"):
            schema = next(f["properties"][key] for f, _ in forms(schema, "") if "properties" in f)
        names = schema["anyOf"][0]
        rows = zip(names["enum"], names["enumDescriptions"], strict=True)
        return table(("Check", "What it finds"), ((code([name]), text) for name, text in rows))

    def shipped(self, kind: str) -> str:
        rows = [(code([entry["name"]]), entry["summary"]) for entry in self.listed(kind)]
        return table(("Name", "Description"), rows)

    def cpus(self) -> str:
        names: dict[tuple[str, ...], list[str]] = {}
        for cpu in self.listed("cpus"):
            narrow = "Yes" if cpu["also-32-bit"] else ""
            lists = (code(cpu[key]) for key in ("features", "optional", "fpus"))
            names.setdefault((cpu["summary"], *lists, narrow), []).append(cpu["name"])
        rows = [(code(cpus), *shared) for shared, cpus in names.items()]
        heading = "`cpu`", "Description", "Features", "Optional features", "`fpu`", "Also 32 bits"
        return table(heading, rows)

    def recipes(self) -> str:
        recipes = self.listed("recipes")
        rows = [(code([r["name"]]), r["summary"], ", ".join(r["versions"])) for r in recipes]
        options = [
            (
                code([f"{recipe['name']}.{name}"]),
                code(option.get("choices", [])) or option["type"].replace("bool", "true or false"),
                code([json.dumps(option["default"]).replace('"', "")]),
                option["summary"],
            )
            for recipe in recipes
            for name, option in recipe["options"].items()
        ]
        return (
            table(("Recipe", "Description", "Versions, the default first"), rows)
            + "\n"
            + table(("Option", "Values", "Default", "Meaning"), options)
        )


def main() -> None:
    envgen, path = sys.argv[1:]
    page = Path(path).read_text(encoding="utf-8")
    parts = Parts(envgen, page)

    def renew(match: re.Match[str]) -> str:
        name, *arguments = match[2].split()
        return f"{match[1]}\n{getattr(parts, name)(*arguments)}\n{match[3]}"

    sys.stdout.write(PART.sub(renew, page))


main()
