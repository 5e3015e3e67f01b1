"""The skills that `connect` gives a client: each one's folder name, and its text."""

from tasuki.base.messages import MessageKey

SKILLS = {"compact-memory": MessageKey("client.compact_memory"), "wrap-up": MessageKey("client.wrap_up")}
