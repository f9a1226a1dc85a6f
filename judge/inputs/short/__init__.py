"""Short checkers and interactors: a Python function, and the program that is made around it.

This runs in the checker's own process, and travels with an exported problem. So it imports only
the standard library and the modules that read an input.
"""
