"""The poker felt. It draws a view, so it serves live play and replays alike."""

from functools import lru_cache

from textual.geometry import Offset, Region, Size

from casino_tui.catalog.games import TITLES
from casino_tui.engine.cards import UNKNOWN
from casino_tui.engine.poker.view import View
from casino_tui.ui.art.canvas import DOUBLE, Canvas, first_that_fits
from casino_tui.ui.art.cards import Held, draw_card, draw_inline, draw_slot
from casino_tui.ui.art.chips import CHIP, chip_colour, draw_stacks
from casino_tui.ui.art.oval import draw_oval
from casino_tui.ui.poker import story
from casino_tui.ui.poker.layout import Layout, layout
from casino_tui.ui.poker.scene import FeltScene, Flight, Spot, board_of, most_cards
from casino_tui.ui.poker.seat_art import Caption, draw_bet, draw_other, draw_own, worth
from casino_tui.ui.widgets.picture import Picture


class PokerFelt(Picture[FeltScene]):
    def paint(self, canvas: Canvas, scene: FeltScene) -> None:
        draw_felt(canvas, scene)


def draw_felt(canvas: Canvas, scene: FeltScene) -> None:
    view = scene.view
    seats = len(view.seats)
    plan = layout(canvas.region.size, seats, most_cards(view))
    rich = plan.scale.seat_card is not None
    canvas.copy_from(backdrop(canvas.region.size, rich))
    _draw_middle(canvas, view, plan)
    deeds, won = story.latest_deeds(view), story.winnings(view)
    for offset, place in enumerate(plan.places):
        seat = (scene.anchor + offset) % seats
        caption = _caption(scene, seat, deeds.get(seat, ""), won.get(seat, 0))
        if offset:
            draw_other(canvas, scene, seat, place, plan.scale, caption)
        else:
            draw_own(canvas, scene, place, plan.scale, caption)
        if rich and (chips := view.seats[seat].bet or won.get(seat)):
            draw_bet(canvas, place.bet, view, chips)
    for flight in scene.flights:
        _draw_flight(canvas, scene, plan, flight)
    if scene.cover:
        _draw_cover(canvas, plan, scene.cover)


@lru_cache(maxsize=2)
def backdrop(size: Size, rich: bool) -> Canvas:
    canvas = Canvas(*size)
    if rich:
        draw_oval(canvas, canvas.region)
    else:
        canvas.box(canvas.region, "$felt-gold", "$rail")
        canvas.fill(canvas.region.shrink((1, 1, 1, 1)), "$felt")
    return canvas


def _draw_middle(canvas: Canvas, view: View, plan: Layout) -> None:
    (x, y), size, rich = plan.centre, plan.scale.card, plan.scale.seat_card is not None
    board = board_of(view)
    slots = max(len(board), sum(street.shared for street in view.rules.streets))
    street = view.rules.streets[view.street].name
    if view.ended:
        street = "Showdown" if "loss" in view.ended.outcomes else "Round over"
    room = canvas.width - 2 * (plan.places[-1].region.width + 3)
    if slots:
        pitch = size.width + (canvas.width >= 100 or not rich)
        left, top = x - (pitch * (slots - 1) + size.width) // 2, y - size.height // 2
        for index in range(slots):
            if index < len(board):
                draw_card(canvas, left + index * pitch, top, size, board[index])
            else:
                draw_slot(canvas, left + index * pitch, top, size)
        above, below = top - 1, top + size.height
        pile = Offset(x - 2 * size.width + 1, below + 1), 2
    elif rich:
        title = f"♠ {TITLES.get(view.rules.game, view.rules.game).upper()} ♠"
        canvas.centre(x, y - 4, title, "bold $felt-line")
        above, below, pile = y - 3, y + 2, (Offset(x, y + 1), 3)
    else:
        above, below = y - 2, y - 1
    if rich and (pot := sum(seat.gathered for seat in view.seats)):
        draw_stacks(canvas, *pile[0], worth(view, pot), most=3, tall=pile[1])
    canvas.centre(x, above, street, "$felt-muted")
    for row, line in enumerate(_pot_lines(view, room), below):
        canvas.centre(x, row, line, "bold $felt-gold" if row == below else "$felt-muted")


