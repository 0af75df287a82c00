"""Public files from real rooms. These tests skip unless CASINO_REFERENCE names their folder."""

import os
import re
from decimal import Decimal
from pathlib import Path

import pytest

from casino_tui.formats.downloads import hands_under
from casino_tui.formats.hand_files import read_hand
from casino_tui.formats.recorded import HandText, RecordedHand

DAMAGED = {
    ("NLHE-9max-Freeroll-MTT-201209.concatenated.partial.txt", "86564040647"): "board of 5",
    ("NLHE-9max-Freeroll-MTT-201209.concatenated.partial.txt", "86568539580"): "cut short",
    ("InValidHand.txt", "109681289672"): "cut short",
    ("AnteTable.txt", "109715173634"): "is given as $0.50, but $0.90 went in",
    ("WithSittingOut.txt", "78407803350"): "has no seat",
    ("River.txt", "109687480274"): "dealt already",
}
NUMBER = r"\D{0,3}?(\d[\d,]*(?:\.\d+)?)"


def net_by_the_lines(text, name):
    """Adds up a player's own lines, with no rule of poker."""

    def amounts(pattern, part=text):
        found = re.findall(f"(?m)^{pattern}".replace("NAME", re.escape(name)), part)
        return [Decimal(each.replace(",", "")) for each in found]

    paid = sum(amounts(f"NAME: posts the ante {NUMBER}"))
    for street in re.split(r"(?m)^\*\*\* (?!HOLE|DEALING|3rd).*|^.*: (?:discards|stands).*", text):
        *before, after = re.split(f"(?m)^{re.escape(name)}: raises \\S+ to {NUMBER}", street)
        adding = f"NAME: (?:posts \\w+ blind|calls|bets|brings in for) {NUMBER}"
        paid += sum(amounts(adding, after)) + Decimal(before[-1].replace(",", "") if before else 0)
    received = amounts(f"NAME (?:collected|cashed out the hand for) {NUMBER}")
    received += amounts(rf"Uncalled bet \({NUMBER}\) returned to NAME *$")
    return sum(received) - paid - sum(amounts(rf"NAME: Pays Cashout Risk \({NUMBER}"))


def test_every_undamaged_hand_of_our_games_replays_to_its_own_money():
    if not (folder := os.environ.get("CASINO_REFERENCE")):
        pytest.skip("CASINO_REFERENCE does not name the folder of real hands")
    played, skipped, failed, by_our_count = 0, 0, {}, set()
    for found in hands_under([Path(folder) / "rooms"]):
        if not isinstance(found.item, HandText):
            assert found.is_other_file
            continue
        hand, text = read_hand(found.item), found.item.text
        if isinstance(hand, RecordedHand):
            played += 1
            assert not hand.warnings
            if hand.net != tuple(net_by_the_lines(text, name) for name in hand.setup.names):
                assert "Uncalled bet" not in text  # So the lines alone do not add up.
                assert sum(hand.net) == -hand.rake
                by_our_count.add(hand.label)
        elif hand.skipped:
            skipped += 1
        else:
            failed[Path(found.file).name, hand.label] = hand.error
    assert failed.keys() == DAMAGED.keys()
    assert all(why in failed[which] for which, why in DAMAGED.items())
    assert (played, skipped) == (704, 90)
    assert by_our_count == {"2344646393", "61777648755", "61910233643"}
