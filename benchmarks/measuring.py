"""What the benchmarks of saving and of the table share."""

import random
import statistics
import time

from spider_widget import Game, Move
from spider_widget.engine.deals import Deal


def shuttling_game():
    """A deal, and two moves that can be played in turn for ever."""
    for number in range(1000):
        game = Game(Deal(number, 2))
        first = game.position.after("deal")
        for there in first.legal_moves():
            reached = first.after(there)
            for back in reached.legal_moves() if not there.is_deal else ():
                if back == Move(there.target, there.source, there.count):
                    return game.code, (there, back)
    raise LookupError("no deal has such a pair of moves")


CODE, SHUTTLE = shuttling_game()


def medians(rounds, **calls):
    """Milliseconds. A call that returns a float has timed itself."""
    samples = {name: [] for name in calls}
    shuffler = random.Random(0)  # so that none always runs in the wake of the same other
    for _ in range(rounds):
        for name, call in shuffler.sample(list(calls.items()), len(calls)):
            began = time.perf_counter()
            own = call()
            samples[name].append(own if isinstance(own, float) else time.perf_counter() - began)
    return [1000 * statistics.median(times) for times in samples.values()]


def report(what, baseline, measured):
    print(f"{what}: {measured:.3f} ms against {baseline:.3f} ms, {measured / baseline:.2f}x")
