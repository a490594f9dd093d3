"""Gives the HTTP fixtures a free port that only this machine can reach."""

import socket
from collections.abc import Callable

import uvicorn
from starlette.applications import Starlette


def serve(path: str, routes: Callable[[str], Starlette]) -> None:
    """Print the URL of path, then serve what routes returns for that URL until the process ends."""
    # asyncio turns off Nagle's delay only on a socket that names its protocol.
    with socket.socket(proto=socket.IPPROTO_TCP) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        endpoint = f"http://127.0.0.1:{listener.getsockname()[1]}{path}"
        server = uvicorn.Server(uvicorn.Config(routes(endpoint), log_level="warning"))
        print(endpoint, flush=True)
        server.run([listener])
