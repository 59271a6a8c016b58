"""A forecast's figures, and what it takes for granted."""

from collections import defaultdict

from gm_tracker.core.forecast.forecast import FIGHTS, Forecast
from gm_tracker.core.forecast.playing import MOST_ROUNDS, Ending, fighters
from gm_tracker.core.powers import Power
from gm_tracker.core.records import Side
from gm_tracker.core.typed.names import stem
from gm_tracker.text import phrases
from gm_tracker.text.figures import percent, tenths
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.rich import Rich, Tone, fill, toned


def verdict(forecast: Forecast) -> Rich:
    return fill(
        _("The party wins {chance} of the time, give or take {margin} points."),
        chance=toned(percent(forecast.figures.share(Ending.WON)), Tone.ACCENT),
        margin=tenths(forecast.figures.margin * 100),
    )


def undecided(forecast: Forecast) -> str:
    if not (share := forecast.figures.share(Ending.UNDECIDED)):
        return ""
    return _(
        "{chance} of the fights have no winner: nobody left standing can be hurt, "
        "or {rounds} rounds have passed."
    ).format(chance=percent(share), rounds=MOST_ROUNDS)


def progress(forecast: Forecast) -> str:
    template = _("Fights played: {played} of {total}")
    return template.format(played=forecast.figures.played, total=FIGHTS)


def fates(forecast: Forecast) -> list[Rich]:
    state, falls, spent = forecast.state, forecast.figures.falls, forecast.figures.spent
    return [
        fill(
            _("{name}: {chance} to fall, {points} {track} spent on average"),
            name=phrases.name(each.who),
            chance=percent(falls[each.id]),
            points=tenths(spent[each.id]),
            track=words_for(state.game).track_name(forecast.reserve),
        )
        for each in state.characters(falls)
        if each.side is Side.PARTY
    ]


def shares_of_use(forecast: Forecast) -> dict[str, dict[str, float]]:
    """Give each one's means, the most used first. Copies of a creature count as one."""
    state, words = forecast.state, words_for(forecast.state.game)
    everyone = {each.id: each for each in fighters(state)}
    names = {member: words.attacks(state, each) for member, each in everyone.items()}
    called = {
        member: each.name if each.side is Side.PARTY else stem(each.name)
        for member, each in everyone.items()
    }
    used = {name: defaultdict[str, float](float) for name in called.values()}
    for member, means, times in forecast.figures.uses:
        used[called[member]][means.name if isinstance(means, Power) else names[member][means]] += (
            times
        )
    return {
        name: {
            what: own[what] / sum(own.values()) for what in sorted(own, key=own.__getitem__)[::-1]
        }
        for name, own in used.items()
    }


def uses(forecast: Forecast) -> list[Rich]:
    def listed(shares: dict[str, float]) -> str:
        if len(shares) == 1:
            return next(iter(shares))
        return ", ".join(f"{what} {percent(share)}" for what, share in shares.items())

    return [
        fill(_("{name}: {what}"), name=toned(name, Tone.NAME), what=listed(shares))
        if shares
        else fill(_("{name} never attacks."), name=toned(name, Tone.NAME))
        for name, shares in shares_of_use(forecast).items()
    ]


def what_if_title(forecast: Forecast) -> str:
    if not forecast.varied:
        return _("To try more or fewer of a creature, select it before you open this.")
    template = _("The party’s chance, by the number of “{name}” (now {count})")
    return template.format(name=stem(forecast.varied.name), count=len(forecast.kin))


def what_if(forecast: Forecast) -> dict[int, float]:
    return {count: figures.share(Ending.WON) for count, figures in forecast.what_if.items()}


def left_out() -> str:
    return _("Left out: healing, flight, cunning, new conditions, and powers that deal no damage.")
