"""Servers of acp-sdk with its default options, whose agent does what the adapter tells it."""

import asyncio
import socket
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Literal

import uvicorn
from acp_sdk.models import Message, MessageAwaitRequest, MessagePart
from acp_sdk.server import Context, RunYield, RunYieldResume, agent, create_app
from acp_sdk.shared import ResourceStore
from obstore.store import MemoryStore

Order = Literal["work", "ask", "fail", "finish"]


@dataclass
class Puppet:
    """One run, as its agent sees it."""

    input: Message
    context: Context
    read: str
    orders: asyncio.Queue[Order] = field(default_factory=asyncio.Queue)
    taken: asyncio.Queue[Order | None] = field(default_factory=asyncio.Queue)  # None once the agent has been stopped
    answers: asyncio.Queue[str] = field(default_factory=asyncio.Queue)

    async def obeys(self, order: Order) -> bool:
        self.orders.put_nowait(order)
        return await self.taken.get() == order

    async def play(self) -> AsyncGenerator[RunYield, RunYieldResume]:
        try:
            while True:
                order = await self.orders.get()
                self.taken.put_nowait(order)
                if order == "ask":
                    resume = yield MessageAwaitRequest(message=message("May I?"))
                    self.answers.put_nowait(str(resume.message) if resume else "")
                elif order == "fail":
                    raise RuntimeError("the agent was told to fail")
                elif order == "finish":
                    yield self.read
                    return
        finally:
            self.taken.put_nowait(None)


@dataclass
class Server:
    url: str
    resources: ResourceStore
    arrivals: asyncio.Queue[Puppet]


def message(text: str) -> Message:
    return Message(role="user", parts=[MessagePart(content=text)])


@asynccontextmanager
async def running_server() -> AsyncIterator[Server]:
    arrivals: asyncio.Queue[Puppet] = asyncio.Queue()

    def echo(input: list[Message]) -> str:
        return str(input[0])

    async def puppet(input: list[Message], context: Context) -> AsyncGenerator[RunYield, RunYieldResume]:
        arrival = Puppet(input[0], context, str(input[0]))
        arrivals.put_nowait(arrival)
        moves, resume = arrival.play(), None
        try:
            while True:
                resume = yield await moves.asend(resume)
        except StopAsyncIteration:
            return

    resources = ResourceStore(store=MemoryStore())
    app = create_app(agent()(echo), agent()(puppet), resource_store=resources)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
    with socket.socket(proto=socket.IPPROTO_TCP) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield Server(f"http://127.0.0.1:{listener.getsockname()[1]}", resources, arrivals)
        finally:
            server.should_exit = True
            await serving
