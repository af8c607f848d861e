package dev.assay.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code call}, {@code invoke} and {@code callbr} share. Argument {@code i} is operand {@code
 * i}.
 */
public sealed interface CallSite permits Call, Invoke, CallBranch {
  /** An operand bundle, such as {@code "align"(ptr %p, i64 8)}. */
  record OperandBundle(String tag, List<Value> inputs) {}

  CallDetails details();

  void setAttributes(Attributes attributes);

  default Instruction instruction() {
    return (Instruction) this;
  }

  default Value callee() {
    return instruction().operand(instruction().operandCount() - 1);
  }

  default void setCallee(Value callee) {
    instruction().setOperand(instruction().operandCount() - 1, callee);
  }

  /** The callee if it is a function of the type that this call expects, otherwise null. */
  default @Nullable Function calledFunction() {
    return callee() instanceof Function function && function.functionType().equals(functionType())
        ? function
        : null;
  }

  /** The intrinsic that is called, or null. */
  default @Nullable Intrinsic intrinsic() {
    return callee() instanceof Function function ? function.intrinsic() : null;
  }

  /** Whether it copies or fills bytes, with the arguments destination, source and length. */
  default boolean isCopyOrFill() {
    Intrinsic intrinsic = intrinsic();
    return intrinsic == Intrinsic.MEMCPY
        || intrinsic == Intrinsic.MEMCPY_INLINE
        || intrinsic == Intrinsic.MEMMOVE
        || isFill();
  }

  default boolean isFill() {
    return intrinsic() == Intrinsic.MEMSET || intrinsic() == Intrinsic.MEMSET_INLINE;
  }

  default FunctionType functionType() {
    return details().functionType();
  }

  default String callingConvention() {
    return details().callingConvention();
  }

  default int argumentCount() {
    return instruction().operandCount() - 1 - details().bundleInputCount();
  }

  default Value argument(int index) {
    return instruction().operand(index);
  }

  /** A live, read-only view. */
  default List<Value> arguments() {
    return instruction().operands(0, argumentCount());
  }

  default List<OperandBundle> bundles() {
    List<OperandBundle> bundles = new ArrayList<>();
    int start = argumentCount();
    for (CallDetails.Bundle bundle : details().bundles()) {
      bundles.add(
          new OperandBundle(bundle.tag(), instruction().operands(start, start + bundle.size())));
      start += bundle.size();
    }
    return bundles;
  }

  /** Those written on this call alone. */
  default Attributes attributes() {
    return details().attributes();
  }

  /** Whether this call, or the function that it calls, has a function attribute. */
  default boolean has(AttributeKind kind) {
    Function callee = calledFunction();
    return attributes().function().has(kind) || (callee != null && callee.has(kind));
  }

  /**
   * The attributes of an argument here and on the callee. Where both have one, this call's is
   * given.
   */
  default AttributeSet argumentAttributes(int index) {
    Function callee = calledFunction();
    AttributeSet own = attributes().parameter(index);
    return callee == null ? own : callee.attributes().parameter(index).and(own);
  }

  /** As {@link #argumentAttributes}, for the result. */
  default AttributeSet resultAttributes() {
    Function callee = calledFunction();
    return callee == null
        ? attributes().result()
        : callee.attributes().result().and(attributes().result());
  }

  /** What the attributes here and on the callee, and the operand bundles, let this do to memory. */
  default MemoryEffects memoryEffects() {
    MemoryEffects own = attributes().function().memory();
    Function callee = calledFunction();
    boolean opaqueBundles =
        !details().bundles().isEmpty()
            && intrinsic() != Intrinsic.ASSUME
            && details().bundles().stream().anyMatch(bundle -> !isInert(bundle.tag()));
    return callee == null || opaqueBundles
        ? own
        : own.intersect(callee.attributes().function().memory());
  }

  private static boolean isInert(String tag) {
    return tag.equals("ptrauth") || tag.equals("kcfi") || tag.equals("convergencectrl");
  }
}
