"""Who sits at a live poker table, and with what."""

from casino_tui.bots.chance import Chance
from casino_tui.catalog.games import TITLES
from casino_tui.catalog.opponents import cast
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import dollars
from casino_tui.engine.names import name_key
from casino_tui.engine.poker import seating as rings
from casino_tui.engine.poker.entry import Cash, OwnChips, Tournament
from casino_tui.engine.poker.seating import Seating
from casino_tui.engine.poker.table import Table
from casino_tui.engine.words import counted
from casino_tui.play.poker.hands import sitting_of
from casino_tui.store.player import Player
from casino_tui.store.poker import PokerSitting
from casino_tui.store.save import Save

_USUAL_PLAYERS = 5


def usual_bots(table: Table, people: int) -> int:
    return min(_USUAL_PLAYERS, table.seats) - 1 if people == 1 else 0


def bot_count(table: Table, people: int, asked: int | None) -> int:
    """How many computer players sit down. Refuses a table with too many players or too few."""
    bots = usual_bots(table, people) if asked is None else asked
    if not 2 <= people + bots <= table.seats:
        company = f" and {counted(bots, 'computer player')}" if bots else ""
        raise Refusal(
            f"The {table.title.lower()} {TITLES[table.rules.game]} table seats 2 to {table.seats}, "
            f"not {counted(people, 'person', 'people')}{company}."
        )
    return bots


def open_table(
    save: Save, table: Table, *, bots: int | None, level: str, seed: int | None, buy_in: int | None
) -> Save:
    """Seat the party and their opponents. `buy_in` is in chips; None is as much as allowed."""
    count = bot_count(table, len(save.party), bots)
    sitting = PokerSitting(
        ring=rings.empty_seating(table), level=level, seed=seed, since=save.rounds
    )
    save = save.but(table=sitting)
    for player in save.party:
        save = join(save, player, buy_in)
    for _ in range(count):
        save = add_bot(save)
    return save


def is_broke(player: Player, table: Table) -> bool:
    """They must reset their chips or refill their wallet to sit down here."""
    if isinstance(table.entry, OwnChips):
        return player.chips == 0
    return player.wallet < table.least_cost


def reset_chips(save: Save, player_id: str, table: Table) -> Save:
    """Give a player with no chips, who is not seated, a fresh stack."""
    player = save.player(player_id)
    if player.chips:
        raise Refusal(f"{player.name} still has chips.")
    return save.with_players(player.but(chips=table.fresh_stack))


def most_buy_in(player: Player, table: Table, cash: Cash) -> int:
    return min(cash.most, player.wallet // (table.rules.chip or 1))


def join(save: Save, player_id: str, chips: int | None = None) -> Save:
    ring, player = sitting_of(save).ring, save.player(player_id)
    table = ring.table
    if not isinstance(table.entry, OwnChips):
        _check_wallet(player, table.least_cost)
    match table.entry:
        case OwnChips():
            chips = player.chips
        case Cash() as cash:
            chips = chips or most_buy_in(player, table, cash)
            _check_wallet(player, chips * (table.rules.chip or 1))
        case Tournament(fee=fee, chips=chips):
            save = save.with_players(player.but(wallet=player.wallet - fee))
    save = save.but(party=tuple(dict.fromkeys((*save.party, player_id))))
    return _with_ring(save, rings.sit(ring, player.name, player.id, chips))


def add_bot(save: Save) -> Save:
    sitting = sitting_of(save)
    ring = sitting.ring
    # A player's name is left free, so that they can still join.
    taken = {name_key(player.name) for player in save.players}
    taken |= {name_key(chair.name) for chair in ring.taken.values()}
    free = [each.name for each in cast() if name_key(each.name) not in taken]
    spare = [name for n in range(1, len(taken) + 2) if name_key(name := f"Guest {n}") not in taken]
    luck = Chance(sitting.seed, sitting.since + ring.hands).source("cast", len(ring.taken))
    name = luck.choice(free) if free else spare[0]
    return _with_ring(save, rings.sit(ring, name, None, ring.table.fresh_stack))


def leave(save: Save, chair: int) -> Save:
    save = _with_ring(save, rings.stand(sitting_of(save).ring, chair))
    return save.but(party=sitting_of(save).people or save.party)


def top_up_range(save: Save, chair: int) -> tuple[int, int] | None:
    """What the table lets a person add, less what their wallet cannot cover."""
    ring = sitting_of(save).ring
    allowed, sitter = rings.top_up_range(ring, chair), ring.taken[chair]
    if allowed is None or sitter.player is None or ring.table.rules.chip is None:
        return allowed
    spare = save.player(sitter.player).wallet // ring.table.rules.chip - sitter.stack
    return (allowed[0], min(allowed[1], spare)) if spare >= allowed[0] else None


def top_up(save: Save, chair: int, chips: int) -> Save:
    """Buy more chips or, at a classic table, reset them."""
    ring = rings.top_up(sitting_of(save).ring, chair, chips)
    sitter = ring.taken[chair]
    if sitter.player:
        player = save.player(sitter.player)
        if ring.table.rules.chip:
            _check_wallet(player, sitter.stack * ring.table.rules.chip)
        else:
            save = save.with_players(player.but(chips=player.chips + chips))
    return _with_ring(save, ring)


def _check_wallet(player: Player, cents: int) -> None:
    if player.wallet < cents:
        raise Refusal(
            f"{player.name} has {dollars(player.wallet)}, and that takes {dollars(cents)}."
        )


def _with_ring(save: Save, ring: Seating) -> Save:
    sitting = sitting_of(save)
    if sitting.mid_round:
        raise Refusal("Seats and stacks change only between hands.")
    return save.but(table=sitting.but(ring=ring))
