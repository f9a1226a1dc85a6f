"""Running an input.py in the sandbox.

The script and its `io` run inside. The source of the values stays in the judge, and `io` asks
it over a socket. Only JSON crosses, so the judge never runs anything that the script says.

link     calls and errors, in both directions
packing  a field as JSON
inside   the confined process
outside  the judge's end
"""
