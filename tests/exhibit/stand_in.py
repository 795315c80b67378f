"""A drawing process that draws nothing, and fails in the way that its target says."""

import json
import os
import select
import sys
import time

orders = json.loads(sys.stdin.readline())
entry = "good" if orders["target"] in orders["skip"] else orders["target"]
if entry == "refuse":
    print(json.dumps({"refusal": "No such thing."}))
    sys.exit(1)
while not select.select([0], [], [], 0.01)[0]:
    print(json.dumps({"beat": {"state": "showing", "pid": os.getpid(), "entry": entry, "preset": entry}}))
    print("a driver's \udcff words".encode(errors="replace").decode(), flush=True)
    if entry == "crash":
        time.sleep(0.05)
        sys.exit(3)
    if entry == "hang":
        time.sleep(60)
