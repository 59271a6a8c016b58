"""`gm-tracker export`."""

import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from gm_tracker.cli.parser import Parser
from gm_tracker.storage.campaign_file import CampaignFile
from gm_tracker.storage.log_reader import LogReader
from gm_tracker.text.language import _
from gm_tracker.transfer.export_json import campaign_json
from gm_tracker.transfer.exports import save_export


def parser() -> Parser:
    export = Parser(prog="gm-tracker export", description=_("Write a campaign out."))
    export.add_argument("campaign", type=Path, metavar="CAMPAIGN", help=_("a campaign file"))
    export.add_argument("--format", choices=["json"], required=True)
    export.add_argument(
        "--output", type=Path, metavar="FILE", help=_("write here instead of printing")
    )
    export.set_defaults(run=_export)
    return export


def _export(arguments: Namespace) -> None:
    with closing(CampaignFile.snapshot(arguments.campaign)) as file:
        data = campaign_json(file.read_state(), LogReader(file))
    if arguments.output:
        save_export(arguments.output, data)
    else:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
