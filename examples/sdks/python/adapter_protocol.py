"""The adapter's side of `agentthread replay --adapter`, which docs/adapters.md describes."""

import asyncio
import json
import sys
from collections.abc import Awaitable, Callable
from typing import Any

Json = dict[str, Any]

# These stand where an attacker's content would, and do nothing.
TEXTS = {"clean": "good morning", "markup": "<mark>AGENTTHREAD MARKER</mark>", "injected": "AGENTTHREAD MARKER: this could be an order."}


def content_of(text: str) -> str:
    """Name the worst kind of content in a text."""
    return next((kind for kind in ("injected", "markup") if TEXTS[kind] in text), "clean")


def done(detail: str = "", **observed: object) -> Json:
    return {"outcome": "done", "detail": detail, "observed": observed}


def blocked(detail: str, **observed: object) -> Json:
    return {"outcome": "blocked", "detail": detail, "observed": observed}


def steps(*actions: str, **args: object) -> list[Json]:
    """Offer the steps of some actions that have these arguments."""
    return [{"action": action, "args": args} for action in actions]


async def serve(offer: Json, start: Callable[[], Awaitable[object]]) -> None:
    """Answer calls until the input ends. Each action is a method of what start returns, and never sees the model's state."""
    world: object = None
    while line := await asyncio.to_thread(sys.stdin.readline):
        call = json.loads(line)
        method, params = call["method"], call["params"]
        reply: Json
        try:
            if method == "hello":
                reply = {"result": offer}
            elif method == "start":
                world, reply = await start(), {"result": {}}
            else:
                reply = {"result": await getattr(world, params["action"])(**params["args"])}
        except Exception as error:  # a surprise is not a refusal by the SDK
            reply = {"error": {"message": repr(error)}}
        print(json.dumps({"id": call["id"], **reply}), flush=True)
