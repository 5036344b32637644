import json
import re
import time
from datetime import datetime
from itertools import count

from tests.networks.bluesky import iso
from tests.networks.server import Answer, LocalServer


def matches(query, text):
    """Each clause of a query is a term, or a choice of terms in brackets."""
    clauses = re.findall(r'\([^)]*\)|"[^"]*"|\S+', query)
    return all(any(term.strip('"') in text.lower() for term in each.strip("()").split(" OR ")) for each in clauses)


class X(LocalServer):
    TOKEN = "AAAA-bearer-token"

    def __init__(self):
        super().__init__()
        self.posts, self.rules, self.findings, self.uploaded, self._numbers = {}, {}, {}, None, count(10**18)
        self.fields = "tweet.fields"  # the spelling that search accepts

    def add_rule(self, value, tag):
        self.rules[value] = {"id": str(next(self._numbers)), "value": value, "tag": tag}

    def post(self, text, by="ana", ago=0, edit_of=None):
        post_id = str(next(self._numbers))
        post = {"id": post_id, "text": text, "author_id": by, "created_at": iso(time.time() - ago)}
        self.posts[post_id] = post | {"edit_history_tweet_ids": [edit_of, post_id] if edit_of else [post_id]}
        rules = [{"id": rule["id"], "tag": rule["tag"]} for value, rule in self.rules.items() if matches(value, text)]
        for stream in self.streams if rules else []:
            line = {**_page([post]), "data": self.posts[post_id], "matching_rules": rules}
            stream.send(json.dumps(line, ensure_ascii=False) + "\r\n")
        return post_id

    def answer(self, request):
        if request.path.startswith("/files/"):
            return self._files(request)
        if request.token != self.TOKEN:
            return Answer({"title": "Unauthorized"}, 401)
        match request.method, request.path.removeprefix("/2/"):
            case "GET", "tweets/search/stream/rules":
                return Answer({"data": list(self.rules.values())} if self.rules else {"meta": {"result_count": 0}})
            case "POST", "tweets/search/stream/rules":
                return self._change_rules(request.json)
            case "GET", "tweets/search/stream" if not self.rules:
                return Answer({"title": "ConnectionException"}, 409)
            case "GET", "tweets/search/stream" if self.streams:
                return Answer({"connection_issue": "TooManyConnections"}, 429)
            case "GET", "tweets/search/stream":
                return Answer(self.open_stream("\r\n"))
            case "GET", "tweets/search/recent" if self.fields in request.query:
                return self._search(request)
            case "GET", "tweets":
                return Answer(_page([self.posts[each] for each in request.get("ids").split(",")]))
            case "POST", "compliance/jobs":
                urls = {f"{way}_url": f"{self.url}/files/{way}" for way in ("upload", "download")}
                return Answer({"data": {"id": "1", "status": "created", **urls}})
            case "GET", "compliance/jobs/1":
                return Answer({"data": {"status": "complete" if len(self.asked("jobs/1")) > 1 else "in_progress"}})
        return Answer({"title": "Invalid Request"}, 400)

    def _change_rules(self, change):
        for rule in change.get("add", []):
            if rule["value"] in self.rules:
                return Answer({"errors": [{"title": "DuplicateRule"}]})
            self.add_rule(**rule)
        unwanted = change.get("delete", {}).get("ids", [])
        self.rules = {value: rule for value, rule in self.rules.items() if rule["id"] not in unwanted}
        return Answer({"meta": {}})

    def _search(self, request):
        start, end = (datetime.fromisoformat(request.get(name)) for name in ("start_time", "end_time"))
        size, skip = int(request.get("max_results")), int(request.get("next_token", 0))
        if time.time() - start.timestamp() > 7 * 24 * 3600 or not 10 <= size <= 100 or start >= end:
            return Answer({"title": "Invalid Request"}, 400)
        found = [
            post
            for post in reversed(list(self.posts.values()))
            if matches(request.get("query"), post["text"]) and start <= datetime.fromisoformat(post["created_at"]) < end
        ]
        more = {"next_token": str(skip + size)} if len(found) > skip + size else {}
        page = found[skip : skip + size]
        return Answer({**(_page(page) if page else {}), "meta": {"result_count": len(page), **more}})

    def _files(self, request):
        if request.method == "PUT":
            self.uploaded = request.body.decode().split()
            return Answer()
        lines = (json.dumps({"id": each, **self.findings[each]}) for each in self.uploaded if each in self.findings)
        return Answer("\n".join(lines).encode())


def _page(posts):
    names = {post["author_id"] for post in posts}
    users = [{"id": name, "username": name, "public_metrics": {"followers_count": 3}} for name in names]
    return {"data": posts, "includes": {"users": users}}
