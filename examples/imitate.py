"""Learn to win two-player Pandemic, first by imitating `expert` and then by PPO: python examples/imitate.py

It needs only `pip install ".[rl]"`. One small network scores each legal move from features of the city that the move
names, so what it learns in one city or colour holds in all. docs/learning.md has its results.
"""

import argparse
import copy
import itertools
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # one core plays while the other learns

import numpy as np

import vallum
import vallum.rl

SETTING = {"players": 2, "difficulty": "standard"}
TEST_SEED = 2 * 10**9  # far from the games that it learns from
SCIENTIST = 6  # of the roles, which are in alphabetical order

ENV, MAP = vallum.rl.TeamEnv("pandemic", **SETTING), vallum.new_game("pandemic").map
HOME = np.array([MAP.colours.index(city.colours[0]) for city in MAP.cities.values()])
BY_COLOUR, DRIVES = np.eye(4, dtype=np.float32)[HOME], np.int8(MAP.distances)
NEARNESS = np.float32([DRIVES == 1, (DRIVES > 0) * 0.5**DRIVES])


def named(words):
    """For each action, which of the words it has, or -1."""
    return np.array([next((words.index(word) for word in move.split() if word in words), -1) for move in ENV.moves])


CITY, COLOUR, SEAT = named(list(MAP.cities)), named(MAP.colours), named(["p1", "p2"])
KIND = np.unique([move.removeprefix("play ").split()[0] for move in ENV.moves], return_inverse=True)[1]


def chance_of_infection(layers, cards):
    """That each city's card is among so many from the top of the Infection deck."""
    sizes = np.stack([(layers == depth).sum(1) * (depth > 0) for depth in range(10)], 1)
    size, end = (np.take_along_axis(each, layers.astype(int), 1) for each in (sizes, sizes.cumsum(1)))
    return [np.clip((count - end + size) / np.maximum(size, 1), 0, 1) * (layers > 0) for count in cards]


def describe(observations):
    """Features of each city and of the whole table as the active seat sees them, and then that seat and its city."""
    seen = {name: np.float32(observations[:, at]).reshape(-1, *shape) for name, (at, shape) in ENV.fields.items()}
    games, me, actions = np.arange(len(observations)), seen["active"].argmax(1), seen["actions"][:, None]
    cubes, uncured = seen["cubes"][:, np.arange(48), HOME], 1 - seen["settled"]
    now, soon = chance_of_infection(seen["threat_layer"], (2, 6))
    epidemic = seen["pile_crises"][:, :1] / np.maximum(seen["pile_sizes"][:, :1] / 2, 1)
    danger = (cubes / 3) ** 3 * (0.2 + now + soon + epidemic * seen["threat_discard"])
    to_station = np.where(seen["bases"][:, None] > 0, DRIVES, np.int8(9)).min(2)
    city = [cubes > 0, cubes > 1, cubes > 2, seen["cubes"] @ np.ones(4, np.float32) - cubes, now, soon, danger]
    city += [seen["threat_discard"], uncured[:, HOME], np.maximum(0, 1 - seen["supply"] / 12)[:, HOME]]
    city += [seen["bases"], to_station == 1, to_station / 4]
    table = [actions == np.arange(5), seen["phase"], seen["respite"] > 0, epidemic, seen["damage"] / 4]
    table += [seen["deck"] / 25, seen["crises"] / 3, uncured.sum(1) / 2, seen["supply"].min(1) / 12]
    table += [danger.sum(1) / 2, (cubes > 2).sum(1) / 4, cubes.sum(1) / 20, seen["bases"].sum(1) / 3]
    targets, places, shared = [cubes > 1, cubes > 2, danger, cubes / 3], seen["pawns"].argmax(2), len(city)

    held = seen["hands"][:, :, :48] @ BY_COLOUR * uncured[:, None]  # by seat and colour
    lacks = 5 - seen["roles"][:, :, SCIENTIST, None] - held
    for seat in me, 1 - me:
        place, hand = places[games, seat], seen["hands"][games, seat]
        own, other = lacks[games, seat], lacks[games, 1 - seat]
        steps = np.minimum(DRIVES[place], to_station[games, place, None] + 1 + to_station)
        cures = (own <= 0).any(1, keepdims=True)
        to_pass = hand[:, :48] * (uncured * (other <= own) * (other > 0) * (5 - other) / 4)[:, HOME]
        city += [steps == 0, steps == 1, steps / 4, steps <= actions - 2, cures * (to_station - 2) / 2]
        city += [hand[:, :48], to_pass, held[games, seat][:, HOME] / 4, *((own == n)[:, HOME] for n in (0, 1, 2))]
        table += [seen["roles"][games, seat], cures, hand.sum(1) / 7, hand.sum(1) > 6, hand[:, 48:].sum(1)]
        table += [to_pass.sum(1), ((held[games, seat] / 4) ** 2).sum(1)]
        targets += [to_pass, to_pass * 0.6 ** np.float32(DRIVES[places[games, 1 - seat]])]
    team_lacks = lacks[:, :2].min(1) - held[:, :2].min(1)
    city += [(team_lacks <= 0)[:, HOME], *(np.float32(target) @ near for target in targets for near in NEARNESS)]
    city, here = np.stack(city, 1, dtype=np.float32), places[games, me]
    table += [(team_lacks <= 0).sum(1), (team_lacks == 1).sum(1)]
    table += [city[games, :, here], city[games, :shared, places[games, 1 - me]]]
    return city, np.float32(np.column_stack(table)), me, here


