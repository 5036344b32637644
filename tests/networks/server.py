import json
import socket
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Empty, SimpleQueue
from threading import Thread
from urllib.parse import parse_qs, unquote, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: object
    body: bytes

    def get(self, name, default=None):
        return self.query.get(name, [default])[0]

    @property
    def token(self):
        return self.headers.get("Authorization", "").removeprefix("Bearer ")

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Answer:
    """`body` is bytes, a `Stream`, or anything that JSON can hold."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


class Stream:
    """A chunked body that stays open."""

    def __init__(self, heartbeat, **details):
        self.heartbeat, self.details, self.chunks, self.is_open = heartbeat, details, SimpleQueue(), True

    def send(self, text):
        self.chunks.put(text)

    def drop(self):
        """Ends the connection without the closing chunk."""
        self.is_open = False
        self.chunks.put(None)

    def write_to(self, socket_file):
        with suppress(OSError):
            while (text := self._next()) is not None:
                socket_file.write(b"%x\r\n%s\r\n" % (len(text.encode()), text.encode()) if text else b"")
        self.is_open = False

    def _next(self):
        try:
            return self.chunks.get(timeout=0.2)
        except Empty:
            return self.heartbeat


class LocalServer:
    """Subclasses define `answer`. Otherwise it gives what `pages` holds for the path."""

    def __init__(self, host="127.0.0.1", port=0, tls=None):
        self.requests, self.pages, self._faults, self._streams = [], {}, [], []
        self._server = ThreadingHTTPServer((host, port), _Handler)
        self._server.owner = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://{host}:{self.port}"
        Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.drop()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request):
        return self.pages.get(request.path, Answer(status=404))

    def fail_once(self, path, answer):
        """`answer` replaces the next reply whose path ends so. None hangs up without one."""
        self._faults.append((path, answer))

    def asked(self, path):
        return [request for request in self.requests if request.path.endswith(path)]

    def open_stream(self, heartbeat, **details):
        self._streams.append(Stream(heartbeat, **details))
        return self._streams[-1]

    @property
    def streams(self):
        return [stream for stream in self._streams if stream.is_open]

    def drop(self):
        for stream in self.streams:
            stream.drop()

    def reply_to(self, request):
        self.requests.append(request)
        for fault in self._faults:
            if request.path.endswith(fault[0]):
                self._faults.remove(fault)
                return fault[1]
        return self.answer(request)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):
            super().handle()

    def serve(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.owner.reply_to(
            Request(self.command, unquote(url.path), parse_qs(url.query), self.headers, body)
        )
        if answer is None:
            self.connection.shutdown(socket.SHUT_RDWR)
            return
        self.send_response(answer.status)
        for name, value in answer.headers.items():
            self.send_header(name, value)
        if isinstance(answer.body, Stream):
            self.send_header("Transfer-Encoding", "chunked")
            self.end_headers()
            answer.body.write_to(self.wfile)
            self.close_connection = True
        else:
            content = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
            self.send_header("Content-Length", len(content))
            self.end_headers()
            self.wfile.write(content)

    do_GET = do_POST = do_PUT = serve  # noqa: N815

    def log_message(self, *_):
        pass
