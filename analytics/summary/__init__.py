"""What the pages show, as plain data that the API, the report and `summary.json` reuse.

Every function takes a `Scope`. Totals come from `analytics.facts`; the database only supplies the few names and posts
that are shown, so neither the number of queries nor their cost grows with the event.
"""
