"""Compiling the kernels with Numba, on a computer.

This is the only module that uses Numba's private parts: the option `_nrt`, the cache's setting, the
lowering context and a dispatcher's overloads. So pyproject.toml bounds Numba's version.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba import extending, types
from numba.extending import register_jitable

from spider_widget.analysis.compiled.arrays import WIDTH
from spider_widget.analysis.compiled.loading import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile a function that Python may call. It releases the GIL, and is cached on disk."""
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder(function.__module__))
    try:
        compile_ = numba.njit(nogil=True, cache=True, no_cfunc_wrapper=True, **_OPTIONS)
        return cast(Function, compile_(function))
    finally:
        numba.config.CACHE_DIR = usual


def inline(function: Function) -> Function:
    """Compile a function into each kernel that calls it. Called from Python, it is plain Python."""
    register_jitable(forceinline=True, **_OPTIONS)(function)
    return function


def llvm_code(compiled_kernel: Any) -> tuple[str, str, str]:
    """A kernel's LLVM module, its symbol in that module, and the name of its result's type."""
    (compiled,) = compiled_kernel.overloads.values()
    code = compiled_kernel.inspect_llvm(compiled.signature.args)
    return code, compiled.fndesc.llvm_func_name, str(compiled.signature.return_type)


# The vector operations, in LLVM's terms.
#
# Numba leaves vectorising to LLVM, which does it badly for loops as short as the network's. These
# operations name LLVM's vector type outright, and LLVM splits it to suit any processor.

_intrinsic: Callable[[Callable[..., Any]], Any] = extending.intrinsic
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)
_ZERO = ir.Constant(_VECTOR, [0.0] * WIDTH)


class _VectorType(types.Type):  # type: ignore[misc]
    """Numba's name for the vector."""


@extending.register_model(_VectorType)
class _VectorModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_VECTOR_TYPE = _VectorType("Vector")


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(data, [arguments[1]])


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INDEX, WIDTH), order))


def _binary(build: Callable[[Any, Any, Any], Any]) -> Any:
    def typer(_context: Any, left: Any, right: Any) -> Any:
        return _VECTOR_TYPE(left, right), lambda _c, builder, _s, pair: build(builder, *pair)

    return _intrinsic(typer)


add = _binary(lambda builder, left, right: builder.fadd(left, right, flags=["contract"]))
subtract = _binary(lambda builder, left, right: builder.fsub(left, right))
multiply = _binary(lambda builder, left, right: builder.fmul(left, right, flags=["contract"]))
# `gate(x, x)` is the rectifier, and `gate(x, gradient)` its derivative.
gate = _binary(
    lambda builder, key, value: builder.select(builder.fcmp_ordered(">", key, _ZERO), value, _ZERO)
)


@_intrinsic
def load(_context: Any, floats: Any, start: Any) -> Any:
    """The vector at `start` in a contiguous float32 array, counting as if it were flat."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments)
        return builder.load(builder.bitcast(address, _VECTOR.as_pointer()), align=4)

    return _VECTOR_TYPE(floats, types.int64), build


@_intrinsic
def store(_context: Any, floats: Any, start: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments)
        builder.store(arguments[2], builder.bitcast(address, _VECTOR.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.none(floats, types.int64, vector), build


@_intrinsic
def fill(_context: Any, value: Any) -> Any:
    """The vector that has this value throughout."""

    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_ZERO, arguments[0], _INDEX(0))
        return _shuffle(builder, first, [0] * WIDTH)

    return _VECTOR_TYPE(types.float32), build


@_intrinsic
def total(_context: Any, vector: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        vector, half = arguments[0], WIDTH // 2
        while half:
            folded = _shuffle(builder, vector, [index ^ half for index in range(WIDTH)])
            vector, half = builder.fadd(vector, folded), half // 2
        return builder.extract_element(vector, _INDEX(0))

    return types.float32(vector), build


@_intrinsic
def trailing_zeros(_context: Any, number: Any) -> Any:
    """The place of the lowest bit that is set."""

    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.Constant(ir.IntType(1), 0))

    return number(number), build
