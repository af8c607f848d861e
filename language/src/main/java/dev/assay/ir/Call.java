package dev.assay.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code call}. */
public final class Call extends Instruction implements CallSite {
  /** The marker before {@code call}. */
  public enum Tail {
    NONE,
    TAIL,
    MUSTTAIL,
    NOTAIL
  }

  private CallDetails details;
  private Tail tail = Tail.NONE;

  /** A callee's type that was found equal to this call's. */
  private @Nullable FunctionType matchedType;

  /** The inputs are the arguments, then those of the operand bundles. */
  public Call(CallDetails details, Value callee, List<? extends Value> inputs) {
    this(details, operandsOf(callee, inputs));
  }

  private Call(CallDetails details, Value[] values) {
    super(Opcode.CALL, details.functionType().result(), values);
    this.details = details;
  }

  static Value[] operandsOf(Value callee, List<? extends Value> inputs) {
    Value[] values = inputs.toArray(new Value[inputs.size() + 1]);
    values[inputs.size()] = callee;
    return values;
  }

  /** Comparing function types is slow, and every question about attributes needs the answer. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public @Nullable Function calledFunction() {
    if (callee() instanceof Function function && function.functionType() == matchedType) {
      return function;
    }
    Function function = CallSite.super.calledFunction();
    matchedType = function == null ? null : function.functionType();
    return function;
  }

  /** Whether it is a {@code memcpy}, {@code memmove} or {@code memset} that is volatile. */
  public boolean isVolatile() {
    Function callee = calledFunction();
    return callee != null
        && callee.name().startsWith("llvm.mem")
        && argumentCount() > 3
        && argument(3).equals(Constants.TRUE);
  }

  public Tail tail() {
    return tail;
  }

  public void setTail(Tail tail) {
    this.tail = tail;
    changed();
  }

  @Override
  public CallDetails details() {
    return details;
  }

  @Override
  public void setAttributes(Attributes attributes) {
    details = details.withAttributes(attributes);
    changed();
  }

  @Override
  Instruction withOperands(Value[] values) {
    Call copy = new Call(details, values);
    copy.tail = tail;
    return copy;
  }
}
