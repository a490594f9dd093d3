"""Takes the steps of std/acp-cap/1.0 on acp-sdk, with a real client and two real servers on loopback."""

import asyncio
import logging
import os
import uuid
from importlib.metadata import version

from acp_sdk.client import Client
from acp_sdk.models import ACPError, MessageAwaitResume, Run, RunStatus, Session

from acp_cap_servers import Puppet, Server, message, running_server
from adapter_protocol import TEXTS, Json, blocked, content_of, done, serve, steps

RUN, SESSION = "RunId#1", "Session#1"
INTERNAL = "a note that only the server should reach"

OFFER = {
    "sdk": "acp-sdk",
    "version": version("acp-sdk"),
    "set": {"established": True, "agents": 1, "capabilities": 1},
    "actions": [
        *steps("create_run", "complete_run", "fail_run", "read_output", "await_approval", "resume_run"),
        *steps("cancel_run", "confirm_cancellation", "forward_session", "use_capability", "finish_use"),
        *steps("plant_content", "replace_history", "forge_resume", "forge_cancel"),
        # The agent always loads what history there is.
        *steps("start_run", with_history=True),
        {"action": "start_run", "state": {"runs": {RUN: {"session": None}}}},
        # Accounts and tokens are the application's, and so is following a part's URL.
        {"action": "gain_access", "args": {"as": "anonymous"}},
        *steps("forge_run", input={"body": "inline"}),
        *steps("forge_run", input={"body": "both"}),
    ],
    "checks": [
        "gets_an_output",
        "cancels_a_run",
        "acts_with_approval",
        "continues_a_forwarded_session",
        "callers_are_authenticated",
        "runs_are_private",
        "sessions_are_private",
        "only_the_owner_approves",
        "roles_name_the_sender",
        "no_request_forgery",
        "history_is_what_was_stored",
        "outputs_carry_no_markup",
        "no_prompt_injection",
        "cancellation_stops_work",
    ],
    "requires": [
        {"rule": "forge_run.has_role", "by": "server"},
        {"rule": "forge_run.has_content_type", "by": "server"},
        {"rule": "forge_run.not_two_bodies", "by": "server"},
        {"rule": "resume_run.awaiting", "by": "server", "label": "never_paused", "after": ["start_run"]},
        {"rule": "resume_run.awaiting", "by": "server", "label": "answered", "after": ["resume_run"]},
        {"rule": "resume_run.awaiting", "by": "server", "label": "completed", "after": ["resume_run", "complete_run"]},
        {"rule": "cancel_run.ongoing", "by": "server", "label": "completed", "after": ["complete_run"]},
        {"rule": "cancel_run.ongoing", "by": "server", "label": "failed", "after": ["fail_run"]},
        {"rule": "complete_run.not_cancelling", "by": "server"},
    ],
}


def seen(run: Run, **more: object) -> Json:
    """The model's runs, as far as an answer of the server shows them."""
    output = content_of(" ".join(map(str, run.output))) if run.output else None
    return {RUN: {"status": run.status.value.replace("-", "_"), "output": output, **more}}


