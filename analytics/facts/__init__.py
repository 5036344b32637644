"""Every total that a page, the API or an export shows.

The analysis packs posts and their results into blocks of numeric columns (`blocks`). A web process keeps an event's
columns in memory (`shelf`, `snapshot`), so any mix of filters is a mask (`selection`) and any total a count over it
(`tallies`, `accounts`, `shares`).
Unlike sums per hour, this also gives exact counts of people for any period.
"""
