from analytics.models.analysis import Analysis, FactBlock
from analytics.models.sentiment import Label, Sentiment, Verdict
from analytics.models.topics import Topic, TopicMember

__all__ = [
    "Analysis",
    "FactBlock",
    "Label",
    "Sentiment",
    "Topic",
    "TopicMember",
    "Verdict",
]
