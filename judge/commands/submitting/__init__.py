"""The commands that talk to an online judge."""
