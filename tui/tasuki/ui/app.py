"""The app, put together from its base, the desk and the desk's keys."""

from tasuki.store.workspace import Workspace
from tasuki.ui.base_app import BaseApp
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.desk_keys import DESK_ACTIONS, SEARCH_ACTIONS
from tasuki.ui.input.actions import rebind


class TasukiApp(BaseApp, inherit_bindings=False):
    CSS_PATH = "app.tcss"
    desk: DeskScreen

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.key_faults = rebind(workspace.config.keys, DESK_ACTIONS)
        self.desk = DeskScreen(DESK_ACTIONS, SEARCH_ACTIONS)

    def get_default_screen(self) -> DeskScreen:
        return self.desk
