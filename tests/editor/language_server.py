"""As much of an editor as it takes to ask a language server about a file."""

import json
import queue
import subprocess
import threading
from pathlib import Path
from typing import Any, Callable

PATIENCE_SECONDS = 60


class LanguageServer:
    def __init__(self, command: list[str], folder: Path) -> None:
        self.folder = folder
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder)
        self.messages: queue.Queue[dict[str, Any]] = queue.Queue()
        self.requests = 0
        self.reader = threading.Thread(target=self.read_messages, daemon=True)
        self.reader.start()
        self.ask("initialize", {"processId": None, "rootUri": folder.as_uri(), "capabilities": {
            "workspace": {"configuration": True}, "textDocument": {"hover": {"contentFormat": ["markdown"]}}}})
        self.send({"method": "initialized", "params": {}})

    def close(self) -> None:
        with self.process:
            self.process.kill()
            self.reader.join(PATIENCE_SECONDS)

    def read_messages(self) -> None:
        assert self.process.stdout
        length = 0
        for line in self.process.stdout:
            if line.lower().startswith(b"content-length:"):
                length = int(line.split(b":")[1])
            elif not line.strip():
                self.messages.put(json.loads(self.process.stdout.read(length)))

    def send(self, message: dict[str, Any]) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait_for(self, is_wanted: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
        # With its catalogue of schemas turned off, the YAML server needs no network.
        settings = {"yaml": {"validate": True, "hover": True, "completion": True, "schemaStore": {"enable": False}}}
        while True:
            message = self.messages.get(timeout=PATIENCE_SECONDS)
            if is_wanted(message):
                return message
            if message.get("method") == "workspace/configuration":
                answers = [settings.get(item.get("section"), {}) for item in message["params"]["items"]]
                self.send({"id": message["id"], "result": answers})
            elif "method" in message and "id" in message:
                self.send({"id": message["id"], "result": None})

    def ask(self, method: str, params: dict[str, Any]) -> Any:
        self.requests += 1
        self.send({"id": self.requests, "method": method, "params": params})
        return self.wait_for(lambda message: message.get("id") == self.requests and "method" not in message)["result"]

    def open(self, name: str, text: str) -> str:
        path = self.folder / name
        self.send({"method": "textDocument/didOpen", "params": {
            "textDocument": {"uri": path.as_uri(), "languageId": path.suffix[1:], "version": 1, "text": text}}})
        return path.as_uri()

    def complaints(self, name: str, text: str) -> list[str]:
        uri = self.open(name, text)
        message = self.wait_for(lambda message: message.get("method") == "textDocument/publishDiagnostics"
                                and message["params"]["uri"] == uri)
        return [fault["message"] for fault in message["params"]["diagnostics"]]

    def at_cursor(self, method: str, text: str, extension: str) -> Any:
        """The cursor is where the text has a ¦."""
        before = text[:text.index("¦")].split("\n")
        uri = self.open(f"typed{self.requests}{extension}", text.replace("¦", ""))
        return self.ask(method, {"textDocument": {"uri": uri},
                                 "position": {"line": len(before) - 1, "character": len(before[-1])}})

    def completions(self, text: str, extension: str) -> str:
        answer = self.at_cursor("textDocument/completion", text, extension)
        return " ".join(item["label"] for item in answer["items"]) if answer else ""

    def hover(self, text: str, extension: str) -> str:
        answer = self.at_cursor("textDocument/hover", text, extension)
        return str(answer["contents"]["value"]).replace("\\", "") if answer else ""
