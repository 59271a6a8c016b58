"""A page of dice as the GM fills it in: the line in hand, and what has been typed on each."""

from contextlib import suppress
from itertools import takewhile
from typing import Any

from gm_tracker.core.dice.throws import Source
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.limits import MOST_DICE
from gm_tracker.core.progress import Reporter, unwatched
from gm_tracker.core.state import Draft
from gm_tracker.core.typed.names import fold
from gm_tracker.play.exchange.answers import AnswerKind, by_key, last_step
from gm_tracker.play.exchange.correction import Correction
from gm_tracker.play.exchange.open_exchange import OpenExchange
from gm_tracker.play.exchange.second_try import Resumed
from gm_tracker.play.flows.asker import Line, Progress
from gm_tracker.play.questions.adjustments import SecondChance, Switch, second_try
from gm_tracker.play.questions.base import Approval
from gm_tracker.play.questions.dice import DiceQuestion, Landed, dice_change
from gm_tracker.play.questions.keys import Key, is_of_line


class DicePage:
    def __init__(self, exchange: OpenExchange) -> None:
        self.exchange = exchange
        self.lines: list[Line] = []
        self.earlier: list[Line] = []
        """The rolls of the pages before."""
        self.cursor = ""
        self._typed: dict[Key[Landed], str] = {}
        self._seen, self._played = Progress(), exchange.played
        self._steps = 0
        self._open: dict[str, DiceQuestion[Any]] = {}

    def follow(self, stays: bool = False) -> None:
        """Catch up with the exchange, and take in hand the line whose dice come next.

        With `stays`, an answer came from a phone, so a line that is still open stays in hand.
        """
        progress = self.exchange.progress
        if self.exchange.played is not self._played:  # A correction has gone on to another step.
            self._played, self._typed, self._seen = self.exchange.played, {}, Progress()
            self._steps += 1
        asked = self._open
        self._open = {
            each.line: each for each in self.exchange.questions if isinstance(each, DiceQuestion)
        }
        for line, was in asked.items():
            now = self._open.get(line, was)
            if now is not was and (text := self._typed.get(was.key)):
                self._typed[was.key] = was.still_meant(text, now)
        if progress is self._seen or not progress.lines:
            return
        seen, self._seen = self._seen, progress
        every = list(progress.lines.values())
        page = next((each for each in every if each.question.line in self._open), every[-1]).page
        self.lines = [each for each in every if each.page == page]
        self.earlier = [each for each in every if each.page < page and each.roll]
        self._typed = {key: text for key, text in self._typed.items() if key not in progress.rolls}
        last = self.exchange.given[-1].key if self.exchange.given else ""
        reopened = (line for line in self._open if line in seen.lines and seen.lines[line].roll)
        touched = (line for line in self._open if is_of_line(last, line))
        names = [each.question.line for each in self.lines]
        wanted = None if stays else next(reopened, None) or next(touched, None)
        otherwise = self.cursor if self.cursor in names else names[-1]
        self.cursor = wanted or self._next_open(0) or otherwise

    def _from_cursor(self, offset: int) -> list[str]:
        names = [each.question.line for each in self.lines]
        at = names.index(self.cursor) + offset if self.cursor in names else 0
        return names[at:] + names[:at]

    def _next_open(self, offset: int) -> str | None:
        return next((line for line in self._from_cursor(offset) if line in self._open), None)

    @property
    def line(self) -> Line:
        return self._seen.lines[self.cursor]

    @property
    def _page(self) -> tuple[int, int] | None:
        """Tell the page in hand from any other, even of another step of a correction."""
        line = self._seen.lines.get(self.cursor)
        return (self._steps, line.page) if line else None

    @property
    def question(self) -> DiceQuestion[Any] | None:
        """That of the line in hand, unless its dice have landed."""
        return self._open.get(self.cursor)

    @property
    def approval(self) -> Approval | None:
        return next((each for each in self.exchange.questions if isinstance(each, Approval)), None)

    def text(self, question: DiceQuestion[Any]) -> str:
        given = by_key(self.exchange.given) if question.key in self._seen.rolls else {}
        shown = given.get(question.key, question.default)
        return self._typed.get(question.key, question.spelling(shown) if shown else "")

    def type(self, text: str) -> None:
        if question := self.question:
            self._typed[question.key] = text

    @property
    def is_being_typed(self) -> bool:
        """Whether the GM has begun the faces of the line in hand."""
        return bool(self.question and self._typed.get(self.question.key, "").strip())

    @property
    def has_landed(self) -> bool:
        """Whether the latest answer was dice of this page."""
        last = self.exchange.given[-1] if self.exchange.given else None
        lines = (each.question.line for each in self.lines)
        return bool(
            last
            and last.key in self._seen.rolls
            and any(is_of_line(last.key, each) for each in lines)
        )

    @property
    def wish(self) -> SecondChance | None:
        """The one that Enter would grant."""
        wished = (
            each for each in self.exchange.chances.open if each.id in self.exchange.chances.wishes
        )
        return None if self.is_being_typed else next(wished, None)

    @property
    def would_move_on(self) -> bool:
        """Whether Enter would stop waiting for the players' choices."""
        return bool(self.exchange.chances.open) and not (self._open or self.wish)

    def _move_on(self) -> None:
        self.exchange.answer_all({each.id: True for each in self.exchange.chances.open})

    def refuse_wish(self) -> bool:
        if wish := self.wish:
            self.exchange.answer(wish.id, True)
        return wish is not None

    def _is_blank(self, question: DiceQuestion[Any]) -> bool:
        is_automatic = question.default and question.default.source is Source.AUTOMATIC
        return not (self.text(question).strip() or is_automatic)

    def _land(self, question: DiceQuestion[Any], hold: bool = False) -> None:
        self.exchange.answer_all({question.id: question.read(self.text(question))}, hold)
        self.follow()

    def _is_whole(self, question: DiceQuestion[Any]) -> bool:
        try:
            question.read(self.text(question))
        except Refusal:
            return False
        return True

    @property
    def is_typed_in_full(self) -> bool:
        return self.question is not None and self._is_whole(self.question)

    def foresee(self) -> tuple[Draft | None, Switch | None]:
        """Give the step that Enter would make, if it is the last, and the `second_try`."""
        step, after = None, None
        with suppress(Refusal):
            if approval := self.approval:
                step = self.exchange.preview(approval.id, True)
            elif question := self.question:
                run = self.exchange.run_with(question.id, question.read(self.text(question)))
                after = run.progress if self.is_being_typed else None
                step = run.draft if run.is_done else None
        return step, self._second_try(after)

    def _after_typed(self) -> Progress | None:
        """Give what would follow from the faces that are typed in full."""
        question, exchange = self.question, self.exchange
        if question is None or not (self.is_being_typed and self._is_whole(question)):
            return None
        landed = question.read(self.text(question))
        with suppress(Refusal):
            return exchange.progress_with(exchange.given_with(question.id, landed))
        return None

    def second_try(self) -> Switch | None:
        """Give that of the line in hand, even while its faces are only typed."""
        return self._second_try(self._after_typed())

    def _second_try(self, after: Progress | None) -> Switch | None:
        offers = after.offers if after else self.exchange.switches.offers
        return second_try([each for each in offers if each.line == self.cursor])

    def take_second_try(self, offer: Switch) -> None:
        if self.question:
            self._land(self.question, hold=True)
        if landed := self.exchange.switches.offer_for(offer.hotkey, offer.line):
            self.exchange.switches.use(landed)

    def make_room(self) -> None:
        """Land a full line while its page or its roll owes dice, so that a click has a slot."""
        if after := self._after_typed():
            owed = (each for each in after.lines.values() if each.roll is None)
            if any(
                e.page == self.line.page or is_of_line(e.question.line, self.cursor) for e in owed
            ):
                self._land(self._open_question(), hold=True)

    def enter(self) -> bool:
        """False for a spare Enter, which does nothing."""
        question = self.question
        if approval := self.approval:
            self.exchange.answer(approval.id, True)
        elif wish := self.wish:
            self.exchange.chances.grant(wish, self.exchange.chances.wishes[wish.id])
        elif self.would_move_on:
            self._move_on()
        elif question is None:
            self.cursor = self._next_open(1) or self.cursor
        elif (change := dice_change(self.text(question))) is not None:
            self.change_dice(change)
            self._typed[question.key] = ""
        elif self._is_blank(question):
            return False
        else:
            page, several = self._page, len({each.question.name for each in self.lines}) > 1
            self._land(question)
            # The last line ends the page, with those that were filled in from the start.
            is_done = question.line not in self._open and (several or len(self._open) > 1)
            is_done &= not (several and self._has_more_to_correct(question.line))
            while is_done and self._page == page and self._is_filled_in:
                self._land(self._open[self.cursor])
        return True

    def _has_more_to_correct(self, line: str) -> bool:
        """In a correction every line is filled in, so Enter goes down them one by one."""
        names = [each.question.line for each in self.lines]
        below = names[names.index(line) :] if line in names else ()
        return isinstance(self.exchange, Correction) and any(each in self._open for each in below)

    @property
    def has_all_defaults(self) -> bool:
        """Whether Ctrl+Enter would throw nothing, as in a correction."""
        return bool(self._open) and all(each.default for each in self._open.values())

    @property
    def _is_filled_in(self) -> bool:
        """Whether every line that has yet to land has its dice."""
        return bool(self._open) and not any(map(self._is_blank, self._open.values()))

    def throw(self) -> None:
        question = self.question
        if question is None:
            raise Refusal(Fault.ALREADY_THROWN)
        if self._typed.get(question.key, "").strip():
            raise Refusal(Fault.FACES_TYPED)
        self.exchange.throw([question.id])

    def _filled(self) -> list[DiceQuestion[Any]]:
        return [each for each in self._open.values() if not self._is_blank(each)]

    def throw_blanks(self, report: Reporter = unwatched) -> None:
        if approval := self.approval:
            self.exchange.answer(approval.id, True)
            return
        if self.would_move_on:
            self._move_on()
            return
        page = self._page
        # In a correction, the waves that follow a line's first dice are filled in too.
        while self._page == page and (filled := self._filled()):
            self.exchange.answer_all({each.id: each.read(self.text(each)) for each in filled})
            self.follow()
        if self._open and self._page == page:
            blanks = [each.id for each in self._open.values()]
            self.exchange.throw(blanks, hold=False, report=report)

    def change_dice(self, by: int) -> None:
        dial = self._open_question().extra
        if dial is None:
            raise Refusal(Fault.FIXED_DICE)
        if dial.turned(by) != dial.value + by:
            raise Refusal(
                Fault.DICE_COUNT, count=len(self.line.question.table) + by, most=MOST_DICE
            )
        self.exchange.switches.turn(dial, dial.value + by)

    def turn_dial(self, by: int, by_name: bool = False) -> None:
        """`by_name` goes to the next named value."""
        dial = self._open_question().dial
        if dial is None:
            raise Refusal(
                Fault.ALREADY_THROWN if self.line.question.in_waves else Fault.NOTHING_TO_ADJUST
            )
        self.exchange.switches.turn(dial, dial.next_rung(by > 0) if by_name else dial.turned(by))

    def _open_question(self) -> DiceQuestion[Any]:
        if self.question is None:
            raise Refusal(Fault.ALREADY_THROWN)
        return self.question

    def go_to(self, line: str) -> None:
        """A finished roll lands as the GM moves on from it."""
        question = self.question
        if question and question.key in self._typed and self._is_whole(question):
            self._land(question, hold=True)
        if any(each.question.line == line for each in self.lines):
            self.cursor = line

    def step(self, forward: bool) -> bool:
        """False past the last line."""
        is_at_end = forward and self.cursor == self.lines[-1].question.line
        if len(self.lines) > 1:
            self.go_to(self._from_cursor(1 if forward else -1)[0])
        return not is_at_end

    def named(self, letter: str) -> str | None:
        """The next line whose name starts with `letter`, and one that is owed before others."""
        names = {each.question.line: fold(each.question.name) for each in self.lines}
        if len(set(names.values())) < 2:
            return None
        found = (line for line in self._from_cursor(1) if names[line].startswith(fold(letter)))
        return min(found, key=lambda line: line not in self._open, default=None)

    def key_for(self, hotkey: str) -> str:
        """A name's initial always jumps to it, so that nobody's dice are thrown unasked."""
        return f"Ctrl+{hotkey}" if len(hotkey) == 1 and self.named(hotkey) else hotkey

    def _own_switch(self, hotkey: str) -> Switch | None:
        """That of the line in hand, unless the offer of a failed roll comes first."""
        offer = self.exchange.switches.offer_for(hotkey)
        if self.question is None or (offer and offer.comes_first and not offer.refusal):
            return None
        return next((each for each in self.question.switches if each.hotkey == hotkey), None)

    def _reached(self, hotkey: str) -> Switch | None:
        """The switch that `hotkey` would use now, unless that would be refused."""
        switch = self._own_switch(hotkey) or self.exchange.switches.offer_for(hotkey, self.cursor)
        return None if switch is None or switch.refusal else switch

    def key_of(self, switch: Switch) -> str:
        """The key that would use it now, if any would."""
        if switch is not self._reached(switch.hotkey):
            return ""
        letter = switch.hotkey.removeprefix("Ctrl+")
        # With a Walter here, W has moved to Ctrl+W, so what had that key moves on too.
        if letter != switch.hotkey and self.named(letter) and self._reached(letter):
            return f"Alt+{letter}"
        return self.key_for(switch.hotkey)

    def hotkey_for(self, key: str) -> str:
        """What a pressed key stands for: the reverse of `key_of`."""
        held, _plus, letter = key.rpartition("+")
        if held == "Alt":
            return f"Ctrl+{letter}" if self._reached(f"Ctrl+{letter}") else key
        if (own := self._reached(key)) and self.key_of(own) == key:
            return key
        return letter if self.key_for(letter) == key or letter in ("R", "K") else key

    def has_key(self, key: str) -> bool:
        """Whether it is this page's, even on a line where it has nothing to switch."""
        hotkey = self.hotkey_for(key)
        return hotkey != key or self._reached(key) is not None

    def press(self, hotkey: str) -> bool:
        """Use the switch of that key. Faces that are typed in full land first, if it is theirs."""
        question, line = self.question, self.cursor
        if (offer := self.second_try()) and offer.hotkey == hotkey:
            self.take_second_try(offer)
            return True
        switch = self._own_switch(hotkey)
        if switch is None and question and self._is_whole(question):
            given = self.exchange.given_with(question.id, question.read(self.text(question)))
            after = self.exchange.progress_with(given).offers
            if any(each.hotkey == hotkey and each.line == question.line for each in after):
                self._land(question, hold=True)
                self.go_to(line)  # Unless those dice have ended its page.
        switch = switch or self.exchange.switches.offer_for(hotkey, line)
        if switch:
            self.use(switch)
        return switch is not None

    def use(self, switch: Switch) -> None:
        """Faces that are typed in full have been thrown, so what a player spends comes after."""
        after = self._after_typed() if switch.is_players and not switch.is_on else None
        for offer in after.offers if after else ():
            if (offer.line, offer.hotkey) == (self.cursor, switch.hotkey) and offer.is_shown:
                self.take_second_try(offer)
                return
        self.exchange.switches.use(switch)

    def reopen(self, line: str, die: int) -> None:
        """Take that line in hand, and its dice back as far as the one in that place."""
        if line != self.cursor:
            self.go_to(line)
        while not (self.cursor == line and self._is_asked(die)):
            if not self._can_take_back(line, die):
                is_second = isinstance(self.exchange, Resumed) and self.exchange.first
                raise Refusal(Fault.FIRST_TRY_STANDS if is_second else Fault.ALREADY_THROWN)
            self.exchange.back(line)
            self.follow()
            self.cursor = line if line in self._open else self.cursor

    def _can_take_back(self, line: str, die: int) -> bool:
        """Not past anything but dice, such as Willpower that was spent on them."""
        if isinstance(self.exchange, Resumed) and self.exchange.is_back_at_first_try(line):
            return False
        given = self.exchange.given
        own = [e for e in given if is_of_line(e.key, line) and e.kind is not AnswerKind.SETTING]
        since = list(takewhile(lambda each: each.key in self._seen.rolls, reversed(own)))
        earlier = (each.value for each in own[: len(own) - len(since)])
        return bool(since) and die >= sum(len(e.faces) for e in earlier if isinstance(e, Landed))

    def keep_later_waves(self) -> None:
        """Once a die is mended, land again the dice after it, as far as any that are owed."""
        line = self.cursor
        while self.cursor == line and (question := self.question):
            if faces := question.faces_in(self.text(question)):  # A rethrow may now be spare.
                self.type(question.spelling(Landed(faces)))
            self.make_room()
            if self.question is question:
                return

    def _is_asked(self, die: int) -> bool:
        table = self.question.table if self.question else ()
        return bool(table) and (die >= len(table) or table[die].face is None)

    def back(self) -> None:
        """On a line whose dice have landed, those. Otherwise the latest answer."""
        is_own = self.question is None and last_step(self.exchange.given, self.cursor) is not None
        self.exchange.back(self.cursor if is_own else None)
