"""The layout that sentences describe, as on Codeforces, CSES and Kattis.

vocabulary, cues  the wording
mentions          the values that one clause speaks of
clauses           each clause's possible readings as `steps`, from `lines` and `repeats`
assembly          combinations of readings as layouts, likeliest first, for the samples to test
naming            names for values that only a later bound names
"""
