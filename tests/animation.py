"""Records the app as it is played, and makes one moving SVG of the frames."""

import re

from tests.ui.driver import press, wait

SHORTEST_FRAME = 0.3
"""Seconds. Every frame adds to the file, so cards jump rather than glide."""


class Recording:
    def __init__(self, pilot):
        self._pilot, self._frames = pilot, []

    async def watch(self, seconds):
        for _ in range(round(seconds / SHORTEST_FRAME)):
            self._frames.append(self._pilot.app.export_screenshot(title="casino", simplify=True))
            await wait(self._pilot, SHORTEST_FRAME)

    async def watch_until(self, condition):
        while not condition():
            await self.watch(SHORTEST_FRAME)

    async def press(self, key, then_watch):
        await press(self._pilot, key, after=0)
        await self.watch(then_watch)

    def svg(self):
        """It loops for ever. A viewer that does not animate shows the first frame."""
        frames, distinct = self._frames, list(dict.fromkeys(self._frames))
        box = re.search(r'viewBox="([^"]+)"', frames[0])[1]
        height = float(box.split()[-1])
        # The distinct frames lie one below another, and the strip jumps from each to the next.
        strip = "".join(
            f'<g transform="translate(0 {row * height:.1f})">{frame}</g>'
            for row, frame in enumerate(distinct)
        )
        tops = [-distinct.index(frame) * height for frame in frames]
        jumps = "".join(
            f"{at / len(tops):.2%}{{transform:translateY({top:.1f}px)}}"
            for at, top in enumerate(tops)
        )
        motion = f"#strip{{animation:play {len(frames) * SHORTEST_FRAME:.1f}s step-end infinite}}"
        return (
            f'<svg viewBox="{box}" xmlns="http://www.w3.org/2000/svg">'
            f'<style>{motion}@keyframes play{{{jumps}}}</style><g id="strip">{strip}</g></svg>'
        )
