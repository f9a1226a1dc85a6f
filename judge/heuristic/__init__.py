"""Scored problems: a solution is run on many seeds, and set beside the earlier attempts."""
