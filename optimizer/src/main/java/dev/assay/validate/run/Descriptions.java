package dev.assay.validate.run;

import dev.assay.exec.Outcome;
import dev.assay.ir.FloatType;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.FloatBounds;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Uncertain;
import dev.assay.semantics.ValueText;
import dev.assay.validate.input.InputObject;

/**
 * Values and outcomes in the words of a counterexample, where an input object is named from its
 * anchor.
 */
final class Descriptions {
  private Descriptions() {}

  /** With its type. */
  static String value(Type type, Object value) {
    if (value instanceof Pointer pointer) {
      return type + " " + pointer(pointer);
    }
    if (value instanceof Uncertain some
        && some.detail() instanceof FloatBounds bounds
        && bounds.low() < bounds.high()
        && type instanceof FloatType) {
      return ValueText.of(type, value)
          + " (or anything from "
          + bounds.low()
          + " to "
          + bounds.high()
          + ")";
    }
    return ValueText.of(type, value);
  }

  static String pointer(Pointer pointer) {
    return switch (pointer.object().origin()) {
      case InputObject input -> offset(input.toString(), pointer.address() - input.anchor());
      case GlobalValue global -> offset(global.reference(), pointer.offset());
      case null, default -> ValueText.ofScalar(Type.PTR, pointer);
    };
  }

  private static String offset(String base, long offset) {
    return offset == 0 ? base : base + (offset > 0 ? " + " : " - ") + Math.abs(offset);
  }

  static String outcome(Run run) {
    Object stuckIn = run.trace().stuckIn();
    return switch (run.outcome()) {
      case Outcome.Returned returned ->
          run.function().returnType().isVoid()
              ? "returns"
              : "returns " + value(run.function().returnType(), returned.value());
      case Outcome.Exited _ ->
          stuckIn == null ? "traps" : "stays in " + stuckIn + ", which does not return";
      case Outcome.Unwound _ -> "unwinds";
      case Outcome.Faulted faulted -> fault(faulted.fault());
    };
  }

  static String fault(Fault fault) {
    String where =
        fault.stack().isEmpty() ? "" : ", at `" + fault.stack().getFirst().toString().strip() + "`";
    return switch (fault.kind()) {
      case UNDEFINED -> "undefined behaviour: " + fault.getMessage() + where;
      case UNSUPPORTED -> "unsupported: " + fault.getMessage();
      case LIMIT -> "limit reached: " + fault.getMessage();
      case ENDLESS -> "never ends: a loop repeats a state";
    };
  }
}
