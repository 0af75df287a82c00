"""What a hand's actions may be, and how an illegal one is reported."""

import random
from decimal import Decimal

import pokerkit
import pytest

from casino_tui.engine.poker.replay import replayed
from tests.formats.phh.histories import DEALT, STUD, read, read_text

HIDDEN = "d dh p1 ????, d dh p2 ????, d dh p3 ????"
CHECKS = "p1 cc, p2 cc"
RIVER = f"p3 f, {CHECKS}, d db 2c7d9h, {CHECKS}, d db 3c, {CHECKS}, d db Jd"
BOARD = "d db 2c7d9h, d db 3c, d db Jd"
ALL_IN = "p3 f, p1 cbr 100, p2 cc"
STUD_DEALT = "d dh p1 AsAh9c, d dh p2 KsKh3d, d dh p3 QsQh8d"
DRAW = {"variant": '"X-N5D"'}
TO_THE_DRAW = "d dh p1 AsAh2c3d4h, d dh p2 KsKh5c6d7h, d dh p3 ??????????, p3 f, p1 cc, p2 cc"


@pytest.mark.parametrize(
    ("actions", "stacks"),
    [
        (f"{DEALT}, {RIVER}, {CHECKS}, p1 sm AsAh, p2 sm KsKh", (102, 98, 100)),
        (f"{DEALT}, {RIVER}, {CHECKS}, p2 sm KhKs, p1 sm -", (102, 98, 100)),
        (f"{DEALT}, {RIVER}, {CHECKS}, p1 sm, p2 sm -", (98, 102, 100)),
        (f"{HIDDEN}, {RIVER}, {CHECKS}, p1 sm AsAh, p2 sm", (102, 98, 100)),
        (f"{HIDDEN}, {RIVER}, {CHECKS}, p1 sm ????, p2 sm KsKh", (98, 102, 100)),
        (f"{HIDDEN}, {RIVER}, {CHECKS}, p1 sm 4s4h, p2 sm ??Ad", (102, 98, 100)),
        (f"{DEALT}, {ALL_IN}, {BOARD}", (200, 0, 100)),
        (f"{DEALT}, {ALL_IN}, p2 sm KsKh, p1 sm AsAh, {BOARD}", (200, 0, 100)),
        (f"{DEALT}, {ALL_IN}, {BOARD}, p1 sm AsAh, p2 sm", (200, 0, 100)),
        (
            f"{HIDDEN}, {ALL_IN}, d db 2c7d9h, p2 sm KsKh, d db 3c, d db Jd, p1 sm AsAh",
            (200, 0, 100),
        ),
        (f"{HIDDEN}, {ALL_IN}, p1 sm AsAh, p2 sm, {BOARD}", (200, 0, 100)),
        (f"{HIDDEN}, p3 cbr 6, p1 f, p2 f, p3 sm 7c2d", (99, 98, 103)),
        (f"{DEALT}, p3 cbr 6, p1 f, p2 f, p3 sm", (99, 98, 103)),
        (f"{DEALT}, , # A pause,   P3   F  ,  p1 f# Quickly", (99, 101, 100)),
        (
            "d dh p1 10s, d dh p2 9s, d dh p3 8s, d dh p1 10h, d dh p2 9h, d dh p3 8h, "
            f"{ALL_IN}, d db 2c, d db 7d, d db 9d, d db 3c, d db Jd",
            (0, 200, 100),
        ),
    ],
)
def test_finished_hands(actions, stacks):
    hand = read(actions)
    assert (hand.finished, hand.stacks) == (True, stacks)


@pytest.mark.parametrize(
    ("actions", "stacks"),
    [
        ("", (99, 98, 100)),
        (f"{DEALT}, p3 cbr 6", (99, 98, 94)),
        (f"{DEALT}, {RIVER}, {CHECKS}", (98, 98, 100)),
        (f"{HIDDEN}, {RIVER}, {CHECKS}, p1 sm ????, p2 sm ????", (98, 98, 100)),
    ],
)
def test_a_hand_that_stops_early_is_legal_as_far_as_it_goes(actions, stacks):
    hand = read(actions)
    assert (hand.finished, hand.stacks) == (False, stacks)


