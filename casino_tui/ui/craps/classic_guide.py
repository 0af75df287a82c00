"""What the guide says at each step of classic craps. Each line fits 80 columns."""

from casino_tui.engine.craps import classic
from casino_tui.engine.words import listed


def guide_lines(state: classic.State, side: classic.Side, *, is_over: bool) -> tuple[str, ...]:
    """`side` is the one being chosen, before a game."""
    game = state.game
    if is_over:
        return ("That is the whole game: a win pays as much as you staked.",)
    if game is None or game.point is None:
        wins, loses = (listed(totals, "or") for totals in classic.deciders(side, None))
        return (
            f"Add the two dice. A bet {side} wins on {wins}, and loses on {loses}.",
            "Any other total is called the point, and then the game goes on.",
        )
    wins, loses = (listed(totals, "or") for totals in classic.deciders(game.side, game.point))
    race = f"Now only two totals matter: you win if {wins} comes before {loses}."
    if not classic.legal(state).double:
        return race, "Keep rolling until one of them comes."
    if game.side == "for":
        return race, "You may double the stake, but 7 is likelier, so doubling is a poor bet."
    return race, "You may double the stake, and as 7 is likelier, doubling is a good bet."
