"""Install tasuki outside the checkout, as users do, and open its demo: `make test-install`."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from terminal import Terminal

PROJECT = Path(__file__).parents[2].resolve()


def opens_the_demo(program: Path, scratch: Path) -> None:
    variables = {"HOME": str(scratch), "PATH": str(program.parent), "LANG": "C.UTF-8", "TASUKI_LANG": "ja"}
    with Terminal([program, "demo"], (44, 30), variables, scratch) as terminal:
        terminal.until("旧証明書の削除予約", 60)
        terminal.send("\x10テーマ\r")
        terminal.until(lambda: all(path.stem in terminal.text for path in (PROJECT / "themes").iterdir()))
        terminal.send("washi\ro")
        terminal.until("ここで書き込み")
        terminal.send("qq")
        terminal.until(lambda: terminal.process.poll() is not None)
        assert terminal.process.returncode == 0


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch, python = Path(folder), [sys.executable, "-m"]
        subprocess.run([*python, "pip", "wheel", "-q", "--no-deps", "-w", scratch, PROJECT], check=True)
        sources = {"wheel": next(scratch.glob("*.whl")), "git URL": f"git+{PROJECT.as_uri()}"}
        installers = {
            "pipx": ["pipx", "install"],
            "uv": ["uv", "tool", "install", "--python", sys.executable],
        }
        for tool, install in installers.items():
            for name, source in sources.items():
                place = scratch / f"{tool}-{name[:3]}"
                homes = dict.fromkeys(("PIPX_HOME", "PIPX_MAN_DIR", "UV_TOOL_DIR"), str(place))
                bins = dict.fromkeys(("PIPX_BIN_DIR", "UV_TOOL_BIN_DIR"), str(place / "bin"))
                done = subprocess.run(
                    [*python, *install, source], env=os.environ | homes | bins, capture_output=True, text=True
                )
                assert done.returncode == 0, done.stderr
                opens_the_demo(place / "bin/tasuki", scratch)
                print(f"{tool}, from a {name}: the demo opens")


if __name__ == "__main__":
    main()
