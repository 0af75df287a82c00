"""The poker felt. It draws a view, so it serves live play and replays alike."""

from functools import lru_cache

from textual.geometry import Offset, Region, Size

from casino_tui.catalog.games import TITLES
from casino_tui.engine.cards import UNKNOWN
from casino_tui.engine.poker.view import View
from casino_tui.engine.poker.wording import Done
from casino_tui.ui.art.canvas import DOUBLE, Canvas, first_that_fits
from casino_tui.ui.art.cards import Held, draw_card, draw_inline, draw_slot
from casino_tui.ui.art.chips import CHIP, chip_colour, draw_stacks
from casino_tui.ui.art.oval import draw_oval
from casino_tui.ui.poker import hand_log
from casino_tui.ui.poker.layout import Layout, layout
from casino_tui.ui.poker.scene import FeltScene, Flight, FlightEnd, board_of, most_cards
from casino_tui.ui.poker.seat_art import Caption, draw_bet, draw_other, draw_own, face_value
from casino_tui.ui.widgets.picture import Picture


class PokerFelt(Picture[FeltScene]):
    def paint(self, canvas: Canvas, scene: FeltScene) -> None:
        draw_felt(canvas, scene)


def draw_felt(canvas: Canvas, scene: FeltScene) -> None:
    view = scene.view
    seats = len(view.seats)
    felt = layout(canvas.region.size, seats, most_cards(view))
    large = felt.scale.seat_card is not None
    canvas.copy_from(backdrop(canvas.region.size, large))
    _draw_middle(canvas, view, felt)
    latest, won = hand_log.latest_actions(view), hand_log.winnings(view)
    for offset, place in enumerate(felt.places):
        seat = (scene.anchor + offset) % seats
        caption = _caption(scene, seat, latest.get(seat), won.get(seat, 0))
        if offset:
            draw_other(canvas, scene, seat, place, felt.scale, caption)
        else:
            draw_own(canvas, scene, place, felt.scale, caption)
        if large and (chips := view.seats[seat].bet or won.get(seat)):
            draw_bet(canvas, place.bet, view, chips)
    for flight in scene.flights:
        _draw_flight(canvas, scene, felt, flight)
    if scene.cover:
        _draw_cover(canvas, felt, scene.cover)


@lru_cache(maxsize=2)
def backdrop(size: Size, large: bool) -> Canvas:
    canvas = Canvas(*size)
    if large:
        draw_oval(canvas, canvas.region)
    else:
        canvas.box(canvas.region, "$felt-gold", "$rail")
        canvas.fill(canvas.region.shrink((1, 1, 1, 1)), "$felt")
    return canvas


def _draw_middle(canvas: Canvas, view: View, felt: Layout) -> None:
    (x, y), size, large = felt.centre, felt.scale.card, felt.scale.seat_card is not None
    board = board_of(view)
    slots = max(len(board), sum(street.shared for street in view.rules.streets))
    street = view.rules.streets[view.street].name
    if view.ended:
        street = "Showdown" if "loss" in view.ended.outcomes else "Round over"
    room = canvas.width - 2 * (felt.places[-1].region.width + 3)
    if slots:
        pitch = size.width + (canvas.width >= 100 or not large)
        left, top = x - (pitch * (slots - 1) + size.width) // 2, y - size.height // 2
        for index in range(slots):
            if index < len(board):
                draw_card(canvas, left + index * pitch, top, size, board[index])
            else:
                draw_slot(canvas, left + index * pitch, top, size)
        above, below = top - 1, top + size.height
        pile = Offset(x - 2 * size.width + 1, below + 1), 2
    elif large:
        title = f"♠ {TITLES.get(view.rules.game, view.rules.game).upper()} ♠"
        canvas.centre(x, y - 4, title, "bold $felt-line")
        above, below, pile = y - 3, y + 2, (Offset(x, y + 1), 3)
    else:
        above, below = y - 2, y - 1
    if large and (pot := sum(seat.gathered for seat in view.seats)):
        draw_stacks(canvas, *pile[0], face_value(view, pot), most=3, tall=pile[1])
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


def _caption(scene: FeltScene, seat: int, done: Done | None, won: int) -> Caption:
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
        with_bet = f"all-in, {view.rules.amount(sitter.bet)}"
        wordings: tuple[str, ...] = (with_bet, "all-in") if sitter.bet else ("all-in",)
        ink = "bold $felt-gold"
    elif view.ended or hand:
        wordings, ink = hand or ("",), "$felt-ink"
    else:
        wordings = (done.words, done.brief) if done else ("",)
        if sitter.drew is not None and not (done and done.kind == "draw"):
            wordings = (f"drew {sitter.drew} · {wordings[0]}", *wordings)
        ink = "bold $felt-gold" if done and done.kind == "raise" else "$felt-ink"
    if note:
        wordings = (*(f"{note} · {wording}" for wording in wordings if wording), note)
    return Caption(wordings, ink)


def _draw_flight(canvas: Canvas, scene: FeltScene, felt: Layout, flight: Flight) -> None:
    def where(spot: FlightEnd) -> Offset:
        if spot == "pot":
            return felt.centre
        place = felt.places[(spot - scene.anchor) % len(felt.places)]
        if flight.amount and felt.scale.seat_card:
            return place.bet
        return Offset(*map(int, place.region.center))

    eased = 1 - (1 - flight.progress) ** 2
    x, y = where(flight.start).blend(where(flight.end), eased)
    size, chips = felt.scale.seat_card, face_value(scene.view, flight.amount)
    if flight.amount and size:
        draw_stacks(canvas, x, y, chips, most=2, tall=2)
    elif flight.amount:
        canvas.centre(x, y, CHIP * 2, chip_colour(chips))
    elif size:
        draw_card(canvas, x - size.width // 2, y - size.height // 2, size, Held(UNKNOWN))
    else:
        draw_inline(canvas, x, y, [Held(UNKNOWN)])


def _draw_cover(canvas: Canvas, felt: Layout, name: str) -> None:
    """A card beside the covered hand, where it hides nothing that an onlooker may see."""
    own = felt.places[0].region
    width = min(max(22, own.width // 2 - 32), 26)
    region = Region(
        own.right - width - (own.width > 90), own.bottom - 4 - (not felt.scale.seat_card), width, 4
    )
    canvas.box(region, "bold $gold", "$surface", DOUBLE)
    canvas.write(region.x + 1, region.y + 1, width - 2, name, "bold $gold", "centre")
    canvas.write(region.x + 1, region.y + 2, width - 2, "is next to play", "", "centre")
    canvas.on_click(region, "go")
