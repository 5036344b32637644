"""Live networks, one module each: network in, batches of records out. `monitoring.collecting` runs them."""
