"""Text as sentences, in which each formula is one word."""
