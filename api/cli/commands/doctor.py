"""`tableref doctor`."""

from dataclasses import asdict

import typer

from api.cli import options
from api.cli.output import JsonFlag, print_json


def command(
    *,
    source: options.Source = None,
    port: options.Port = options.PORT,
    data: options.Data = None,
    as_json: JsonFlag = False,
) -> None:
    """Check the camera and its real frame rate, the models, the port and the data folder, and say what to do."""
    from api.cli.checkup import Outcome, check_all

    findings = []
    for finding in check_all(source, port, data):
        findings.append(finding)
        if not as_json:
            print(f"{finding.outcome.upper():<8}{finding.topic}: {finding.text}", flush=True)
    if as_json:
        print_json({"findings": [asdict(finding) for finding in findings]})
    if any(finding.outcome is Outcome.PROBLEM for finding in findings):
        raise typer.Exit(1)
