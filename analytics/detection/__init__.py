"""Live detection in the database: the job, its windows and marks, and replays. The methods are in `analytics.live`."""
