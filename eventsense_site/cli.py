"""The `eventsense` command. Help is answered here, without loading Django."""

import gc
import os
import sys
from io import TextIOWrapper

# An analysis makes millions of small objects and few cycles. The default looks for them far too often.
GC_THRESHOLDS = (100_000, 20, 20)

USAGE = """\
EventSense shows what an event's audience says.

  eventsense demo        open an analysed sample festival in the browser
  eventsense serve       run the web server and the background work
  eventsense analyse     import posts and a catalogue, and analyse them
  eventsense export      write an event's results to a folder
  eventsense replay      play a file of posts as if it were live
  eventsense labels      import ground truth
  eventsense evaluate    score the analysis against the ground truth
  eventsense improve     fit the analysis to the ground truth, if that scores better
  eventsense signin      print a link that signs a user in, to choose a new password
  eventsense backup      copy the whole installation into one file
  eventsense restore     fill an empty installation from a backup

At scale: web, worker, schedule and collect run the parts of `serve` as separate processes.
`eventsense COMMAND --help` explains a command. `eventsense help` also lists Django's own."""


def main() -> None:
    if sys.argv[1:] in ([], ["--help"], ["-h"]):
        print(USAGE)
        return
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe has no code for emoji
    gc.set_threshold(*GC_THRESHOLDS)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eventsense_site.settings")
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads the settings, so that a bad one is reported in one line
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(str(error))
    execute_from_command_line(["eventsense", *sys.argv[1:]])
