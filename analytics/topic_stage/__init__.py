"""Topics in the database: the pipeline's stage, and what staff can change."""

from analytics.topic_stage.updating import update_topics

__all__ = ["update_topics"]
