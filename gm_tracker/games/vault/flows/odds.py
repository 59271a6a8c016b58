"""What the Vault's dice dialogs ask about their odds."""

from collections.abc import Iterator

from gm_tracker.core.dice.chances import Chances, mean
from gm_tracker.core.dice.throws import Faces
from gm_tracker.core.records import Who
from gm_tracker.core.value import Value
from gm_tracker.games.vault.rules import karma, odds
from gm_tracker.games.vault.rules.checks import Check, CheckRoll, kept_faces
from gm_tracker.games.vault.rules.damage import Blow
from gm_tracker.games.vault.rules.damage_odds import BlowOdds, blow_odds, damage_chances
from gm_tracker.games.vault.rules.settings import VaultSettings
from gm_tracker.games.vault.rules.sheets import VaultSheet
from gm_tracker.games.vault.text import odds as words
from gm_tracker.play.questions.shown import Plot
from gm_tracker.text.figures import tenths
from gm_tracker.text.language import _
from gm_tracker.text.rich import join


class CheckOdds(Value, frozen=True):
    check: Check
    rerolls: int = 0
    kept: Faces = ()

    def plain(self) -> "CheckOdds":
        return CheckOdds(self.check, kept=self.kept)

    @property
    def _thresholds(self) -> list[int]:
        return sorted({each.value for each in self.check.thresholds})

    def lines(self) -> Iterator[str | None]:
        if not self._thresholds:
            average = mean((yield from odds.totals(self.check, self.kept)))
            yield _("{total} on average").format(total=tenths(average))
            return
        said: dict[int, str] = {}
        for threshold in self._thresholds:
            said[threshold] = words.check_odds(odds.success(self.check, threshold, self.kept))
            yield self._joined(said)
        for threshold in self._thresholds if self.rerolls else ():
            chances = yield from karma.with_karma(self.check, threshold, self.rerolls)
            line = words.check_odds(odds.success(self.check, threshold), chances)
            said[threshold] = join([line, "" if chances else words.karma_not_counted()])
            yield self._joined(said)

    def _joined(self, said: dict[int, str]) -> str:
        is_alone = len(self._thresholds) == 1
        return join((line if is_alone else words.against(at, line) for at, line in said.items()))

    def plot(self) -> Iterator[Plot | None]:
        totals = yield from odds.totals(self.check, self.kept)
        yield Plot(_("Chance of each total"), totals, self._thresholds)


class RerollOdds(Value, frozen=True):
    """The dice that the GM has picked, beside the best pick."""

    roll: CheckRoll
    picked: frozenset[int]

    def plain(self) -> "RerollOdds":
        return self

    @property
    def _odds(self) -> CheckOdds:
        return CheckOdds(self.roll.check, kept=kept_faces(self.roll, self.picked))

    def lines(self) -> Iterator[str | None]:
        advice = words.advice(karma.advice_for(self.roll))
        for line in self._odds.lines():
            yield line and join([line, advice])

    def plot(self) -> Iterator[Plot | None]:
        return self._odds.plot()


class DamageOdds(Value, frozen=True):
    dice: int
    blows: tuple[Blow, ...]
    sheets: tuple[VaultSheet, ...]
    settings: VaultSettings

    def plain(self) -> "DamageOdds":
        return self

    def lines(self) -> Iterator[str | None]:
        by_cap: dict[int, Chances] = {}
        alike: dict[BlowOdds, list[Who]] = {}
        for blow, sheet in zip(self.blows, self.sheets, strict=True):
            cap = blow.cap.value
            if cap not in by_cap:
                by_cap[cap] = yield from damage_chances(self.dice, cap)
            found = yield from blow_odds(by_cap[cap], sheet, self.settings, blow.resistance)
            alike.setdefault(found, []).extend(filter(None, [blow.target]))
        yield join((words.blow_odds(targets, found) for found, targets in alike.items()))

    def plot(self) -> Iterator[Plot | None]:
        """For the first target."""
        blow = self.blows[0]
        assert blow.target is not None
        damage = yield from damage_chances(self.dice, blow.cap.value)
        felling = (
            yield from blow_odds(damage, self.sheets[0], self.settings, blow.resistance)
        ).felling_damage
        if felling is None:
            yield Plot(_("Damage, which cannot fell {name}").format(name=blow.target.name), damage)
        else:
            title = _("Damage, and what fells {name}").format(name=blow.target.name)
            yield Plot(title, damage, [felling])