@pytest.mark.parametrize(
    ("actions", "why"),
    [
        ("d dh p1 AsAh, d dh p2 KsAh", "The A♥ has been dealt already."),
        ("d dh p1 AsAh, d dh p2 KsKh, p3 f", "Cards must be dealt to p3 first."),
        ("d dh p1 AsAhAd", "p1 is due 2 cards now, not 3."),
        ("d dh p1 As1h", "'1h' in 'as1h' is not a card."),
        ("d dh p4 AsAh", "'p4' is not a player: this hand has p1 to p3."),
        ("d dh p0 AsAh", "'p0' is not a player"),
        ("d dh p1", "is not an action"),
        (f"{DEALT}, p1 cc", "It is p3's turn to bet."),
        (f"{DEALT}, p3 raise 4", "'p3 raise 4' is not an action"),
        (f"{DEALT}, p3 cbr 3", "p3 may raise to 4 through 100, not 3"),
        (f"{DEALT}, p3 cbr 101", "nobody can bet chips they do not have"),
        (f"{DEALT}, p3 cbr -4", "'-4' is not an amount"),
        (f"{DEALT}, p3 cbr inf", "'inf' is not an amount"),
        (f"{DEALT}, p3 cbr 4.001", "at most two decimals"),
        (f"{DEALT}, p3 cbr {'9' * 5000}", "is not an amount"),
        (f"{DEALT}, p3 pb", "p3 may not bring in"),
        (f"{DEALT}, p3 sd", "It is p3's turn to bet."),
        (f"{DEALT}, p3 sm", "It is p3's turn to bet."),
        (f"{DEALT}, p3 sm ??Qs", "It is p3's turn to bet."),
        (f"{DEALT}, p3 f, p1 cc, d db 2c7d9h", "It is p2's turn to bet."),
        (f"{DEALT}, p3 f, {CHECKS}, p2 cc", "Cards must be dealt to the board first."),
        (f"{DEALT}, p3 f, {CHECKS}, d db 2c7d9h3c", "The board is due 3 cards now, not 4."),
        (f"{DEALT}, p3 f, {CHECKS}, d db 2c7dQs", "The Q♠ has been dealt already."),
        (f"{DEALT}, p3 f, p1 f, p2 cc", "The hand is over."),
        (f"{DEALT}, p3 f, p1 f, d db 2c7d9h", "The hand is over."),
        (f"{DEALT}, p3 f, p1 f, p2 sm KsKd", "p2 holds K♠ K♥, and cannot show K♠ K♦."),
        (f"{DEALT}, {RIVER}, {CHECKS}, p3 sm QsQh", "p3 is out of the hand."),
        (f"{DEALT}, {RIVER}, {CHECKS}, p1 sm AsAd", "p1 holds A♠ A♥, and cannot show A♠ A♦."),
        (f"{DEALT}, {RIVER}, {CHECKS}, p1 sm AsAs", "cannot show"),
        (f"{DEALT}, {ALL_IN}, {BOARD}, p1 sm", "p1 may not muck"),
        (f"{DEALT}, {ALL_IN}, {BOARD}, d db 4c", "The hand is over."),
        (f"{HIDDEN}, {RIVER}, {CHECKS}, p1 sm -", "p1 must name every card"),
        (f"{HIDDEN}, {RIVER}, {CHECKS}, p1 sm AsJd", "The J♦ has been dealt already."),
        (f"{HIDDEN}, {RIVER}, {CHECKS}, p1 sm ??As, p2 sm AsAh", "The A♠ has been dealt already."),
        (f"{HIDDEN}, {RIVER}, {CHECKS}, p1 sm, p2 sm 2cAh", "The 2♣ has been dealt already."),
        (f"{HIDDEN}, {ALL_IN}, p1 sm As2c, d db 2c7d9h", "The 2♣ has been dealt already."),
        (f"{HIDDEN}, {ALL_IN}, p1 sm As2c, p2 sm, d db 2c7d9h", "The 2♣ has been dealt already."),
        (f"{HIDDEN}, {ALL_IN}, p1 sm AsAh, p2 sm, {BOARD}, d db 4c", "The hand is over."),
    ],
)
def test_an_illegal_action_is_reported_with_its_number_and_rule(actions, why):
    mistake = read(f"{actions}, p1 f")
    assert mistake.action == len(actions.split(", "))
    assert why in mistake.error


