"""Compile the engine's exports into the WebAssembly module that the page and Python run.

    python scripts/build_wasm.py

Needs `wasm-ld` and `wasm-opt` (Debian's lld and binaryen), and the Numba of constraints.txt, whose
internals this leans on. Numba makes unoptimised LLVM code, which assumes nothing of the processor.
Its runtime is replaced by the few lines below, and LLVM optimises the whole for WebAssembly.
"""

import gc
import gzip
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# Numba reads these on import. A cached kernel would have no code to read.
FOLDER = tempfile.TemporaryDirectory()
os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR=FOLDER.name)

import llvmlite.binding as llvm  # noqa: E402
import numba  # noqa: E402

from golf_solitaire.engine.kernels import exports, jit  # noqa: E402
from golf_solitaire.engine.module import MODULE  # noqa: E402
from golf_solitaire.engine.protocol import ROOM  # noqa: E402

FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,-reference-types,-call-indirect-overlong"

# Memory is a stack that grows. An array's "meminfo" is the address of its data.
RUNTIME = f"""
@question = global [{ROOM} x i64] zeroinitializer
@answer = global [{ROOM} x double] zeroinitializer
@__heap_base = external global i8
@used = internal global i32 0

define internal noalias ptr @NRT_MemInfo_alloc_aligned(i64 %bytes, i32 %alignment) noinline {{
  %used = load i32, ptr @used
  %base = ptrtoint ptr @__heap_base to i32
  %free = add i32 %base, %used
  %padded = add i32 %free, 63
  %start = and i32 %padded, -64
  %size = trunc i64 %bytes to i32
  %end = add i32 %start, %size
  %now = sub i32 %end, %base
  store i32 %now, ptr @used
  %last = lshr i32 %end, 16
  %pages = call i32 @llvm.wasm.memory.size.i32(i32 0)
  %fits = icmp ult i32 %last, %pages
  br i1 %fits, label %done, label %grow
grow:
  %short = sub i32 %last, %pages
  %more = add i32 %short, 1
  %old = call i32 @llvm.wasm.memory.grow.i32(i32 0, i32 %more)
  %refused = icmp slt i32 %old, 0
  br i1 %refused, label %fail, label %done
fail:
  call void @llvm.trap()
  unreachable
done:
  %data = inttoptr i32 %start to ptr
  ret ptr %data
}}
define internal ptr @NRT_MemInfo_data_fast(ptr %meminfo) {{
  ret ptr %meminfo
}}
define internal {{i64, i1}} @array_size(i64 %one, i64 %other) {{
  %product = mul i64 %one, %other
  %never_overflows = insertvalue {{i64, i1}} zeroinitializer, i64 %product, 0
  ret {{i64, i1}} %never_overflows
}}
define internal void @NRT_incref(ptr %meminfo) {{
  ret void
}}
define internal void @NRT_decref(ptr %meminfo) {{
  ret void
}}
"""

# Numba passes a place for the result, one for an exception, and each array as seven values.
ARRAY = f"ptr null, ptr null, i64 {ROOM}, i64 8, ptr @{{}}, i64 {ROOM}, i64 8"
ENTRY = f"""
define void @{{name}}() {{{{
  %result = alloca ptr
  store i32 0, ptr @used
  call i32 @{{target}}(ptr %result, ptr null, {ARRAY.format("question")}, {ARRAY.format("answer")})
  ret void
}}}}
"""

FUNCTION = re.compile(r"^define [^\n]*?@\"?([^(\"]+)\"?\(.*?^}\n", re.DOTALL | re.MULTILINE)


def native_code() -> tuple[str, dict[str, str]]:
    """All the exports as one module of LLVM code, and each one's name in it."""
    # This code never runs here, so Numba need neither optimise it nor make machine code of it.
    numba.njit(lambda: 0)()  # It must first start its runtime in the usual way.
    numba.core.caching.Cache.save_overload = numba.core.codegen.JITCPUCodegen.set_env = lambda *_: (
        None
    )
    library = numba.core.codegen.JITCodeLibrary
    library._optimize_functions = library._optimize_final_module = lambda *_: None
    library._finalize_specific = library.get_pointer_to_function = lambda *_: 0
    finalize = numba.core.compiler_lock.global_compiler_lock(library._ensure_finalized)
    module, names = llvm.parse_assembly(""), {}
    for export in exports.EXPORTS:
        compiled = jit.helper(export)
        callbacks = [numba.types.Omitted(None)] * len(export.__defaults__ or ())
        compiled.compile((numba.int64[::1], numba.float64[::1], *callbacks))
        (result,) = compiled.overloads.values()
        finalize(result.library)
        module.link_in(llvm.parse_assembly(result.library.get_llvm_str()))
        names[export.__name__] = result.fndesc.mangled_name
    return str(module), names


