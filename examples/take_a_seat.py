"""Take a free seat at an online table, and play it at random: python examples/take_a_seat.py LINK"""

import json
import random
import sys
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.sync.client import connect

server, _, table = sys.argv[1].partition("#/online/")
url, key = f"{server}api/v1/tables/{table}", ""


def post(route, **body):
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {key}" if key else ""}
    with urlopen(Request(f"{url}/{route}", json.dumps(body).encode(), headers)) as answer:
        return json.load(answer)


key = post("join", name="Script")["key"]
with urlopen(url) as answer:
    seat = next(each["seat"] for each in json.load(answer)["room"]["seats"] if not each["person"] and not each["bot"])
post("seat", seat=seat)

with connect(f"ws{url.removeprefix('http')}/live") as socket:
    socket.send(json.dumps({"key": key}))
    for message in socket:
        if not (scene := json.loads(message).get("scene")):
            continue
        if scene["status"] != "playing":
            sys.exit(print(scene.get("prompt", "Called off.")))
        questions = [each for each in scene["room"]["questions"] if each["seat"] == seat]
        with suppress(HTTPError):  # 409: the game has moved on, and the next scene is on its way
            if questions:
                post("reply", question=questions[0]["id"], reply="yes")
            elif seat in scene["room"]["waiting_for"]:
                post("moves", revision=scene["revision"], moves=[random.choice(scene["moves"])])
