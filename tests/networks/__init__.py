"""Servers on this machine that speak each network's protocol over a real socket, and fail on request."""
