"""A careless finger taps, double-taps, pans and reloads. Only a tap on a control that answers the game may move."""

import random

import pytest
from explorer import GAMES

GESTURES = 40

RECORD_COMMANDS = """
  window.commands = [];
  const send = fetch;
  window.fetch = (address, ...rest) => {
    if (/\\/(moves|undo)$/.test(address)) commands.push(String(address));
    return send(address, ...rest);
  };
"""

# Where a finger might come down: on a control, also one that a dialog covers. Links and the tools lead out of the game.
SPOTS = """() => {
  const answers = ".dock button, .slot, dialog .buttons button";
  const aims = `${answers}, .dock label, .city .target, .hand button, .zoom button, .dialog-close`;
  return [...document.querySelectorAll(aims)].flatMap((aim) => {
    const box = aim.getBoundingClientRect();
    const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    const hit = document.elementFromPoint(x, y);
    if (!box.width || !hit || hit.closest("a, .top-bar") || (hit.matches("dialog *") && !aim.contains(hit))) return [];
    const kinds = { outside: hit.matches("dialog"), answer: hit.closest(answers), city: hit.closest(".city") };
    const kind = Object.keys(kinds).find((each) => kinds[each]) ?? "other";
    return [{ x, y, kind, inHand: Boolean(hit.closest(".hand")) }];
  });
}"""

# The commands since it was last asked, once the page has dealt with the gesture and is at rest.
COMMANDS = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  do await frame();
  while (document.querySelector(".table").dataset.busy === "true");
  return commands.splice(0);
}"""


def pan(touchscreen, x, y, rng):
    """Out and part of the way back, so that it may well end on the city where it began."""
    dx, dy = rng.choice((-40, 40)), rng.randint(-40, 40)
    path = [("touchStart", 0), ("touchMove", 1), ("touchMove", rng.choice((0, 1.5)))]
    for kind, part in path:
        points = [{"x": x + dx * part, "y": y + dy * part}]
        touchscreen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touchscreen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("name", GAMES)
def test_no_move_is_made_but_by_a_deliberate_gesture(name, sit_down):
    player, rng, made = sit_down(phone=True), random.Random(name), 0
    page = player.page
    page.add_init_script(RECORD_COMMANDS)
    touchscreen = page.context.new_cdp_session(page)
    player.visit(player.server.new(name, seed="3"))
    for turn in range(GESTURES):
        spots = page.evaluate(SPOTS)
        kind = rng.choice(
            sorted({spot["kind"] for spot in spots}) + ["answer"] * any(s["kind"] == "answer" for s in spots)
        )
        spot = rng.choice([each for each in spots if each["kind"] == kind])
        gesture = "reload" if turn % 20 == 19 else rng.choice(["tap", "double tap", "double tap", "pan"])
        before, allowed = player.revision, int(kind == "answer" or spot["inHand"])
        if gesture == "reload":
            page.reload()
            page.locator(".table").wait_for()
            allowed = 0
        elif gesture == "pan" and kind == "city":
            pan(touchscreen, spot["x"], spot["y"], rng)
        else:
            with player.in_haste():
                player.touch(spot["x"], spot["y"])
                if gesture == "double tap":
                    assert len(page.evaluate(COMMANDS)) <= allowed, (turn, spot)
                    made += player.revision != before
                    before, allowed = player.revision, 0
                    player.touch(spot["x"] + rng.randint(-6, 6), spot["y"] + rng.randint(-6, 6))
        commands = page.evaluate(COMMANDS)
        assert len(commands) <= allowed, (turn, gesture, spot)
        assert (player.revision != before) == bool(commands), (turn, gesture, spot)
        made += len(commands)
    assert made >= 3
