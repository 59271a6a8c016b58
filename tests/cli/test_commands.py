import csv
import json
import os
import shlex
import subprocess
import sys
from contextlib import closing
from functools import partial

import openpyxl
import pytest

from gm_tracker.cli import main
from gm_tracker.core.forecast.forecast import Forecast
from gm_tracker.core.records import Side
from gm_tracker.games.registry import GAMES
from gm_tracker.games.vault.rules.actions import apply_check
from gm_tracker.games.vault.rules.checks import Check, roll_check
from gm_tracker.play.commands.campaign import WriteNote
from gm_tracker.play.commands.fights import ShowFight
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign
from tests.support import Table, creature, dice, scripted, stalker


@pytest.fixture
def run(capsys):
    def run(line, *more):
        code = main([*shlex.split(line), *map(str, more)])
        return (code, *capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "vault --dice 4 --skill 3 --against 11 --faces 4,4,2,1",
            {"faces": [4, 4, 2, 1], "result": 8, "total": 11, "success": True},
        ),
        (
            "vault --dice 3 --skill -1 --against 6 --faces 226",
            {"faces": [2, 2, 6], "result": 6, "total": 5, "success": False},
        ),
        (
            "vault --dice 3 --faces '1 2 3'",
            {"faces": [1, 2, 3], "result": 3, "total": 3, "success": None},
        ),
        (
            "vault --dice 3 --skill 2 --against 9 --faces =14",
            {"faces": [], "result": 12, "total": 14, "success": True},
        ),
        (
            "damage --dice 4 --cap 5 --resistance 4 --faces 6443",
            {"faces": [6, 4, 4, 3], "damage": 11, "loss": 2},
        ),
        ("damage --dice 3 --faces 652", {"faces": [6, 5, 2], "damage": 13, "loss": None}),
    ],
)
def test_rolls_as_json(run, line, expected):
    code, out, _err = run(f"roll {line} --json")
    assert (code, json.loads(out)) == (0, expected)


@pytest.mark.parametrize(
    ("line", "successes", "true"),
    [
        ("--dice 4 --faces 8,3,1,10,10,4", 3, set()),
        ("--dice 1 --beast 1 --faces 008", 5, {"bestial_critical", "exceptional"}),
        ("--dice 3 --beast 1 --faces '7 4 1'", 0, {"bestial_failure"}),
        ("--dice 2 --again 9 --rote --faces 9182", 2, set()),
        ("--dice -2 --faces 10", 1, {"chance_die"}),
        ("--dice 0 --chance-on 10 --faces 9", 0, {"chance_die"}),
        ("--dice 0 --beast 3 --faces 1", 0, {"chance_die", "critical_failure", "bestial_failure"}),
    ],
)
def test_requiem_rolls(run, line, successes, true):
    answer = json.loads(run(f"roll requiem {line} --json")[1])
    assert (answer["successes"], {key for key in answer if answer[key] is True}) == (
        successes,
        true,
    )


