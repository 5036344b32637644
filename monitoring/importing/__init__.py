"""Files of posts into an event: checked first, stored in chunks by a job, and able to be undone."""

from monitoring.importing.uploads import check_files, import_files
from monitoring.readers.options import ReadOptions

__all__ = ["ReadOptions", "check_files", "import_files"]
