"""Formulas: `tokens` are parsed by `formulas` and `chains` into `expressions`."""
