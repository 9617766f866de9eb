"""A web server on this machine, to stand for a site or for a server that misbehaves."""

import json
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Asked:
    path: str
    headers: dict[str, str]
    json: dict | None


@dataclass(frozen=True)
class Reply:
    content: str | dict = ""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


class LocalSite:
    def __init__(self, answer: Callable[[Asked], Reply]):
        self.asked: list[Asked] = []
        asked = self.asked

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                request = Asked(self.path, dict(self.headers), json.loads(sent) if sent else None)
                asked.append(request)
                reply = answer(request)
                is_page = isinstance(reply.content, str)
                kind = "text/html; charset=utf-8" if is_page else "application/json"
                self.send_response(reply.status)
                for name, value in {"Content-Type": kind, **reply.headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write((reply.content if is_page else json.dumps(reply.content)).encode())

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()


def as_baitlens(judge: Callable[[dict], dict], version: str = "0.1.0") -> Callable[[Asked], Reply]:
    """Answers as a Baitlens server whose result for each item is `judge(item)`."""

    def answer(asked: Asked) -> Reply:
        if asked.json is None:
            return Reply({"status": "ok", "service": "baitlens", "version": version})
        return Reply({"results": [judge(item) for item in asked.json["items"]]})

    return answer


def clickbait(level: str = "low", score: float = 0.1, **more) -> dict:
    return {"clickbait": {"status": "ok", "level": level, "score": score, **more}}