def test_players_are_named_as_the_actions_name_them():
    mistake = read(f"{DEALT}, p1 cc", players=["Ann", "Bob", "Cy"])
    assert mistake.error == "It is p3's turn to bet."


def test_the_only_player_with_chips_may_check_once():
    actions = f"{DEALT}, p3 cc, p1 f, p2 cc"
    assert read(f"{actions}, {BOARD}", starting_stacks=[9, 9, 2]).stacks == (8, 12, 0)
    assert read(f"{actions}, p2 cc", starting_stacks=[9, 9, 2]).action == 7


def test_one_bet_in_cents_makes_the_smallest_chip_a_cent():
    royal = "d db AcKcQc, p2 cc, p3 cc, d db Jc, p2 cc, p3 cc, d db Tc, p2 cc, p3 cc"
    whole, part = (
        read(f"{DEALT}, p3 cbr {bet}, p1 f, p2 cc, {royal}, p2 sm -, p3 sm -").stacks
        for bet in ("4.0", "4.5")
    )
    assert whole == (99, 101, 100)
    assert part == (99, Decimal("100.50"), Decimal("100.50"))


def test_commentary_is_kept_by_event_as_plain_text():
    hand = read(f"# Before, {DEALT}, p3 f # A tight\x1b[2J fold # really, p1 f, # After")
    kinds = [event.kind for event in hand.events] + ["the end"]
    assert [(kinds[at], text) for at, text in hand.comments.items()] == [
        ("dealt", "Before"),
        ("folded", "A tight [2J fold # really"),
        ("the end", "After"),
    ]


class TestOtherRuleBooks:
    LIMIT = (("variant", '"FT"'), ("min_bet", None), ("small_bet", 2), ("big_bet", 4))

    @pytest.mark.parametrize(
        ("actions", "changes", "ours"),
        [
            ("p3 cbr 4, p1 cbr 6, p2 cbr 8, p3 cbr 10, p1 cbr 12", dict(LIMIT), "is capped"),
            (
                "p3 cbr 20, p1 cbr 25, p2 cc, p3 cbr 45",
                {"starting_stacks": [25, 100, 100]},
                "does not reopen the betting",
            ),
            ("p3 cbr 20, p1 f, p2 cbr 40", {"starting_stacks": [9, 99, 20]}, "every opponent"),
        ],
    )
    def test_their_raises_pass_with_a_warning_unless_strict(self, actions, changes, ours):
        assert ours in read(f"{DEALT}, {actions}", **changes).error
        hand = read(f"{DEALT}, {actions}", strict=False, **changes)
        assert ours in hand.warnings[0]
        assert replayed(hand.setup, hand.events).log == hand.events

    @pytest.mark.parametrize("changes", [{}, dict(LIMIT)])
    @pytest.mark.parametrize("to", [2, 3, 101])
    def test_a_raise_that_none_allows_is_still_refused(self, to, changes):
        assert read(f"{DEALT}, p3 cbr {to}", strict=False, **changes).action == 4

    def test_a_short_blind_may_lower_the_call(self):
        terms = {"blinds_or_straddles": [1, 4, 0], "starting_stacks": [9, 2, 9], "min_bet": 4}
        checks = "p1 cc, p3 cc"
        actions = f"{DEALT}, p3 cc, p1 cc, d db 2c7d9h, {checks}, d db 3c, p1 cbr 4, p3 f, d db Jd"
        assert "'finishing" in read(actions, finishing_stacks=[13, 0, 7], **terms).error
        hand = read(actions, strict=False, finishing_stacks=[13, 0, 7], **terms)
        assert hand.stacks == (13, 0, 7)
        assert "A short blind lowers" in hand.warnings[0]

    def test_every_hand_that_pokerkit_writes_reads_to_its_result(self):
        automatic, warned = tuple(pokerkit.Automation), 0
        games = [
            pokerkit.FixedLimitTexasHoldem(automatic, True, 0, (2, 4), 4, 8),
            pokerkit.NoLimitTexasHoldem(automatic, True, 0, (2, 4), 4),
            pokerkit.FixedLimitSevenCardStud(automatic, True, 1, 2, 4, 8),
        ]
        for seed in range(90):
            game = games[seed % len(games)]
            state = pokerkit_hand(game, seed)
            record = pokerkit.HandHistory.from_game_state(
                game, state, finishing_stacks=state.stacks
            )
            hand = read_text(record.dumps(), strict=False)
            assert list(hand.stacks) == state.stacks, seed
            warned += bool(hand.warnings)
        assert warned > 3


