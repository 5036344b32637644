"""The PDF report and the infographic. `document` words them, `layouts/` sets them, and `files` renders them."""