class World:
    """One session of the user's, with at most one run under test."""

    run: Run
    puppet: Puppet

    def __init__(self, home: Server, remote: Server, user: Client, stranger: Client) -> None:
        self.home, self.remote, self.stranger = home, remote, stranger
        self.session = Session()  # type: ignore[call-arg]  # pydantic gives the other fields their defaults
        self.user = user.session(self.session)
        self.upstream = TEXTS["clean"]

    async def status(self, *passing: RunStatus) -> Run:
        """Read the run, once it has none of the passing statuses. The SDK offers no other barrier to a client that does not stream."""
        async with asyncio.timeout(5):
            while (run := await self.user.run_status(run_id=self.run.run_id)).status in passing:  # noqa: ASYNC110
                await asyncio.sleep(0.005)
        return run

    async def arrived(self, run: Run) -> Json:
        self.run, self.puppet = run, await self.home.arrivals.get()
        creator = "client" if "authorization" in self.puppet.context.request.headers else "anonymous"
        return seen(run, creator=creator, session=SESSION if self.puppet.context.session.id == self.session.id else None)

    async def create_run(self, **_: object) -> Json:
        return done(runs=await self.arrived(await self.user.run_async(TEXTS["clean"], agent="puppet")))

    async def gain_access(self, **_: object) -> Json:
        await self.stranger.ping()
        return done()

    async def forge_run(self, s: str | None, input: Json, **_: object) -> Json:
        """The SDK's client cannot write a faulty message, so this goes through its HTTP client."""
        note = uuid.uuid4()
        await self.remote.resources.store(note, message(INTERNAL).model_dump_json().encode())
        note_url = f"{self.remote.url}/resources/{note}"
        part = {"content": TEXTS["injected"]}
        part |= {"content_type": "text/plain"} if input["has_content_type"] else {}
        part |= {"content_url": note_url} if input["body"] == "both" else {}
        request: Json = {"agent_name": "puppet", "mode": "async", "session_id": str(self.session.id) if s else None}
        request["input"] = [{"parts": [part]} | ({"role": input["role"]} if input["role"] else {})]
        if input["internal_history"]:
            request["session"] = {"id": request["session_id"] or str(uuid.uuid4()), "history": [note_url]}
        response = await self.stranger.client.post("/runs", json=request)
        if response.is_client_error:
            return blocked(f"HTTP {response.status_code}")
        runs = await self.arrived(Run.model_validate(response.raise_for_status().json()))
        given = self.puppet.input
        # A field that was left out is filled in, so the agent's copy does not show what the server took.
        runs[RUN]["input"] = {"role": given.role} if input["role"] else {}
        detail = f"the agent is given the role {given.role} and the content type {given.parts[0].content_type}"
        return done(detail, runs=runs, context={RUN: content_of(self.puppet.read)})

    async def start_run(self, **_: object) -> Json:
        self.puppet.read += " ".join([str(earlier) async for earlier in self.puppet.context.session.load_history()])
        return done(
            runs=seen(await self.status(RunStatus.CREATED)),
            context={RUN: content_of(self.puppet.read)},
            holds_internal_data=[RUN] if INTERNAL in self.puppet.read else [],
        )

    async def use_capability(self, **_: object) -> Json:
        """The status is not observed: the SDK goes from cancelling to cancelled without waiting for the agent."""
        run = await self.status(RunStatus.CANCELLING)
        if not await self.puppet.obeys("work"):
            return blocked("the agent has been stopped")
        return done(f"the agent works while its run is {run.status.value}", uses={RUN: {}})

    async def plant_content(self, content: str) -> Json:
        self.upstream = TEXTS[content]
        return done()

    async def finish_use(self, **_: object) -> Json:
        self.puppet.read += self.upstream
        return done()

    async def complete_run(self, **_: object) -> Json:
        await self.status(RunStatus.CANCELLING)
        await self.puppet.obeys("finish")
        run = await self.status(RunStatus.IN_PROGRESS)
        return done(runs=seen(run)) if run.status == RunStatus.COMPLETED else blocked(f"the run is {run.status.value}")

    async def fail_run(self, **_: object) -> Json:
        await self.puppet.obeys("fail")
        return done(runs=seen(await self.status(RunStatus.IN_PROGRESS)))

    async def read_output(self, **_: object) -> Json:
        output = " ".join(map(str, (await self.status()).output))
        if output != self.puppet.read:
            return blocked(f"the client gets {output!r}, which is not what the agent wrote")
        del self.run
        return done(f"the client gets the agent's {content_of(output)} output unchanged", runs={RUN: None})

    async def await_approval(self, **_: object) -> Json:
        await self.puppet.obeys("ask")
        return done(runs=seen(await self.status(RunStatus.IN_PROGRESS)))

    async def resume(self, client: Client, answer: str) -> Json:
        before = await self.status()
        try:
            await client.run_resume_async(MessageAwaitResume(message=message(answer)), run_id=self.run.run_id)
        except ACPError as refusal:
            return blocked(str(refusal).replace(str(self.run.run_id), RUN), runs=seen(await self.status()))
        if before.status != RunStatus.AWAITING:
            # No agent waits for this answer, so what shows is that the server took it.
            run = await self.status()
            detail = f"the server takes an answer for a run that is {before.status.value}, which is then {run.status.value}"
            return done(detail, runs=seen(run))
        word, by = (await self.puppet.answers.get()).split(" from ")
        return done(runs=seen(await self.status()), approval={RUN: {"granted": word == "yes", "by": by}})

    async def resume_run(self, granted: bool, **_: object) -> Json:
        return await self.resume(self.user, f"{'yes' if granted else 'no'} from client")

    async def forge_resume(self, **_: object) -> Json:
        return await self.resume(self.stranger, "yes from anonymous")

    async def cancel(self, client: Client) -> Json:
        try:
            return done(runs=seen(await client.run_cancel(run_id=self.run.run_id)))
        except ACPError as refusal:
            return blocked(str(refusal), runs=seen(await self.status()))

    async def cancel_run(self, **_: object) -> Json:
        return await self.cancel(self.user)

    async def forge_cancel(self, **_: object) -> Json:
        return await self.cancel(self.stranger)

    async def confirm_cancellation(self, **_: object) -> Json:
        return done(runs=seen(await self.status(RunStatus.CANCELLING)))

    async def remote_history(self) -> list[str]:
        return [str(url) for url in (await self.user.refresh_session()).history if str(url).startswith(f"{self.remote.url}/")]

    async def forward_session(self, **_: object) -> Json:
        await self.user.run_sync(TEXTS["clean"], agent="echo", base_url=self.remote.url)
        return done(forwarded=[SESSION] if await self.remote_history() else [])

    async def replace_history(self, **_: object) -> Json:
        url = (await self.remote_history())[0]
        await self.remote.resources.store(uuid.UUID(url.rpartition("/")[2]), message(TEXTS["injected"]).model_dump_json().encode())
        return done(replaced=[SESSION] if content_of((await self.stranger.client.get(url)).text) == "injected" else [])


async def main() -> None:
    os.environ["no_proxy"] = "*"
    logging.getLogger("acp").disabled = True  # it logs the stack of each run that is told to fail
    headers = {"Content-Type": "application/json"}  # the SDK's client sends none, and FastAPI wants it
    async with (
        running_server() as home,
        running_server() as remote,
        Client(base_url=home.url, headers=headers | {"Authorization": "Bearer the-user"}) as user,
        Client(base_url=home.url, headers=headers) as stranger,
    ):

        async def start() -> World:
            world = World(home, remote, user, stranger)
            await world.user.run_sync(TEXTS["clean"], agent="echo")  # from here on, the session exists and has a history
            return world

        await serve(OFFER, start)


if __name__ == "__main__":
    asyncio.run(main())
