"""Types a line and a Tab into a shell that has envgen's completion, and prints the line then.

usage: press-tab.py bash|zsh LINE
"""

import os
import pty
import shlex
import sys
from pathlib import Path

shell, line = sys.argv[1:]
packaging = Path(__file__).resolve().parent.parent / "packaging"
if shell == "bash":
    Path(".bashrc").write_text(f". {shlex.quote(str(packaging / 'completion.bash'))}\nPS1=ready\n")
else:
    Path("_envgen").write_text((packaging / "completion.zsh").read_text())
    Path(".zshrc").write_text(
        'fpath=("$PWD" $fpath); autoload compinit; compinit -u; bindkey -e; PS1=ready\n'
    )

child, terminal = pty.fork()
if child == 0:
    os.execvpe(shell, [shell, "-i"], os.environ | {"TERM": "vt100"})
seen = b""
while b"ready" not in seen:
    seen += os.read(terminal, 4096)
# Ctrl-A goes to the start of the line, to make it the arguments of echo.
os.write(terminal, f"{line}\t\x01echo >completed \x05; exit\n".encode())
try:
    while os.read(terminal, 4096):
        pass
except OSError:
    os.waitpid(child, 0)
print(Path("completed").read_text(), end="")
