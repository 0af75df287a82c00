"""Opening the door from the lobby."""

from casino_tui.engine.model import Refusal
from casino_tui.protocol.host_controls import USUAL_PORT, OpenDoor
from casino_tui.ui.base_app import BaseApp
from casino_tui.ui.screens.dialogs import Choice, Question

_WHAT_IT_DOES = (
    "Friends can then play from their own terminals, with plain ssh and an invite code.\n\n"
    f"The casino will listen on port {USUAL_PORT} of every network that this machine is on, until "
    "you quit. For another port or address, use: casino host"
)


async def offer_to_open(app: BaseApp) -> None:
    question = Question("Open the door", _WHAT_IT_DOES, [Choice("enter", "Open it", "yes")])
    if not await app.push_screen_wait(question):
        return
    try:
        await app.connection.ask(OpenDoor())
    except Refusal as refusal:
        app.warn(refusal, seconds=10)
        return
    app.routes.lobby()
    app.routes.sharing("controls")
