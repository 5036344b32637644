from django.urls import URLPattern, URLResolver, path

from analytics.views import alerts, corrections, evaluation, exports, ratings, topic_editing

urlpatterns: list[URLPattern | URLResolver] = [
    path("export/", exports.export, name="export"),
    path("topics/<int:pk>/edit/", topic_editing.edit_topic, name="topic-edit"),
    path("topics/<int:pk>/merge/<int:other>/", topic_editing.merge_topic, name="topic-merge"),
    path("topics/<int:pk>/separate/<int:other>/", topic_editing.separate_topic, name="topic-separate"),
    path("alerts/", alerts.alerts, name="alerts"),
    path("alerts/rules/", alerts.save_rules, name="alert-rules"),
    path("alerts/test/", alerts.send_test_alert, name="alert-test"),
    path("alerts/<int:pk>/", alerts.alert, name="alert"),
    path("alerts/<int:pk>/handle/", alerts.handle_alert, name="alert-handle"),
    path("posts/<int:pk>/correct/", corrections.correct_post, name="post-correct"),
    path("accuracy/", evaluation.evaluation, name="evaluation"),
    path("accuracy/progress/", evaluation.evaluation_progress, name="evaluation-progress"),
    path("accuracy/improve/", evaluation.improve, name="improve"),
    path("ratings/", ratings.ratings, name="ratings"),
]
