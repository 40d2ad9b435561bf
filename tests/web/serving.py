"""A real table, store and server on loopback, with a camera whose dice a test lays out."""

import http.client
import itertools
import json
import random
import threading
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np

from companion.games.catalogue import Setup
from companion.recording.witness import Witness
from companion.store.store import Store
from companion.table.actions import NewGame
from companion.table.equipment import Equipment
from companion.table.loop import Loop
from companion.table.script import Tray, parse
from companion.table.table import Table
from companion.vision.pictures import load_picture
from companion.vision.sighting import SeenDie, Sighting
from companion.web.address import LOOPBACK, Address
from companion.web.server import WebServer

PICTURES = Path(__file__).parents[1] / "fixtures" / "pictures"
PATIENCE = 20  # seconds, reached only by a test that fails
FAST = 5  # seconds for each event, so that neither a computer player nor the double-tap guard is waited for
DIE_BOX = (-28, -28, 28, 28)  # pixels around the centre of a die in six.jpg


@dataclass(frozen=True)
class Glimpse:
    picture: np.ndarray
    sighting: Sighting


class StillCamera:
    def __init__(self):
        self.picture = np.full((480, 1280, 3), (70, 110, 40), np.uint8)
        self.sighting = Sighting()
        self.roll_area = ()

    def set_roll_area(self, corners):
        self.roll_area = corners

    def glimpse(self):
        return None if self.picture is None else Glimpse(self.picture, self.sighting)


class AsIfOnTheNetwork(Address):
    """Asks for the code as the appliance does, while listening on loopback only."""

    loopback = False


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Served:
    def __init__(
        self,
        folder,
        camera=False,
        coded=False,
        host=LOOPBACK,
        port=0,
        save_roll_area=None,
        recent=None,
        **equipment,
    ):
        self._equipment = Equipment(rng=random.Random(1), **equipment)
        self.folder = folder
        self.recent = recent
        self.camera = StillCamera() if camera else None
        self._tray = Tray(photographer=mock.Mock())
        opened = Future()
        self._thread = threading.Thread(target=self._play, args=(opened,), daemon=True)
        self._thread.start()
        self.loop = opened.result(PATIENCE)
        self._news = threading.Condition()
        self.loop.watch(self._tell)
        address = (AsIfOnTheNetwork if coded else Address)(host, port)
        self.server = WebServer(
            self.loop, address, folder, self.camera, save_roll_area, recent, recent and recent.photo
        )
        self.server.start()
        self.address = self.server.invitation.address
        self.port = int(self.address.rpartition(":")[2])
        self.url = f"http://{self.address}/"
        if camera:
            self.see(Sighting())

    def _play(self, opened):
        with Store.open(self.folder) as store:
            table = Table(store, self._equipment)
            table.resume()
            table.invite = lambda: self.server.invitation
            loop = Loop(table, clock=partial(next, itertools.count(step=FAST)))
            if self.recent:
                loop.actor = Witness(table, self.recent)
                loop.watch(loop.actor.look)
            opened.set_result(loop)
            loop.run()

    def close(self):
        self.server.stop()
        self.loop.stop()
        self._thread.join()

    @property
    def game(self):
        return self.loop.view.log.game

    def settle(self):
        """The view once everything posted so far is handled."""
        return self.loop.request(None, -1).result(PATIENCE).view

    def wait_for(self, wanted):
        with self._news:
            assert self._news.wait_for(lambda: wanted(self.loop.view), PATIENCE), self.loop.view.prompt

    def _tell(self, _):
        with self._news:
            self._news.notify_all()

    def do(self, *actions):
        for action in actions:
            outcome = self.loop.request(action, self.settle().revision).result(PATIENCE)
            assert not outcome.refusal, outcome.refusal

    def start(self, game="thirty", players=("Ann", "Bo"), **more):
        self.do(NewGame(Setup(game, players, first=players[0], **more)))

    def see(self, sighting):
        self.camera.sighting = sighting
        self.loop.see(sighting)
        self.settle()

    def handle(self, line, **last_die):
        """Throw, add, take or slide dice, as in a script. They lie in a row, and the last can be changed."""
        for sighting in self._tray.handle(parse(line)):
            dice = [
                replace(die, box=(0.05 + 0.15 * place, 0.4, 0.15 + 0.15 * place, 0.66))
                for place, die in enumerate(sighting.dice)
            ]
            self.see(replace(sighting, dice=(*dice[:-1], *(replace(die, **last_die) for die in dice[-1:]))))

    def throw_rendered(self, **last_die):
        """The camera shows a rendered 1 2 3 4 5 6, with each die where the renderer put it."""
        scenes = map(json.loads, (PICTURES / "rendered.jsonl").read_text().splitlines())
        scene = next(scene for scene in scenes if scene["file"] == "six.jpg")
        self.camera.picture = load_picture(PICTURES / scene["file"])
        size = np.tile(self.camera.picture.shape[1::-1], 2)
        dice = [
            SeenDie(die["face"], die["face"], box=tuple((np.tile(die["centre"], 2) + DIE_BOX) / size))
            for die in scene["dice"]
        ]
        self.see(Sighting(dice=(*dice[:-1], replace(dice[-1], **last_die))))

    def ask(self, path, body=None, headers=None):
        """A GET, or a POST of the body: bytes as they are, anything else as JSON."""
        sent = {}
        if isinstance(body, dict | list):
            body, sent = json.dumps(body), {"Content-Type": "application/json"}
        connection = http.client.HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE)
        try:
            connection.request("GET" if body is None else "POST", path, body, sent | (headers or {}))
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def act(self, action, revision=None, headers=None):
        revision = self.settle().revision if revision is None else revision
        return self.ask("/api/act", {"action": action, "revision": revision}, headers)

    def pair(self):
        """The header of a phone that has joined."""
        answer = self.ask("/api/pair", {"code": self.server.invitation.code})
        return {"Cookie": answer.headers["Set-Cookie"].partition(";")[0]}


def moves(table):
    return [line.move for line in table.settle().log.lines]
