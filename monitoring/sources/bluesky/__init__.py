"""Bluesky: the whole network's stream, filtered here, and the API for profiles and search."""
