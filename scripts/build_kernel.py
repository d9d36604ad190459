"""Compile the kernel's Python source to `kernel.wasm`. It needs numba, and LLVM's `wasm-ld`.

numba compiles for this computer, so its LLVM code is retargeted. LLVM does not promise that this
works, which is why the tests run the module and not only its source.
"""

import ctypes
import hashlib
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from piramides.bots.kernel import layout

KERNEL = Path(layout.__file__).parent
TRIPLE = "wasm32-unknown-unknown"
FEATURES = "+sign-ext,+nontrapping-fptoint,+bulk-memory"
"""Every browser that the page supports has these."""

PAGE_BYTES = STACK_BYTES = 64 * 1024


def source_stamp() -> bytes:
    """Return a custom section for the module's end, with a hash of all that it is built from."""
    sources = [Path(__file__), KERNEL / "layout.py", *sorted(KERNEL.glob("source/*.py"))]
    digest = hashlib.sha256("".join(path.read_text("utf-8") for path in sources).encode())
    section = b"\x06source" + digest.digest()
    return bytes([0, len(section)]) + section


def object_code() -> bytes:
    # These make the result the same on any processor.
    os.environ |= {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    os.environ |= {"NUMBA_LOOP_VECTORIZE": "0", "NUMBA_SLP_VECTORIZE": "0"}
    import llvmlite.binding as llvm

    from piramides.bots.kernel.source.entry_points import c_function

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine("mvp", FEATURES, 3, "static")
    whole = llvm.parse_assembly("")
    for name in layout.ENTRY_POINTS:
        part = llvm.parse_assembly(c_function(name).inspect_llvm())
        part.get_function(c_function(name).native_name).name = name
        whole.link_in(part)
    whole.triple, whole.data_layout = TRIPLE, str(machine.target_data)
    _keep_only_the_entry_points(whole)
    options = llvm.PipelineTuningOptions(speed_level=3)
    options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = False
    passes = llvm.PassBuilder(machine, options)
    passes.getModulePassManager().run(whole, passes)
    return bytes(machine.emit_object(whole))


def _keep_only_the_entry_points(module: Any) -> None:
    """Make everything else internal, so that optimising drops what they do not use."""
    for symbol in (*module.functions, *module.global_variables):
        if not (symbol.is_declaration or symbol.name in layout.ENTRY_POINTS):
            symbol.linkage = "internal"


def linked(code: bytes) -> bytes:
    """Link the module, with room for the largest block. Any symbol that it lacks is an error."""
    pages = (STACK_BYTES + max(map(ctypes.sizeof, layout.ENTRY_POINTS.values()))) // PAGE_BYTES + 2
    memory = [f"--{limit}-memory={pages * PAGE_BYTES}" for limit in ("initial", "max")]
    exports = [f"--export={name}" for name in (*layout.ENTRY_POINTS, "__heap_base")]
    options = ["--no-entry", "--strip-all", "--stack-first", f"-zstack-size={STACK_BYTES}"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernel.o").write_bytes(code)
        command = ["wasm-ld", *options, *memory, *exports, "kernel.o", "-o", "kernel.wasm"]
        subprocess.run(command, cwd=folder, check=True)
        return Path(folder, "kernel.wasm").read_bytes()


if __name__ == "__main__":
    size = (KERNEL / "kernel.wasm").write_bytes(linked(object_code()) + source_stamp())
    print(f"kernel.wasm: {size:,} bytes")
