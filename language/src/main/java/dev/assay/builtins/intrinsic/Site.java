package dev.assay.builtins.intrinsic;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import dev.assay.ir.CallSite;
import dev.assay.ir.FloatType;
import dev.assay.ir.Function;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Metadata;
import dev.assay.ir.MetadataValue;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import java.util.List;

/**
 * What binding an intrinsic needs to know of its call.
 *
 * @param name without {@code llvm.}, and without type suffixes if the IR knows the intrinsic
 */
record Site(CallSite call, String name) {
  Site(CallSite call) {
    this(call, nameOf(call));
  }

  private static String nameOf(CallSite call) {
    Intrinsic known = call.intrinsic();
    String name =
        known != null
            ? known.baseName()
            : call.callee() instanceof Function callee ? callee.name() : "";
    return name.startsWith("llvm.") ? name.substring("llvm.".length()) : "";
  }

  /** Whether the name is {@code base}, perhaps with type suffixes. */
  boolean is(String base) {
    return name.equals(base) || name.startsWith(base + ".");
  }

  /** The call under the name of the operation that follows a prefix such as {@code vp.}. */
  Site unwrapped(String prefix) {
    String rest = name.substring(prefix.length());
    int end =
        rest.indexOf(
            '.', rest.matches("(is|.(add|sub))\\.(fpclass|sat).*") ? rest.indexOf('.') + 1 : 0);
    return new Site(call, end < 0 ? rest : rest.substring(0, end));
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
        Violation.BAD_CALL, "argument " + (index + 1) + " of llvm." + name + " is not a constant");
  }

  /** The metadata strings among the arguments, such as a predicate or a rounding mode. */
  List<String> words() {
    return call.arguments().stream()
        .<String>mapMulti(
            (argument, words) -> {
              if (argument instanceof MetadataValue(Metadata.Text(String word))) {
                words.accept(word);
              }
            })
        .toList();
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
