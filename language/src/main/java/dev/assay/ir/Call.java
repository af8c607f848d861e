package dev.assay.ir;

import java.util.List;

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
