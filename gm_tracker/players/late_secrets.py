"""The log is never rewritten, so what was made secret late is marked as it is read."""

from msgspec.structs import replace

from gm_tracker.core.fight.conditions import as_secret
from gm_tracker.core.fight.secrets import mentions
from gm_tracker.core.figures import Influence
from gm_tracker.core.log.exchanges import Entry, Exchange
from gm_tracker.core.records import Borne
from gm_tracker.core.state import State
from gm_tracker.core.value import with_parts


def with_late_secrets(state: State, exchange: Exchange) -> Exchange:
    concealed, unseen_until = state.campaign.concealed, state.campaign.unseen_until
    if not (concealed or unseen_until):
        return exchange
    unseen = {member for member, until in unseen_until.items() if exchange.id <= until}

    def borne(each: Borne) -> Borne:
        return as_secret(each) if (each.who.id, each.condition.name) in concealed else each

    def influence(each: Influence) -> Influence:
        return replace(each, is_secret=True) if (each.bearer, each.name) in concealed else each

    def marked(entry: Entry) -> Entry:
        hidden = entry.redaction.hidden | {who.id for who in mentions(entry.event)} & unseen
        return replace(
            entry,
            event=with_parts(with_parts(entry.event, Borne, borne), Influence, influence),
            redaction=replace(entry.redaction, hidden=hidden),
        )

    return replace(exchange, entries=tuple(map(marked, exchange.entries)))
