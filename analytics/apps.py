from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.alerts.raising import alert_of_moment
        from analytics.detection.announcing import moment_announced

        moment_announced.connect(alert_of_moment)
