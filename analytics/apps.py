from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.alerts.raising import alert_of_moment, withdraw_critic_alerts
        from analytics.detection.announcing import moment_announced
        from analytics.detection.copies import erase_in_copies
        from analytics.truth.erasing import erase_labels
        from analytics.truth.following import follow_keys, follow_marks
        from entities.signals import keys_changed
        from monitoring.deleting import posts_erased, posts_leaving
        from monitoring.signals import posts_marked

        moment_announced.connect(alert_of_moment)
        posts_leaving.connect(withdraw_critic_alerts)
        posts_erased.connect(erase_labels)
        posts_erased.connect(erase_in_copies)
        keys_changed.connect(follow_keys)
        posts_marked.connect(follow_marks)
