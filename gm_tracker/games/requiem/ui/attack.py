"""An attack as one exchange: targets, weapon, the pool, any Dodge, and damage."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.limits import AMOUNT
from gm_tracker.core.numbers import is_number, read_number
from gm_tracker.core.records import Character, Who
from gm_tracker.core.state import Action
from gm_tracker.games.requiem.rules import combat
from gm_tracker.games.requiem.rules.actions import Attack, apply_attack
from gm_tracker.games.requiem.rules.pools import Plan, Purpose
from gm_tracker.games.requiem.rules.sheets import MODIFIER, UNARMED, Style, Weapon, sheet_of
from gm_tracker.games.requiem.text import rolls as words
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.ui.modifiers import Switch, simultaneous
from gm_tracker.games.requiem.ui.pool_stage import PoolStage
from gm_tracker.games.requiem.ui.rolling import Rolling, Rolls
from gm_tracker.text.language import _
from gm_tracker.text.phrases import signed
from gm_tracker.text.rich import join
from gm_tracker.ui.dock.attacks import begin_attack, entitle_attack
from gm_tracker.ui.dock.confirm import finish_or_confirm
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Option, PickStage, matching
from gm_tracker.ui.dock.targets import TargetStage


def attack(panel: Panel, attacker: int, ranged: bool) -> None:
    AttackDialog(panel, attacker, ranged).start()


class AttackDialog:
    def __init__(
        self, panel: Panel, attacker: int, ranged: bool, earlier: Attack | None = None
    ) -> None:
        self._panel, self._id, self._ranged, self._earlier = panel, attacker, ranged, earlier
        self._rolling = Rolling(panel, earlier.rolls + earlier.dodges if earlier else ())
        self._dodging: tuple[Who, ...] = ()

    @property
    def _attacker(self) -> Character:
        return self._panel.state.character(self._id)

    def start(self) -> None:
        panel, earlier = self._panel, self._earlier
        begin_attack(panel, self._attacker, self._ranged, earlier.description if earlier else "")
        panel.ask(TargetStage(panel, self._id, self._arm, earlier.targets if earlier else ()))

    def _arm(self, members: Sequence[int]) -> None:
        panel = self._panel
        for target in panel.state.characters(members):
            combat.check_hurtable(target)
        targets = panel.state.who(members)
        entitle_attack(panel, self._attacker, targets, self._ranged)
        owned = [
            each
            for each in sheet_of(self._attacker).weapons
            if each.style.is_ranged == self._ranged
        ]
        styles = (Style.FIREARMS, Style.THROWN) if self._ranged else (Style.WEAPONRY,)
        usual = [
            *([self._earlier.weapon] if self._earlier else []),
            *owned,
            *([] if self._ranged else [UNARMED]),
        ]

        def option(weapon: Weapon) -> Option[Weapon]:
            return Option(
                terms.weapon(weapon), weapon, f"{signed(weapon.damage)} {terms.field(weapon.harm)}"
            )

        def options(text: str) -> list[Option[Weapon]]:
            if is_number(text, signed=True):
                return [option(Weapon("", style, read_number(text, MODIFIER))) for style in styles]
            return matching(
                text,
                [
                    option(each)
                    for each in dict.fromkeys((*usual, *(Weapon("", style, 1) for style in styles)))
                ],
            )

        hint = _("A weapon, or the damage modifier of another")
        panel.ask(PickStage(panel, _("Weapon"), options, partial(self._roll, targets), hint=hint))

    def _defense(self, so_far: Attack) -> int:
        standing = [who.id for who in so_far.targets if who not in self._dodging]
        return combat.defense_against(self._panel.state, so_far.weapon, standing)

    def _roll(self, targets: tuple[Who, ...], weapon: Weapon) -> None:
        state, attacker = self._panel.state, self._attacker
        so_far = Attack(attacker=attacker.who, targets=targets, weapon=weapon)
        able = tuple(who for who in targets if combat.can_dodge(state, who.id, weapon))
        before = self._earlier.dodging if self._earlier else ()
        self._dodging = tuple(
            who for who in able if state.spent(who.id, combat.DODGING) or who in before
        )

        def extras(stage: PoolStage) -> list[Switch]:
            plan = stage.plan

            def dodge() -> None:
                self._dodging = () if self._dodging else able
                stage.replan(replace(plan, defense=self._defense(so_far)))

            all_out = partial(stage.replan, replace(plan, all_out=not plan.all_out))
            return [
                *(
                    []
                    if self._ranged
                    else [Switch("L", _("All-out attack"), plan.all_out, all_out)]
                ),
                *(
                    [Switch("D", _("The target dodges"), bool(self._dodging), dodge)]
                    if able
                    else []
                ),
                simultaneous(self._panel, plan, stage.replan),
            ]

        pool = combat.attack_terms(sheet_of(attacker), weapon)
        plan = Plan(
            who=attacker.who, terms=pool, purpose=Purpose.ATTACK, defense=self._defense(so_far)
        )
        self._rolling.roll_with_others(plan, partial(self._dodge, so_far), extras)

    def _dodge(self, so_far: Attack, done: Rolls) -> None:
        so_far = replace(so_far, rolls=done, dodging=self._dodging)
        needed = self._dodging if done[0].roll.successes else ()
        plans = [combat.dodge_plan(self._panel.state, who) for who in needed]
        self._rolling.roll_each(
            plans, done, lambda every: self._deal(replace(so_far, dodges=every[len(done) :]))
        )

    def _deal(self, so_far: Attack) -> None:
        panel = self._panel
        targets = panel.state.characters(who.id for who in so_far.targets)

        def dealing(points: int | None) -> Attack:
            dodges = [each.roll for each in so_far.dodges]
            landed = combat.hits(targets, so_far.weapon, so_far.rolls[0].roll, dodges, points)
            return replace(so_far, hits=landed, overruled=points is not None)

        def options(text: str) -> list[Option[Attack]]:
            whole = dealing(read_number(text, AMOUNT) if text.strip() else None)
            workings = dict.fromkeys(
                words.hit_working(hit, whole.weapon, whole.overruled) for hit in whole.hits
            )
            return [Option(join(workings), whole)]

        if not dealing(None).hits:
            finish_or_confirm(panel, self._action(so_far))
            return
        panel.ask(
            PickStage(
                panel,
                _("Damage"),
                options,
                lambda whole: panel.finish(self._action(whole)),
                hint=_("To overrule it, type the damage before armour"),
                text=str(was.hits[0].points) if (was := self._earlier) and was.overruled else "",
                preview=lambda whole: panel.preview(
                    self._action(whole), _("No damage gets through.")
                ),
                primary=_("Apply"),
            )
        )

    def _action(self, whole: Attack) -> Action:
        return partial(apply_attack, attack=replace(whole, description=self._panel.remark))
