"""Write a player, and measure it against the built-in ones on the same deals.

python examples/own_player.py [DEALS]
"""

import sys

import golf_solitaire as golf


def best_run(seen: golf.Visible) -> tuple[float, str]:
    """The worth of the best run from here, and its first move: "d" if that is to stop."""
    free_ranks = {column[-1][0] for column in seen.columns if column}
    options = [(float(len(free_ranks)), "d")]
    for move in seen.legal_moves:
        if move != "d":
            column = seen.columns[int(move) - 1]
            worth = (5 if column[-1][0] in "AQK" else 1) + len(column) / 100
            options.append((worth + best_run(seen.play(move))[0], move))
    return max(options)


def thrifty(seen: golf.Visible) -> str:
    """Shed aces, queens and kings, which go on one rank only, and leave many ranks free."""
    return best_run(seen)[1] if seen.unseen else golf.players.simple(seen)


if __name__ == "__main__":
    deals = int(sys.argv[1]) if sys.argv[1:] else 1000
    print(golf.study(range(1, deals + 1), [thrifty, "simple", "tips"]))
