"""Runs the benchmarks and prints their figures: `python -m benchmarks [TOPIC...] [--quick]`."""

import argparse
import importlib
import pkgutil
import subprocess
import sys
from pathlib import Path


def topics() -> list[str]:
    """The modules here that have a `run`."""
    folder = Path(__file__).parent
    names = (module.name for module in pkgutil.iter_modules([str(folder)]) if not module.ispkg)
    return [name for name in names if "\ndef run(" in (folder / f"{name}.py").read_text(encoding="utf-8")]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"any of {', '.join(topics())}; all if none")
    parser.add_argument("--quick", action="store_true", help="fewer repeats: to see that they run, not to report")
    args = parser.parse_args()
    if unknown := set(args.topics) - set(topics()):
        parser.error(f"there is no benchmark called {', '.join(sorted(unknown))}")
    if len(args.topics) != 1:
        # A process each, so that one's memory and warm caches do not show in the next.
        command = [sys.executable, "-m", "benchmarks", *["--quick"] * args.quick]
        return max(subprocess.run([*command, topic], check=False).returncode for topic in args.topics or topics())
    print(args.topics[0], flush=True)
    for figure in importlib.import_module(f"benchmarks.{args.topics[0]}").run(args.quick):
        target = f"  (target: {figure.target})" if figure.target else ""
        print(f"  {figure.name:<66} {figure.value:>9.4g} {figure.unit}{target}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
