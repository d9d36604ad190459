"""The kernel's source. Only the build, tests and benchmarks import it, since it needs numba.

It holds the only second copy of the rules, and a test checks it against `piramides.rules`.
It may not allocate, raise or call the C library: the module that it becomes has no imports.
"""
