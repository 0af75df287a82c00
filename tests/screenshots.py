"""Draws the README's pictures from the real app."""

import asyncio
import os
import tempfile
from pathlib import Path

from tests.saves import played, seated, until_turn_of, with_players
from tests.ui.driver import playing, press, screen_text, until

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def typed(line):
    return ["colon", *("space" if char == " " else char for char in line), "enter"]


def scenes():
    holdem = played(seated("holdem", "no-limit", bots=5, seed=18), "6 f c c f c c 14 c")
    holdem = until_turn_of(holdem, "Ann")
    bets = [*typed("pass 10"), "space", *typed("inside 44"), *typed("come 10"), "space"]
    return {
        "holdem": (holdem.but(settings=holdem.settings.but(coach=True)), (120, 40), [], "You win"),
        "lobby": (with_players("Ann", "Bob"), (80, 24), [], "Players"),
        "craps": (seated("craps", "casino", seed=3), (120, 40), bets, "On the felt"),
    }


async def main():
    os.environ["COLORTERM"] = "truecolor"
    os.environ.pop("NO_COLOR", None)
    PICTURES.mkdir(exist_ok=True)
    for name, (save, size, keys, sign) in scenes().items():
        with tempfile.TemporaryDirectory() as os.environ["CASINO_HOME"]:
            async with playing(save, size) as pilot:
                await press(pilot, *keys)
                await until(pilot, lambda sign=sign, app=pilot.app: sign in screen_text(app))
                picture = pilot.app.export_screenshot(title="casino", simplify=True)
        (PICTURES / f"{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
