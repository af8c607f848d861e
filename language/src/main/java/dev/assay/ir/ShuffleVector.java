package dev.assay.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@code shufflevector}. The mask is not an operand. */
public final class ShuffleVector extends Instruction {
  /** In a mask, gives a poison lane. */
  public static final int POISON_LANE = -1;

  private final int[] mask;

  public ShuffleVector(Value left, Value right, int[] mask) {
    super(
        Opcode.SHUFFLEVECTOR,
        new VectorType(left.type().scalar(), mask.length, left.type().isScalable()),
        left,
        right);
    this.mask = mask.clone();
  }

  public Value left() {
    return operand(0);
  }

  public Value right() {
    return operand(1);
  }

  /** A copy of the mask. It numbers the lanes of the left operand, then those of the right. */
  public int[] mask() {
    return mask.clone();
  }

  public int maskAt(int lane) {
    return mask[lane];
  }

  /** The mask as it is written. */
  public Constant maskConstant() {
    List<Constant> lanes = new ArrayList<>(mask.length);
    for (int lane : mask) {
      lanes.add(lane == POISON_LANE ? new PoisonConstant(Type.I32) : Constants.i32(lane));
    }
    return Constants.aggregate(type().withScalar(Type.I32), lanes);
  }

  @Override
  public Object details() {
    return Arrays.stream(mask).boxed().toList();
  }

  @Override
  Instruction withOperands(Value[] values) {
    return new ShuffleVector(values[0], values[1], mask);
  }
}
