"""An attack as one exchange: targets, the rolls, Karma and damage."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.records import Character
from gm_tracker.core.state import Action
from gm_tracker.games.vault.rules import combat
from gm_tracker.games.vault.rules.actions import apply_attack
from gm_tracker.games.vault.rules.checks import Check, CheckRoll
from gm_tracker.games.vault.rules.combat import Attack, Strike
from gm_tracker.games.vault.rules.damage import DamageRoll
from gm_tracker.games.vault.rules.natures import may_attack
from gm_tracker.games.vault.rules.sheets import Npc, Stalker, sheet_of
from gm_tracker.games.vault.text import tell
from gm_tracker.games.vault.ui.check_stage import CheckStage
from gm_tracker.games.vault.ui.damage_stage import DamageStage
from gm_tracker.games.vault.ui.traits import with_traits
from gm_tracker.text.language import _
from gm_tracker.text.rich import join
from gm_tracker.ui.dock.attacks import begin_attack, entitle_attack
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go, Option, PickStage
from gm_tracker.ui.dock.targets import TargetStage


def attack(panel: Panel, attacker: int, ranged: bool) -> None:
    AttackDialog(panel, Strike(panel.state.character(attacker).who, ranged)).start()


class AttackDialog:
    """Each method is handed the attack so far, so that going back a stage needs no undoing."""

    def __init__(self, panel: Panel, strike: Strike, earlier: Attack | None = None) -> None:
        self._panel, self._strike, self._earlier = panel, strike, earlier

    @property
    def _attacker(self) -> Character:
        return self._panel.state.character(self._strike.attacker.id)

    def start(self) -> None:
        panel, earlier, attacker = self._panel, self._earlier, self._attacker
        begin_attack(panel, attacker, self._strike.ranged, earlier.description if earlier else "")
        panel.ask(TargetStage(panel, attacker.id, self._aim, earlier.targets if earlier else ()))

    def _aim(self, members: Sequence[int]) -> None:
        panel = self._panel
        targets = panel.state.characters(members)
        for target in targets:
            combat.check_hurtable(target)
        so_far = Attack(strike=self._strike, targets=panel.state.who(members))
        entitle_attack(panel, self._attacker, so_far.targets, self._strike.ranged)
        immune = [
            each for each in targets if not may_attack(sheet_of(self._attacker), sheet_of(each))
        ]
        if not immune:
            self._settle(so_far, members)
            return
        template = _("Only creatures of Essence can attack {target}, a Shadow. {name} is a Mortal.")
        if sheet_of(self._attacker).masked:
            template = _(
                "Only creatures of Essence can attack {target}, a Shadow. {name} wears the Mask."
            )
        why = template.format(target=immune[0].name, name=self._attacker.name)
        overruled = replace(so_far, overruled=True)
        options: list[Option[Go]] = [
            Option(_("Choose another target"), panel.back),
            Option(_("Overrule, and attack anyway"), partial(self._settle, overruled, members)),
        ]
        panel.ask(PickStage.of_steps(panel, _("Not allowed"), options, preview=lambda go: why))

    def _settle(self, so_far: Attack, waiting: Sequence[int]) -> None:
        """Each Stalker who is attacked defends, and the GM calls what no player rolls."""
        panel, attacker = self._panel, self._attacker
        if not waiting:
            if isinstance(attacker.sheet, Stalker):
                with_traits(
                    panel, [attacker.id], combat.ATTACK_TRAITS, partial(self._roll_attack, so_far)
                )
            else:
                self._deal(so_far)
            return
        target, rest = panel.state.character(waiting[0]), waiting[1:]
        if isinstance(target.sheet, Stalker):
            with_traits(
                panel,
                [target.id],
                combat.DEFENCE_TRAITS,
                partial(self._defend, so_far, target.id, rest),
            )
        elif isinstance(attacker.sheet, Npc):
            self._call(so_far, target, rest)
        else:
            self._settle(so_far, rest)

    def _call(self, so_far: Attack, target: Character, rest: Sequence[int]) -> None:
        mine, theirs = self._attacker.sheet, target.sheet
        assert isinstance(mine, Npc) and isinstance(theirs, Npc)
        why = _("Attack {attack} against Defence {defence}").format(
            attack=mine.attack, defence=theirs.defence
        )
        hit, miss = (
            Option(_("Hit"), replace(so_far, hit=(*so_far.hit, target.who))),
            Option(_("Miss"), so_far),
        )
        likely = (
            target.who in self._earlier.hit if self._earlier else combat.suggests_hit(mine, theirs)
        )
        first, second = (hit, miss) if likely else (miss, hit)
        caption = _("Your call on {name}").format(name=target.name)
        options = [first._replace(detail=why), second]
        self._panel.ask(
            PickStage(self._panel, caption, options, lambda called: self._settle(called, rest))
        )

    def _defend(self, so_far: Attack, target: int, rest: Sequence[int]) -> None:
        check = combat.defence_check(self._panel.state.character(target), self._attacker)
        is_last = not rest and isinstance(self._attacker.sheet, Npc)
        self._ask_roll(so_far, check, is_last, lambda rolled: self._settle(rolled, rest))

    def _roll_attack(self, so_far: Attack) -> None:
        targets = self._panel.state.characters(who.id for who in so_far.targets)
        self._ask_roll(
            so_far, combat.attack_check(self._attacker, targets, so_far.rolls), True, self._deal
        )

    def _ask_roll(
        self, so_far: Attack, check: Check, is_last: bool, then: Callable[[Attack], None]
    ) -> None:
        def with_roll(roll: CheckRoll) -> Attack:
            return replace(
                so_far, rolls=(*so_far.rolls, roll), hit=so_far.hit + combat.hit_by(roll)
            )

        def ends(roll: CheckRoll) -> str:
            whole = with_roll(roll)
            if not is_last or whole.hit:
                return ""
            return join([tell(whole).headline, self._panel.preview(self._action(whole))], "\n")

        earlier = self._earlier_roll(check)
        if earlier and earlier.check.thresholds:
            check = check.moved(earlier.check.thresholds[0].circumstances)
        self._panel.ask(
            CheckStage(self._panel, check, lambda roll: then(with_roll(roll)), ends, earlier)
        )

    def _earlier_roll(self, check: Check) -> CheckRoll | None:
        rolled = self._earlier.rolls if self._earlier else ()
        return next((roll for roll in rolled if roll.check.who == check.who), None)

    def _deal(self, so_far: Attack) -> None:
        panel, hit = self._panel, [who.id for who in so_far.hit]

        def action(strike: Strike | None, roll: DamageRoll) -> Action:
            return self._action(replace(so_far, strike=strike or so_far.strike, damage=roll))

        def throw() -> None:
            if dice := combat.damage_dice(self._attacker):
                earlier = self._earlier.damage if self._earlier else None
                panel.ask(DamageStage(panel, so_far.strike, dice, hit, action, earlier))
            else:
                panel.finish(self._action(so_far))

        if hit:
            victims = partial(with_traits, panel, hit, combat.VICTIM_TRAITS, throw)
            with_traits(panel, [self._attacker.id], combat.DAMAGE_TRAITS, victims)
        else:
            panel.finish(self._action(so_far))

    def _action(self, whole: Attack) -> Action:
        return partial(apply_attack, attack=replace(whole, description=self._panel.remark))
