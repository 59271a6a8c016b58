"""Refusals in words."""

from gm_tracker.core.errors import Fault, Reason, Refusal
from gm_tracker.games.registry import GAMES, owner_of
from gm_tracker.storage.errors import FileFault
from gm_tracker.text import imports
from gm_tracker.text.games import words_for
from gm_tracker.text.language import N_
from gm_tracker.text.phrases import worded

SENTENCES: dict[Reason, str] = {
    **imports.SENTENCES,
    Fault.NO_NUMBER: N_("Type a number."),
    Fault.NOT_A_NUMBER: N_("“{text}” is not a whole number."),
    Fault.OUT_OF_RANGE: N_("This must be from {least} to {most}."),
    Fault.ABOVE_FULL: N_(
        "{current} is above the full value, {full}. To raise both, type {current}/{current}."
    ),
    Fault.NOT_NAME_AND_NUMBER: N_("“{text}” needs a name and then a number."),
    Fault.LISTED_TWICE: N_("{name} is listed twice."),
    Fault.NOTHING_DECLARED: N_("Whoever acts now has sent nothing from a phone."),
    Fault.CANNOT_LISTEN: N_("Phones cannot be reached through {host}: {cause}."),
    Fault.ONE_SIDED: N_("A forecast needs someone standing on each side."),
    Fault.UNFINISHED_SHEET: N_("The forecast needs more on the sheet of {name}: {traits}."),
    Fault.NO_NAME: N_("A name is needed."),
    Fault.UNPRINTABLE_NAME: N_("A name cannot hold the control character {character}."),
    Fault.NAME_TOO_LONG: N_("A name can have {most} characters at most."),
    Fault.NAME_TAKEN: N_("There is already someone called {name}."),
    Fault.NOT_A_PICTURE: N_("“{text}” is not a PNG, JPEG, WebP, GIF, BMP or TIFF picture."),
    Fault.PICTURE_TOO_LARGE: N_(
        "“{text}” is too large. A portrait can have {megabytes} MB and {megapixels} million pixels."
    ),
    Fault.SHIPPED_CREATURE: N_("{name} comes with the tracker, and cannot be deleted."),
    Fault.ALREADY_IN_FIGHT: N_("{name} is in that fight already."),
    Fault.NO_NOTE: N_("There is nothing to note yet."),
    Fault.NOT_ONE_OF: N_("“{text}” is not one of these: {choices}."),
    Fault.NO_MATCH: N_("Nothing here matches “{text}”."),
    Fault.NO_DEFAULT: N_("Type it, or choose a line. Enter alone chooses nothing here."),
    Fault.NOTHING_CHOSEN: N_("Nothing is chosen yet."),
    Fault.NO_FACES: N_("No dice yet. Type the faces, or press R to have them thrown."),
    Fault.NOT_FACES: N_("“{text}” is not a list of faces. For a total, start with =."),
    Fault.NO_SUCH_FACE: N_("A d{sides} has no {face}."),
    Fault.TOO_FEW_FACES: N_("Too few faces: {given} of {needed}."),
    Fault.TOO_MANY_FACES: N_("Too many faces: {given} instead of {needed}."),
    Fault.TOO_MANY_FOR_THIS_WAVE: N_(
        "Too many faces: {given} instead of {needed}. "
        "Dice that are thrown again are asked for next."
    ),
    Fault.DICE_COUNT: N_("A throw takes 1 to {most} dice, not {count}."),
    Fault.NOT_A_FORMULA: N_("“{text}” is not a dice formula such as 3d6+2."),
    Fault.FIGHT_FULL: N_("A fight holds {most} combatants at most."),
    Fault.FIGHT_EMPTY: N_("There is nobody to fight yet. Add combatants first."),
    Fault.NO_NEXT_SCENE: N_("No scene comes next. Prepare has the scenes and their order."),
    Fault.NO_FIGHT: N_("There is no fight. Add an enemy or roll initiative to begin one."),
    Fault.NOT_STARTED: N_("The fight has not started. Roll initiative first."),
    Fault.EVERYONE_DOWN: N_("Everyone is down, so nobody can take a turn."),
    Fault.NO_EARLIER_TURN: N_("There is no earlier turn to go back to."),
    Fault.NOBODY_TO_WAIT_FOR: N_("{name} is the last to act in this round, so cannot delay."),
    Fault.NOT_DELAYING: N_("{name} is not delaying."),
    Fault.CANNOT_ACT: N_("{name} is down and cannot act."),
    Fault.NOBODY_SELECTED: N_("Select a combatant first."),
    Fault.NO_SHEET: N_("{name} is a hazard and has no sheet."),
    Fault.NOT_A_TARGET: N_("{name} cannot attack {target}."),
    Fault.GROUP_TOO_SMALL: N_("Select at least two combatants to group them."),
    Fault.GROUP_MIXED: N_("A group is all enemies or all allies."),
    Fault.NOTHING_TO_HEAL: N_("There is nothing to restore."),
    Fault.NOTHING_TO_UNDO: N_("There is nothing to undo."),
    Fault.NOTHING_TO_REDO: N_("There is nothing to redo."),
    Fault.NOT_CORRECTABLE: N_(
        "Only a step that was applied, and is not undone, can be corrected or struck out."
    ),
    Fault.NOTHING_TO_CORRECT: N_("That step has no answer to change. It can be struck out (Del)."),
    Fault.HAS_NO_COMMAND: N_(
        "That step was made with an earlier version, which did not keep its answers. "
        "It can still be undone. Otherwise, mend the sheet with F2 in the list."
    ),
    Fault.TOO_FAR_BACK: N_(
        "That is more than {most} steps ago, too far to play again. "
        "Mend the sheet with F2 in the list."
    ),
    Fault.NOT_REPRODUCED: N_(
        "Today’s rules do not give “{step}” the result that it had, so it cannot be played again. "
        "Mend the sheet with F2 in the list."
    ),
    Fault.WOULD_BE_OUT: N_("{name} would have been unable to take part."),
    Fault.NEVER_CAME: N_("It is about someone or something that would not have been there."),
    Fault.TURN_IS_THERE: N_("It would already have been the turn of {name}."),
    Fault.NO_EFFECT: N_("It would have changed nothing."),
    Fault.NOT_THERE_YET: N_("That one was not in the fight when this was rolled."),
    Fault.ALREADY_THROWN: N_("These dice have landed. Back (Shift+Tab) takes them back."),
    Fault.FIRST_TRY_STANDS: N_(
        "These dice are from the first try. Finish this one, then correct them in the log."
    ),
    Fault.ONLY_A_TOTAL: N_("{text} is no throw of a d{sides}. For a total, type ={text}."),
    Fault.TOO_FEW_OR_TOTAL: N_("Too few faces: {given} of {needed}. For a total, type ={text}."),
    Fault.TOTAL_TOO_HIGH: N_(
        "These dice make {most} at most, not {total}. For faces, leave out the =."
    ),
    Fault.TOTAL_NEEDED: N_("The first total was called, so type the new total too."),
    Fault.NO_DICE_PICKED: N_("Pick the dice to throw again."),
    Fault.NO_SUCH_DIE: N_("There is no further {face} among these dice."),
    Fault.FIXED_DICE: N_("This throw cannot take more or fewer dice."),
    Fault.FACES_TYPED: N_("Faces are typed here. Clear them to have the tracker throw."),
    Fault.THROW_TOO_MANY: N_(
        "That was a throw too many, so nothing is applied yet. Check whose dice these are."
    ),
    Fault.NO_ROLL_WAITING: N_("No roll is waiting for dice."),
    Fault.NOTHING_TO_ADJUST: N_("This roll has no threshold to move."),
    Fault.NOT_APPLIED_YET: N_("The tracker’s throw waits for Enter."),
    Fault.DICE_NOT_ENTERED: N_("These dice have not landed. They need Enter."),
    Fault.NOT_A_NEW_TOTAL: N_(
        "These dice make {most} at most, not {total}. Type the new total, not the faces."
    ),
    Fault.DICE_OWED: N_("Dice are still owed. Type them, or cancel with Esc."),
    Fault.NO_SUCH_KEY: N_("“{text}” is neither a face nor a key of this roll."),
    Fault.UNKNOWN_TRAIT: N_("“{text}” is neither a trait here nor a number."),
    Fault.TOO_MANY_TARGETS: N_("More targets than attackers: {given} instead of {needed}."),
    Fault.TOO_FEW_TARGETS: N_("Name one target for all, or one each: {given} of {needed} so far."),
    Fault.NOBODY_READY: N_("{name} has no action left to attack with."),
    Fault.ILLEGAL_EXCHANGE: N_("This outcome does not follow from its rolls."),
    Fault.WRONG_KIND_OF_ANSWER: N_("That is not the kind of answer that was asked for."),
    Fault.ALREADY_ANSWERED: N_("That question has been answered already."),
    Fault.NO_LONGER_ASKED: N_("That question is no longer open."),
    Fault.IS_A_CORRECTION: N_(
        "That line is a correction. F2 corrects its step again, "
        "and Del on that step’s own line strikes it out."
    ),
    Fault.ALREADY_STRUCK_OUT: N_("That is already struck out. F2 brings it back."),
    Fault.NO_SUCH_EFFECT: N_("No effect changes “{text}”. Did you mean {nearest}?"),
    Fault.NOT_AN_EFFECT: N_("“{text}” is no effect. Write what changes and by how much."),
    Fault.NO_AMOUNT: N_("Say by how much it changes, such as {number} +2."),
    Fault.NOT_A_DURATION: N_(
        "“{text}” is no duration. Type a number of rounds or a name, or choose a line."
    ),
    Fault.NO_ROUNDS_HERE: N_("There is no fight, so there are no rounds or turns to count."),
    Fault.NO_SUCCESSES: N_("Its user rolls no successes. Type a number, or dice such as 1d6."),
    Fault.UNUSABLE_POWER: N_("The cost, the roll or an outcome of {name} is not one of this game."),
    Fault.CANNOT_PAY: N_("{power} costs {needs} {track}, and {name} has {has}."),
    Fault.STILL_IN_EFFECT: N_("{power} is still in effect for {name}, so nothing was spent."),
    Fault.SCENE_HAS_NO_TURNS: N_("A scene has no turns. Initiative makes a fight of it."),
    Fault.NOT_FOR_ONE_ROLL: N_("No roll would use this up, so give it a number of rounds."),
    Fault.EFFECTS_RUN_ON: N_("“{text}” has two amounts. Put a comma between two effects."),
    Fault.STAYS_SECRET: N_(
        "This stays secret, since players know nothing of someone in it, "
        "or its dice have landed in secret."
    ),
    Fault.CANNOT_BE_SECRET: N_("Only a condition can be secret. Switch Secret off to do this."),
    Fault.NO_ROLL_YET: N_("There is no roll to keep secret."),
    FileFault.MISSING: N_("{path} is not there. Has its folder moved, or a drive been unplugged?"),
    FileFault.EXISTS: N_("{path} already exists, and is left as it is."),
    FileFault.NOT_A_CAMPAIGN: N_("{path} is not a GM Tracker campaign. It is left as it is."),
    FileFault.DAMAGED: N_("{path} is damaged. It is left as it is."),
    FileFault.TOO_NEW: N_("{path} comes from a newer GM Tracker. Update this one to open it."),
    FileFault.ALREADY_OPEN: N_("{path} is already open in another GM Tracker window."),
    FileFault.BUSY: N_("Another program is using {path}."),
    FileFault.DISK_FULL: N_("The disk that holds {path} is full."),
    FileFault.READ_ONLY: N_("{path} or its folder is read-only or closed to this user."),
    FileFault.UNREACHABLE: N_("{path} cannot be read or written: {cause}."),
    FileFault.INTERRUPTED: N_(
        "A save of {path} was cut short. Open it from a folder that can be written to."
    ),
    FileFault.REPLACED: N_(
        "Another version has taken the place of {path}, perhaps from a sync tool. "
        "It is left as it is."
    ),
    FileFault.COLLIDED: N_(
        "Another program wrote over {path} in the middle of a save. This window’s version is "
        "back in place, and what is left of the other is {overwritten}. Press Retry to go on."
    ),
    FileFault.IS_CAMPAIGN: N_("{path} is a campaign, and an export never replaces one."),
}


def explain(refusal: Refusal) -> str:
    if refusal.reason in SENTENCES:
        return worded(refusal, SENTENCES, {})
    return words_for(GAMES[owner_of(type(refusal.reason))]).explain(refusal)
