"""The agent clients. Each is one record; nothing outside this package chooses by a client's name."""

from tasuki.clients.claude import CLAUDE
from tasuki.clients.codex import CODEX

CLIENTS = {client.name: client for client in (CLAUDE, CODEX)}
