"""A model that takes given steps, one for each request, in the wire format of either client."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple
from uuid import uuid4


class Shell(NamedTuple):
    command: str


class Asking(NamedTuple):
    """A command for which the client asks the person first."""

    command: str


class Create(NamedTuple):
    """A new file, made with the client's own edit tool."""

    path: str
    text: str


class Mcp(NamedTuple):
    tool: str
    arguments: dict


class Native(NamedTuple):
    """A tool that only Claude Code has."""

    tool: str
    arguments: dict


def _claude_call(step):
    match step:
        case Shell(command) | Asking(command):
            return "Bash", {"command": command, "description": "step"}
        case Create(path, text):
            return "Write", {"file_path": path, "content": text}
        case Mcp(tool, arguments):
            return f"mcp__tasuki__{tool}", arguments
    return step


def claude_events(step):
    if step:
        name, arguments = _claude_call(step)
        block = {"type": "tool_use", "id": f"toolu_{uuid4().hex}", "name": name, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Finished."}
    usage = {"input_tokens": 10, "output_tokens": 1}
    message = {"id": f"msg_{uuid4().hex}", "type": "message", "role": "assistant", "model": "scripted"}
    yield "message_start", {"message": message | {"content": [], "usage": usage}}
    yield "content_block_start", {"index": 0, "content_block": block}
    yield "content_block_delta", {"index": 0, "delta": delta}
    yield "content_block_stop", {"index": 0}
    yield "message_delta", {"delta": {"stop_reason": "tool_use" if step else "end_turn"}, "usage": usage}
    yield "message_stop", {}


def _codex_script(step):
    """Codex's default model calls its tools from JavaScript."""
    match step:
        case Shell(command):
            return f"tools.exec_command({json.dumps({'cmd': command})})"
        case Asking(command):
            call = {"cmd": command, "sandbox_permissions": "require_escalated", "justification": "May I?"}
            return f"tools.exec_command({json.dumps(call)})"
        case Create(path, text):
            lines = "".join(f"+{line}\n" for line in text.splitlines())
            patch = f"*** Begin Patch\n*** Add File: {path}\n{lines}*** End Patch\n"
            return f"tools.apply_patch({json.dumps(patch)})"
    return f"tools.mcp__tasuki__{step.tool}({json.dumps(step.arguments)})"


def codex_events(step):
    if step:
        item = {"type": "custom_tool_call", "name": "exec", "call_id": f"call_{uuid4().hex}"}
        item["input"] = f"text(await {_codex_script(step)});"
    else:
        item = {
            "type": "message",
            "role": "assistant",
            "content": [{"type": "output_text", "text": "Finished."}],
        }
    response = {"id": f"resp_{uuid4().hex}"}
    usage = {"input_tokens": 10, "output_tokens": 1, "total_tokens": 11}
    yield "response.created", {"response": response}
    yield "response.output_item.done", {"item": item}
    yield "response.completed", {"response": response | {"usage": usage}}


def strings_in(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)
    elif isinstance(value, str):
        yield value


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path, model = self.path.partition("?")[0], self.server
        if path not in ("/v1/messages", "/v1/responses"):
            return self.send_error(404)
        step = None
        text = "\n".join(strings_in(request.get("messages") or request.get("input")))
        # Both also ask for titles and the like, Claude Code with no tools.
        if "Do not answer the request." not in text if path == "/v1/responses" else request.get("tools"):
            model.requests.append(text)
            step = model.steps.pop(0) if model.steps else None
        if callable(step):
            step = step()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for name, data in (claude_events if path == "/v1/messages" else codex_events)(step):
            self.wfile.write(f"event: {name}\ndata: {json.dumps({'type': name} | data)}\n\n".encode())

    def log_message(self, *_):
        pass


class ScriptedModel(ThreadingHTTPServer):
    """A step may be a function, which runs while the client waits and returns the step to take, if any."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.steps, self.requests = [], []
        self.url = f"http://127.0.0.1:{self.server_port}"
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
