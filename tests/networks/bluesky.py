import json
import socket
import time
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from threading import Thread
from urllib.parse import parse_qs, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.protocol import State
from websockets.sync.server import serve

from tests.networks.server import Answer, LocalServer

POST, REPOST, LIKE = (f"app.bsky.feed.{name}" for name in ("post", "repost", "like"))
V1, V2 = "/subscribe", "/xrpc/network.bsky.jetstream.subscribeEvents"
REPLAY_SECONDS = 36 * 3600


def iso(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat().replace("+00:00", "Z")


class Jetstream:
    """Keeps a log of events, and replays it from a subscriber's cursor in either version of the protocol."""

    def __init__(self):
        self.log, self.connections, self.cursors, self.refusals, self._keys = [], [], [], [], count()
        self._server = serve(self._subscribe, "127.0.0.1", 0, process_request=self._admit)
        self.host = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}"
        self.url = self.host + V1
        Thread(target=self._server.serve_forever, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.drop()
        self._server.shutdown()

    def post(self, text, by="ana", ago=0, **fields):
        return self._commit("create", f"at://did:plc:{by}/{POST}/k{next(self._keys)}", ago, text=text, **fields)

    def edit(self, uri, text):
        self._commit("update", uri, text=text)

    def repost(self, uri, by="ben"):
        return self._commit("create", f"at://did:plc:{by}/{REPOST}/k{next(self._keys)}", subject={"uri": uri})

    def like(self, uri, by="ben"):
        return self._commit("create", f"at://did:plc:{by}/{LIKE}/k{next(self._keys)}", subject={"uri": uri})

    def delete(self, uri):
        self._commit("delete", uri)

    def account(self, name, status):
        self._add(f"did:plc:{name}", "account", {"active": False, "status": status})

    def identity(self, name):
        self._add(f"did:plc:{name}", "identity", {"did": f"did:plc:{name}"})

    def garble(self, message):
        self.log.append((time.time(), message))

    def drop(self):
        for connection in list(self.connections):
            with suppress(OSError):
                connection.socket.shutdown(socket.SHUT_RDWR)

    def _commit(self, operation, uri, ago=0, **record):
        did, collection, key = uri.removeprefix("at://").split("/")
        commit = {"operation": operation, "collection": collection, "rkey": key}
        if operation != "delete":
            commit["record"] = {"$type": collection, "createdAt": iso(time.time() - ago), **record}
        self._add(did, "commit", commit, ago)
        return uri

    def _add(self, did, kind, body, ago=0):
        self.log.append((time.time() - ago, {"did": did, "kind": kind, kind: body}))

    def _admit(self, connection, request):
        url = urlsplit(request.path)
        if url.path == V2 and "wantedCollections" in url.query:
            return connection.respond(400, "Unknown parameter")
        if self.refusals:
            status, headers = self.refusals.pop(0)
            response = connection.respond(status, "")
            response.headers.update(headers)
            return response
        return None

    def _subscribe(self, connection):
        url = urlsplit(connection.request.path)
        query = parse_qs(url.query)
        wanted = query["collections" if url.path == V2 else "wantedCollections"]
        self.cursors.append(int(query["cursor"][0]) / 1e6 if "cursor" in query else time.time())
        start, position = max(self.cursors[-1], time.time() - REPLAY_SECONDS), 0
        self.connections.append(connection)
        with suppress(ConnectionClosed):
            while connection.state is State.OPEN:
                for seen, event in self.log[position:]:
                    position += 1
                    if seen >= start and (frame := _frame(url.path, wanted, position, seen, event)):
                        connection.send(frame)
                time.sleep(0.01)
        self.connections.remove(connection)


def _frame(path, wanted, number, seen, event):
    if not isinstance(event, dict):
        return event
    kind = event["kind"]
    if kind == "commit" and event[kind]["collection"] not in wanted:
        return None
    if path == V1:
        return json.dumps({**event, "time_us": int(seen * 1e6)})
    payload = {"$type": f"network.bsky.jetstream.subscribeEvents#{kind}", "seq": number, "time": iso(seen)}
    payload |= {"did": event["did"], **(event[kind] if kind == "commit" else {kind: event[kind]})}
    return json.dumps({"$type": "message", "payload": payload})


class BlueskyApi(LocalServer):
    """Profiles, sessions and search. Like the real search, its cursor gives out early: here after two pages."""

    PASSWORD = "abcd-efgh-ijkl-mnop"
    PAGE = 3

    def __init__(self):
        super().__init__()
        self.profiles, self.posts, self.access, self._numbers = {}, [], "", count()

    def add_profile(self, name, followers=10, handle=None):
        handle = handle or f"{name}.example.org"
        self.profiles[name] = {"did": f"did:plc:{name}", "handle": handle, "followersCount": followers}

    def add_post(self, text, ago):
        when, uri = iso(time.time() - ago), f"at://did:plc:old/{POST}/s{len(self.posts)}"
        view = {"uri": uri, "author": {"did": "did:plc:old", "handle": "old.example.org"}, "likeCount": 4}
        self.posts.append(view | {"record": {"text": text, "createdAt": when}, "indexedAt": when})

    def answer(self, request):
        match request.path.rpartition(".")[2]:
            case "getProfiles" if len(actors := request.query["actors"]) <= 25:
                found = [each for each in self.profiles.values() if {each["did"], each["handle"]} & set(actors)]
                return Answer({"profiles": found})
            case "createSession" if request.json["password"] != self.PASSWORD:
                return Answer({"error": "AuthenticationRequired"}, 401)
            case "createSession":
                return self._session()
            case "refreshSession" if request.token == "refresh":
                return self._session()
            case "searchPosts" if not request.token:
                return Answer(b"Forbidden", 403)
            case "searchPosts" if request.token != self.access:
                return Answer({"error": "ExpiredToken"}, 400)
            case "searchPosts":
                return self._search(request)
        return Answer({"error": "InvalidRequest"}, 400)

    def _session(self):
        self.access = f"access{next(self._numbers)}"
        return Answer({"accessJwt": self.access, "refreshJwt": "refresh"})

    def _search(self, request):
        since, until = (datetime.fromisoformat(request.get(name)) for name in ("since", "until"))
        found = [
            view
            for view in sorted(self.posts, key=lambda view: view["indexedAt"], reverse=True)
            if request.get("q").strip('"') in view["record"]["text"]
            and since <= datetime.fromisoformat(view["indexedAt"]) < until
        ]
        skip = int(request.get("cursor", 0))
        more = {"cursor": str(self.PAGE)} if not skip and len(found) > self.PAGE else {}
        return Answer({"posts": found[skip : skip + self.PAGE], **more})
