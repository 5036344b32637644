"""Far above real files, so that a wrong or hostile one is refused quickly. docs/files.md lists them."""

MEGABYTE = 2**20
GIGABYTE = 2**30

UPLOAD_BYTES = 2 * GIGABYTE
UNPACKED_BYTES = 20 * GIGABYTE
WORKBOOK_BYTES = 512 * MEGABYTE  # unpacked; unlike the other formats, a sheet is held in memory
ZIP_MEMBERS = 100_000
ITEM_CHARACTERS = 64 * MEGABYTE  # a line, or one JSON object
CELL_CHARACTERS = MEGABYTE
TEXT_CHARACTERS = 100_000  # a longer post is cut
