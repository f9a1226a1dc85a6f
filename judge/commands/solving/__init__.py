"""The commands of somebody who solves a problem."""
