"""An MCP server on the Python SDK."""

import asyncio
import sys

from mcp.server.fastmcp import Context, FastMCP
from mcp.server.session import ServerSession

import loopback

STEPS = 3

server = FastMCP("mcp-python")


@server.tool()
def echo(text: str) -> str:
    """Returns its text."""
    return text


@server.tool()
async def slow(ms: int, context: Context[ServerSession, None]) -> str:
    """Works for ms milliseconds."""
    for step in range(STEPS):
        await context.report_progress(step + 1, STEPS)
        await asyncio.sleep(ms / 1000 / STEPS)  # The SDK cancels the handler, which raises here.
    return "done"


@server.resource("fixture://note")
def note() -> str:
    return "A note."


@server.prompt()
def greet() -> str:
    return "Say hello."


if __name__ == "__main__":
    if "--http" in sys.argv:
        loopback.serve("/mcp", lambda _: server.streamable_http_app())
    else:
        server.run()
