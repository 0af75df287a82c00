"""The words for what happens at classic craps."""

from casino_tui.engine.craps import classic
from casino_tui.engine.money import dollars
from casino_tui.ui.craps.said import Said, net_ink, rolled


def classic_told(state: classic.State, last: classic.GameEnded | None) -> list[Said]:
    """Where a game of classic craps stands, or how the last one ended."""
    if game := state.game:
        if not game.rolls:
            return [Said(f"{dollars(game.stake)} {game.side}. Roll the dice.")]
        if game.doubled and len(game.rolls) == 1:
            return [Said(f"Doubled to {dollars(game.stake)}.", "bold"), _roll_again(game)]
        return [rolled(game.rolls[-1]), _roll_again(game)]
    if last is None:
        return []
    total, is_first = sum(last.game.rolls[-1]), len(last.game.rolls) == 1
    passes = total in classic.deciders("for", None if is_first else last.game.point)[0]
    how = (("Craps.", "A natural.") if is_first else ("Seven out.", "The point is made."))[passes]
    result = f"You {'win' if last.net > 0 else 'lose'} {dollars(abs(last.net))}."
    return [rolled(last.game.rolls[-1]), Said(how), Said(result, f"bold {net_ink(last.net)}")]


def _roll_again(game: classic.Game) -> Said:
    verb = "is still" if len(game.rolls) > 1 else "is"
    return Said(f"The point {verb} {game.point}. Roll again.", "$gold")
