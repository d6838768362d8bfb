"""Which libraries may go into the download, and the licences of those that did."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Collection, Iterable, Iterator
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = "table-referee"

_LICENCE_FILE = re.compile(r"(licen[sc]e|copying|.*notice)(?!.*\.(py|pyc|pyi)$)", re.IGNORECASE)
_GPL_NOTE = """
The FFmpeg in this OpenCV is built with x264 and x265, under the GPL, version 3 or later. Whoever passes this download
on must do so on the terms of that licence, and offer the source of all its parts.
"""


def required(name: str = PROJECT, extras: Collection[str] = ()) -> set[str]:
    """This distribution and all that it needs on this system."""
    names: set[str] = {canonicalize_name(name)}
    for each in map(Requirement, distribution(name).requires or []):
        if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            names |= required(each.name, each.extras)
    return names


def unwanted_modules() -> list[str]:
    """Those that are installed only for developers. A library's optional import would otherwise pull them in.

    That keeps out pillow-heif, whose wheels are GPL. So is the library behind Python's `readline`.
    """
    wanted = required()
    owners = packages_distributions().items()
    return ["readline", *(module for module, names in owners if wanted.isdisjoint(map(canonicalize_name, names)))]


def write_licences(folder: Path, collected: Collection[Path]) -> None:
    """A folder of licences for each owner of the `collected` files, and a list of them."""
    collected = {path.resolve() for path in collected}
    owners = {
        "Table Referee": [ROOT / "LICENSE", ROOT / "api/web/vendor/LICENSES.txt", *ROOT.glob("docs/**/models.md")],
        f"Python {platform.python_version()}": [
            *Path(sys.base_prefix).glob("LICENSE*.txt"),
            *Path(sysconfig.get_path("stdlib")).glob("LICENSE.txt"),
        ],
    }
    for library in map(distribution, sorted({*required(), "pyinstaller"} - {PROJECT})):
        if library.name == "pyinstaller" or not collected.isdisjoint(_files_of(library)):
            licences = [path for path in _files_of(library) if _LICENCE_FILE.match(path.name)]
            # A wheel with no such file names its licence in its metadata.
            named = [path for path in _files_of(library) if path.name == "METADATA"]
            owners[f"{library.name} {library.version}"] = licences or named
    if sys.platform == "linux":
        owners |= _debian_packages(path for path in collected if path.is_relative_to("/usr/lib") and ".so" in path.name)
    for owner, licences in owners.items():
        if not licences:
            sys.exit(f"No licence was found for {owner}, so it cannot go into the download.")
        (folder / owner).mkdir(parents=True)
        for number, path in enumerate(licences, start=1):
            shutil.copyfile(path, folder / owner / f"{number} {path.name}")
    listed = "".join(f"  {owner}\n" for owner in owners)
    note = _GPL_NOTE if any(path.name.startswith(("libx264", "libx265")) for path in collected) else ""
    text = f"This download holds the following, each under the licences in its folder here.\n\n{listed}{note}"
    (folder / "README.txt").write_text(text, encoding="utf-8")


def _files_of(library: Distribution) -> Iterator[Path]:
    top = Path(str(library.locate_file(""))).resolve()
    return (top / file for file in library.files or [])


def _debian_packages(system_libraries: Iterable[Path]) -> dict[str, list[Path]]:
    """dpkg knows a library by /lib or by /usr/lib, which are one folder."""
    patterns = [f"*/{path.relative_to('/usr')}" for path in system_libraries]
    found = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True, check=True).stdout
    names = sorted({line.partition(":")[0] for line in found.splitlines()})
    # Each package's file points to these for the full text of a licence that many share.
    shared = sorted(Path("/usr/share/common-licenses").iterdir())
    return {name: [Path("/usr/share/doc", name, "copyright")] for name in names} | {"Common licences": shared}
