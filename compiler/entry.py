"""The way into a kernel from Python: check and unpack each argument, and release the GIL.

This is written in LLVM against CPython's stable ABI, so one library serves every version of Python,
and a call takes a fraction of a microsecond. Each `Py_ssize_t` is declared as a pointer, which has
its width on every platform.
"""

import inspect
import pickle
from typing import Any, get_args

import numpy as np
from llvmlite import ir
from numba.core import cgutils

from compiler.declarations import Layout
from compiler.primitives import numba_type
from wordlace.core.kernels import Text
from wordlace.core.library import classes_in

BYTE, INT, LONG = ir.IntType(8), ir.IntType(32), ir.IntType(64)
POINTER = BYTE.as_pointer()
NULL = POINTER(None)
FUNCTION = ir.FunctionType(POINTER, [POINTER, POINTER.as_pointer(), POINTER])
METH_FASTCALL, PY_EQ, ABI_VERSION = 0x80, 2, 3

BUFFER = ir.LiteralStructType([POINTER] * 4 + [INT] * 2 + [POINTER] * 5)
"""Py_buffer. These are the fields that are read, and the flags that ask for them."""
DATA, ITEM_SIZE, DIMENSIONS, FORMAT, SHAPE = 0, 3, 5, 6, 7
WRITABLE, WITH_FORMAT, C_CONTIGUOUS = 0x1, 0x4, 0x38
FORMATS = {"b": b"?", "i": b"bhilq", "u": b"BHILQ", "f": b"fd"}
"""For each kind of number, how its format starts. A swapped or unaligned array's has a prefix."""

RAISE, FALSE, TRUE, CLASSES = range(4)
"""The places in the hidden first argument, which `wordlace.core.library.bound` supplies."""


def entry_module(name: str, kernel: Any, parameters: list[Any], compiled: Any) -> ir.Module:
    """A module with the function `name`, which calls the compiled kernel."""
    module = ir.Module()
    entry = _Entry(ir.Function(module, FUNCTION, name), compiled.target_context, parameters)
    labels = [f"{kernel.__name__}: {label}" for label in inspect.signature(kernel).parameters]
    count = entry.builder.ptrtoint(entry.builder.function.args[2], LONG)
    entry.require(entry.equal(count, len(labels) + 1), f"{name} takes {len(labels)} arguments.")
    arguments = [
        entry.unpacked(entry.argument(place), kind, label)
        for place, (kind, label) in enumerate(zip(parameters, labels, strict=True), 1)
    ]
    result = entry.result_of(compiled, arguments)
    entry.leave(entry.boxed(result, kernel.__annotations__["return"]))
    return module


