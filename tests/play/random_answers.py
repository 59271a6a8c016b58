"""Beginning any exchange at random, and answering whatever it asks."""

from contextlib import suppress
from functools import partial

from gm_tracker.core.dice.throws import Source
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import turns, volleys
from gm_tracker.games.requiem.flows import night
from gm_tracker.play.flows.deed import deed
from gm_tracker.play.flows.game_flows import Suggestions, flows_for
from gm_tracker.play.flows.initiative import initiative, next_turn
from gm_tracker.play.questions.base import NumberQuestion, RethrowQuestion, SheetQuestion
from gm_tracker.play.questions.choices import ChoiceQuestion, Picked
from gm_tracker.play.questions.dice import DiceQuestion, Landed

LINES = {
    "vault": ["all dex 10", "ash,bri will bind hard", "dirge str", "2d6+1", "4+2", "cinder"],
    "requiem": [
        "all wits comp",
        "ines dex fire -2",
        "laz str brawl",
        "2d6+1",
        "3",
        "sal",
        "all control",
    ],
}
KINDS = (
    ["attack"] * 5
    + ["volley", "check", "deed"] * 2
    + ["damage", "heal", "initiative", "next", "night"]
)


def any_flow(state, random, kind=None):
    flows, kind = flows_for(state.game), kind or random.choice(KINDS)
    if not state.present or kind == "next":
        return next_turn
    someone = random.choice(state.present)
    actor = random.choice([someone, turns.actor(state) or someone])
    if kind == "night" and state.game.id == "requiem":
        own = (partial(night.feed, drinker=someone), partial(night.award_beats, members=[someone]))
        return random.choice(
            [*own, partial(night.spend_experience, member=someone), night.pass_day]
        )
    if kind == "volley":
        return partial(flows.volley, attackers=volleys.attackers(state))
    return {
        "attack": partial(flows.attack, attacker=actor, ranged=random.random() < 0.4),
        "check": partial(flows.check, suggestions=Suggestions([someone])),
        "deed": partial(deed, doer=random.choice([actor, *state.party])),
        "damage": partial(flows.damage, members=[someone]),
        "heal": partial(flows.heal, members=[someone]),
        "initiative": initiative,
        "night": next_turn,
    }[kind]


def any_answer(state, question, random):
    match question:
        case DiceQuestion():
            if question.needs_total or random.random() < 0.1:
                return Landed(
                    (), Source.CALLED, random.randint(0, 12) // (4 if question.in_waves else 1)
                )
            return Landed(tuple(random.randint(1, sides) for sides in question.sides))
        case ChoiceQuestion():
            text = random.choice(["", *LINES[state.game.id]]) if question.key == "what" else ""
            if question.key.startswith("review"):
                return Picked()
            return Picked(text, random.randrange(min(len(question.options(text)), 7) or 1))
        case NumberQuestion():
            return question.bounds.clamp(random.randint(1, 4))
        case RethrowQuestion():
            return frozenset(
                random.sample(range(len(question.faces)), random.randint(1, len(question.faces)))
            )
        case SheetQuestion():
            return question.sheet
    return True


def move(exchange, random):
    """One answer, switch or turn of a dial. It may be refused, as at the table."""
    question, chance = random.choice(exchange.questions), random.random()
    is_dice = isinstance(question, DiceQuestion)
    switches = [*exchange.offers, *(question.switches if is_dice else ())]
    dials = [each for each in (question.dial, question.extra) if each] if is_dice else []
    with suppress(Refusal):
        if switches and chance < 0.25:
            exchange.use(random.choice(switches))
        elif dials and chance < 0.35:
            dial = random.choice(dials)
            exchange.turn(dial, dial.turned(random.choice((-1, 1))))
        elif is_dice and chance < 0.5:
            exchange.throw([question.id])
        else:
            exchange.answer(question.id, any_answer(exchange.state, question, random))


def play_out(exchange, random):
    """Whether it came to a step. One that cannot, such as healing the unhurt, is cancelled."""
    for _ in range(150):
        if exchange.is_open:
            move(exchange, random)
    exchange.cancel()
    return exchange.step is not None


def keep_every_default(exchange):
    while exchange.is_open:
        question = exchange.questions[0]
        is_dice = isinstance(question, DiceQuestion)
        exchange.answer(question.id, question.default if is_dice else Picked())
