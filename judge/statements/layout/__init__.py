"""The order of the values. `candidates` come from `blocks` or `prose`, and go through `fitting`."""
