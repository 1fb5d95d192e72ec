"""Reads a recording's events with the `mcap` package, and holds them to their schema and to `hulldown run --json`.

Usage: check_mcap.py RECORDING EVENTS.jsonl
"""

import json
import sys
from pathlib import Path

import jsonschema
from mcap.reader import make_reader


def main(recording: Path, printed: Path) -> None:
    events = []
    with recording.open("rb") as file:
        for schema, _, message in make_reader(file, validate_crcs=True).iter_messages(topics=["/hulldown/events"]):
            if schema is None or schema.encoding != "jsonschema":
                sys.exit("the events have no JSON Schema")
            events.append(json.loads(message.data))
    jsonschema.validate(events, {"minItems": 1, "items": json.loads(schema.data) if schema else False})
    expected = [json.loads(line) for line in printed.read_text().splitlines()]
    for event, other in zip(events, expected, strict=True):
        # A frame's time is in whole nanoseconds.
        if abs(event.pop("time") - other.pop("time")) > 1e-6 or event != other:
            sys.exit(f"recorded {event}, but printed {other}")
    print(f"{len(events)} events agree")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
