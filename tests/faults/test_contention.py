from itertools import count

from monitoring.models import Job
from tests.faults.conftest import POSTS
from tests.services import wait_until


def test_two_uploads_and_a_collector_share_sqlite_while_pages_are_read(
    event, product, jetstream, files, client_of, tmp_path
):
    event.sources.create(network="bluesky", keywords=["#fest"])
    second = tmp_path / "second.csv"
    second.write_text(files.posts.read_text().replace("\np", "\nq").replace("seat", "row"))
    product.serve()
    wait_until(lambda: jetstream.connections)
    uploads = [product.start("analyse", file, "--event", "fest") for file in (files.posts, second)]
    viewer, written = client_of(), count()
    while any(upload.poll() is None for upload in uploads):
        jetstream.post(f"Live post {next(written)} #fest")
        for page in ("", "posts/?q=seat", "live/", "jobs/"):
            assert viewer.get(f"/events/fest/{page}").status_code == 200

    assert [upload.returncode for upload in uploads] == [0, 0]
    total = 2 * POSTS + next(written)
    wait_until(lambda: event.posts.count() == total and not event.jobs.unfinished().exists())
    assert not event.jobs.exclude(state=Job.State.DONE).exists()
    assert viewer.get("/api/events/fest/summary/").json()["totals"]["counts"]["posts"] == total
