"""The small multilingual transformer behind sentiment and topics, run without torch."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

WEIGHTS = Path(__file__).parent / "weights"

Floats = NDArray[np.float32]