def kernel_names() -> set[str]:
    return {
        result.fndesc.mangled_name
        for found in gc.get_objects()
        if type(found) is numba.core.registry.CPUDispatcher and found.targetoptions.get("nogil")
        for result in found.overloads.values()
    }


def without_runtime(code: str) -> str:
    """The code with no need of Python or of Numba's runtime."""
    kernels, replaced = kernel_names(), FUNCTION.findall(RUNTIME)

    def rewrite(function: re.Match[str]) -> str:
        name, (header, label, body) = function[1], function[0].split("\n", 2)
        if name in replaced:
            return ""
        if name in kernels:
            # Browsers optimise a hot function between calls, never during one.
            header = re.sub(r"\)[^)]*$", ") noinline {", header)
        body = re.sub(r"store [^\n]*, ptr %excinfo,[^\n]*", "call void @llvm.trap()", body)
        # What a function allocated is dead when it returns, unless it returns an array.
        if "golf_solitaire" in name and not re.search(r"store [^\n]*\{ ptr[^\n]*%retptr", body):
            body = body.replace("  ret i32 0", "  store i32 %at-entry, ptr @used\n  ret i32 0")
            # No Python variable can share a name that has a hyphen.
            body = "  %at-entry = load i32, ptr @used\n" + body
        return f"{header}\n{label}\n{body}"

    code = FUNCTION.sub(rewrite, code).replace("= common ", "= internal ")
    code = code.replace("@llvm.smul.with.overflow.i64", "@array_size")
    return re.sub(rf"^declare [^\n]*@({'|'.join(replaced)})\(.*", "", code, flags=re.MULTILINE)


def object_file(code: str, public: list[str]) -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple("wasm32-unknown-unknown").create_target_machine(
        features=FEATURES, opt=2, codemodel="default", reloc="static"
    )
    target = f'target triple = "{machine.triple}"\ntarget datalayout = "{machine.target_data}"\n'
    module = llvm.parse_assembly(target + re.sub(r"^target .*", "", code, flags=re.MULTILINE))
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name not in public:
            symbol.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    # The hot loops are vectorised by hand, and doing so to the rest only makes them larger.
    tuning.loop_vectorization = tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return machine.emit_object(module)


def main() -> None:
    if missing := [tool for tool in ("wasm-ld", "wasm-opt") if not shutil.which(tool)]:
        sys.exit(f"Cannot find {' or '.join(missing)}: install lld and binaryen")
    stamp = b"\x06source" + jit.source_hash().encode()
    code, names = native_code()
    entries = "".join(ENTRY.format(name=name, target=target) for name, target in names.items())
    public = [*names, "question", "answer"]
    compiled, linked = Path(FOLDER.name, "engine.o"), Path(FOLDER.name, "engine.wasm")
    compiled.write_bytes(object_file(without_runtime(code) + RUNTIME + entries, public))
    options = ["--no-entry", "--stack-first", *(f"--export={name}" for name in public)]
    subprocess.run(["wasm-ld", *options, compiled, "-o", linked], check=True)
    # A kernel with one caller must not be inlined either: its loops would be short of registers.
    options = ["-O2", "--strip-debug", "--one-caller-inline-max-function-size=0"]
    subprocess.run(["wasm-opt", *options, linked, "-o", linked], check=True)
    # A custom section, by which the tests tell that the module is stale.
    built = linked.read_bytes() + bytes([0, len(stamp)]) + stamp
    MODULE.write_bytes(built)
    print(f"{MODULE.name}: {len(built):,} bytes, {len(gzip.compress(built)):,} gzipped")


if __name__ == "__main__":
    main()
