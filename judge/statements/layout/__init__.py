"""The order of the values: candidates from `blocks` or `prose`, and `fitting` them to samples."""
