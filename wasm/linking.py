"""From the kernels' LLVM code to one module that Pyodide loads as a shared library."""

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from wasm.kernels import Kernel

_TRIPLE = "wasm32-unknown-emscripten"
# Safari 16.4 has all of these. It lacks relaxed SIMD, and so a fused multiply-add.
_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"
_FOR_THE_HOST = re.compile(r'^target .*$|"target-(?:cpu|features)"="[^"]*"', re.MULTILINE)
_LINKING = "-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-all"


def object_code(kernels: Sequence[Kernel]) -> tuple[bytes, dict[str, tuple[str, str]]]:
    """Also what each kernel takes and gives, as letters for `struct`."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        cpu="mvp", features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    whole, signatures = _parsed("", machine), {}
    for kernel in kernels:
        function = _parsed(kernel.code, machine).get_function(kernel.symbol)
        types = [str(argument.type) for argument in function.arguments][2:]
        takes = "".join("d" if kind == "double" else "q" for kind in types)
        signatures[kernel.name] = takes, kernel.gives
        module = _parsed(kernel.code + _entry(kernel, types), machine)
        for value in (*module.functions, *module.global_variables):
            # Then the optimiser drops whatever only Python's wrappers use.
            if not value.is_declaration and value.name != f"spider_{kernel.name}":
                value.linkage = "linkonce_odr"
                value.visibility = "hidden"
        whole.link_in(module)
    for value in (*whole.functions, *whole.global_variables):
        if value.linkage == llvm.Linkage.linkonce_odr:
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(whole, passes)
    return machine.emit_object(whole), signatures


def link(linker: str, code: Path, names: Sequence[str], output: Path) -> None:
    exports = [f"--export=spider_{name}" for name in names]
    subprocess.run([linker, *_LINKING, *exports, code, "-o", output], check=True)
    output.chmod(0o644)


def _parsed(code: str, machine: Any) -> Any:
    target = f'target triple = "{_TRIPLE}"\ntarget datalayout = "{machine.target_data}"\n'
    return llvm.parse_assembly(target + _FOR_THE_HOST.sub("", code))


def _entry(kernel: Kernel, types: Sequence[str]) -> str:
    """Reads the arguments from words in memory, so that Python calls every kernel alike."""
    loads = "".join(
        f"%at{n} = getelementptr i64, ptr %words, i32 {n}\n%word{n} = load {kind}, ptr %at{n}\n"
        for n, kind in enumerate(types, 1)
    )
    arguments = "".join(f", {kind} %word{n}" for n, kind in enumerate(types, 1))
    return f"""
        define i32 @spider_{kernel.name}(ptr %words) {{
            %raised = alloca ptr
            {loads}
            %status = call i32 @"{kernel.symbol}"(ptr %words, ptr %raised{arguments})
            %failed = icmp sgt i32 %status, 0
            %answer = zext i1 %failed to i32
            ret i32 %answer
        }}
    """
