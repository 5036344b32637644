from datetime import timedelta

from django.utils import timezone

from monitoring.jobs.queueing import request_job


def test_health_needs_no_sign_in(client, db):
    assert client.get("/health").text == "ok\n"


def test_metrics_need_the_operators_token(client, event, settings):
    request_job(event, "analyse")
    event.jobs.update(created=timezone.now() - timedelta(hours=1))
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "sesame"
    assert client.get("/metrics", headers={"Authorization": "Bearer guess"}).status_code == 404

    lines = client.get("/metrics", headers={"Authorization": "Bearer sesame"}).text.splitlines()
    samples = dict(line.split() for line in lines if not line.startswith("#"))
    assert samples['eventsense_queue_depth{queue="default"}'] == "1"
    assert samples['eventsense_queue_depth{queue="live"}'] == "0"
    assert float(samples['eventsense_queue_lag_seconds{queue="default"}']) >= 3600


def test_behind_https_the_deployment_checks_are_clean(installation):
    installation.environment["EVENTSENSE_URL"] = "https://eventsense.example.org"
    assert "no issues" in installation.run("check", "--deploy", "--fail-level", "WARNING")


def test_a_bad_variable_is_named(installation):
    installation.environment["EMAIL_PORT"] = "many"
    assert installation.run("export", succeeds=False) == "EMAIL_PORT must be a whole number, not 'many'.\n"


def test_pages_carry_the_content_security_policy(client, db):
    policy = client.get("/", follow=True)["Content-Security-Policy"]
    assert {"default-src 'self'", "object-src 'none'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy
