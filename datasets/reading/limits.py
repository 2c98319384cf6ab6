"""How much the reader takes."""

MAX_MEGABYTES = 25  # server.maxUploadSize in .streamlit/config.toml says the same
MAX_ROWS = 50_000
MAX_CELLS = 12_500_000
MAX_COLUMNS = 10_000  # each column takes a few milliseconds, however few rows it has
MAX_UNPACKED_MEGABYTES = 80  # of a workbook; 50,000 rows of 20 numbers unpack to about 50
MAX_LINES = 1_100_000  # empty ones too: a spreadsheet may export all of its 1,048,576 rows

TOO_LONG = f"The table is over the limit of {MAX_ROWS:,} rows. Use a sample of them."
TOO_WIDE = f"The table is over the limit of {MAX_COLUMNS:,} columns. Keep those that you need."
TOO_MANY_CELLS = f"The table is over the limit of {MAX_CELLS:,} cells. Use a sample of its rows."
