"""Rows of `WIDTH` numbers that stay in the processor's vector registers.

numba would keep a row in memory and loop over it. LLVM turns these few operations into whatever
vector instructions the machine has, and never reorders their arithmetic, so all machines agree.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

WIDTH = 32
Floats = NDArray[np.float32]
Vector = Any
"""Exists only inside compiled code, where `+` and `*` work on it."""

_LANES = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_LANES, None)


class _VectorType(numba.types.Type):
    pass


_VECTOR = _VectorType("Vector")
register_model(_VectorType)(partial(models.PrimitiveModel, be_type=_LANES))


def _address(context: Any, builder: Any, rows_type: Any, rows: Any, at: Any) -> Any:
    data = context.make_array(rows_type)(context, builder, rows).data
    return builder.gep(builder.bitcast(data, _LANES.as_pointer()), [at])


def _shuffled(builder: Any, vector: Any, lanes: list[int]) -> Any:
    order = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), lanes)
    return builder.shuffle_vector(vector, vector, order)


def _row(_context: Any, rows: Any, _at: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, rows, *values), align=4)

    return _VECTOR(rows, numba.int64), emit


def _set_row(_context: Any, rows: Any, _at: Any, _vector: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, rows, *values[:2]), align=4)

    return numba.void(rows, numba.int64, _VECTOR), emit


def _filled(_context: Any, _number: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        first = builder.insert_element(_ZEROS, values[0], ir.IntType(32)(0))
        return _shuffled(builder, first, [0] * WIDTH)

    return _VECTOR(numba.float32), emit


def _where_positive(_context: Any, _test: Any, _vector: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", values[0], _ZEROS), values[1], _ZEROS)

    return _VECTOR(_VECTOR, _VECTOR), emit


def _total(_context: Any, _vector: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        vector, half = values[0], WIDTH // 2
        while half:
            partners = [lane ^ half for lane in range(WIDTH)]
            vector, half = builder.fadd(vector, _shuffled(builder, vector, partners)), half // 2
        return builder.extract_element(vector, ir.IntType(32)(0))

    return numba.float32(_VECTOR), emit


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    def result_type(_context: Any) -> Any:
        return lambda left, right: _VECTOR if left == right == _VECTOR else None

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*values)

    type_callable(operation)(result_type)
    lower_builtin(operation, _VectorType, _VectorType)(emit)  # type: ignore[no-untyped-call]


_define(operator.add, "fadd")
_define(operator.iadd, "fadd")
_define(operator.mul, "fmul")

row = cast(Callable[[Floats, int], Vector], intrinsic(_row))
"""`rows[at]`, of a contiguous array that is `WIDTH` wide."""
set_row = cast(Callable[[Floats, int, Vector], None], intrinsic(_set_row))
filled = cast(Callable[[float], Vector], intrinsic(_filled))
"""A vector with one number in every lane."""
where_positive = cast(Callable[[Vector, Vector], Vector], intrinsic(_where_positive))
"""The second vector, with zero wherever the first is not positive."""
total = cast(Callable[[Vector], float], intrinsic(_total))
