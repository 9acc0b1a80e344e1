"""Seeded strings of the pieces that mean something to a shell, CMake, Docker, bake, JSON or HTML."""

import json
import os
import random
import re

PIECES = [
    *"'\"\\$`;&|<>#*?[]{}()!~%@=,: -/.\t\n",
    *["$(touch ran)", "`touch ran`", "'; touch ran; '", "${HOME}", "$ENV{HOME}", "$<1:x>", "%{if}"],
    *["\nRUN touch ran\n", " \\\n", "<<EOF", "@NAME@", "%s%n", "\\n", "\\u0041", "&amp;", "]]>"],
    *["</pre>", "<script>", "<!--", "null", "yes", "1.10", "板", "é", "\u202e", "\u2028", "\uffff"],
    *["😀", "\x1b[31m", "\r", "a", "b", "c"],
]
SEED = os.environ.get("SEED", "1")


def strings(purpose, count):
    chooser = random.Random(f"{SEED} {purpose}")
    return ["".join(chooser.choices(PIECES, k=chooser.randint(1, 5))) for _ in range(count)]


def escape(match):
    return f"\\u{ord(match[0]):x}"


def quoted(value):
    """As JSON that is also YAML, which has no surrogates and takes two characters only as escapes."""
    return re.sub("[\u2028\uffff]", escape, json.dumps(value, ensure_ascii=False))
