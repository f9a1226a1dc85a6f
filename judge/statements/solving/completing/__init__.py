"""Filling in what a statement leaves unsaid. It begins in `filling`."""
