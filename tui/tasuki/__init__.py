"""A terminal desk for an AI coding agent's memory."""

__version__ = "0.2.0"
