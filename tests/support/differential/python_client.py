"""Plays sessions to the installed official client, mcp 1 or 2, over streams in memory.

It reads the JSON file that its argument names, and prints what the client refused in each session.
"""

import json
import logging
import sys
import warnings

import anyio
from mcp import ClientSession, types
from mcp.shared.message import SessionMessage

IS_FIRST = hasattr(types.JSONRPCMessage, "model_validate_json")


def parse(line):
    """Parses a line as the SDK's stdio transport does."""
    if IS_FIRST:
        return types.JSONRPCMessage.model_validate_json(line)
    return types.jsonrpc_message_adapter.validate_json(line, by_name=False)


async def serve(results, requests, responses):
    asked = set()
    async for sent in requests:
        request = sent.message.model_dump()
        if request.get("id") is None:
            continue
        result = results[request["method"]][request["method"] in asked]
        asked.add(request["method"])
        response = {"jsonrpc": "2.0", "id": request["id"]}
        try:
            message = parse(json.dumps({**response, "result": result}))
        except ValueError as error:
            dropped = {"code": -32700, "message": f"Dropped: {error!a}"}
            message = parse(json.dumps({**response, "error": dropped}))
        await responses.send(SessionMessage(message))


def ask(client, method):
    prompt = types.PromptReference(type="ref/prompt", name="go")
    return {
        "initialize": client.initialize,
        "server/discover": lambda: client.discover(),
        "ping": client.send_ping,
        "tools/list": client.list_tools,
        "tools/call": lambda: client.call_tool(
            "go", **({} if IS_FIRST else {"allow_input_required": True})
        ),
        "resources/list": client.list_resources,
        "resources/templates/list": client.list_resource_templates,
        "resources/read": lambda: client.read_resource("notes://a"),
        "prompts/list": client.list_prompts,
        "prompts/get": lambda: client.get_prompt("go"),
        "completion/complete": lambda: client.complete(prompt, {"name": "city", "value": ""}),
    }[method]()


async def play(session):
    to_server, requests = anyio.create_memory_object_stream(8)
    responses, from_server = anyio.create_memory_object_stream(8)
    refusal = None
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(serve, session["results"], requests, responses)
        async with ClientSession(from_server, to_server) as client:
            for method in session["results"]:
                try:
                    await ask(client, method)
                except Exception as error:
                    refusal = {"method": method, "reason": " ".join(str(error).split())[:300]}
                    break
        tasks.cancel_scope.cancel()
    return refusal


async def main():
    logging.disable()
    warnings.simplefilter("ignore")
    with open(sys.argv[1], encoding="utf-8") as file:
        sessions = json.load(file)
    print(json.dumps([await play(session) for session in sessions]))


anyio.run(main)
