"""The default method: TLDF's term selection and mining, in windows that close as soon as there is news."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass

from analytics.live.base import Finding, Message, Report, State, Watch
from analytics.live.entries import Entry, catalogue_terms, count_terms, entry_of
from analytics.live.findings import FLOOD, finding, is_pasteable, is_spam, posts_about
from analytics.live.mining import grow_topics
from analytics.live.pulse import Pulse
from analytics.live.selection import NAME_BOOST, strongest

P = dict(base=4, slope=1.0, rise=2.0, kmin=3, memory=6, overlap=0.6, boost=1.5, floor=0.45, kw=10, share=0.15, weak=0.3, mem2=2, dl=5, dup=.6, link=.5, cs=.2, ov0=.2, soon=40, refr=0, grow=1, tc=1, few=12, vol=2, vm=3, ext=1, echo=0)


@dataclass(frozen=True)
class Burst:
    sensitivity: float = 1.0

    def watch(self, catalogue: Sequence[str] = (), state: State | None = None) -> Watch:
        return BurstWatch(self, catalogue, state)


class BurstWatch:
    def __init__(self, settings: Burst, catalogue: Sequence[str], state: State | None) -> None:
        state = state or {"pulse": None, "window": None, "found": [], "stories": [], "told": {}}
        self.names = catalogue_terms(catalogue)
        self.pulse = Pulse(state["pulse"])
        self.window = state["window"]
        self.found = [Finding(*f) for f in state["found"]]
        self.stories = state["stories"]
        self.told = state["told"]

    def state(self) -> State:
        return {"pulse": self.pulse.state(), "window": self.window, "found": [astuple(f) for f in self.found], "stories": self.stories, "told": self.told}

    def feed(self, messages: Sequence[Message], until: int) -> list[Report]:
        from itertools import groupby
        reports = []
        for second, group in groupby(messages, key=lambda m: math.floor(m.time)):
            reports += self._clock(second)
            group = list(group)
            fresh = [e for e in map(entry_of, group) if self.pulse.add(e)]
            now = second + 1
            self.pulse.age(now)
            if not self.window:
                length = 60 * 2 ** max(0, round(math.log2(self.pulse.span / 30)))
                self.window = [second, (second // length + 1) * length, 0]
            self.window[2] += len(group)
            found = self._look(fresh, now)
            self.found += found
            if any(f.status == "new" for f in found):
                self.window[1] = now
        return reports + self._clock(until)

    def finish(self) -> list[Report]:
        return self._clock(math.inf)

    def _clock(self, now):
        if not self.window or self.window[1] > now:
            return []
        r = Report(*self.window, sorted(self.found, key=lambda f: (["new", "past", "spam"].index(f.status), -f.size)))
        self.window, self.found = None, []
        return [r]

    def surprise(self, term, k=None):
        p = self.pulse
        k, n, c, N = k or p.counts[term], len(p.voices), p.usual[term], p.usual_posts
        c += P["floor"]
        N += 1
        n *= P["rise"]
        if k * N <= c * n:
            return 0
        share = n / (n + N)
        s = k * math.log(k / ((k + c) * share)) + c * math.log(c / ((k + c) * (1 - share)))
        return s * (P["boost"] if term in self.names else 1)

    def independent(self, posts):
        kept = []
        for e in posts:
            t = e.terms.keys()
            if e.author is not None and any(o.author == e.author for o in kept):
                continue
            if len(t) >= P["dl"] and any(len(t & o.terms.keys()) >= max(P["dl"], P["dup"] * min(len(t), len(o.terms))) for o in kept):
                continue
            kept.append(e)
        return sum(P["link"] if e.has_link else 1 for e in kept)

    def _look(self, fresh, now):
        p = self.pulse
        n = len(p.voices)
        if not fresh:
            return []
        bar = P["base"] + P["slope"] * math.log(n)
        span = p.span
        self.told = {t: u for t, u in self.told.items() if u > now}
        hot = {t: s for e in fresh for t in e.terms if p.counts[t] >= P["kmin"] and t not in self.told and not t.replace(":","").isdigit() and (s := self.surprise(t)) >= bar}
        out = []
        self.stories = [s for s in self.stories if s[1] + P["memory"] * span > now]
        for t in strongest(hot, 5):
            if t in self.told:
                continue
            posts = [e for e in p.voices if t in e.terms]
            if self.surprise(t, self.independent(posts[-60:]) * max(1, len(posts) / 60)) < bar:
                continue
            co = count_terms(posts)
            sc = {u: self.surprise(u) for u, c in co.items() if c >= max(2, P["share"] * len(posts))}
            core = [u for u in strongest(sc, 10) if sc[u] >= P["weak"] * bar and co[u] >= P["cs"] * p.counts[u] or u == t]
            kw = strongest({u: c * c / p.counts[u] for u, c in co.items() if c >= max(2, .1 * len(posts))}, P["kw"])
            status, story = "new", f"{now}-{len(out)}"
            def rel(s):
                age = now - s[1]
                need = P["ov0"] if age <= P["soon"] else P["overlap"]
                return sum(not e.terms.keys().isdisjoint(s[2]) for e in posts) / len(posts) - need + (1 if age <= P["refr"] else 0)
            best = max(self.stories, key=rel, default=None)
            if is_spam(posts):
                status = "spam"
            elif best and rel(best) >= 0:
                status, story = "past", best[0]
                if P["grow"] and now - best[1] <= P["soon"]:
                    best[2] = best[2] + core
            else:
                self.stories.append([story, now, core])
            for u in core if P["tc"] else [t]:
                self.told[u] = now + P["mem2"] * span
            out.append(finding(kw, posts, status, story))
        if n <= P["few"] and not out and n >= 3:
            ex = span / p.gap
            k = n + P["echo"] * len(p.echoes)
            if k > ex and k * math.log(k / ex) - k + ex >= P["vol"]:
                if not (self.stories and now - self.stories[-1][1] < P["vm"] * span):
                    self.stories.append([f"{now}-0", now, []])
                    out.append(finding([], list(p.voices), "new", f"{now}-0"))
                elif P["ext"]:
                    self.stories[-1][1] = now
        return out
