"""The expert's search, compiled by numba.

It holds the only second copy of the rules, and a test checks it against `piramides.rules`.

Only `loading` may be imported without numba.
"""
