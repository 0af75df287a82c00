"""The part of the poker screen that keeps a table moving: choices in advance, and dealing on."""

from contextlib import suppress

from textual import work

from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.actions import Betting, Call, Discard, Fold, Muck, Showing
from casino_tui.protocol.poker import DealHand, Move, PlayerAction
from casino_tui.protocol.table import TopUp
from casino_tui.ui.key_gate import TOO_EARLY, Press
from casino_tui.ui.poker import prompts
from casino_tui.ui.poker.advance import Price, Response
from casino_tui.ui.poker.display import PokerDisplay

_SHOWDOWN_SECONDS = 2.5
_WALKOVER_SECONDS = 0.9
_QUICKEST_READING = 0.5
"""However quick the pace, a result stays up for this share of its usual time."""
_OPENING_SECONDS = 1.0
"""For the start of a hand that deals itself, counted from the fold that skipped the last."""
_LATE_SKIP_SECONDS = 0.5
"""A Space this soon after a result, or after another such Space, was meant to skip."""


class PokerFlow(PokerDisplay):
    _folded_at: float | None = None
    """When a fold began to skip the rest of this hand."""
    _late_skips_until = 0.0

    async def catch_up(self) -> None:
        while True:
            await self.show_updates()
            try:
                if not await self._go_on_unasked():
                    break
            except Refusal as refusal:
                self.refusal = str(refusal)
                if not self.feed.waiting:
                    break
        self.brisk_until = None
        if self.shown.own_turn is not None and not self.refusal:
            self.ring_bell()

    def choose(self, choice: Response) -> None:
        """Fold, or check or call: now if it is the player's turn, or else when it comes."""
        price = self.advance.price
        if price is None:
            self.refuse(prompts.no_bet_to_answer(self.viewpoint.scene(self.shown, busy=self.busy)))
        elif objection := self.advance.objection(choice):
            self.refuse(objection)
        elif not self.busy and isinstance(self.view.legal, Betting):
            self.commit(self.decide, Fold() if choice == "fold" else Call())
        else:
            self._choose_in_advance(choice, price, self.casino.presses.current)

    async def decide(self, action: PlayerAction) -> None:
        if not await self._is_sure(action):
            return
        started, move = self.casino.clock.now(), Move.of(action)
        is_skipped = isinstance(action, Fold) and self._skips_folds
        self.advance.chosen = None
        grade = self.coach.watch(self.view, move)
        await self.feed.send(move)
        grade()
        if isinstance(action, Discard) and action.cards and self.viewpoint.uncovered is not None:
            self.viewpoint.showing_draw = True
        if is_skipped:
            self._folded_at = started
            self.skip()
        await self.show_next()
        self.redraw()
        await self.wait_for_refresh()  # Or the computer's answer could hold up this first paint.

    def deal_on_request(self) -> None:
        presses = self.casino.presses
        if self._late_skips_until and presses.objection(self._late_skips_until) == TOO_EARLY:
            self._late_skips_until = presses.clock.now() + _LATE_SKIP_SECONDS
            self.refuse("That key was taken for a skip. Press it again to deal.")
        else:
            self.wager(self._deal, None)

    def stop_dealing(self) -> None:
        """Keep a finished hand on screen until the player deals."""
        if not self.shown.mid_round and self.viewpoint.frame is None and self.after_hand == "deal":
            self.after_hand = "wait"

    def on_screen_suspend(self) -> None:
        self.stop_dealing()

    async def reseat(self) -> None:
        await self.change_seats()
        self.leave_if_short()

    def leave_if_short(self) -> None:
        latest = self.feed.waiting[-1] if self.feed.waiting else self.shown
        if latest.is_short:
            self.call_next(self.action_leave)

    @property
    def _skips_folds(self) -> bool:
        is_alone = sum(player is not None for player in self.shown.players) == 1
        is_wanted = self.settings.skip_after_fold and not self.guide.is_on
        return self.deals_itself and is_alone and is_wanted

    async def _is_sure(self, action: PlayerAction) -> bool:
        if self.is_classic or not (confirm := prompts.confirmation(self.view, action)):
            return True
        from casino_tui.ui.screens.dialogs import Choice, Question

        question = Question(
            "Are you sure?", confirm.question, [Choice("enter", confirm.yes, "yes")]
        )
        return bool(await self.app.push_screen_wait(question))

    @work
    async def _choose_in_advance(self, choice: Response, price: Price, press: Press) -> None:
        try:
            await self.casino.presses.check_released(press)
        except Refusal as refusal:
            self.refuse(str(refusal))
            return
        advance = self.advance
        is_same_round = advance.price is not None and advance.price.is_same_round(price)
        if not is_same_round or (choice == "call" and advance.price != price):
            self.refuse(prompts.PRICE_CHANGED)
            return
        advance.chosen, self.refusal = None if advance.chosen == choice else choice, ""
        if advance.chosen == "fold" and self._skips_folds:
            self.skip()
        self.redraw()
        self.perform()

    async def _go_on_unasked(self) -> bool:
        """Take the next step that the player has chosen already. Returns whether there was one."""
        update = self.shown
        if update.own_turn is not None and not self.viewpoint.showing_draw:
            return await self._act_unasked(update.own_turn)
        if update.mid_round or not self.has_just_ended:
            return False
        folded_at, self._folded_at, self.has_just_ended = self._folded_at, None, False
        if self.casino.tempo:
            self._late_skips_until = self.casino.clock.now() + _LATE_SKIP_SECONDS
        if self.after_hand == "leave":
            self.call_next(self.action_leave)
        elif self.after_hand == "seats":
            self.after_hand = "wait"
            self.redraw()
            await self.reseat()
            return True
        elif not self.deals_on or (update.out_of_chips is not None and not self._tops_up):
            self.after_hand = "wait"
        elif self.after_hand == "deal" and folded_at is not None:
            await self._deal(folded_at)
            return True
        elif self.after_hand == "deal":
            self.felt_wanted = True
            self._deal_after_the_result(update.decision)
        return False

    async def _act_unasked(self, seat: int) -> bool:
        can = self.shown.view(seat).legal
        if isinstance(can, Showing) and self.settings.auto_muck:
            await self.feed.send(Move.of(Muck()))
            return True
        self.note_price(self.view)
        if not (isinstance(can, Betting) and self.advance.chosen):
            return False
        if (action := self.advance.take(can)) is None:
            raise Refusal("Your card is the lowest, so you must bring in and cannot fold.")
        if self._skips_folds:
            self.skip(on=False)  # It was for a fold, and this may have come to a check.
        await self.decide(action)
        return True

    @property
    def _tops_up(self) -> bool:
        return self.deals_itself and self.settings.auto_top_up

    @work(exclusive=True, group="deal")
    async def _deal_after_the_result(self, decision: str) -> None:
        ended, clock = self.view.ended, self.casino.clock
        seconds = _SHOWDOWN_SECONDS if ended and "loss" in ended.outcomes else _WALKOVER_SECONDS
        await clock.sleep(seconds * max(self.casino.tempo, _QUICKEST_READING))
        if self.shown.decision != decision or self.after_hand != "deal":
            return
        if self.deals_on and self.is_active and self.casino.has_room and not self.busy:
            self.perform(self._deal, clock.now())
        else:
            self.stop_dealing()
            self.redraw()

    async def _deal(self, unasked_since: float | None) -> None:
        self.after_hand = "wait"  # Until the cards come, in case the deal is refused.
        entry = self.shown.seating.table.entry
        for chair in self.shown.seating.taken.values():
            if self._tops_up and chair.player and entry.top_up_range(chair.stack):
                with suppress(Refusal):  # With too little in the wallet, they play what they have.
                    await self.feed.send(TopUp(chair.player))
        await self.feed.send(DealHand())
        self._late_skips_until = 0
        self.skip(on=False)
        if self.deals_on:
            since = self.casino.clock.now() if unasked_since is None else unasked_since
            self.brisk_until = since + _OPENING_SECONDS * self.casino.tempo
