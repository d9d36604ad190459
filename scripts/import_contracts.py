"""A contract for import-linter, which `pyproject.toml` names."""

from graphlib import CycleError, TopologicalSorter

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output


# The built-in `acyclic_siblings` misses a circle through a package's own `__init__.py`.
class NoCircles(Contract):
    """No module imports itself, by however long a way."""

    def check(self, graph: ImportGraph, verbose: bool, **_: object) -> ContractCheck:
        importers = {name: graph.find_modules_that_directly_import(name) for name in graph.modules}
        try:
            TopologicalSorter(importers).prepare()
        except CycleError as error:
            return ContractCheck(kept=False, metadata={"circle": error.args[1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check: ContractCheck) -> None:
        output.print_error(" -> ".join(check.metadata["circle"]))
