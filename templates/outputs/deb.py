"""Writes the tarball as Debian packages: one to run it, one to compile against it, and its symbols."""

import email.utils
import gzip
import hashlib
import json
import os
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import packed

NAME, VERSION = os.environ["PACKAGE_NAME"], os.environ["PACKAGE_VERSION"]
MAINTAINER = os.environ["PACKAGE_MAINTAINER"]
HOME = Path("opt", NAME)
STAGE = packed.BUILD / "deb"
FOR_COMPILING = re.compile(r"include/|(lib|share)/(cmake|pkgconfig)/|lib/[^/]*\.a$")
PACKAGES = packed.installed_packages()


def place(source: Path, package: str, path: Path) -> None:
    (STAGE / package / path).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, STAGE / package / path, follow_symlinks=False)


def write(package: str, path: str, content: bytes) -> None:
    (STAGE / package / path).parent.mkdir(parents=True, exist_ok=True)
    (STAGE / package / path).write_bytes(content)


def stage_files() -> None:
    for path in packed.files_under(packed.TREE):
        package = f"{NAME}-dev" if FOR_COMPILING.match(str(path)) else NAME
        place(packed.TREE / path, package, HOME / path)
        # Debian's policy has no executable libraries, apart from a loader.
        if path.match("lib*.so*") and not (packed.TREE / path).is_symlink():
            (STAGE / package / HOME / path).chmod(0o644)

    # gdb finds symbols by a file's build ID, or else beside it.
    links = {link.resolve(): link for link in sorted(packed.DEBUG_TREE.glob(".build-id/*/*"))}
    for file in packed.DEBUG_TREE.glob("**/.debug/*"):
        top = Path("usr/lib/debug") if file in links else HOME
        place(file, f"{NAME}-dbgsym", top / links.get(file, file).relative_to(packed.DEBUG_TREE))


def stage_owner(library: Path, listing: Path) -> Path:
    """Returns a folder in which dpkg-shlibdeps finds LIBRARY, and what its package says of it."""
    fields = PACKAGES[listing.stem]
    owner = f"board/{fields['Package']}"
    place((packed.ROOT / library).resolve(), owner, Path("usr/lib", library.name))
    for kind in ("symbols", "shlibs"):
        if listing.with_suffix(f".{kind}").is_file():
            place(listing.with_suffix(f".{kind}"), owner, Path("DEBIAN", kind))

    # Firmware may keep neither file. Then only the version that it has is known to work.
    if not listing.with_suffix(".shlibs").is_file():
        soname = re.sub(r"\.so\.|-(?=\d.*\.so$)", " ", library.name, count=1).replace(".so", "")
        (STAGE / owner / "DEBIAN").mkdir(exist_ok=True)
        with (STAGE / owner / "DEBIAN/shlibs").open("a") as shlibs:
            print(soname, fields["Package"], f"(>= {fields['Version']})", file=shlibs)
    return STAGE / owner


def needed_by(file: Path) -> list[str]:
    command = ["patchelf", "--print-needed", str(file)]
    said = subprocess.run(command, capture_output=True, text=True, check=False)
    return said.stdout.splitlines()


def find_dependencies(listings: dict[Path, Path]) -> str:
    files = [STAGE / NAME / path for path in packed.files_under(STAGE / NAME)]
    needs = {file: needed_by(file) for file in files if not file.is_symlink()}
    owners = {stage_owner(library, listing) for library, listing in listings.items()}

    # Whether the board may lack a library is for the audit to say, so any file stands for it here.
    unowned = STAGE / "unowned"
    (unowned / "updates").mkdir(parents=True)
    users = {Path(name).name: file for file, names in needs.items() for name in names}
    for name, user in users.items():
        (unowned / name).symlink_to(user)

    write(NAME, "DEBIAN/control", b"")
    write(".", "debian/control", f"Source: {NAME}\n\nPackage: {NAME}\nArchitecture: any\n".encode())
    command = ["dpkg-shlibdeps", "-O", "--ignore-missing-info", "--warnings=0"]
    command += [f"--admindir={unowned}", f"-l{unowned}", *(f"-S{at}" for at in sorted(owners))]
    command += [f"-e{file}" for file in needs if needs[file]]
    return subprocess.check_output(command, cwd=STAGE, text=True).strip().partition("=")[2]


