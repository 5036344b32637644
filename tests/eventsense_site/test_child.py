import subprocess
import sys

LOOP = """
import os, stat

def loop(stop):
    print("pipe" if stat.S_ISFIFO(os.fstat(0).st_mode) else "no pipe", flush=True)
    stop.wait()
"""


def test_a_child_ends_with_its_parent_but_not_by_reading_standard_input(installation, tmp_path):
    (tmp_path / "probe.py").write_text(LOOP)
    command = [sys.executable, "-m", "eventsense_site.child", "probe:loop"]
    environment = installation.environment | {"DJANGO_SETTINGS_MODULE": "eventsense_site.settings"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, text=True, **pipes) as child:
        assert child.stdout.readline() == "no pipe\n"
        assert child.poll() is None
        child.stdin.close()
        assert child.wait(timeout=60) == 0
