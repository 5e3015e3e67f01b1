"""Claude Code and Codex as they were installed for these tests, set up to talk to the scripted model."""

import json
import os
import subprocess
from typing import NamedTuple


class Run(NamedTuple):
    session: str
    requests: list[str]
    """The text of the conversation in each request to the model."""


class Client:
    name = ""

    def __init__(self, packages, model, vault, home):
        self.packages, self.model, self.vault, self.home = packages, model, vault, home
        self.process = None

    def connect(self):
        self.vault.ok("connect", self.name, "--yes")

    def run(self, prompt, *steps, resume=None):
        self.model.steps[:], self.model.requests[:] = steps, []
        scratch = self.home / "tmp"
        scratch.mkdir(mode=0o700, exist_ok=True)
        folders = dict.fromkeys(("TMPDIR", "CLAUDE_CODE_TMPDIR", "XDG_RUNTIME_DIR"), str(scratch))
        self.process = subprocess.Popen(
            self.command(prompt, resume),
            cwd=self.vault.root,
            env=os.environ | folders | self.variables(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        try:
            out, err = self.process.communicate(timeout=180)
        finally:
            self.process.kill()
        assert self.process.returncode <= 0, out + err
        assert not self.model.steps, out + err
        first = json.loads(out.partition("\n")[0])
        return Run(first.get("session_id") or first["thread_id"], list(self.model.requests))


class Claude(Client):
    name = "claude"

    def command(self, prompt, resume):
        program = next(self.packages.glob("@anthropic-ai/claude-code-*/claude"))
        allowed = [
            "--permission-mode",
            "acceptEdits",
            "--allowedTools",
            "Read,Edit,Write,Bash,Skill,mcp__tasuki",
        ]
        session = ["--resume", resume] if resume else []
        return [program, "-p", prompt, *session, "--output-format", "stream-json", "--verbose", *allowed]

    def variables(self):
        return {
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": "scripted",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
        }


class Codex(Client):
    name = "codex"
    trusts_hooks = True

    def command(self, prompt, resume):
        program = next(self.packages.glob("@openai/codex-*/vendor/*/bin/codex"))
        # These are the test's own hooks. A user trusts them in /hooks instead.
        options = [
            "--json",
            "-s",
            "workspace-write",
            *["--dangerously-bypass-hook-trust"] * self.trusts_hooks,
        ]
        return [program, "exec", *options, *(["resume", resume] if resume else []), prompt]

    def variables(self):
        (self.home / ".codex").mkdir(exist_ok=True)
        (self.home / ".codex/config.toml").write_text(
            f"""
            model_provider = "scripted"
            check_for_update_on_startup = false
            allow_login_shell = false
            sandbox_workspace_write.exclude_slash_tmp = true
            analytics.enabled = false
            features = {{ plugins = false, apps = false }}

            [model_providers.scripted]
            name = "scripted"
            base_url = "{self.model.url}/v1"
            env_key = "SCRIPTED_KEY"
            wire_api = "responses"

            [projects."{self.vault.root}"]
            trust_level = "trusted"
            """
        )
        return {"SCRIPTED_KEY": "scripted"}
