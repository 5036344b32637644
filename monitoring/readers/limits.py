"""Far above real files, so that a wrong or hostile one is refused quickly. docs/files.md lists them."""

MEGABYTE = 2**20
GIGABYTE = 2**30

UPLOAD_BYTES = 2 * GIGABYTE
UNPACKED_BYTES = 20 * GIGABYTE
WORKBOOK_BYTES = 512 * MEGABYTE  # unpacked; unlike the other formats, a sheet is held in memory
COMPRESSION = 200  # to one, past the first COMPRESSION_FROM bytes; real posts reach about 20
COMPRESSION_FROM = 32 * MEGABYTE
ZIP_MEMBERS = 100_000
ITEM_CHARACTERS = 64 * MEGABYTE  # a line, or one JSON object
NESTING = 1024  # levels of JSON; also the most that orjson reads
COLUMNS = 16_384  # as in Excel
CELL_CHARACTERS = MEGABYTE
TEXT_CHARACTERS = 100_000  # a longer post is cut