def inputs(observations, masks):
    """A row for each legal move of each game. A move that names no city is about the one where the pawn is."""
    city, table, me, here = describe(observations)
    games, actions = np.divmod(np.flatnonzero(masks.view(bool)), masks.shape[1])
    place = np.where(CITY[actions] < 0, here[games], CITY[actions])
    flags = np.column_stack([CITY[actions] < 0, SEAT[actions] == me[games], COLOUR[actions] == HOME[place]])
    kinds = np.eye(KIND.max() + 1, dtype=np.float32)[KIND[actions]]
    return np.hstack([kinds, flags, city[games, :, place], table[games]]), table, games, actions


class Network:
    """A multilayer perceptron, trained by Adam."""

    def __init__(self, rng, *sizes):
        self.weights = [np.float32(rng.normal(0, shape[0] ** -0.5, shape)) for shape in itertools.pairwise(sizes)]
        self.biases = [np.zeros(size, np.float32) for size in sizes[1:]]
        self.moments = [np.zeros((2, *each.shape), np.float32) for each in self.weights + self.biases]
        self.steps = 0

    def __call__(self, rows):
        """Every layer's values, from the input to the single output."""
        layers = [rows]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            layers.append(values := layers[-1] @ weights)
            values += biases
            if len(biases) > 1:
                np.maximum(values, 0, out=values)
        return layers

    def learn(self, layers, slopes, rate):
        """`slopes` are the derivatives of the loss by the outputs."""
        slopes, by_weights, by_biases = np.float32(slopes[:, None]), [], []
        for depth in reversed(range(len(self.weights))):
            by_weights.insert(0, layers[depth].T @ slopes)
            by_biases.insert(0, np.ones(len(slopes), np.float32) @ slopes)
            if depth:
                slopes = slopes.dot(self.weights[depth].T)
                slopes *= layers[depth] > 0
        self.steps += 1
        everything = zip(self.weights + self.biases, by_weights + by_biases, self.moments, strict=True)
        for values, slope, (mean, square) in everything:
            mean[:] += 0.1 * (slope - mean)
            square[:] += 0.01 * (slope**2 + 1e-16 - square)
            values[:] -= rate * mean / (1 - 0.9**self.steps) / np.sqrt(square / (1 - 0.99**self.steps))


