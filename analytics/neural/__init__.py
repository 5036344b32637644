"""The small multilingual transformer behind sentiment and topics, run without torch."""

from pathlib import Path

WEIGHTS = Path(__file__).parent / "weights"
