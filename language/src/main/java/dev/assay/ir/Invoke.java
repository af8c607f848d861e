package dev.assay.ir;

import java.util.List;

/**
 * {@code invoke}. Its result exists only on the edge to the normal target, which is successor 0.
 */
public final class Invoke extends Terminator implements CallSite {
  private CallDetails details;

  /** The inputs are the arguments, then those of the operand bundles. */
  public Invoke(
      CallDetails details,
      Value callee,
      List<? extends Value> inputs,
      BasicBlock normalTarget,
      BasicBlock unwindTarget) {
    this(details, Call.operandsOf(callee, inputs), List.of(normalTarget, unwindTarget));
  }

  private Invoke(CallDetails details, Value[] values, List<BasicBlock> successors) {
    super(Opcode.INVOKE, details.functionType().result(), successors, values);
    this.details = details;
  }

  public BasicBlock normalTarget() {
    return successor(0);
  }

  public BasicBlock unwindTarget() {
    return successor(1);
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
    return new Invoke(details, values, successors());
  }
}
