"""The compiled search kernel: the one second copy of the rules. A test holds it to the first.

Only `loading` may be imported without numba.
"""