def pokerkit_hand(game, seed):
    random.seed(seed)  # pokerkit shuffles with it.
    stacks = [random.randint(1, random.choice([12, 40, 200])) for _ in range(random.randint(2, 5))]
    state = game(stacks, len(stacks))
    while state.status:
        if state.can_complete_bet_or_raise_to() and random.random() < 0.4:
            state.complete_bet_or_raise_to()
        elif state.can_post_bring_in():
            state.post_bring_in()
        elif state.checking_or_calling_amount and random.random() < 0.2:
            state.fold()
        else:
            state.check_or_call()
    return state


class TestBringIn:
    def test_it_is_posted_or_completed(self):
        assert read(f"{STUD_DEALT}, p2 pb, p3 f, p1 f", **STUD).stacks == (99, 102, 99)
        assert read(f"{STUD_DEALT}, p2 cbr 5, p3 f, p1 f", **STUD).stacks == (99, 102, 99)

    @pytest.mark.parametrize(
        ("actions", "why"),
        [
            ("p2 cc", "must bring in or complete"),
            ("p2 f", "may not fold"),
            ("p1 pb", "It is p2's turn"),
            ("p2 pb, p3 pb", "no bring-in is due"),
        ],
    )
    def test_nothing_else_stands_for_it(self, actions, why):
        assert why in read(f"{STUD_DEALT}, {actions}", **STUD).error

    @pytest.mark.parametrize("verb", ["pb", "cc"])
    def test_after_an_all_in_low_card_the_next_player_posts_it_or_calls_it(self, verb):
        hand = read(f"{STUD_DEALT}, p3 {verb}", **STUD, starting_stacks=[9, 1, 9])
        assert hand.stacks == (8, 0, 6)


class TestDraw:
    def test_all_the_discards_may_come_before_the_draws(self):
        in_turn = read(f"{TO_THE_DRAW}, p1 sd 2c3d, d dh p1 9c9d, p2 sd 5c, d dh p2 Kd", **DRAW)
        together = read(f"{TO_THE_DRAW}, p1 sd 2c3d, p2 sd 5c, d dh p1 9c9d, d dh p2 Kd", **DRAW)
        assert together.events == in_turn.events

    @pytest.mark.parametrize("rest", ["", ", d dh p1 9c"])
    @pytest.mark.parametrize(
        ("discard", "why"), [("p2 sd As", "p2 has no A♠"), ("p1 sd", "p2's turn to discard")]
    )
    def test_an_early_discard_is_still_checked(self, discard, why, rest):
        mistake = read(f"{TO_THE_DRAW}, p1 sd 2c, {discard}{rest}", **DRAW)
        assert mistake.action == 8
        assert why in mistake.error

    def test_one_action_may_deal_a_draw_across_the_reshuffle(self):
        actions = [f"d dh p{n} ??????????" for n in range(1, 10)]
        actions += [f"p{n} cc" for n in range(1, 10)]
        actions += [f"p{n} sd ??????????, d dh p{n} ??????????" for n in (1, 2)]
        nine = {"antes": [1] * 9, "blinds_or_straddles": [0] * 9, "starting_stacks": [9] * 9}
        hand = read(", ".join(actions), **DRAW, **nine)
        assert [event.kind for event in hand.events[-3:]] == ["dealt", "reshuffled", "dealt"]
