import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(*arguments):
    return subprocess.check_output([sys.executable, *arguments], cwd=ROOT, text=True)


def test_both_samples_are_played_to_their_end_without_qt():
    played = [line.split() for line in run("-m", "tests.play.whole_fights").splitlines()]
    assert [game for game, _rounds, _fallen in played] == ["vault", "requiem"]
    assert all(int(rounds) > 1 and int(fallen) >= 4 for _game, rounds, fallen in played)


def test_only_the_game_in_use_is_loaded():
    script = (
        "import sys; from gm_tracker.games.registry import PACKAGES, window_for; "
        "import gm_tracker.cli.dispatch, gm_tracker.ui.shell.app; "
        "own = PACKAGES['requiem']; own.rules, own.flows, own.words, own.commands; "
        "window_for(own.rules); "
        "print([name for name in sys.modules if 'games.vault.' in name])"
    )
    assert run("-c", script).strip() == "['gm_tracker.games.vault.package']"
