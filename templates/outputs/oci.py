"""Writes the tarball as an OCI archive, over a layer of the board's libraries that it loads.

The archive also has the manifest.json of `docker save`, which is all that Docker reads before 25.
"""

import gzip
import hashlib
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

import packed

Json = dict[str, Any]

NAME = os.environ["PACKAGE_NAME"]
TAG = re.sub("[+~]", "_", os.environ["PACKAGE_VERSION"])
HOME = Path("opt", NAME)
STAGE = packed.BUILD / "oci"
LAYOUT = STAGE / "layout"
KIND = "application/vnd.oci.image"


def tar_of(folder: Path, file: Path) -> Path:
    command = ["tar", "-C", str(folder), "-cf", str(file), "--format=gnu", "--sort=name"]
    command += [f"--mtime=@{os.environ['SOURCE_DATE_EPOCH']}", "--owner=0", "--group=0"]
    command += ["--numeric-owner", "--", *sorted(os.listdir(folder))]
    subprocess.check_call(command)
    return file


def digest_of(content: bytes) -> str:
    return f"sha256:{hashlib.sha256(content).hexdigest()}"


def path_of(blob: Json) -> str:
    return f"blobs/{blob['digest'].replace(':', '/')}"


def add_blob(kind: str, content: bytes) -> Json:
    blob = {"mediaType": f"{KIND}.{kind}", "digest": digest_of(content), "size": len(content)}
    (LAYOUT / path_of(blob)).write_bytes(content)
    return blob


def platform() -> Json:
    architecture = re.sub("^arm(el|hf)$", "arm", os.environ["DEBIAN_ARCH"])
    features = os.environ["BOARD_FEATURES"].split()
    # Engines do not tell the later versions of 64-bit Arm apart, and no compiler is told of AVX-512.
    variant = {
        "amd64": "v3" if "avx2" in features else "v2" if "sse4" in features else "",
        "arm": f"v{os.environ['BOARD_ARCH'][len('armv') :][:1]}",
        "arm64": "v8",
    }.get(architecture)
    return {
        "os": "linux",
        "architecture": architecture,
        **({"variant": variant} if variant else {}),
    }


def board_files() -> list[Path]:
    libraries = packed.loaded_libraries()
    listings = filter(None, map(packed.list_of, libraries))
    licences = [f"usr/share/doc/{listing.stem.partition(':')[0]}/copyright" for listing in listings]
    # By these the loader finds libraries outside its usual folders.
    settings = ["etc/ld.so.cache", "etc/ld-musl-*.path"] if libraries else []
    others = [path for pattern in licences + settings for path in packed.ROOT.glob(pattern)]
    return libraries + [path.relative_to(packed.ROOT) for path in others if path.is_file()]


def stage_board(top: Path) -> None:
    (top / "tmp").mkdir(parents=True)
    (top / "tmp").chmod(0o1777)
    if os.environ["BOARD_WITHHELD"] == "true":
        print("warning: the image lacks the board's libraries, which may not be redistributed")
        return
    for path in board_files():
        (top / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(packed.ROOT / path, top / path)
        (top / path).chmod(0o755 if path.name.startswith("ld-") else 0o644)


def stage_tarball(top: Path) -> list[str]:
    """Returns the folders of its programs."""
    shutil.copytree(packed.TREE, top / HOME, symlinks=True)
    private = packed.TREE / "share/envgen/loader"
    if not private.is_file():
        return [f"/{HOME}/bin"]
    # The image has no shell for the scripts that start a private loader, and no other loader.
    usual = top / Path(os.environ["WORK"], "out/env/loader").read_text().strip()[1:]
    usual.parent.mkdir(parents=True, exist_ok=True)
    usual.symlink_to(f"/{HOME}/{private.read_text().strip()}")
    return [f"/{HOME}/libexec", f"/{HOME}/bin"]


def main() -> None:
    (LAYOUT / "blobs/sha256").mkdir(parents=True)
    stage_board(STAGE / "board")
    folders = stage_tarball(STAGE / "tarball")
    tars = [
        tar_of(STAGE / name, STAGE / f"{name}.tar").read_bytes() for name in ("board", "tarball")
    ]
    layers = [add_blob("layer.v1.tar+gzip", gzip.compress(tar, 6, mtime=0)) for tar in tars]

    labels = {"title": NAME, "version": os.environ["PACKAGE_VERSION"]}
    labels["description"] = os.environ["PACKAGE_SUMMARY"]
    image = {
        **platform(),
        "config": {
            "Env": [f"PATH={':'.join(folders)}:/usr/bin:/bin"],
            "WorkingDir": f"/{HOME}",
            "Labels": {f"org.opencontainers.image.{key}": text for key, text in labels.items()},
        },
        "rootfs": {"type": "layers", "diff_ids": [digest_of(tar) for tar in tars]},
    }
    config = add_blob("config.v1+json", json.dumps(image).encode())
    parts = {"schemaVersion": 2, "mediaType": f"{KIND}.manifest.v1+json", "config": config}
    manifest = add_blob("manifest.v1+json", json.dumps({**parts, "layers": layers}).encode())

    name = f"localhost/{NAME}:{TAG}"
    names = {"org.opencontainers.image.ref.name": name, "io.containerd.image.name": name}
    files = {
        "oci-layout": {"imageLayoutVersion": "1.0.0"},
        "index.json": {
            "schemaVersion": 2,
            "manifests": [{**manifest, "platform": platform(), "annotations": names}],
        },
        "manifest.json": [
            {"Config": path_of(config), "RepoTags": [name], "Layers": list(map(path_of, layers))}
        ],
    }
    for file, content in files.items():
        (LAYOUT / file).write_text(json.dumps(content))
    tar_of(LAYOUT, packed.output(".oci.tar"))


main()
