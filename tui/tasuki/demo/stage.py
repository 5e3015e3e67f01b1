"""Setting the demo up in a temporary folder, and taking it down."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

from tasuki.base import clock
from tasuki.base.messages import language, t
from tasuki.clients import CLIENTS
from tasuki.demo.agent import work
from tasuki.demo.backlog import write_backlog
from tasuki.demo.handoff import write_handoff
from tasuki.demo.history import write_history
from tasuki.demo.lessons import write_lessons
from tasuki.demo.sessions import write_sessions
from tasuki.demo.workspace import write_workspace
from tasuki.store.settings import UserConfig, load_user_config
from tasuki.store.workspace import Workspace

# Pointing these into the demo keeps it from reading or writing anything of the user's.
_FOLDER_VARIABLES = (
    "XDG_CONFIG_HOME",
    "XDG_STATE_HOME",
    "XDG_CACHE_HOME",
    *(client.variables.home for client in CLIENTS.values()),
)


@contextmanager
def staged() -> Iterator[Workspace]:
    clients = {name: [sys.executable, "-m", "tasuki.demo.client", language(), name] for name in CLIENTS}
    config = UserConfig(theme=load_user_config().theme, clients=clients)
    before = {name: os.environ.get(name) for name in _FOLDER_VARIABLES}
    with TemporaryDirectory(prefix="tasuki-demo-") as temporary:
        stage = Path(temporary).resolve()
        os.environ.update({name: str(stage / name.lower()) for name in _FOLDER_VARIABLES})
        root, stop = stage / t("demo.root"), Event()
        write_workspace(root, clock.now())
        write_sessions(root, clock.now())
        write_backlog(root, clock.now())
        write_lessons(root, clock.now())
        write_handoff(root, clock.now())
        write_history(root, clock.now())
        agent = Thread(target=work, args=(root, stop))
        agent.start()
        try:
            yield Workspace(root, config)
        finally:
            stop.set()
            agent.join()
            for name, value in before.items():
                os.environ.pop(name)
                if value is not None:
                    os.environ[name] = value
