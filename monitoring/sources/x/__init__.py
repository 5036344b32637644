"""X's API v2, which charges for every post that it sends."""
