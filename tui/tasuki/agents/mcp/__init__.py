"""The MCP server. The SDK takes half a second to import, so only `tasuki mcp` comes here."""
