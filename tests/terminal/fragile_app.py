"""A guarded app that goes wrong in a different way for each key, while it holds two cards."""

import os
import sys
import time
from pathlib import Path

from textual.app import App
from textual.widgets import Static

from casino_tui.cli.launch import run_app

HIDDEN = "Qh7c"


def spill():
    cards = HIDDEN
    try:
        {}[cards]
    except KeyError as error:
        raise ValueError(f"bad hand {cards}") from error


class Fragile(App[None]):
    heard = ""

    def compose(self):
        yield Static("ready", markup=False)

    def on_key(self, event):
        match event.key:
            case "h":
                spill()
            case "w":
                self.run_worker(spill, thread=True)
            case "t":
                self.set_timer(0.01, spill)
            case "s":
                os.write(2, b"stuck")
                time.sleep(60)
            case "d":
                self.set_interval(0.005, lambda: self.hear("."))
            case "q":
                self.exit()
        self.hear(event.key)

    def hear(self, key):
        self.heard = self.heard[-60:] + key
        self.query_one(Static).update(f"ready, heard [{self.heard}]")


if __name__ == "__main__":
    sys.exit(run_app(Fragile(), Path(os.environ["CASINO_HOME"])))
