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
    name = program_pattern = ""

    def __init__(self, packages, model, vault, home):
        self.packages, self.model, self.vault, self.home = packages, model, vault, home
        self.process = None
        self.program = next(packages.glob(self.program_pattern))
        self.configure()

    def connect(self, *options):
        self.vault.ok("connect", self.name, "--yes", *options)

    def environment(self):
        scratch = self.home / "tmp"
        scratch.mkdir(mode=0o700, exist_ok=True)
        return (
            dict.fromkeys(("TMPDIR", "CLAUDE_CODE_TMPDIR", "XDG_RUNTIME_DIR"), str(scratch))
            | self.variables()
        )

    def run(self, prompt, *steps, resume=None):
        self.model.steps[:], self.model.requests[:] = steps, []
        self.process = subprocess.Popen(
            self.command(prompt, resume),
            cwd=self.vault.root,
            env=os.environ | self.environment(),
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
    program_pattern = "@anthropic-ai/claude-code-*/claude"
    allowed = ("--permission-mode", "acceptEdits", "--allowedTools", "Read,Edit,Write,Bash,Skill,mcp__tasuki")

    def configure(self):
        """As a person who has answered its first questions."""
        answers = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": ["scripted"], "rejected": []},
            "projects": {str(self.vault.root): {"hasTrustDialogAccepted": True}},
        }
        self.vault.write(self.home / ".claude.json", json.dumps(answers, indent=2))
        self.vault.write(self.home / ".claude/settings.json", '{"enableAllProjectMcpServers": true}')

    def command(self, prompt, resume):
        session = ["--resume", resume] if resume else []
        return [
            self.program,
            "-p",
            prompt,
            *session,
            "--output-format",
            "stream-json",
            "--verbose",
            *self.allowed,
        ]

    def variables(self):
        return {
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": "scripted",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
        }


class Codex(Client):
    name = "codex"
    program_pattern = "@openai/codex-*/vendor/*/bin/codex"
    trusts_hooks = True

    def command(self, prompt, resume):
        # These are the test's own hooks. A user trusts them in /hooks instead.
        options = [
            "--json",
            "-s",
            "workspace-write",
            *["--dangerously-bypass-hook-trust"] * self.trusts_hooks,
        ]
        return [self.program, "exec", *options, *(["resume", resume] if resume else []), prompt]

    def variables(self):
        return {"SCRIPTED_KEY": "scripted"}

    def configure(self):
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
