"""A timed tournament with guests, on screen: from the waiting room to the places."""

from contextlib import asynccontextmanager

from casino_tui.protocol.poker import Move, OfferDeal
from casino_tui.protocol.table import Ready
from casino_tui.ui.guests.ledger import LedgerDialog
from tests.host.guests.test_home_game import BOARDS, terms
from tests.ui.driver import press, screen_text
from tests.ui.poker.test_home_game import catalog_of, joined, pass_time, with_bob
from tests.ui.test_sharing import table_of

THREE_HANDS = "As Ah", "Ks Kh", "Qs Qh"
SCHEDULE = {
    "fee": "50",
    "payouts": "2: 100",
    "chips": "1500",
    "minutes_a_level": "1",
    "levels": "25/50, 40/80, 60/120",
    "rebuy_levels": "1",
    "break_every": "2",
}
TIMED = terms(name="tournament", **{f"tournament__{k}": v for k, v in SCHEDULE.items()}).but(
    name="no-limit"
)


def missing(pilot, *words):
    text = screen_text(pilot.app)
    return [each for each in words if each not in text]


@asynccontextmanager
async def under_way(**options):
    async with with_bob(TIMED, board=BOARDS[:3], **options) as (pilot, bob):
        await bob.send(pilot, Ready())
        await press(pilot, "space")
        yield pilot, bob


async def pass_minute(pilot):
    for _ in range(12):
        await pass_time(pilot, 5)


def test_the_lobby_lists_the_first_of_a_tournaments_own_levels():
    [listing] = [each for each in catalog_of(TIMED).listings("holdem") if each.name == TIMED.name]
    assert listing.stakes == "$50 entry, blinds 25/50"


async def test_the_waiting_room_shows_the_fee_the_prizes_and_the_schedule():
    async with with_bob(TIMED) as (pilot, _):
        assert not missing(pilot, "· blinds 25/50", "$50 entry, prizes $100", "Rebuys last")
        await joined(pilot, "Cy")
        assert not missing(pilot, "prizes $150")


async def test_a_tick_that_comes_as_the_waiting_room_closes_does_no_harm():
    async with with_bob(TIMED) as (pilot, bob):
        room = pilot.app.screen
        await bob.send(pilot, Ready())
        await press(pilot, "space")
        room.guests._tick()
        assert (room.is_open, pilot.app.is_running) == (False, True)


async def test_the_felt_shows_the_level_its_clock_and_the_break():
    async with under_way() as (pilot, _):
        assert not missing(pilot, "Level 1: blinds 25/50", "In 1 min: blinds 40/80", "Prizes $100")
        await pass_minute(pilot)
        assert not missing(pilot, "Level 1", "Next hand: blinds 40/80", "= Levels")
        await pass_minute(pilot)
        await press(pilot, "f")
        assert missing(pilot, "BREAK", "After the break: blinds 60/120") == ["BREAK"]
        await pass_time(pilot, 5)
        await pass_time(pilot, 5)
        assert not missing(pilot, "BREAK", "5 min left")


async def test_a_rebuy_is_not_given_up_by_one_key_and_the_end_shows_every_place():
    async with under_way() as (pilot, bob):
        await press(pilot, "a", "enter", "enter")
        await bob.send(pilot, Move("call"))
        assert not missing(pilot, "Rebuy for $50")
        await press(pilot, "escape", "escape")
        assert table_of(pilot).seating.busted
        await press(pilot, "escape", "y")
        assert not missing(pilot, "Final places", "1st  Bob", "$100", "2nd  Ann")
        assert missing(pilot, "watching")


async def test_the_end_of_a_tournament_of_three_has_its_third_place():
    hands = [*THREE_HANDS, *THREE_HANDS]
    table = TIMED.but(entry=TIMED.entry.but(rebuy_levels=0))
    async with with_bob(table, hands=hands, board=BOARDS[:3]) as (pilot, bob):
        cy = await joined(pilot, "Cy")
        await bob.send(pilot, Ready())
        await cy.send(pilot, Ready())
        await press(pilot, "space", "f")
        await bob.send(pilot, Move("fold"))
        await pass_time(pilot, 4)
        await bob.send(pilot, Move("raise", 1475))
        await cy.send(pilot, Move("raise", 1525))
        await press(pilot, "c", "enter")
        assert not missing(pilot, "1st  Cy", "$150", "2nd  Ann", "3rd  Bob", "You finished 2nd")


async def test_sharing_the_prizes_from_the_controls_ends_with_the_ledger():
    async with under_way() as (pilot, _):
        await press(pilot, "ctrl+o", "e", "s")
        assert isinstance(pilot.app.screen, LedgerDialog)


async def test_a_deal_ends_with_every_share():
    async with under_way() as (pilot, bob):
        await press(pilot, "f", "equals_sign", "y")
        await bob.send(pilot, OfferDeal(on=True))
        assert not missing(pilot, "The deal", "1st  Bob", "$50.84", "2nd  Ann", "$49.16")
