import csv
import io
import json
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial

import pytest

from gm_tracker.cli import main
from gm_tracker.core.characters import cast
from gm_tracker.core.fight import fights
from gm_tracker.core.records import Character
from gm_tracker.games.registry import GAMES
from gm_tracker.play import history
from gm_tracker.play.commands.campaign import WriteNote
from gm_tracker.storage.errors import FileFault
from gm_tracker.storage.file import atomic
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign
from tests.support import refused, scripted
from tests.transfer.files import BESTIARY, text


@pytest.fixture
def export(tmp_path, capsysbinary, monkeypatch):
    """Two evenings: the first runs past midnight, and the second is in another fight."""
    start = datetime(2030, 3, 1, 23, 30).astimezone()
    clock = type(
        "Clock",
        (),
        {
            "now": staticmethod(
                iter(start + timedelta(hours=h) for h in (0, 1, 1, 170, 170)).__next__
            )
        },
    )
    monkeypatch.setattr(history, "datetime", clock)
    path = tmp_path / "c.gmtracker"
    with closing(create_campaign(path, sample_campaign(GAMES["vault"]))) as session:
        for name in ("=1+1", "<b>x</b>"):
            session.perform(scripted(partial(cast.add, model=Character(name=name))))
        session.perform(WriteNote("*a* [b](c)\n# d"))
        session.perform(scripted(partial(fights.create, name="Pier")))
        session.perform(WriteNote("later"))

    def export(*arguments):
        assert main(["export", str(path), "--format", *arguments]) == 0
        return capsysbinary.readouterr().out.decode("utf-8-sig")

    return export


def test_a_gms_text_stays_text_in_every_format(export):
    assert "<b>" not in export("html") + export("markdown")
    assert "&lt;b&gt;x&lt;/b&gt;" in export("html")
    assert "\\*a\\* \\[b\\](c) · \\# d" in export("markdown")
    cells = [cell for row in csv.reader(io.StringIO(export("csv"))) for cell in row]
    assert ("'=1+1 joins" in cells, [cell for cell in cells if cell.startswith("=")]) == (True, [])
    assert json.loads(export("json"))["log"][0]["who"][0]["name"] == "=1+1"


@pytest.mark.parametrize(
    ("part", "kinds"),
    [
        (["--evening", "2030-03-01"], ["joined", "joined", "note"]),
        (["--evening", "last"], ["fight_changed", "note"]),
        (["--fight", "pier"], ["fight_changed", "note"]),
    ],
)
def test_one_evening_or_one_fight(export, part, kinds):
    assert [row["kind"] for row in csv.DictReader(io.StringIO(export("csv", *part)))] == kinds


def test_what_is_made_secret_in_a_later_fight_stays_in_its_own(tmp_path, capsys):
    path = tmp_path / "c.gmtracker"
    with closing(create_campaign(path, sample_campaign(GAMES["vault"]))) as session:
        session.perform(WriteNote("earlier"))
        session.perform(scripted(partial(fights.create, name="Pier")))
        session.keep_secret(1)

    def report(*part):
        assert main(["export", str(path), "--format", "markdown", *part]) == 0
        return capsys.readouterr().out

    assert "earlier" in report().partition("Pier")[0]
    assert "earlier" not in report("--fight", "pier")


def test_a_failed_export_leaves_the_old_file_and_no_other(tmp_path):
    path = tmp_path / "report.html"
    path.write_text("old")
    with refused(FileFault.DISK_FULL), atomic.staged(path, overwrite=True) as scratch:
        scratch.write_text("half")
        raise OSError(28, "No space left on device")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_import_from_the_command_line(tmp_path, capsys):
    roster, campaign = tmp_path / "r.csv", tmp_path / "c.gmtracker"
    roster.write_text(text(BESTIARY), encoding="utf-8")
    line = ["import", str(roster), "--game", "vault"]
    assert main([*line, "--dry-run", "--json"]) == 0
    first = json.loads(capsys.readouterr().out)["combatants"][0]
    assert (first["name"], first["nature"], first["vitality"], campaign.exists()) == (
        "Lamplighter",
        "mortal",
        4,
        False,
    )
    into = [*line, "--into", str(campaign)]
    assert [main(into), main(into), main([*into, "--existing", "keep-both"])] == [0, 2, 0]
    assert "--existing" in capsys.readouterr().err
    main(["export", str(campaign), "--format", "json"])
    assert len(json.loads(capsys.readouterr().out)["library"]) == 6
