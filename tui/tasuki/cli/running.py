"""Running a command in the user's language, and turning its failure into a line and an exit code."""

from collections.abc import Callable

from tasuki.base.errors import explained
from tasuki.base.messages import prefer_language
from tasuki.cli.output import tell
from tasuki.store.settings import UserConfig, load_user_config


def run_with_config(command: Callable[[UserConfig], int]) -> int:
    try:
        config = load_user_config()
        prefer_language(config.language)
        return command(config)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        raise
    except Exception as error:
        tell(explained(error))
    return 1
