"""What a command may import. These guard speed without a clock."""

import subprocess
import sys

import pytest

from terminal import Terminal

HEAVY = {"pydantic", "yaml", "frontmatter", "markdown_it", "mcp", "tomlkit", "zstandard", "sqlite3"}
REPORT = (
    "print('LOADED', *sorted({name.partition('.')[0] for name in sys.modules}), 'END', file=sys.__stderr__)"
)


@pytest.mark.parametrize("command", [["list"], ["case", "list"], ["show", "旧証明書"], ["done", "旧証明書"]])
def test_a_command_loads_nothing_heavy_even_with_settings(vault, command):
    vault.write("tasuki.toml", "stale_days = 30\n")
    vault.ok("list")
    script = f"import sys, tasuki.cli.root as root; root.run(sys.argv[1:]); {REPORT}"
    loaded = set(
        subprocess.run(
            [sys.executable, "-c", script, *command], capture_output=True, text=True
        ).stderr.split()
    )
    assert "click" in loaded and not loaded & (HEAVY | {"textual", "rich", "watchdog", "wcwidth"})


def test_the_first_paint_waits_for_nothing_heavy(vault):
    script = (
        "import os, sys, tasuki.cli as cli, tasuki.ui.app as app\n"
        f"def stop(self): {REPORT}; os._exit(0)\n"
        "app.TasukiApp._start_following = stop\n"
        "cli.main()"
    )
    with Terminal([sys.executable, "-c", script]) as terminal:
        terminal.until(lambda: b"END" in terminal.raw)
    loaded = set(terminal.raw.partition(b"LOADED")[2].decode().split())
    assert "textual" in loaded and not loaded & (HEAVY | {"watchdog", "locket", "click"})


def test_a_list_of_unchanged_files_does_not_load_the_markdown_reader(vault):
    vault.ok("done", "旧証明書")
    script = (
        "import sys, tasuki.system.file_version as versions; versions.is_settled = bool\n"
        "import tasuki.cli.root as root; root.run(['list']); print('tasuki.markdown' in sys.modules)"
    )
    first, second = (subprocess.check_output([sys.executable, "-c", script], text=True) for _ in range(2))
    assert first.endswith("True\n") and second == first.replace("True", "False")


def test_what_the_first_paint_went_without_can_still_be_imported():
    script = (
        "import sys; from tasuki.ui.compat.imports import importing_textual\n"
        "with importing_textual(): import tasuki.ui.app\n"
        "unused = {'ssl', 'textual.command', 'textual.widgets._input', 'rich.table', 'typing_extensions'}\n"
        "assert not unused & set(sys.modules)\n"
        "import ssl, textual.command; print(textual.command.CommandPalette.__name__)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "CommandPalette\n"


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_done_goes_without_what_its_libraries_need_only_for_other_features(vault, options):
    script = f"import sys, atexit, tasuki.cli as cli; atexit.register(lambda: {REPORT}); cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "done", "旧証明書", *options], capture_output=True, text=True
    )
    loaded = set(done.stderr.split())
    assert done.returncode == 0 and ("click" in loaded) == bool(options)
    assert not loaded & {"uuid", "tempfile", "ipaddress", "hashlib", "subprocess"}
    assert "inspect" not in loaded or sys.version_info >= (3, 15)  # Whose ExitStack imports it.


@pytest.mark.parametrize("command", [["list"], ["done", "旧証明書", "夜間バッチ"], ["done", "No such entry"]])
def test_a_command_without_options_does_the_same_without_click(vault, command):
    def outcome(*arguments):
        result, text = vault.spawn(*arguments), vault.memory.read_text()
        vault.run("undo")
        return result, text

    assert outcome(*command) == outcome(*command, "--")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_help_reads_the_same_without_them(language, monkeypatch):
    monkeypatch.setenv("TASUKI_LANG", language)
    script = (
        "from tasuki.cli.root import root_command, run\n"
        "def show(command, *path):\n"
        "    run([*path, '--help'])\n"
        "    for name in command.list_commands(None) if hasattr(command, 'commands') else ():\n"
        "        show(command.get_command(None, name), *path, name)\n"
        "show(root_command())"
    )
    usual, quick = (
        subprocess.check_output([sys.executable, "-c", start + script], text=True)
        for start in ("", "import tasuki.cli; tasuki.cli._import_libraries('click')\n")
    )
    assert quick == usual and "tasuki case gate" in usual
