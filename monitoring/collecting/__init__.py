"""Run the collectors of `monitoring.sources` for the sources in the database, and save what they bring."""
