"""The compiled core of the searching bots, the coach and the solver.

`source/` is Python that `make kernel` compiles to `kernel.wasm`, and `module.py` runs that file.
The two sides share only the structures in `layout.py`.
"""
