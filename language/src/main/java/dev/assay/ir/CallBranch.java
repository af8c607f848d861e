package dev.assay.ir;

import java.util.List;

/** {@code callbr}. Successor 0 is the fall-through, and the rest are the indirect targets. */
public final class CallBranch extends Terminator implements CallSite {
  private CallDetails details;

  /** The inputs are the arguments, then those of the operand bundles. */
  public CallBranch(
      CallDetails details,
      Value callee,
      List<? extends Value> inputs,
      List<BasicBlock> successors) {
    this(details, Call.operandsOf(callee, inputs), successors);
  }

  private CallBranch(CallDetails details, Value[] values, List<BasicBlock> successors) {
    super(Opcode.CALLBR, details.functionType().result(), successors, values);
    this.details = details;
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
    return new CallBranch(details, values, successors());
  }
}
