"""Makes the download for this system, as one archive in dist/: `uv run --group bundle python bundle/build.py`."""

import argparse
import platform
import shutil
import sys
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

import PyInstaller.__main__

from bundle.freezing import NAME
from bundle.launch import TEXTS
from bundle.libraries import PROJECT, ROOT

LARGEST_BYTES = 200_000_000
SYSTEM, PROGRAM = {"win32": ("windows", NAME), "darwin": ("macos", NAME)}.get(sys.platform, ("linux", "tableref"))


def build(out: Path) -> Path:
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = _frozen(Path(scratch))
        read_me = "\n\n----\n\n".join(texts["read_me"].format(program=PROGRAM) for texts in TEXTS.values())
        (folder / "README.txt").write_text(f"{read_me}\n", encoding="utf-8")
        archive = _packed(folder, f"{PROJECT}-{version(PROJECT)}-{SYSTEM}-{platform.machine().lower()}")
        if (size := archive.stat().st_size) > LARGEST_BYTES:
            sys.exit(f"The archive has grown to {size / 1e6:.0f} MB, and may have {LARGEST_BYTES / 1e6:.0f}.")
        return Path(shutil.move(archive, out / archive.name))


def _frozen(scratch: Path) -> Path:
    made, folder = scratch / "made", scratch / PROJECT
    places = ["--distpath", str(made), "--workpath", str(scratch / "work")]
    PyInstaller.__main__.run([str(ROOT / "bundle" / "tableref.spec"), *places, "--log-level", "WARN"])
    if sys.platform == "darwin":
        folder.mkdir()
        (made / f"{NAME}.app").rename(folder / f"{NAME}.app")
    else:
        (made / "program").rename(folder)
    (made / "Licences").rename(folder / "Licences")
    return folder


def _packed(folder: Path, name: str) -> Path:
    """Windows opens a zip by itself. The others need the links and the permissions that only a tar keeps."""
    if sys.platform == "win32":
        return Path(shutil.make_archive(str(folder.with_name(name)), "zip", folder.parent, folder.name))
    archive = folder.with_name(f"{name}.tar.gz")
    with tarfile.open(archive, "w:gz", compresslevel=6) as packing:
        packing.add(folder, folder.name, filter=_without_owner)
    return archive


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="the folder for the archive")
    written = build(parser.parse_args().out)
    print(f"Wrote {written} ({written.stat().st_size / 1e6:.0f} MB).")
