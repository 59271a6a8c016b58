"""Times the odds and icepool: `python -m tests.benchmarks.odds`. See docs/odds-method.md."""

import gc
import os
import platform
import subprocess
import sys
from collections import deque
from functools import partial
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import icepool
from PySide6.QtWidgets import QApplication

from gm_tracker.core.characters import cast
from gm_tracker.core.forecast.forecast import Forecast
from gm_tracker.core.records import Side
from gm_tracker.core.state import Draft
from gm_tracker.games.registry import GAMES, PACKAGES
from gm_tracker.games.requiem.flows.odds import odds_of
from gm_tracker.games.requiem.rules import rolls
from gm_tracker.games.requiem.rules.pools import Plan, build_pool
from gm_tracker.games.vault.flows.odds import CheckOdds, DamageOdds
from gm_tracker.games.vault.rules import karma, odds
from gm_tracker.games.vault.rules.checks import Check, Threshold
from gm_tracker.games.vault.rules.combat import aim
from gm_tracker.games.vault.rules.settings import VaultSettings
from gm_tracker.storage.home import Preferences
from gm_tracker.transfer.campaigns import sample_campaign
from gm_tracker.ui.widgets import theme
from tests import oracle
from tests.benchmarks.keys import unpack_release
from tests.support import Table, creature, stalker
from tests.ui.driver import Gm

AS_RELEASED = """
from random import Random
from time import perf_counter
from gm_tracker.games.registry import GAMES
from gm_tracker.games.vault.rules.forecast import Forecast
from gm_tracker.transfer.campaigns import sample_campaign
state, start = sample_campaign(GAMES["vault"]), perf_counter()
list(Forecast(state).run(Random(1)))
print(perf_counter() - start)
"""
TEN_DICE, NEED = (6, 6, 5, 5, 4, 4, 3, 3, 2, 1), 20


def uncached(work, times=7):
    """The median in ms, with every cache of ours and of icepool's pools emptied each time."""
    taken = []
    for _ in range(times):
        for cached in (odds._choices, odds._ways_within, karma._best_faces):
            cached.cache_clear()
        icepool.Pool.clear_cache()
        start = perf_counter()
        work()
        taken.append(1000 * (perf_counter() - start))
    return median(taken)


def report(what, taken, target=None, note=""):
    verdict = "" if target is None else f"{'within' if taken <= target else 'MISSES'} {target} ms"
    print(f"{what:<58}{taken:9.1f} ms  {verdict}{note}")


def advice():
    ours = uncached(partial(karma.advise, TEN_DICE, NEED))
    report("Karma advice, 10 dice", ours, 10)
    whole_faces = [
        tuple(face for face in TEN_DICE if face in held)
        for size in range(6)
        for held in combinations(range(1, 7), size)
    ]
    for keeps in (whole_faces, oracle.keeps(TEN_DICE)):
        search = partial(oracle.icepool_best_reroll, TEN_DICE, NEED, keeps)
        assert search() == karma.advise(TEN_DICE, NEED).chance
        theirs = uncached(search, 3)
        report(
            f"  icepool, over {len(keeps)} keeps", theirs, note=f"{theirs / ours:.0f} times ours"
        )
    largest = tuple(at % 6 + 1 for at in range(100))
    report("Karma advice, 100 dice", uncached(partial(karma.advise, largest, 150)))


def lines_of(question):
    return uncached(lambda: list(question.lines()))


def dialogs():
    checks = [Check(dice=7, thresholds=(Threshold(need),)) for need in range(1, 44)]
    for label, rerolls in (("Karma once", 1), ("Karma at will", karma.MOST_REROLLS)):
        worst = max(lines_of(CheckOdds(check, rerolls)) for check in checks)
        report(f"Check, 7 dice, worst threshold, {label}", worst, 16)
    table = Table()
    table.add("Foe", creature())
    blows = aim(table.state, None, [table.id("Foe")])
    report("Damage, 7 dice", lines_of(DamageOdds(7, blows, (creature(),), VaultSettings())), 16)
    state = Table("requiem").state
    roll = rolls.begin(build_pool(state, Plan(terms=(20,), again=8, rote=True, beast_dice=5)))
    ours = lines_of(odds_of(state, roll, roll))
    report("Requiem, 20 dice, 8-again, rote, Beast, with Willpower", ours, 16)
    theirs = uncached(partial(oracle.icepool_pool, roll.pool), 3)
    report("  icepool, without Willpower", theirs, note=f"{theirs / ours:.0f} times ours")


def longest_pause(is_busy):
    """In ms, the longest that a key would wait while the window works."""
    longest = 0
    while is_busy():
        start = perf_counter()
        QApplication.processEvents()
        longest = max(longest, perf_counter() - start)
    return 1000 * longest


def large_pool(dice, defence):
    table = Table()
    table.add("Ash", stalker(dexterity=dice), Side.PARTY)
    table.add("Foe", creature(defence=defence))
    table.start(Ash=20)
    gm = Gm().launch(state=table.state)
    gm.keys("a <Enter> c")
    view = gm.panel.stage.odds_view
    report(f"Longest pause, odds and chart of {dice} dice", longest_pause(lambda: view.is_working))
    gm.quit()


def forecast(game):
    gm = Gm().launch(game)
    start = perf_counter()
    gm.keys("<Ctrl+B>")
    pause = longest_pause(lambda: gm.panel.stage.is_running)
    report(f"Forecast of the {game} sample, in the window", 1000 * (perf_counter() - start))
    report("Longest pause during it", pause)
    gm.quit()


def seconds_to_forecast(game, copies):
    draft = Draft(sample_campaign(GAMES[game]))
    for members in [draft.present] * (copies - 1):
        cast.duplicate(draft, members)
    start = perf_counter()
    deque(Forecast(draft, PACKAGES[game].tactics()).run(Random(1)), maxlen=0)
    return perf_counter() - start


def forecasts():
    with TemporaryDirectory() as folder:
        release = unpack_release(Path(folder))
        old = float(subprocess.check_output([sys.executable, "-c", AS_RELEASED], cwd=release))
    report("2,000 fights of the vault sample, in 0.2.0", 1000 * old)
    for game in GAMES:
        one, ten = (seconds_to_forecast(game, copies) for copies in (1, 10))
        report(f"2,000 fights of the {game} sample", 1000 * one, 1000)
        report("The same with ten of everyone", 1000 * ten, round(10_000 * one))


def main():
    print(f"Python {platform.python_version()}, icepool {icepool.__version__}")
    advice()
    dialogs()
    forecasts()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    theme.apply(QApplication(theme.QT_ARGUMENTS), Preferences())
    gc.freeze()  # As the program does; icepool has left much behind for a collection to walk.
    pools = partial(large_pool, 20, 40), partial(large_pool, 100, 120)
    for run in (*(partial(forecast, game) for game in GAMES), *pools):
        with TemporaryDirectory() as home:
            os.environ["GM_TRACKER_HOME"] = home
            run()


if __name__ == "__main__":
    main()
