"""One server on loopback that stands in for every chat service."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

SECRET = "Hush9"
"""It is in every URL below, and too short for the log's formatter to take it for a secret."""

URLS = {
    "Discord": f"https://discord.com/api/webhooks/417429632418316298/{SECRET}",
    "Slack": f"https://hooks.slack.com/services/T024BE7LD/B01ABCDEF/{SECRET}",
    "Telegram": f"tgram://123456789:{SECRET}/-100200300",
    "LINE": f"line://ab+c/{SECRET}=/U{'0f' * 16}",
    "ntfy": f"https://ntfy.sh/{SECRET}",
}


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        [part] = self.body.get("attachments") or self.body.get("messages") or [self.body]
        return part.get("content") or part.get("text") or part["message"]


class ChatService(ThreadingHTTPServer):
    """Set `status` to what it answers, or to None to hang up. A path with "slow" awaits `go_on`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.status, self.headers = [], 200, {}
        self.go_on = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,)).start()
        return self

    def __exit__(self, *_):
        self.go_on.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(Request(self.path, dict(self.headers), body))
        if "slow" in self.path:
            self.server.go_on.wait()
        if self.server.status:
            self.send_response(self.server.status)
            for name, value in {"Content-Length": "2", **self.server.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(b"ok")

    def log_message(self, *_):
        pass
