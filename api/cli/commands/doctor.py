"""`tableref doctor`."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import typer

from api.cli import options
from api.cli.findings import Finding, Outcome, check_libraries
from api.cli.output import JsonFlag, print_json


def command(
    *,
    source: options.Source = None,
    port: options.Port = options.PORT,
    data: options.Data = None,
    as_json: JsonFlag = False,
) -> None:
    """Check the libraries, the camera and its real frame rate, the port and the data folder, and say what to do."""
    findings = []
    for finding in _findings(source, port, data):
        findings.append(finding)
        if not as_json:
            print(f"{finding.outcome.upper():<8}{finding.topic}: {finding.text}", flush=True)
    if as_json:
        print_json({"findings": [asdict(finding) for finding in findings]})
    if any(finding.outcome is Outcome.PROBLEM for finding in findings):
        raise typer.Exit(1)


def _findings(source: str | None, port: int, data: Path | None) -> Iterator[Finding]:
    yield (libraries := check_libraries())
    if libraries.outcome is Outcome.OK:
        from api.cli.checkup import check_all

        yield from check_all(source, port, data)
