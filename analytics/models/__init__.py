from analytics.models.alerts import Alert, AlertKind, AlertRules, Channel, Delivery
from analytics.models.analysis import Analysis, FactBlock
from analytics.models.evaluation import Evaluation, Improvement
from analytics.models.live import Checkpoint, Detection, Moment, MomentMark, Status, Window
from analytics.models.sentiment import Label, Sentiment, Verdict
from analytics.models.topics import Topic, TopicFit, TopicMember
from analytics.models.truth import Annotation, Claim, Labelling, Queue, Round, TopicReview, TrueMoment

__all__ = [
    "Alert",
    "AlertKind",
    "AlertRules",
    "Analysis",
    "Annotation",
    "Channel",
    "Checkpoint",
    "Claim",
    "Delivery",
    "Detection",
    "Evaluation",
    "FactBlock",
    "Improvement",
    "Label",
    "Labelling",
    "Moment",
    "MomentMark",
    "Queue",
    "Round",
    "Sentiment",
    "Status",
    "Topic",
    "TopicFit",
    "TopicMember",
    "TopicReview",
    "TrueMoment",
    "Verdict",
    "Window",
]
