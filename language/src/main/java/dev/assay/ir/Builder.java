package dev.assay.ir;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatOp;
import dev.assay.arith.FloatPredicate;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes instructions at an insertion point, without folding. Each gets the position and {@code
 * !dbg} of the builder's origin, which is at first the instruction that it was placed by.
 */
public final class Builder {
  private final BasicBlock block;
  private final @Nullable Instruction anchor;
  private @Nullable Instruction origin;
  private String nextName = "";

  private Builder(BasicBlock block, @Nullable Instruction anchor, @Nullable Instruction origin) {
    this.block = block;
    this.anchor = anchor;
    this.origin = origin;
  }

  public static Builder before(Instruction anchor) {
    return new Builder(anchor.block(), anchor, anchor);
  }

  /** Inserts after {@code previous}, or if that is a phi, after all phis and any landing pad. */
  public static Builder after(Instruction previous) {
    return previous instanceof Phi
        ? afterPhis(previous.block()).from(previous)
        : new Builder(previous.block(), previous.next(), previous);
  }

  /** Inserts at the first place in a block where an ordinary instruction may stand. */
  public static Builder afterPhis(BasicBlock block) {
    for (Instruction instruction : block) {
      if (!(instruction instanceof Phi
          || instruction instanceof LandingPad
          || instruction instanceof FuncletPad)) {
        return before(instruction);
      }
    }
    return atEnd(block);
  }

  /** Inserts at the end of a block, but before its terminator if it has one now. */
  public static Builder atEnd(BasicBlock block) {
    return block.hasTerminator() ? before(block.terminator()) : new Builder(block, null, null);
  }

  /** Sets the instruction whose position and {@code !dbg} new ones get. */
  public Builder from(Instruction newOrigin) {
    origin = newOrigin;
    return this;
  }

  /** Names the next instruction. */
  public Builder named(String name) {
    nextName = name;
    return this;
  }

  public BasicBlock block() {
    return anchor != null ? anchor.block() : block;
  }

  public DataLayout layout() {
    return block.function().module().layout();
  }

  /** Inserts any instruction. One that has a position or {@code !dbg} already keeps them. */
  public <T extends Instruction> T insert(T instruction) {
    if (!nextName.isEmpty()) {
      instruction.setName(nextName);
      nextName = "";
    }
    if (origin != null
        && instruction.position() == null
        && !instruction.metadata().has(Attachments.DBG)) {
      instruction.copyLocationFrom(origin);
    }
    block().insert(instruction, anchor);
    return instruction;
  }

  public IntBinary binary(IntOp op, Value left, Value right) {
    return binary(op, left, right, Flags.NONE);
  }

  public IntBinary binary(IntOp op, Value left, Value right, int flags) {
    return insert(new IntBinary(op, left, right), flags);
  }

  public FloatBinary binary(FloatOp op, Value left, Value right, int flags) {
    return insert(new FloatBinary(op, left, right), flags);
  }

  public IntBinary add(Value left, Value right) {
    return binary(IntOp.ADD, left, right);
  }

  public IntBinary sub(Value left, Value right) {
    return binary(IntOp.SUB, left, right);
  }

  public IntBinary mul(Value left, Value right) {
    return binary(IntOp.MUL, left, right);
  }

  public IntBinary and(Value left, Value right) {
    return binary(IntOp.AND, left, right);
  }

  public IntBinary or(Value left, Value right) {
    return binary(IntOp.OR, left, right);
  }

  public IntBinary not(Value value) {
    return binary(IntOp.XOR, value, Constants.allOnes(value.type()));
  }

  public FloatNegate floatNegate(Value value, int flags) {
    return insert(new FloatNegate(value), flags);
  }

  public IntCompare compare(IntPredicate predicate, Value left, Value right) {
    return insert(new IntCompare(predicate, left, right));
  }

  public FloatCompare compare(FloatPredicate predicate, Value left, Value right, int flags) {
    return insert(new FloatCompare(predicate, left, right), flags);
  }

  public Cast cast(CastOp op, Value value, Type type) {
    return insert(new Cast(op, value, type));
  }

  /** Truncates or extends an integer to {@code type}; the value itself if it has that type. */
  public Value resize(Value value, Type type, boolean signed) {
    int from = ((IntType) value.type().scalar()).bits();
    int to = ((IntType) type.scalar()).bits();
    CastOp extend = signed ? CastOp.SEXT : CastOp.ZEXT;
    return from == to ? value : cast(from > to ? CastOp.TRUNC : extend, value, type);
  }

  public Select select(Value condition, Value ifTrue, Value ifFalse) {
    return insert(new Select(condition, ifTrue, ifFalse));
  }

  public Freeze freeze(Value value) {
    return insert(new Freeze(value));
  }

  /**
   * A phi without entries. It goes after the block's other phis, wherever the insertion point is.
   */
  public Phi phi(Type type) {
    Phi phi = insert(new Phi(type));
    for (Instruction instruction : block()) {
      if (instruction == phi || !(instruction instanceof Phi)) {
        phi.insertBefore(instruction);
        break;
      }
    }
    return phi;
  }

  public Load load(Type type, Value pointer, long alignment) {
    return insert(new Load(type, pointer, Access.plain(alignment)));
  }

  public Store store(Value value, Value pointer, long alignment) {
    return insert(new Store(value, pointer, Access.plain(alignment)));
  }

  public GetElementPtr gep(Type sourceType, Value base, List<? extends Value> indices, int flags) {
    return insert(new GetElementPtr(sourceType, base, indices), flags);
  }

  /** {@code getelementptr i8}: adds an offset in bytes. */
  public GetElementPtr offset(Value base, Value bytes, int flags) {
    return gep(Type.I8, base, List.of(bytes), flags);
  }

  public ExtractElement extractElement(Value vector, int lane) {
    return insert(new ExtractElement(vector, Constants.i32(lane)));
  }

  public InsertElement insertElement(Value vector, Value element, int lane) {
    return insert(new InsertElement(vector, element, Constants.i32(lane)));
  }

  public ShuffleVector shuffle(Value left, Value right, int[] mask) {
    return insert(new ShuffleVector(left, right, mask));
  }

  /** Rearranges the lanes of one vector. */
  public ShuffleVector shuffle(Value vector, int[] mask) {
    return shuffle(vector, Constants.poison(vector.type()), mask);
  }

  public ExtractValue extractValue(Value aggregate, int index) {
    return insert(new ExtractValue(aggregate, List.of(index)));
  }

  public InsertValue insertValue(Value aggregate, Value element, int index) {
    return insert(new InsertValue(aggregate, element, List.of(index)));
  }

  public Call call(Function callee, List<? extends Value> arguments) {
    return insert(new Call(CallDetails.of(callee), callee, arguments));
  }

  /** Calls an intrinsic, declaring it if need be; see {@link IrModule#declare}. */
  public Call call(Intrinsic intrinsic, List<Type> overloads, Value... arguments) {
    return call(
        block.function().module().declare(intrinsic, overloads.toArray(new Type[0])),
        List.of(arguments));
  }

  public Jump jump(BasicBlock target) {
    return insert(new Jump(target));
  }

  public Branch branch(Value condition, BasicBlock ifTrue, BasicBlock ifFalse) {
    return insert(new Branch(condition, ifTrue, ifFalse));
  }

  /** With null, {@code ret void}. */
  public Return ret(@Nullable Value value) {
    return insert(new Return(value));
  }

  public Unreachable unreachable() {
    return insert(new Unreachable());
  }

  private <T extends Instruction> T insert(T instruction, int flags) {
    instruction.setFlags(flags);
    return insert(instruction);
  }
}