def _pot_lines(view: View, room: int) -> list[str]:
    amount = view.rules.amount
    if not view.pot:
        return []
    lines = [f"Pot {amount(view.pot)}"]
    all_in = any(not view.seats[seat].stack and not view.seats[seat].bet for seat in view.live)
    if all_in and len(view.pots) > 1:
        main, *sides = (amount(pot.amount) for pot in view.pots)
        wordings = f"Main {main} · side {', '.join(sides)}", f"Main {main} · {len(sides)} side"
        lines.append(first_that_fits(room, *wordings))
    return lines


def _caption(scene: FeltScene, seat: int, deed: str, won: int) -> Caption:
    view = scene.view
    sitter, note = view.seats[seat], (scene.notes or {}).get(seat)
    if sitter.status != "live":
        return Caption((sitter.status,), "italic $felt-muted")
    best = view.best_hand(seat) if sitter.shown and seat != scene.anchor else None
    hand = (best.name, best.category.title) if best else ()
    if won:
        wins = f"wins {view.rules.amount(won)}"
        return Caption((*(f"{wins} · {name}" for name in hand), wins), "bold $felt-gold")
    if not sitter.stack and not view.ended:
        wordings = (f"all-in, {view.rules.amount(sitter.bet)}",) * bool(sitter.bet) + ("all-in",)
        ink = "bold $felt-gold"
    elif view.ended or hand:
        wordings, ink = hand or ("",), "$felt-ink"
    else:
        brief = deed.replace("raises to", "to").replace("completes to", "to")
        drew = sitter.drew is not None and not deed.startswith(("draws", "stands"))
        wordings = (f"drew {sitter.drew} · {deed}",) * drew + (deed, brief)
        ink = "bold $felt-gold" if brief != deed or deed.startswith("bets") else "$felt-ink"
    if note:
        wordings = (*(f"{note} · {wording}" for wording in wordings if wording), note)
    return Caption(wordings, ink)


def _draw_flight(canvas: Canvas, scene: FeltScene, plan: Layout, flight: Flight) -> None:
    def where(spot: Spot) -> Offset:
        if spot == "pot":
            return plan.centre
        place = plan.places[(spot - scene.anchor) % len(plan.places)]
        if flight.amount and plan.scale.seat_card:
            return place.bet
        return Offset(*map(int, place.region.center))

    eased = 1 - (1 - flight.progress) ** 2
    x, y = where(flight.start).blend(where(flight.end), eased)
    size, chips = plan.scale.seat_card, worth(scene.view, flight.amount)
    if flight.amount and size:
        draw_stacks(canvas, x, y, chips, most=2, tall=2)
    elif flight.amount:
        canvas.centre(x, y, CHIP * 2, chip_colour(chips))
    elif size:
        draw_card(canvas, x - size.width // 2, y - size.height // 2, size, Held(UNKNOWN))
    else:
        draw_inline(canvas, x, y, [Held(UNKNOWN)])


def _draw_cover(canvas: Canvas, plan: Layout, name: str) -> None:
    """A card beside the covered hand, where it hides nothing that an onlooker may see."""
    own = plan.places[0].region
    width = min(max(22, own.width // 2 - 32), 26)
    region = Region(
        own.right - width - (own.width > 90), own.bottom - 4 - (not plan.scale.seat_card), width, 4
    )
    canvas.box(region, "bold $gold", "$surface", DOUBLE)
    canvas.write(region.x + 1, region.y + 1, width - 2, name, "bold $gold", "centre")
    canvas.write(region.x + 1, region.y + 2, width - 2, "is next to play", "", "centre")
    canvas.spot(region, "go")
