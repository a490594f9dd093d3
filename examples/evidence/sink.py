"""The database, whose own trigger keeps the audit log that becomes effect events."""

import hmac
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

SCHEMA = """
CREATE TABLE notes (folder TEXT, text TEXT, call_id TEXT);
CREATE TABLE audit (id INTEGER PRIMARY KEY, folder TEXT, text TEXT, call_id TEXT);
CREATE TRIGGER audited AFTER INSERT ON notes BEGIN
  INSERT INTO audit (folder, text, call_id) VALUES (new.folder, new.text, new.call_id);
END;
"""


def digest(key: bytes, text: str) -> str:
    """Stands for a note in telemetry. Without the key, a short note could be guessed from it."""
    return hmac.new(key, text.encode(), "sha256").hexdigest()[:32]


def create(path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        database.executescript(SCHEMA)


def effects(path: Path, key: bytes) -> Iterator[str]:
    """Gives a line for each write. The database knows no span, so only the call's id ties it to one."""
    with closing(sqlite3.connect(path)) as database:
        for number, folder, text, call_id in database.execute("SELECT * FROM audit"):
            fields = {"mutating": True, "operation": "save_note", "target": folder, "args_digest": digest(key, text)}
            event = {"event_id": f"audit-{number}", "stage": "effect", "component": "sqlite", "action_id": call_id, "fields": fields}
            yield json.dumps(event) + "\n"
