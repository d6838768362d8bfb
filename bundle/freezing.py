"""Tells PyInstaller what goes into the download, and which programs to make of it."""

import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import copy_metadata

from bundle.libraries import PROJECT, ROOT, unwanted_modules, write_licences

NAME = "Table Referee"
ICON = str(ROOT / "bundle" / "icon.png")
WHEEL = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]
PACKAGES = [package for package in WHEEL["packages"] if package != "tableref"]
"""The library's front door is of no use without a Python of one's own."""

VISUAL_CPP = ("msvcp140.dll", "msvcp140_1.dll", "vcruntime140.dll", "vcruntime140_1.dll")
"""What onnxruntime needs of Microsoft's runtime, which a new Windows lacks."""
MAC_DECLARATIONS = {
    "NSCameraUsageDescription": "Table Referee watches the table to keep the score. No picture goes to the internet.",
    "NSLocalNetworkUsageDescription": "Table Referee lets your phone or network camera join the game.",
    "NSCameraUseContinuityCameraDeviceType": True,
    # Or macOS slows the referee down whenever the browser hides its window.
    "NSAppSleepDisabled": True,
    "LSMinimumSystemVersion": "14.0",
}
_FOR_C_PROGRAMS = re.compile(r"(lib)?onnxruntime\.")
"""onnxruntime's wheel holds the whole library a second time, which its Python module does not load."""


def freeze() -> None:
    sources = [path for package in PACKAGES for path in _files_in(ROOT / package) if path.suffix == ".py"]
    found = Analysis(
        [str(ROOT / "bundle" / "main.py")],
        pathex=[str(ROOT)],
        # Commands, routes and games are found by listing their packages, so no import names them.
        hiddenimports=[*map(_module_name, sources), *_loaded_lazily(sources)],
        datas=[*_own_files(), *copy_metadata(PROJECT)],
        excludes=unwanted_modules(),
        # pydantic reads the API's descriptions from the source.
        module_collection_mode=dict.fromkeys(PACKAGES, "pyz+py"),
    )
    binaries = [each for each in found.binaries if not _FOR_C_PROGRAMS.match(Path(each[0]).name)]
    if sys.platform == "linux":
        binaries = [(name, _without_debugging(source, kind), kind) for name, source, kind in binaries]
    if sys.platform == "win32":
        binaries = [each for each in binaries if each[0].lower() not in VISUAL_CPP]
        binaries += [(path.name, str(path), "BINARY") for path in _visual_cpp_runtime()]

    modules = PYZ(found.pure)
    executables = [
        EXE(modules, found.scripts, exclude_binaries=True, name="tableref", console=sys.platform != "darwin")
    ]
    if sys.platform == "win32":
        # A Windows program either always opens a terminal or cannot print to one, so there are two.
        executables.append(EXE(modules, found.scripts, exclude_binaries=True, name=NAME, console=False, icon=ICON))
    folder = COLLECT(*executables, binaries, found.datas, name="program")
    if sys.platform == "darwin":
        BUNDLE(
            folder,
            name=f"{NAME}.app",
            icon=ICON,
            version=version(PROJECT),
            bundle_identifier="org.table-referee.tableref",
            info_plist={"CFBundleName": NAME, **MAC_DECLARATIONS},
        )
    collected = [Path(source) for _, source, kind in (*found.pure, *binaries, *found.datas) if kind != "SYMLINK"]
    write_licences(Path(CONF["distpath"], "Licences"), collected)


def _files_in(place: Path) -> list[Path]:
    paths = [place] if place.is_file() else sorted(place.rglob("*"))
    return [path for path in paths if path.is_file() and "__pycache__" not in path.parts]


def _module_name(source: Path) -> str:
    return ".".join(source.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def _loaded_lazily(sources: list[Path]) -> set[str]:
    """These two libraries import a subpackage when it is first named, as in `scipy.optimize.linear_sum_assignment`."""
    return {name for path in sources for name in re.findall(r"\b(?:scipy|skimage)\.\w+", path.read_text("utf-8"))}


def _own_files() -> Iterator[tuple[str, str]]:
    """All but the code that the wheel holds, such as models, pages and the manual, each with its folder there."""
    places = {each: each for each in (*PACKAGES, "bundle/texts.json", "bundle/icon.png")} | WHEEL["force-include"]
    for source, target in places.items():
        for path in _files_in(ROOT / source):
            if path.suffix != ".py":
                yield str(path), str(Path(target, path.relative_to(ROOT / source)).parent)


def _without_debugging(source: str, kind: str) -> str:
    """A Python that was compiled here may have 25 MB of symbols. The wheels' libraries break when they are stripped."""
    path = Path(source)
    is_pythons = kind != "SYMLINK" and (path.name.startswith("libpython") or path.parent.name == "lib-dynload")
    if not (is_pythons and b".debug_info" in path.read_bytes()):
        return source
    stripped = str(Path(CONF["workpath"], path.name))
    subprocess.run(["strip", "--strip-debug", "-o", stripped, source], check=True)
    return stripped


def _visual_cpp_runtime() -> list[Path]:
    """All from one folder. PyInstaller would take each from anywhere on the path, and an old one crashes."""
    for folder in (Path(sys.base_prefix), Path(os.environ["SYSTEMROOT"], "System32")):
        if all((folder / name).is_file() for name in VISUAL_CPP):
            return [folder / name for name in VISUAL_CPP]
    sys.exit("Install the Microsoft Visual C++ Redistributable: the download brings this computer's copy with it.")
