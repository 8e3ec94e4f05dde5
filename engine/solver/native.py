"""Compilation to machine code, and the processor's own bit instructions.

Compiled code releases the GIL, allocates nothing and writes only to arrays that its caller
owns, so any number of threads may run it.
"""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

Words = NDArray[np.int64]
_Function = TypeVar("_Function", bound=Callable[..., Any])

# Without numba's runtime (`_nrt`), passing an array costs no atomic reference count.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def _version(package: Path) -> str:
    """A digest of the solver's sources, and of those of the `package` that builds on them."""
    sources = sorted({*Path(__file__).parent.glob("*.py"), *package.rglob("*.py")})
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


def compiled(function: _Function) -> _Function:
    """Compile a function that Python calls, and cache it on disk."""
    # numba names a cache file after the function and watches only that function's own file.
    # A name that changes with every source in reach keeps an edited callee from going unnoticed.
    package = Path(__file__).parents[1] / function.__module__.split(".")[1]
    function.__qualname__ += f"_{_version(package)}"
    return cast(_Function, numba.njit(nogil=True, cache=True, **_OPTIONS)(function))


def inlined(function: _Function) -> _Function:
    """Compile a function into its callers. Only compiled code may call it."""
    options: dict[str, Any] = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
    return cast(_Function, numba.njit(**options)(function))


def internal(function: _Function) -> _Function:
    """Compile a function that is too large to copy into each caller. Python cannot call it."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}
    return cast(_Function, numba.njit(**options)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, _word: Any) -> Any:
        return numba.int64(numba.int64), lambda _c, builder, _s, words: emit(builder, words[0])

    return cast(Callable[[int], int], intrinsic(typed))


count = _instruction(lambda builder, word: builder.ctpop(word))
"""How many bits are set."""
lowest = _instruction(lambda builder, word: builder.cttz(word, cgutils.false_bit))
"""The index of the lowest set bit."""
_leading_zeros = _instruction(lambda builder, word: builder.ctlz(word, cgutils.false_bit))


@inlined
def highest(word: int) -> int:
    """The index of the highest set bit."""
    return 63 - _leading_zeros(word)


def _prefetch(_context: Any, words: Any, _at: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        data = context.make_array(words)(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t)
        number = cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        read, keep_close, as_data = number(0), number(3), number(1)
        builder.call(function, [address, read, keep_close, as_data])

    return numba.void(words, numba.int64), emit


prefetch = cast(Callable[[Words, int], None], intrinsic(_prefetch))
"""Start fetching `words[at]` from memory, without waiting for it."""
