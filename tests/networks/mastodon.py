import json
import re
import time
from itertools import count

from tests.networks.bluesky import iso
from tests.networks.server import Answer, LocalServer


class Mastodon(LocalServer):
    TOKEN = "user-token"

    def __init__(self):
        super().__init__()
        self.statuses, self.access, self.has_bulk_lookup, self._numbers = {}, "public", True, count()

    def post(self, text, ago=0, uri=None, **fields):
        """An id starts with the time of writing, so `ago` also plays a post that another server passed on late."""
        number = next(self._numbers)
        status_id = str((int((time.time() - ago) * 1000) << 16) + number)
        self.statuses[status_id] = {
            "id": status_id,
            "uri": uri or f"{self.url}/statuses/{status_id}",
            "created_at": iso(time.time() - ago),
            "visibility": "public",
            "content": "<p>{}</p>".format(re.sub(r"#(\w+)", r'<a class="hashtag">#<span>\1</span></a>', text)),
            "tags": [{"name": tag.lower()} for tag in re.findall(r"#(\w+)", text)],
            "account": {"acct": f"fan{number}", "url": f"https://social.example/@fan{number}", "followers_count": 7},
            **fields,
        }
        self._announce("update", self.statuses[status_id])
        return status_id

    def edit(self, status_id, text, **fields):
        self.statuses[status_id] |= {"content": f"<p>{text}</p>", "edited_at": iso(time.time()), **fields}
        self._announce("status.update", self.statuses[status_id])

    def delete(self, status_id):
        self._announce("delete", self.statuses.pop(status_id))

    def _announce(self, event, status):
        data = status["id"] if event == "delete" else json.dumps(status)
        for stream in self.streams:
            if {"name": stream.details["tag"]} in status["tags"]:
                stream.send(f"event: {event}\ndata: {data}\n\n")

    def answer(self, request):
        if request.token not in ("", self.TOKEN):
            return Answer({"error": "The access token is invalid"}, 401)
        match request.path.split("/")[3:]:
            case ["instance"]:
                feeds = {"hashtag_feeds": {"local": self.access, "remote": self.access}}
                urls = {"streaming": self.url.replace("http", "ws")}
                return Answer({"configuration": {"urls": urls, "timelines_access": feeds}})
            case ["timelines", "tag", tag]:
                return self._timeline(tag, request)
            case ["statuses"] if self.has_bulk_lookup and len(ids := request.query["id[]"]) <= 20:
                return Answer([self.statuses[each] for each in ids if each in self.statuses])
            case ["statuses", status_id] if status_id in self.statuses:
                return Answer(self.statuses[status_id])
            case ["streaming", "hashtag"] if request.token:
                stream = self.open_stream(":thump\n", tag=request.get("tag"))
                return Answer(stream, headers={"Content-Type": "text/event-stream"})
        return Answer({"error": "Record not found"}, 404)

    def _timeline(self, tag, request):
        tagged = [status for status in list(self.statuses.values()) if {"name": tag} in status["tags"]]
        if not tagged:
            return Answer({"error": "Record not found"}, 404)
        after = [status for status in tagged if int(status["id"]) > int(request.get("min_id"))]
        return Answer(sorted(after, key=lambda status: int(status["id"]))[: min(int(request.get("limit")), 40)][::-1])
