from analytics.models.analysis import Analysis, FactBlock
from analytics.models.evaluation import Evaluation, Improvement
from analytics.models.live import Checkpoint, Detection, Moment, MomentMark, Status, Window
from analytics.models.sentiment import Label, Sentiment, Verdict
from analytics.models.topics import Topic, TopicFit, TopicMember
from analytics.models.truth import Annotation, Claim, Labelling, Queue, TopicReview, Round, TrueMoment

__all__ = [
    "Analysis",
    "Annotation",
    "Checkpoint",
    "Claim",
    "Detection",
    "Evaluation",
    "FactBlock",
    "Improvement",
    "Label",
    "Labelling",
    "Moment",
    "MomentMark",
    "Queue",
    "TopicReview",
    "Round",
    "Sentiment",
    "Status",
    "Topic",
    "TopicFit",
    "TopicMember",
    "TrueMoment",
    "Verdict",
    "Window",
]