class _Entry:
    """Writes the function, in the order that it runs."""

    def __init__(self, function: Any, context: Any, parameters: list[Any]) -> None:
        self.context, self.classes = context, list(classes_in(parameters))
        self.builder = ir.IRBuilder(function.append_basic_block())
        self.release = function.append_basic_block()
        """Where to go to release the buffers held so far, and return what is in `result`."""
        self.result = cgutils.alloca_once_value(self.builder, NULL)
        with self.builder.goto_block(self.release):
            self.builder.ret(self.builder.load(self.result))

    def call(self, name: str, result: Any, *arguments: Any, fixed: int | None = None) -> Any:
        """Call CPython. A function that takes any number of arguments has `fixed` ones first."""
        kind = ir.FunctionType(result, [x.type for x in arguments[:fixed]], fixed is not None)
        function = cgutils.get_or_insert_function(self.builder.module, kind, name)
        return self.builder.call(function, arguments)

    def equal(self, value: Any, number: int) -> Any:
        return self.builder.icmp_signed("==", value, value.type(number))

    def text(self, data: bytes) -> Any:
        return _text(self.builder.module, data)

    def argument(self, place: int) -> Any:
        return self.builder.load(
            self.builder.gep(self.builder.function.args[1], [INT(place)]), align=4
        )

    def item(self, sequence: Any, place: int) -> Any:
        return self.call("PyTuple_GetItem", POINTER, sequence, LONG(place).inttoptr(POINTER))

    def declared(self, kind: Any) -> Any:
        place = next(k for k, each in enumerate(self.classes) if each is kind)
        return self.item(self.argument(0), CLASSES + place)

    def leave(self, result: Any) -> None:
        self.builder.store(result, self.result)
        self.builder.branch(self.release)

    def fail(self, pickled: Any, size: Any) -> None:
        self.call("PyErr_Clear", ir.VoidType())
        size = self.builder.inttoptr(size, POINTER)
        error = self.call("PyBytes_FromStringAndSize", POINTER, pickled, size)
        raiser = self.item(self.argument(0), RAISE)
        self.call("PyObject_CallFunctionObjArgs", POINTER, raiser, error, NULL, fixed=1)
        self.call("Py_DecRef", ir.VoidType(), error)
        self.leave(NULL)

    def require(self, condition: Any, message: str) -> None:
        with cgutils.if_unlikely(self.builder, self.builder.not_(condition)):
            pickled = pickle.dumps((TypeError, (message,)), protocol=4)
            self.fail(self.text(pickled), INT(len(pickled)))

    def unpacked(self, value: Any, kind: Any, label: str) -> Any:
        """A Python object, as Numba holds it."""
        if hasattr(kind, "_fields"):
            is_one = self.call("PyObject_IsInstance", INT, value, self.declared(kind))
            self.require(self.equal(is_one, 1), f"{label} must be a {kind.__name__}.")
            fields = [
                self.unpacked(self.item(value, place), each, f"{label}.{field}")
                for place, (field, each) in enumerate(kind.__annotations__.items())
            ]
            return self.context.make_tuple(self.builder, numba_type(kind), fields)
        if kind == Text:
            return self.utf8(value, f"{label} must be a string that can be encoded.")
        if kind not in (int, bool, float):
            return self.array(value, kind, f"{label} must be {Layout.of(kind)}.")
        if kind is float:
            number = self.call("PyFloat_AsDouble", ir.DoubleType(), value)
        else:
            number = self.call("PyLong_AsLongLong", LONG, value)
        is_read = cgutils.is_null(self.builder, self.call("PyErr_Occurred", POINTER))
        self.require(is_read, f"{label} must be of type {kind.__name__}, within 64 bits.")
        return cgutils.as_bool_bit(self.builder, number) if kind is bool else number

    def utf8(self, value: Any, message: str) -> Any:
        """The bytes belong to the string, which the caller holds."""
        size = cgutils.alloca_once(self.builder, POINTER)
        data = self.call("PyUnicode_AsUTF8AndSize", POINTER, value, size)
        self.require(cgutils.is_not_null(self.builder, data), message)
        return self.numba_array(Text, data, [self.builder.ptrtoint(self.builder.load(size), LONG)])

    def array(self, value: Any, kind: Any, message: str) -> Any:
        builder, layout = self.builder, Layout.of(kind)
        dtype = np.dtype(layout.element)
        flags = C_CONTIGUOUS | (0 if layout.read_only else WRITABLE)
        view = self.held(value, flags if dtype.names else flags | WITH_FORMAT, message)

        def field(number: int) -> Any:
            return builder.load(cgutils.gep_inbounds(builder, view, 0, number), align=4)

        self.require(self.equal(field(DIMENSIONS), layout.dimensions), message)
        self.require(self.equal(builder.ptrtoint(field(ITEM_SIZE), LONG), dtype.itemsize), message)
        if dtype.names:  # NumPy would take microseconds to write a record's format.
            self.require(self.has_dtype(value, layout.element, message), message)
        else:
            code, is_right = builder.load(field(FORMAT)), cgutils.false_bit
            for each in FORMATS[dtype.kind]:
                is_right = builder.or_(is_right, self.equal(code, each))
            self.require(is_right, message)
        if not layout.dimensions:
            return builder.bitcast(field(DATA), self.context.get_value_type(numba_type(kind)))

        sizes = builder.bitcast(field(SHAPE), POINTER.as_pointer())
        places = (builder.gep(sizes, [INT(axis)]) for axis in range(layout.dimensions))
        shape = [builder.ptrtoint(builder.load(place, align=4), LONG) for place in places]
        return self.numba_array(kind, field(DATA), shape)

    def numba_array(self, kind: Any, data: Any, shape: list[Any]) -> Any:
        item_size = np.dtype(Layout.of(kind).element).itemsize
        strides = [LONG(item_size)]
        for size in shape[:0:-1]:
            strides.insert(0, self.builder.mul(strides[0], size))
        array = self.context.make_array(numba_type(kind))(self.context, self.builder)
        data = self.builder.bitcast(data, array.data.type)
        self.context.populate_array(
            array, data=data, shape=shape, strides=strides, itemsize=item_size, meminfo=None
        )
        return array._getvalue()

    def held(self, value: Any, flags: int, message: str) -> Any:
        """An object's buffer, which every way out from here on releases."""
        view = cgutils.alloca_once(self.builder, BUFFER)
        self.require(
            self.equal(self.call("PyObject_GetBuffer", INT, value, view, INT(flags)), 0), message
        )
        earlier, self.release = self.release, self.builder.append_basic_block()
        with self.builder.goto_block(self.release):
            self.call("PyBuffer_Release", ir.VoidType(), view)
            self.builder.branch(earlier)
        return view

    def has_dtype(self, value: Any, dtype: Any, message: str) -> Any:
        own = self.call("PyObject_GetAttrString", POINTER, value, self.text(b"dtype"))
        self.require(cgutils.is_not_null(self.builder, own), message)
        is_same = self.call("PyObject_RichCompareBool", INT, own, self.declared(dtype), INT(PY_EQ))
        self.call("Py_DecRef", ir.VoidType(), own)
        return self.equal(is_same, 1)

    def result_of(self, compiled: Any, arguments: list[Any]) -> Any:
        builder, signature = self.builder, compiled.signature
        kernel = self.context.declare_function(builder.module, compiled.fndesc)
        kernel.attributes.add("noinline")
        thread = self.call("PyEval_SaveThread", POINTER)
        status, result = self.context.call_conv.call_function(
            builder, kernel, signature.return_type, signature.args, arguments, attrs=("noinline",)
        )
        self.call("PyEval_RestoreThread", ir.VoidType(), thread)
        with cgutils.if_unlikely(builder, status.is_error):
            error = builder.load(status.excinfoptr, align=4)
            self.fail(builder.extract_value(error, 0), builder.extract_value(error, 1))
        return result

    def boxed(self, result: Any, kind: Any) -> Any:
        """A kernel's result, as a Python object."""
        if get_args(kind):
            kinds, values = get_args(kind), cgutils.unpack_tuple(self.builder, result)
        else:
            kinds, values = ((), []) if kind is None else ((kind,), [result])
        for place in (k for k, each in enumerate(kinds) if each is bool):
            truths = (self.item(self.argument(0), truth) for truth in (TRUE, FALSE))
            values[place] = self.builder.select(values[place], *truths)
        codes = b"".join({int: b"L", float: b"d", bool: b"O"}[each] for each in kinds)
        return self.call("Py_BuildValue", POINTER, self.text(codes), *values, fixed=1)


