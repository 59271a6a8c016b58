"""The odds of a pool."""

from gm_tracker.games.requiem.rules.odds import PoolOdds
from gm_tracker.text.figures import percent
from gm_tracker.text.language import _
from gm_tracker.text.rich import join


def pool_odds(odds: PoolOdds, has_beast: bool) -> str:
    template = (
        _(
            "{success} to succeed, {critical} critical, "
            "{bestial_critical} Bestial critical, {bestial_failure} Bestial failure"
        )
        if has_beast
        else _("{success} to succeed, {critical} critical")
    )
    return template.format(
        success=percent(odds.success),
        critical=percent(odds.critical),
        bestial_critical=percent(odds.bestial_critical),
        bestial_failure=percent(odds.bestial_failure),
    )


def in_brief(odds: PoolOdds | None, with_willpower: PoolOdds | None, has_beast: bool) -> str:
    """For one line of the dialog. `odds` is None once the dice are in."""
    if odds is None:
        assert with_willpower is not None
        return _("With Willpower: {odds}").format(odds=in_brief(with_willpower, None, has_beast))
    template = (
        _("{success} ({boosted} with Willpower)") if with_willpower else _("{success} to succeed")
    )
    boosted = percent(with_willpower.success) if with_willpower else ""
    bestial = _("Bestial: critical {critical}, failure {failure}").format(
        critical=percent(odds.bestial_critical), failure=percent(odds.bestial_failure)
    )
    return join(
        [
            template.format(success=percent(odds.success), boosted=boosted),
            _("critical {chance}").format(chance=percent(odds.critical)),
            bestial if has_beast else "",
        ]
    )