def describe() -> str:
    record = json.loads((packed.TREE / "share/envgen/steps/components.json").read_text())
    parts = [f"{name} {c['version']}" for name, c in record["components"].items() if c["requested"]]
    return f"It is made of {', '.join(parts)}, compiled for a {record['cpu']}."


def add_documents(package: str) -> None:
    date = email.utils.formatdate(int(os.environ["SOURCE_DATE_EPOCH"]), usegmt=True)
    changes = f"{NAME} ({VERSION}) unstable; urgency=medium\n\n  * Built by envgen.\n\n"
    changes += f" -- {MAINTAINER}  {date.replace('GMT', '+0000')}\n"
    folder = f"usr/share/doc/{package}"
    changelog = "changelog.Debian.gz" if "-" in VERSION else "changelog.gz"
    write(package, f"{folder}/{changelog}", gzip.compress(changes.encode(), mtime=0))
    notice = f"The copyright notices and licences are in /{HOME}/share/licences.\n"
    write(package, f"{folder}/copyright", notice.encode())


def pack(package: str, ending: str, summary: str, fields: dict[str, str]) -> None:
    top = STAGE / package
    if not top.is_dir():
        return
    add_documents(package)
    paths = [path for path in packed.files_under(top) if path.parts[0] != "DEBIAN"]
    files = [path for path in paths if not (top / path).is_symlink()]
    sums = (f"{hashlib.md5((top / path).read_bytes()).hexdigest()}  {path}\n" for path in files)
    write(package, "DEBIAN/md5sums", "".join(sums).encode())

    details = textwrap.fill(f"The files are for /{HOME}. {describe()}", 78)
    fields = {
        "Package": package,
        "Source": "" if package == NAME else NAME,
        "Version": VERSION,
        "Maintainer": MAINTAINER,
        "Installed-Size": str(sum((top / path).stat().st_size // 1024 + 1 for path in files)),
        "Priority": "optional",
        **fields,
        "Description": f"{summary}\n{textwrap.indent(details, ' ')}",
    }
    control = "".join(f"{key}: {value}\n" for key, value in fields.items() if value)
    write(package, "DEBIAN/control", control.encode())
    # Every dpkg reads gzip, BusyBox's too.
    command = ["dpkg-deb", "--root-owner-group", "-Zgzip", "--build"]
    subprocess.check_call([*command, top, packed.output(ending)], stdout=subprocess.DEVNULL)


def main() -> None:
    stage_files()
    found = {library: packed.list_of(library) for library in packed.loaded_libraries()}
    listings = {library: at for library, at in found.items() if at and at.stem in PACKAGES}
    depends = find_dependencies(listings) if listings else ""
    if found and not listings:
        print(
            "warning: no dpkg database names the board's libraries, so the .deb depends on nothing"
        )

    names = (PACKAGES[listing.stem]["Architecture"] for listing in listings.values())
    fields = {"Architecture": next(names, os.environ["DEBIAN_ARCH"])}
    summary = os.environ["PACKAGE_SUMMARY"]
    pack(NAME, ".deb", summary, {**fields, "Section": "misc", "Depends": depends})
    fields["Depends"] = f"{NAME} (= {VERSION})"
    pack(f"{NAME}-dev", ".dev.deb", f"{summary} (headers)", {**fields, "Section": "libdevel"})
    pack(f"{NAME}-dbgsym", ".debug.deb", f"{summary} (symbols)", {**fields, "Section": "debug"})


main()
