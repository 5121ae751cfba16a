"""Thirty-two floats that compiled code adds and multiplies at once.

Numba leaves vectorising to LLVM, which does it badly for loops as short as the network's. These
operations name LLVM's vector type outright, and LLVM splits it to suit any processor.
"""

from collections.abc import Callable
from typing import Any

import numba.extending
from llvmlite import ir
from numba import types

LANES = 32

_extending: Any = numba.extending
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INDEX = ir.IntType(32)
_ZERO = ir.Constant(_VECTOR, [0.0] * LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    """Numba's name for the vector."""


@_extending.register_model(_LanesType)
class _LanesModel(_extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_LANES = _LanesType("Lanes")


def _intrinsic(typer: Callable[..., Any]) -> Any:
    return _extending.intrinsic(typer)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(data, [arguments[1]])


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INDEX, LANES), order))


def _broadcast(builder: Any, scalar: Any) -> Any:
    return _shuffle(builder, builder.insert_element(_ZERO, scalar, _INDEX(0)), [0] * LANES)


def _binary(build: Callable[[Any, Any, Any], Any]) -> Any:
    def typer(_context: Any, left: Any, right: Any) -> Any:
        return _LANES(left, right), lambda _c, builder, _s, pair: build(builder, *pair)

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
    """The lanes from `start` on in a contiguous float32 array, counting as if it were flat."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments)
        return builder.load(builder.bitcast(address, _VECTOR.as_pointer()), align=4)

    return _LANES(floats, types.int64), build


@_intrinsic
def store(_context: Any, floats: Any, start: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments)
        builder.store(arguments[2], builder.bitcast(address, _VECTOR.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.none(floats, types.int64, lanes), build


@_intrinsic
def repeat(_context: Any, floats: Any, index: Any) -> Any:
    """One float of the array, in every lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _broadcast(builder, builder.load(_address(context, builder, signature, arguments)))

    return _LANES(floats, types.int64), build


@_intrinsic
def fill(_context: Any, value: Any) -> Any:
    return _LANES(types.float32), lambda _c, builder, _s, values: _broadcast(builder, values[0])


@_intrinsic
def total(_context: Any, lanes: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        vector, half = arguments[0], LANES // 2
        while half:
            folded = _shuffle(builder, vector, [lane ^ half for lane in range(LANES)])
            vector, half = builder.fadd(vector, folded), half // 2
        return builder.extract_element(vector, _INDEX(0))

    return types.float32(lanes), build
