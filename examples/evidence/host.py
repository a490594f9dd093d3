"""Approves three calls to the notes server, and writes their spans and the database's audit log into a folder."""

import asyncio
import secrets
import sys
import tempfile
import time
from pathlib import Path

from google.protobuf.json_format import MessageToJson  # type: ignore[import-untyped]
from mcp import ClientSession, StdioServerParameters, stdio_client
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from opentelemetry.trace import StatusCode, Tracer
from opentelemetry.util.types import AttributeValue

import sink

NOTES = {"shopping": "Buy rice.", "private": "The spare key is with a neighbour.", "billing": "Refund order 17."}
TOOL = "save_note"
APPROVAL_SECONDS = 60


def evidence(**fields: AttributeValue) -> dict[str, AttributeValue]:
    return {f"agentthread.{name}": value for name, value in fields.items()}


async def save(session: ClientSession, tracer: Tracer, key: bytes, folder: str, text: str) -> None:
    call_id = f"save-{folder}"
    asked = evidence(stage="prompt", origins=["user_input"], memory_owners=[], memory_origins=[])
    call = evidence(target=folder, args_digest=sink.digest(key, text), capabilities=["write"], delegation_depth=0, idempotency_key=call_id)
    call["gen_ai.tool.call.id"] = call_id
    receipt = evidence(stage="decision", allowed=True, operation=TOOL, expires_at=time.time() + APPROVAL_SECONDS)
    # This span has OpenTelemetry's usual attributes, which mapping.json makes a tool event.
    tool = evidence(privileged=True) | {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": TOOL}
    user = {"user.id": "user-1"}
    with (
        tracer.start_as_current_span("ask", attributes=asked | user),
        tracer.start_as_current_span("decide", attributes=receipt | call | user),
        tracer.start_as_current_span(f"execute_tool {TOOL}", attributes=tool | call | user) as span,
    ):
        result = await session.call_tool(TOOL, {"folder": folder, "text": text, "call_id": call_id})
        span.set_status(StatusCode.ERROR if result.isError else StatusCode.OK)
    print(f"{call_id}: {result.structuredContent}")


async def save_all(tracer: Tracer, key: bytes, database: Path) -> None:
    server = StdioServerParameters(command=sys.executable, args=[str(Path(__file__).with_name("server.py")), str(database)])
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        for folder, text in NOTES.items():
            await save(session, tracer, key, folder, text)


def run(output: Path, database: Path) -> None:
    key, exporter = secrets.token_bytes(32), InMemorySpanExporter()
    provider = TracerProvider(resource=Resource.create({"service.name": "host"}))
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    sink.create(database)
    asyncio.run(save_all(provider.get_tracer("notes-host"), key, database))
    output.mkdir(parents=True, exist_ok=True)
    (output / "spans.json").write_text(MessageToJson(encode_spans(exporter.get_finished_spans())))
    (output / "effects.jsonl").write_text("".join(sink.effects(database, key)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: host.py FOLDER")
    with tempfile.TemporaryDirectory() as scratch:
        run(Path(sys.argv[1]), Path(scratch) / "notes.db")
