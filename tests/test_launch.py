"""What a launch may import, build and style before its first frame. All of it costs time."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

LIBRARIES = """annotated_types attr click platformdirs pydantic pydantic_core rich textual
    typing_extensions typing_inspection"""  # Only an old Rich loads attr.
SLOW_STANDARD_MODULES = {"email", "multiprocessing", "sqlite3", "unittest", "xml", "zipfile"}
FOLDERS = """bots bots.learning cli engine engine.craps formats formats.catalog history host
    host.handlers protocol protocol.accounts protocol.rounds store tables ui ui.screens ui.widgets
    ui.widgets.art"""
SCHEMAS = "Save Settings Memory"
SEATED_SCHEMAS = "Player CrapsRecord PokerRecord JournalEntry Escrow"
TERMS_SCHEMAS = "Table TableOptions BombPot Rules Street Spread OwnChips"

LAUNCHES = {
    "lobby": {
        "arguments": "",
        "folders": "engine.poker ui.lobby",
        "modules": 156,
        "schemas": f"{TERMS_SCHEMAS} Customs Limit PotLimit NoLimit Cash Tournament Payout",
        "widgets": "Vertical Container Sign Games TableInBrief Doors Lines KeyBar Static Input",
    },
    "craps": {
        "arguments": "craps Ann",
        "folders": "tables.classic_craps ui.craps ui.craps.felt",
        "modules": 150,
        "schemas": f"{SEATED_SCHEMAS} ClassicCrapsTable State Puck Stake Roll Double",
        "widgets": "Horizontal Banner ClassicFelt Lines KeyBar Label AmountField",
    },
    "holdem": {
        "arguments": "holdem Ann --seed 1 --pace instant",
        "folders": "coach engine.poker tables.poker ui.poker",
        "modules": 216,
        "schemas": f"""{SEATED_SCHEMAS} {TERMS_SCHEMAS} PokerTable Seating Chair _Cast Setup Hand
            HandLog Round Seat Dealing Betting Deal Call Fold Raise Posted Gathered StreetBegan
            DealtUnseen Called Folded Raised""",
        "widgets": "Banner PlayArea TableTop SidePanel DecisionBar Lines KeyBar",
    },
}


def first_frame(arguments):
    command = [sys.executable, "-m", "tests.first_frame", *arguments.split()]
    root = Path(__file__).parents[1]
    return json.loads(subprocess.run(command, cwd=root, capture_output=True, timeout=120).stdout)


def beyond(found, allowed):
    return set(found) - set(allowed.split())


@pytest.mark.parametrize("allowed", LAUNCHES.values(), ids=LAUNCHES)
def test_a_launch_loads_only_what_its_first_screen_needs(allowed, home):
    loaded = first_frame(allowed["arguments"])
    packages = {name.partition(".")[0] for name in loaded["modules"] if name[0] != "_"}
    ours = [name.split(".")[1:] for name in loaded["modules"] if name.startswith("casino_tui.")]
    folders = Counter(".".join(parts[:-1]) for parts in ours if len(parts) > 1)

    assert not beyond(packages - sys.stdlib_module_names, f"{LIBRARIES} casino_tui tests")
    assert not packages & SLOW_STANDARD_MODULES
    assert not beyond(folders, f"{FOLDERS} {allowed['folders']}")
    assert 100 < len(ours) <= allowed["modules"], folders
    assert not beyond(loaded["schemas"], f"{SCHEMAS} {allowed['schemas']}")
    assert not beyond(loaded["widgets"], f"ToastRack Tooltip {allowed['widgets']}")
