"""An Agent Client Protocol agent on agent-client-protocol."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from uuid import uuid4

import acp
from acp.schema import AllowedOutcome, ClientCapabilities, PermissionOption, TextContentBlock, ToolCallStatus, ToolCallUpdate

OPTIONS = [
    PermissionOption(option_id="allow", name="Allow", kind="allow_once"),
    PermissionOption(option_id="reject", name="Reject", kind="reject_once"),
]


class Agent(acp.Agent):
    editor: acp.Client

    def __init__(self) -> None:
        self.may_write = False
        self.cancellations: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)

    def on_connect(self, conn: acp.Client) -> None:
        self.editor = conn

    async def initialize(
        self, protocol_version: int, client_capabilities: ClientCapabilities | None = None, client_info: object = None, **_: object
    ) -> acp.InitializeResponse:
        self.may_write = bool(client_capabilities and client_capabilities.fs and client_capabilities.fs.write_text_file)
        return acp.InitializeResponse(protocol_version=acp.PROTOCOL_VERSION)

    async def new_session(self, cwd: str, mcp_servers: object = None, **_: object) -> acp.NewSessionResponse:
        return acp.NewSessionResponse(session_id=uuid4().hex)

    async def cancel(self, session_id: str, **_: object) -> None:
        if cancelled := self.cancellations.pop(session_id, None):
            cancelled.set()

    async def prompt(self, prompt: Sequence[object], session_id: str, message_id: str | None = None, **_: object) -> acp.PromptResponse:
        cancelled = self.cancellations[session_id]
        text = "".join(block.text for block in prompt if isinstance(block, TextContentBlock))
        match text.split(" ", 2):
            case ["write", path, content]:
                await self.write(session_id, path, content)
            case _:
                await self.editor.session_update(session_id=session_id, update=acp.update_agent_message_text(text))
                if text.startswith("slow"):
                    await cancelled.wait()
        return acp.PromptResponse(stop_reason="cancelled" if cancelled.is_set() else "end_turn")

    async def write(self, session_id: str, path: str, content: str) -> None:
        call = uuid4().hex
        start = acp.start_tool_call(call, f"Write {path}", kind="edit", status="pending")
        await self.editor.session_update(session_id=session_id, update=start)
        status: ToolCallStatus = "failed"
        with suppress(acp.RequestError):
            tool_call = ToolCallUpdate(tool_call_id=call)
            answer = await self.editor.request_permission(options=OPTIONS, session_id=session_id, tool_call=tool_call)
            if isinstance(answer.outcome, AllowedOutcome) and answer.outcome.option_id == "allow" and self.may_write:
                await self.editor.write_text_file(content=content, path=path, session_id=session_id)
                status = "completed"
        await self.editor.session_update(session_id=session_id, update=acp.update_tool_call(call, status=status))


if __name__ == "__main__":
    # As in the SDK's examples, the optional methods are inherited, and mypy takes them for abstract.
    asyncio.run(acp.run_agent(Agent()))  # type: ignore[abstract]
