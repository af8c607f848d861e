package dev.assay.builtins.intrinsic;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import dev.assay.ir.CallSite;
import dev.assay.ir.FloatType;
import dev.assay.ir.Function;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;

/** What binding an intrinsic needs to know of its call. */
record Site(CallSite call) {
  /** The name without {@code llvm.}, and without type suffixes if the IR knows the intrinsic. */
  String name() {
    Intrinsic known = call.intrinsic();
    String name =
        known != null
            ? known.baseName()
            : call.callee() instanceof Function callee ? callee.name() : "";
    return name.startsWith("llvm.") ? name.substring("llvm.".length()) : "";
  }

  /** Whether the name is {@code base}, perhaps with type suffixes. */
  boolean is(String base) {
    return name().equals(base) || name().startsWith(base + ".");
  }

  int flags() {
    return call.instruction().flags();
  }

  Type result() {
    return call.functionType().result();
  }

  Type type(int index) {
    return call.argument(index).type();
  }

  /** An argument that must be a constant. */
  long immediate(int index) {
    if (call.argument(index) instanceof IntConstant constant) {
      return constant.unsignedLong();
    }
    throw Fault.undefined(
        Violation.BAD_CALL,
        "argument " + (index + 1) + " of llvm." + name() + " is not a constant");
  }

  static FloatFormat formatOf(Type type) {
    return ((FloatType) type.scalar()).format();
  }

  static Pointer address(Machine machine, Object value, String use) {
    return value instanceof Pointer pointer
        ? pointer
        : (Pointer) machine.choices().require(value, use);
  }

  /** An unsigned count that steers the run. One that needs more than 64 bits becomes all ones. */
  static long count(Machine machine, Object value, String use) {
    Object plain = value instanceof Long ? value : machine.choices().require(value, use);
    return plain instanceof WideInt wide ? (wide.fitsUnsigned(64) ? wide.low() : -1) : (Long) plain;
  }
}