def extension_module(name: str, entries: list[str]) -> ir.Module:
    """What makes a library of these functions an extension module of Python's."""
    module = ir.Module()
    methods = [
        [_text(module, entry.encode()), function.bitcast(POINTER), INT(METH_FASTCALL), NULL]
        for entry in entries
        for function in [ir.Function(module, FUNCTION, entry)]
    ]
    rows = [ir.Constant.literal_struct(row) for row in [*methods, [NULL, NULL, INT(0), NULL]]]
    table = _variable(module, ir.Constant.literal_array(rows))
    references, state_size = (LONG(number).inttoptr(POINTER) for number in (1, 0))
    fields = [references, *[NULL] * 4, _text(module, name.encode()), NULL, state_size, table]
    definition = _variable(module, ir.Constant.literal_struct([*fields, *[NULL] * 4]))
    create = ir.Function(module, ir.FunctionType(POINTER, [POINTER, INT]), "PyModule_Create2")
    start = ir.Function(module, ir.FunctionType(POINTER, []), f"PyInit_{name}")
    builder = ir.IRBuilder(start.append_basic_block())
    builder.ret(builder.call(create, [definition, INT(ABI_VERSION)]))
    _variable(module, INT(0), "_fltused")  # On Windows, code with floats refers to it.
    return module


def _variable(module: Any, value: Any, name: str | None = None) -> Any:
    variable = ir.GlobalVariable(module, value.type, name or module.get_unique_name("data"))
    variable.initializer, variable.linkage = value, "" if name else "internal"
    return variable.bitcast(POINTER)


def _text(module: Any, data: bytes) -> Any:
    return _variable(module, cgutils.make_bytearray(data + b"\0"))
