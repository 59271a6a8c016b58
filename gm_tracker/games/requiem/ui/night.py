"""The commands of a night between fights."""

from functools import partial

from gm_tracker.games.requiem.flows import night
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.playing import play


def feed(context: CommandContext) -> None:
    play(context, partial(night.feed, drinker=context.selected()[0]))


def award_beats(context: CommandContext) -> None:
    play(context, partial(night.award_beats, members=context.selected()))


def spend_experience(context: CommandContext) -> None:
    play(context, partial(night.spend_experience, member=context.selected()[0]))


def pass_day(context: CommandContext) -> None:
    play(context, night.pass_day)
