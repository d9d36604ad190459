"""Building the offline edition: `make site`. It needs Node, in which Pyodide makes bytecode."""
