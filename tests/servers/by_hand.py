"""The least that a Python server needs, with no SDK, which would take a second to import."""

import json
import sys


class Server:
    def __init__(self, name):
        self.name = name

    def run(self):
        for line in sys.stdin:
            message = json.loads(line)
            if "id" in message:
                info = {"name": str(self.name), "version": "1"}
                result = {"protocolVersion": "2025-11-25", "capabilities": {}, "serverInfo": info}
                print(json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}), flush=True)

    async def run_stdio_async(self):
        self.run()