def test_a_seed_repeats_and_another_differs(run):
    first, again, other = (run(f"roll vault --dice 20 --seed {seed}")[1] for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll vault --dice 4 --faces 4427", "A d6 has no 7"),
        ("roll vault --dice 4 --faces 442", "Too few faces"),
        ("roll vault --dice 4 --faces 44211", "Too many faces"),
        ("roll vault --dice 101", "1 to 100"),
        ("roll vault --dice 0", "--dice"),
        ("roll vault --dice many", "not a whole number"),
        ("roll vault", "--dice"),
        ("roll requiem --dice 2 --faces 80", "Too few faces"),
        ("roll requiem --dice 2 --faces 853", "Too many faces"),
        ("roll requiem --dice 2 --again 7", "--again"),
        ("roll", "required"),
        ("roll vault --dice 2 --faces 11 --seed 1", "not allowed"),
        ("roll damage --dice 2 --resistance 0", "--resistance"),
        ("roll damage --dice 2 --cap 7", "1 to 6"),
        ("export nowhere.gmtracker --format json", "is not there"),
        ("--sample vault", "name of the campaign"),
        ("--nonsense", "--nonsense"),
    ],
)
def test_bad_input_is_one_plain_line(run, line, cause):
    code, out, err = run(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_export_holds_everything_while_the_campaign_is_open(run, tmp_path):
    path = tmp_path / "open.gmtracker"
    with closing(create_campaign(path, sample_campaign(GAMES["vault"]))) as session:
        roll = roll_check(Check(dice=4), dice("4421"))
        session.record(roll)
        session.perform(scripted(partial(apply_check, roll=roll)))
        session.undo()
        document = json.loads(run("export --format json", path)[1])
    assert len(document["characters"]) == len(document["fights"][0]["order"]["slots"]) == 15
    assert [entry["kind"] for entry in document["log"]] == ["check_roll", "check", "undone"]
    assert (document["log"][0]["faces"], document["log"][0]["standing"]) == ([4, 4, 2, 1], "undone")


def test_export_writes_a_file_but_never_over_a_campaign(run, tmp_path):
    path, output = tmp_path / "a.gmtracker", tmp_path / "a.json"
    create_campaign(path, sample_campaign(GAMES["vault"])).close()
    before = path.read_bytes()
    assert run("export --format json", path, "--output", output)[0] == 0
    assert json.loads(output.read_bytes())["game"] == "vault"
    assert run("export --format json", path, "--output", path)[0] == 2
    assert path.read_bytes() == before


def python(code):
    code = f"import sys; from gm_tracker.cli import main; {code}"
    kept = {
        key: value
        for key, value in os.environ.items()
        if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"
    }
    return subprocess.run([sys.executable, "-c", code], env=kept, capture_output=True, text=True)


def test_rolling_does_not_load_qt():
    done = python("main('roll vault --dice 2'.split()); print('PySide6' in sys.modules)")
    assert done.stdout.splitlines()[-1] == "False"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_explained():
    done = python("sys.exit(main([]))")
    assert (done.returncode, "xvfb" in done.stderr, "Traceback" in done.stderr) == (1, True, False)


def test_a_missing_library_says_what_to_install():
    done = python("sys.modules['PySide6.QtWidgets'] = None; sys.exit(main([]))")
    assert (done.returncode, "install" in done.stderr, "Traceback" in done.stderr) == (
        1,
        True,
        False,
    )


@pytest.mark.parametrize(("game", "varied"), [("vault", "cultist"), ("requiem", "Docker 2")])
def test_a_forecast_repeats_with_its_seed(run, tmp_path, monkeypatch, game, varied):
    monkeypatch.setattr(Forecast.run, "__defaults__", (100,))
    state = sample_campaign(GAMES[game])
    with closing(create_campaign(tmp_path / "a", state)) as session:
        session.perform(ShowFight(None))
    assert run("forecast", tmp_path / "a")[::2] == (
        2,
        "gm-tracker: A forecast needs someone standing on each side.\n",
    )
    line = f"forecast --seed 1 --fight '{state.fight.name}'"
    figures = json.loads(run(line, "--json", tmp_path / "a")[1])
    assert (figures["fights"], 0.5 < figures["win"] <= 1, 0 < figures["margin"] < 0.1) == (
        100,
        1,
        1,
    )
    said = run(line, "--vary", varied, tmp_path / "a")[1]
    assert f"The party wins {figures['win']:.0%}" in said and "by the number of" in said


def test_a_forecast_names_the_sheet_that_lacks_a_trait(run, tmp_path):
    table = Table()
    table.add("Ash", stalker(strength=None), Side.PARTY)
    table.add("Foe", creature())
    create_campaign(tmp_path / "a", table.state).close()
    assert run("forecast --json", tmp_path / "a") == (
        2,
        "",
        "gm-tracker: The forecast needs more on the sheet of Ash: Strength.\n",
    )


def test_an_encoding_is_named_and_can_be_given(run, tmp_path):
    (tmp_path / "a").write_bytes("Name,Wits\nHélène la Désespérée,3\n".encode("cp1252"))
    line = "import --game requiem --dry-run"
    assert "read as Windows-1252" in run(line, tmp_path / "a")[1]
    assert run(line, "--encoding", "mac-roman", tmp_path / "a")[1].startswith("HÈl")
    assert [run(line, "--encoding", each, tmp_path / "a")[0] for each in ("utf-8", "x", "zip")] == [
        2
    ] * 3


@pytest.mark.parametrize(("as_csv", "as_xlsx"), [("csv", "xlsx"), ("roster", "roster-xlsx")])
def test_an_xlsx_export_has_the_rows_of_the_csv(run, tmp_path, as_csv, as_xlsx):
    with closing(create_campaign(tmp_path / "a", sample_campaign(GAMES["vault"]))) as session:
        session.perform(WriteNote("knife;=1+1"))
    for each in (as_csv, as_xlsx):
        assert (
            run("export --format", each, "--output", tmp_path / f"out.{each}", tmp_path / "a")[0]
            == 0
        )
    with (tmp_path / f"out.{as_csv}").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    with (tmp_path / f"out.{as_xlsx}").open("rb") as file:
        cells = openpyxl.load_workbook(file).active.values
    assert [["" if each is None else str(each) for each in row] for row in cells] == rows
    assert len(rows) > 1
