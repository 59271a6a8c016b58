"""Beginning any exchange at random, and answering whatever it asks."""

from contextlib import suppress

from gm_tracker.core.dice.throws import Source
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import turns, volleys
from gm_tracker.games.requiem import commands as requiem
from gm_tracker.games.vault.commands import Rest
from gm_tracker.play.commands.rolls import (
    DealDamage,
    DoDeed,
    Heal,
    MakeAttack,
    MakeCheck,
    MakeVolley,
)
from gm_tracker.play.commands.turns import initiative_now, next_turn
from gm_tracker.play.flows.asker import Suggestions
from gm_tracker.play.questions.base import Approval, NumberQuestion, RethrowQuestion, SheetQuestion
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


def begin_any(session, random, kind=None):
    state, kind = session.state, kind or random.choice(KINDS)
    if not state.present or kind == "next":
        return session.begin(next_turn(state))
    someone = random.choice(state.present)
    actor, one = random.choice([someone, turns.actor(state) or someone]), (someone,)
    night = [requiem.Feed(one), requiem.AwardBeats(one), requiem.SpendExperience(one)]
    night += [requiem.grapple(state, actor)] * 3
    command = {
        "attack": lambda: MakeAttack(actor, ranged=random.random() < 0.4),
        "volley": lambda: MakeVolley(tuple(volleys.attackers(state))),
        "check": MakeCheck,
        "deed": lambda: DoDeed(random.choice([actor, *state.party])),
        "damage": lambda: DealDamage(one),
        "heal": lambda: Heal(one),
        "initiative": lambda: initiative_now(state),
        "night": lambda: (
            random.choice([*night, requiem.PassDay()]) if state.game.id == "requiem" else Rest()
        ),
    }[kind]()
    return session.begin(command, Suggestions(one))


def any_answer(state, question, random, is_plain=False):
    """A plain answer to damage or healing is a number, which leads to no dice."""
    match question:
        case ChoiceQuestion(key="how_much" | "healing") if is_plain:
            return Picked(str(random.randint(1, 7)), random.randrange(2))
        case DiceQuestion():
            if question.needs_total or random.random() < 0.1:
                return Landed(
                    (), Source.CALLED, random.randint(0, 12) // (4 if question.in_waves else 1)
                )
            return Landed(tuple(random.randint(1, sides) for sides in question.sides))
        case ChoiceQuestion():
            text = random.choice(["", *LINES[state.game.id]]) if question.key == "what" else ""
            if question.key == "review":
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
    switches = [*exchange.switches.offers, *(question.switches if is_dice else ())]
    dials = [each for each in (question.dial, question.extra) if each] if is_dice else []
    with suppress(Refusal):
        if switches and chance < 0.25:
            exchange.switches.use(random.choice(switches))
        elif dials and chance < 0.35:
            dial = random.choice(dials)
            exchange.switches.turn(dial, dial.turned(random.choice((-1, 1))))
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


def default_of(question):
    """What Enter alone gives."""
    match question:
        case ChoiceQuestion():
            return Picked()
        case RethrowQuestion():
            return question.plain
        case SheetQuestion():
            return question.sheet
        case Approval():
            return True
    return question.default


def keep_every_default(exchange):
    while exchange.is_open:
        question = exchange.interruption or exchange.questions[0]
        exchange.answer(question.id, default_of(question))
