"""Text that changes often."""

from textual.content import Content
from textual.widgets import Static


class Lines(Static):
    """Sized by the stylesheet alone, so a change needs no new layout. Takes no markup."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes, markup=False)
        self._shown = Content()

    def show(self, text: Content | str) -> None:
        content = Content(text) if isinstance(text, str) else text
        if not content.is_same(self._shown):
            self._shown = content
            self.update(content, layout=False)
