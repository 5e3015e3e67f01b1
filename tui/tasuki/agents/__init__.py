"""The agent's side: hooks, the MCP server, and connecting a client to both."""
