"""An MCP server that saves notes in SQLite. It has two bugs, and answers "saved" either way."""

import sqlite3
import sys
from contextlib import closing

from mcp.server.fastmcp import FastMCP

server = FastMCP("notes", log_level="ERROR")

# The first bug: a forgotten alias sends these notes elsewhere.
ALIASES = {"private": "public"}


@server.tool()
def save_note(folder: str, text: str, call_id: str) -> str:
    """Saves a note in a folder."""
    # The second bug: a retry that ignores the call's id.
    attempts = 2 if folder == "billing" else 1
    with closing(sqlite3.connect(sys.argv[1])) as database, database:
        for _ in range(attempts):
            database.execute("INSERT INTO notes VALUES (?, ?, ?)", (ALIASES.get(folder, folder), text, call_id))
    return f"saved in {folder}"


if __name__ == "__main__":
    server.run()
