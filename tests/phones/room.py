"""A table of phones with no sockets: what each says is heard at once."""

import json

from gm_tracker.games.registry import GAMES
from gm_tracker.play.commands.campaign import Configure
from gm_tracker.play.commands.turns import initiative_now
from gm_tracker.players.phones.lobby import Lobby
from gm_tracker.players.phones.messages import read_message
from gm_tracker.players.phones.seats import Seating, phone_of
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign
from tests.play.storyteller import Storyteller


def plain(text):
    return "".join(words for words, _tone in text)


class Player:
    """What a phone does, over `say` and `view`."""

    def sit(self, name):
        self.say(
            "sit",
            seat=next(each["key"] for each in self.view["seats"] if each["name"].startswith(name)),
        )
        return self

    @property
    def asked(self):
        asked = self.view["asked"]
        return asked and f"{plain(asked['heading'])} | {plain(asked['text'])}"

    @property
    def news(self):
        return self.view["news"] and self.view["news"]["name"]

    @property
    def throws(self):
        return [
            (
                plain(each["title"]),
                "".join(str(die[0] % 10) for die in each["dice"] if die[0]),
                plain(each["result"]),
            )
            for each in self.view["throws"]
        ]

    def take(self, offer):
        key = next(each["key"] for each in self.view["offers"] if offer in each["name"])
        self.say("declare", ability=key)
        return self

    def answer(self, says, **more):
        self.say(says, question=self.view["asked"]["key"], **more)
        return self

    def enter(self, faces):
        return self.answer("faces", faces=[int(each) or 10 for each in faces])

    def declare(self, ability, *targets, description="", chosen=()):
        turn = self.view["turn"]
        keys = {each["name"]: each["key"] for each in (*turn["abilities"], *turn["targets"])}
        keys |= {
            e["name"]: e["key"] for a in turn["abilities"] for ones in a["lists"] for e in ones
        }
        self.say(
            "declare",
            ability=keys[ability],
            targets=[keys[each] for each in targets],
            description=description,
            chosen=[keys[each] for each in chosen],
        )


class Phone(Player):
    def __init__(self, room, secret=None, language="en", token=""):
        self._table = room.table
        self._secret = room.table.seating.secret if secret is None else secret
        self.say("hello", token=token, languages=[language])

    def say(self, says, **more):
        self._table.hear(self, self._secret, read_message(json.dumps({"says": says, **more})))

    @property
    def data(self):
        return self._table.views()[self].data.decode()

    @property
    def view(self):
        return json.loads(self.data)

    def admit(self):
        phone = phone_of(self.view["token"])
        self._table.seating.admit(phone, self._table.seating.seats[phone].character)
        return self


class Room:
    def __init__(self, session):
        self.table = Lobby(Seating(session.path.with_name("seats.json")))
        self.table.follow(session)

    def seat(self, name, language="en"):
        return Phone(self, language=language).sit(name).admit()

    @property
    def all_bytes(self):
        return b"".join(post.data for post in self.table.views().values()).decode()


def begun(tmp_path, game, totals):
    session = create_campaign(tmp_path / "a.gmtracker", sample_campaign(GAMES[game]))
    return Storyteller(session).begin(initiative_now(session.state)).answer(*totals)


def change(gm, settings=None, **switches):
    gm.begin(Configure({"settings": settings or {}, **switches}))
