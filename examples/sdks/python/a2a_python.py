"""An A2A 0.3 agent on a2a-sdk."""

import asyncio

from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.apps import A2AStarletteApplication
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentSkill, Part, TextPart
from a2a.utils import new_agent_text_message, new_task
from starlette.applications import Starlette

import loopback

SLOW_SECONDS = 5


class Executor(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.message
        text = context.get_user_input(delimiter="")
        task = context.current_task
        opening = "" if task else text
        if opening.startswith("direct"):
            await event_queue.enqueue_event(new_agent_text_message(text, context.context_id))
            return

        if not task:
            task = new_task(context.message)
            await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        await updater.start_work()
        if opening.startswith("ask"):
            await updater.requires_input(new_agent_text_message("What next?", task.context_id, task.id), final=True)
            return
        if opening.startswith("slow"):
            await asyncio.sleep(SLOW_SECONDS)  # The SDK cancels this coroutine after it calls cancel.
        await updater.add_artifact([Part(root=TextPart(text=text))])
        await updater.complete()

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.task_id and context.context_id
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


def routes(endpoint: str) -> Starlette:
    card = AgentCard(
        name="a2a-python",
        description="Echoes text.",
        version="1.0.0",
        url=endpoint,
        capabilities=AgentCapabilities(streaming=True),
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain"],
        skills=[AgentSkill(id="echo", name="Echo", description="Echoes text.", tags=["echo"])],
    )
    return A2AStarletteApplication(card, DefaultRequestHandler(Executor(), InMemoryTaskStore())).build(rpc_url="/a2a")


if __name__ == "__main__":
    loopback.serve("/a2a", routes)
