"""What a person has changed about a promotion that is not yet written."""

from functools import cache, partial
from typing import get_args

from tasuki.lessons.wires import Wiring
from tasuki.markdown.entry import Entry
from tasuki.store.plan import Planner
from tasuki.store.workspace import Workspace
from tasuki.workflows.promote.bodies import default_body
from tasuki.workflows.promote.destinations import Destination, DestinationKind
from tasuki.workflows.promote.plan import Promotion, closes_by_default, plan_promote

_SHAPES: tuple[DestinationKind, ...] = get_args(DestinationKind)


class PromotionEdits:
    def __init__(self, workspace: Workspace, entry: Entry, texts: dict[str, str]) -> None:
        """`texts` are as `texts()` gave them."""
        self.entry = entry
        self._default = cache(partial(default_body, workspace))
        self.bodies = {shape: texts[shape] for shape in _SHAPES if shape in texts}
        self.wiring = Wiring(*(texts.get(field, "") for field in Wiring._fields))
        self.new_file = texts.get("new_file", "")
        self.close: bool | None = None

    def texts(self) -> dict[str, str]:
        """All that was typed, for a draft."""
        lines = {**self.wiring._asdict(), "new_file": self.new_file}
        bodies = {str(shape): body for shape, body in self.bodies.items()}
        return bodies | {name: text for name, text in lines.items() if text}

    def is_edited(self, shape: DestinationKind) -> bool:
        return shape in self.bodies or (shape == "lesson" and any(self.wiring))

    def closes(self, shape: DestinationKind) -> bool:
        return closes_by_default(self.entry, shape) if self.close is None else self.close

    def body(self, shape: DestinationKind) -> str:
        return self.bodies.get(self._owner(shape), self._default(self.entry, shape))

    def set_body(self, shape: DestinationKind, text: str) -> None:
        owner = self._owner(shape)
        self.bodies[owner] = text
        if text == self._default(self.entry, shape):
            del self.bodies[owner]

    def planner(self, destination: Destination) -> Planner:
        body, closes = self.bodies.get(self._owner(destination.shape)), self.closes(destination.shape)
        return partial(
            plan_promote, promotion=Promotion(self.entry.ref, destination, self.wiring, body, closes)
        )

    def _owner(self, shape: DestinationKind) -> DestinationKind:
        """Shapes with the same default body share the edited one."""
        edited = (other for other in (shape, *self.bodies) if other in self.bodies)
        return next(
            (
                other
                for other in edited
                if self._default(self.entry, other) == self._default(self.entry, shape)
            ),
            shape,
        )
