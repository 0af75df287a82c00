"""The least that a Textual app can be and still answer a key: the peer of `speed`."""

from textual.app import App
from textual.widgets import Static


class Bare(App[None]):
    presses = 0

    def compose(self):
        yield Static("ready")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"pressed {self.presses}")


if __name__ == "__main__":
    Bare().run()