class Agent:
    """A policy, and a critic that estimates its chance of winning."""

    def __init__(self, rng):
        observation, info = ENV.reset(seed=0)
        moves, table, *_ = inputs(observation[None], info["action_mask"][None])
        self.policy, self.critic = Network(rng, moves.shape[1], 96, 48, 1), Network(rng, table.shape[1], 128, 64, 1)

    def judge(self, observations, masks):
        """Each legal move's game, action and probability, each game's value, and the layers that led to them."""
        moves, table, games, actions = inputs(observations, masks)
        policy, critic, starts = self.policy(moves), self.critic(table), np.searchsorted(games, np.arange(len(masks)))
        scores = policy[-1][:, 0]
        odds = np.exp(np.maximum(scores - np.maximum.reduceat(scores, starts)[games], -20))
        values = (1 + np.tanh(critic[-1][:, 0] / 2)) / 2
        return games, actions, odds / np.add.reduceat(odds, starts)[games], values, policy, critic

    def act(self, observations, masks, rng=None):
        """The likeliest actions or, given `rng`, a sample. With them come their probabilities and the values."""
        games, actions, chances, values, *_ = self.judge(observations, masks)
        ranks = (rng.exponential(size=len(games)) if rng else 1) / chances
        best = np.lexsort((ranks, games))[np.searchsorted(games, np.arange(len(masks)))]
        return actions[best], chances[best], values

    def learn(self, rate, observations, masks, taken, returns, advantages=None, old_chances=None):
        """Make the actions that were taken more likely or, given their advantages, take a step of PPO."""
        games, actions, chances, values, policy, critic = self.judge(observations, masks)
        is_taken, pull = actions == taken[games], np.ones(len(taken))
        if advantages is not None:
            ratios = chances[is_taken] / old_chances
            pull = advantages * np.minimum(ratios, 3) * (np.sign(advantages) * (ratios - 1) < 0.2)
        self.policy.learn(policy, pull[games] * (chances - is_taken) / len(taken), rate)
        self.critic.learn(critic, (values - returns) / len(taken), max(rate, 5e-4))

    def study(self, rng, rate, size, *columns):
        """One pass over some steps, in random batches."""
        count = len(columns[0])
        for batch in np.array_split(rng.permutation(count), max(1, count // size)):
            self.learn(rate, *(column[batch] for column in columns))


def imitate(agent, rng, data, epochs):
    for epoch in range(epochs):
        agent.study(rng, 4e-3 * (1 - epoch / epochs), 128, data.observations, data.masks, data.actions, data.values)


def practise(agent, rng, rounds):
    """PPO, whose only reward is a win. Each round is played while the one before it is studied."""
    env = vallum.rl.NativeVectorEnv("pandemic", 256, autoreset_mode="SameStep", **SETTING)
    observations, info = env.reset(seed=1)

    def play(player, dice):
        nonlocal observations, info
        steps = []
        for _ in range(48):
            seen = observations, info["action_mask"]
            actions, chances, values = player.act(*seen, dice)
            observations, rewards, ended, _, info = env.step(actions)
            steps.append((*seen, actions, chances, values, rewards, ended))
        *taken, chances, values, rewards, ended = map(np.array, zip(*steps, strict=True))
        following, gain, gains = player.act(observations, info["action_mask"])[2], 0, np.zeros(values.shape)
        for step in reversed(range(len(steps))):  # generalised advantage estimation
            gain = gains[step] = rewards[step] - values[step] + ~ended[step] * (following + 0.85 * gain)
            following = values[step]
        columns = *taken, values + gains, (gains - gains.mean()) / gains.std(), chances
        return list(map(np.concatenate, columns)), rewards.sum(), ended.sum()

    agent.policy.weights[-1] *= 3  # an imitator's doubts, if sampled in full, would lose most games
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(play, copy.deepcopy(agent), *rng.spawn(1))
        for done in range(rounds):
            columns, *score = coming.result()
            coming = pool.submit(play, copy.deepcopy(agent), *rng.spawn(1)) if done + 1 < rounds else None
            # The critic has learned `expert`'s chances, and gets a few rounds to learn the agent's own.
            agent.study(rng, 4e-4 * (1 - done / rounds) * (done >= rounds // 40), 1024, *columns)
            yield score


def measure(agent, games, **changes):
    """The share of new deals that its likeliest moves win, with the standard error."""
    env = vallum.rl.NativeVectorEnv("pandemic", games, **SETTING | changes)
    (observations, info), won, playing = env.reset(seed=TEST_SEED), np.zeros(games), np.ones(games, bool)
    while playing.any():
        actions = np.zeros(games, int)
        for some in np.array_split(np.flatnonzero(playing), 1 + playing.sum() // 256):
            actions[some] = agent.act(observations[some], info["action_mask"][some])[0]
        observations, rewards, ended, _, info = env.step(actions)
        won += rewards * playing
        playing &= ~ended
    return f"{won.mean():.1%} ± {won.std() / games**0.5:.1%} of {games:,} games"


def report(text):
    print(f"{time.process_time() / 60:4.1f} CPU-minutes: {text}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600, help="of expert's, to imitate")
    parser.add_argument("--epochs", type=int, default=6, help="passes over them")
    parser.add_argument("--rounds", type=int, default=160, help="of PPO, with 12,288 steps each")
    parser.add_argument("--test-games", type=int, default=2000, help="for each figure")
    options, rng = parser.parse_args(), np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        vallum.rl.write_demonstrations(f"{folder}/expert.npz", "pandemic", options.games, **SETTING)
        data = vallum.rl.read_demonstrations(f"{folder}/expert.npz")
    report(f"expert won {data.won.mean():.1%} of {options.games:,} games, in {len(data.actions):,} steps")
    imitate(agent := Agent(rng), rng, data, options.epochs)
    imitator, scores = copy.deepcopy(agent), []
    report("imitated")
    for done, score in enumerate(practise(agent, rng, options.rounds), 1):
        scores.append(score)
        if done % 20 == 0 or done == options.rounds:
            report("round {}: won {:,.0f} of {:,.0f} games while exploring".format(done, *np.sum(scores, 0)))
            scores = []
    print("After imitation, standard:", measure(imitator, options.test_games), flush=True)
    for difficulty in "standard", "introductory", "heroic":
        print(f"After PPO, {difficulty}:", measure(agent, options.test_games, difficulty=difficulty), flush=True)


if __name__ == "__main__":
    main()
