"""The web server, and the child processes that `serve` keeps running beside it."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from threading import Event as Signal
from threading import Thread
from typing import Any

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from monitoring.errors import InputError
from monitoring.jobs.loops import schedule

RESTART_SECONDS = 1


def listen(host: str, port: int) -> Callable[[], None]:
    """Take the port, and return the function that serves on it."""
    if port not in range(1, 2**16):
        raise InputError("--port must be between 1 and 65535.")
    if not os.environ.get("EVENTSENSE_URL"):
        # Children inherit it, for the links in alerts.
        settings.SITE_URL = os.environ["EVENTSENSE_URL"] = f"http://127.0.0.1:{port}"
    options: dict[str, Any] = {"threads": 8, "ident": "", "max_request_body_size": settings.MAX_REQUEST_BYTES}
    if settings.SITE_URL.startswith("https:"):
        options |= {"trusted_proxy": "*", "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"}}
    try:
        server = waitress.create_server(get_wsgi_application(), host=host, port=port, **options)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot listen on {host}:{port} ({error}). Try another --port.") from None
    run: Callable[[], None] = server.run
    return run


def start_background_work() -> None:
    """With a broker, the workers are the operator's to start."""
    queues = [] if settings.CELERY_BROKER_URL else settings.QUEUES
    loops = [["monitoring.jobs.loops:work", queue] for queue in queues] + [[path] for path in settings.SERVICES]
    Thread(target=schedule, args=[Signal()], daemon=True).start()
    for loop in loops:
        Thread(target=_keep_running, args=[loop], daemon=True).start()


def _keep_running(loop: list[str]) -> None:
    # Without -P, a user's own analytics.py in the current folder would be imported in place of ours.
    command = [sys.executable, "-P", "-m", "eventsense_site.child", *loop]
    while True:
        with subprocess.Popen(command, stdin=subprocess.PIPE) as child:
            child.wait()
        time.sleep(RESTART_SECONDS)
