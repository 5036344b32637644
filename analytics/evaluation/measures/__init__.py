"""The formulas of evaluation, on plain data."""
