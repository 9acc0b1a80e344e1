"""Sends seeded strings through a real build: to CMake as options, and to a program on the board as
arguments, which it prints. Each must be refused, or come out of the tarball and the reports as it was;
XML and the page spell out invisible characters.

usage: through-a-build.py ENVGEN COUNT
"""

import json
import re
import subprocess
import sys
import tarfile
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

from strings import SEED, escape, quoted, strings


def write_profile(texts):
    Path("app").mkdir(exist_ok=True)
    Path("app/say.c").write_text("int puts(const char *); int main(int, char **v) { puts(v[1]); }")
    Path("app/CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.20)\nproject(app C)\n"
        "add_executable(say say.c)\ninstall(TARGETS say)\n"
        + "".join(
            f'file(WRITE ${{CMAKE_BINARY_DIR}}/texts/{i} "${{T{i}}}")\n' for i in range(len(texts))
        )
    )
    project = {
        "source": "app",
        "build": "cmake",
        "options": [f"-DT{i}={text}" for i, text in enumerate(texts)],
        "copy": {"share/texts": "texts"},
        "smoke": [{"run": ["bin/say", text], "expect": text} for text in texts]
        + [{"run": "bin/say", "hardware": text} for text in texts],
    }
    Path("p.yaml").write_text(quoted({"board": "cortex-a53", "projects": {"app": project}}))


def is_taken(text):
    write_profile([text])
    result = subprocess.run([sys.argv[1], "check", "p.yaml"], capture_output=True, check=False)
    assert result.returncode in (0, 2), text
    return result.returncode == 0


def page_texts(path):
    found = []
    parser = HTMLParser()
    parser.handle_data = found.append
    parser.feed(Path(path).read_text())
    return found


print(f"SEED={SEED}")
# CMake itself trims the spaces and quotes at the ends of a value.
candidates = [f"a{text}z" for text in strings("build", int(sys.argv[2]))]
texts = list(filter(is_taken, candidates))
write_profile(texts)
reports = ["--summary=summary.json", "--junit=junit.xml", "--html=page.html"]
subprocess.run([sys.argv[1], "build", "p.yaml", *reports], check=True)

with tarfile.open("dist/p.tar.gz") as tarball:
    cmake = [tarball.extractfile(f"p/share/texts/{i}").read().decode() for i in range(len(texts))]
cases = json.loads(Path("summary.json").read_text())["profiles"][0]["cases"]
page = re.findall(r"needs (.*), which the emulator lacks", "\n".join(page_texts("page.html")))
junit = [out.text for out in ElementTree.parse("junit.xml").iter("system-out")]
visible = [re.sub("[\u202e\u2028\uffff]", escape, text) for text in texts]
arrived = {
    "CMake": (texts, cmake),
    "JSON": (texts, [case["detail"] for case in cases if case["status"] == "passed"]),
    "XML": (visible, junit),
    "the page": (visible, page),
}
wrong = [
    f"{text!r} reached {place} as {actual!r}"
    for place, sides in arrived.items()
    for text, actual in zip(*sides, strict=True)
    if actual != text
]
print(*wrong, f"{len(texts)} taken, {len(wrong)} wrong", sep="\n")
sys.exit(bool(wrong) or len(texts) < len(candidates) / 2)
