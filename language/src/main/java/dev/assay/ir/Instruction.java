package dev.assay.ir;

import dev.assay.source.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An instruction. It is made detached, and gets an id and a unique name when it enters a block. A
 * detached instruction still counts as a user of its operands, until it is erased.
 */
public abstract sealed class Instruction extends LocalValue
    permits IntBinary,
        FloatBinary,
        FloatNegate,
        IntCompare,
        FloatCompare,
        Cast,
        Select,
        Freeze,
        Phi,
        Alloca,
        MemoryAccess,
        GetElementPtr,
        Fence,
        ExtractElement,
        InsertElement,
        ShuffleVector,
        ExtractValue,
        InsertValue,
        Call,
        VaArg,
        LandingPad,
        FuncletPad,
        Terminator {
  private static final Use[] NO_OPERANDS = {};

  private final Opcode opcode;
  private Use[] operands;
  private int operandCount;
  private int flags;
  private boolean erased;
  private Attachments metadata = Attachments.NONE;
  private @Nullable Position position;

  @Nullable BasicBlock block;
  @Nullable Instruction previous;
  @Nullable Instruction next;

  /** Grows along the block; see {@link InstructionOrder}. */
  long order;

  /** The records that stand just before this instruction. */
  @Nullable List<DebugRecord> records;

  Instruction(Opcode opcode, Type type, Value... values) {
    super(type);
    this.opcode = opcode;
    operandCount = values.length;
    operands = operandCount == 0 ? NO_OPERANDS : new Use[operandCount];
    for (int i = 0; i < operandCount; i++) {
      operands[i] = new Use(this, i, values[i]);
    }
  }

  public final Opcode opcode() {
    return opcode;
  }

  public final int operandCount() {
    return operandCount;
  }

  public final Value operand(int index) {
    return operandUse(index).value();
  }

  public final Use operandUse(int index) {
    return operands[Objects.checkIndex(index, operandCount)];
  }

  /** A live, read-only view. Successor blocks and the values of switch cases are not operands. */
  public final List<Value> operands() {
    return operands(0, operandCount);
  }

  final List<Value> operands(int from, int to) {
    return new Operands(this, from, to);
  }

  public final void setOperand(int index, Value value) {
    operandUse(index).set(value);
  }

  /** Replaces each operand that equals {@code from}. */
  public final void replaceOperand(Value from, Value to) {
    for (int i = 0; i < operandCount; i++) {
      if (operand(i).equals(from)) {
        setOperand(i, to);
      }
    }
  }

  final void addOperand(Value value) {
    if (operandCount == operands.length) {
      operands = Arrays.copyOf(operands, Math.max(2, 2 * operandCount));
    }
    operands[operandCount] = new Use(this, operandCount, value);
    operandCount++;
    changed();
  }

  final void truncateOperands(int count) {
    while (operandCount > count) {
      operands[--operandCount].release();
    }
    changed();
  }

  /**
   * The masks of {@link Flags} that are set: {@code nsw}, {@code inbounds}, fast-math and so on.
   */
  public final int flags() {
    return flags;
  }

  /** Whether all of {@code mask} is set. */
  public final boolean hasFlag(int mask) {
    return (flags & mask) == mask;
  }

  public final void setFlags(int flags) {
    this.flags = flags;
    changed();
  }

  /** All attachments, {@code !dbg} among them. */
  public final Attachments metadata() {
    return metadata;
  }

  /** The attachment of a kind such as {@code "range"} (see {@link Attachments}), or null. */
  public final @Nullable MetadataNode metadata(String kind) {
    return metadata.get(kind);
  }

  public final void setMetadata(Attachments metadata) {
    this.metadata = metadata;
    changed();
  }

  /** Attaches {@code node}, or with null removes what is attached. */
  public final void setMetadata(String kind, @Nullable MetadataNode node) {
    setMetadata(metadata.with(kind, node));
  }

  /** Where in the source program this came from, if it has {@code !dbg}. */
  public final @Nullable DebugLocation debugLocation() {
    return DebugLocation.of(metadata.get(Attachments.DBG));
  }

  /** Where in the IR file this, or what it was made from, is written. */
  public final @Nullable Position position() {
    return position;
  }

  public final void setPosition(@Nullable Position position) {
    this.position = position;
  }

  /** Takes the position and {@code !dbg} of the instruction that this one stands for. */
  public final void copyLocationFrom(Instruction origin) {
    position = origin.position;
    setMetadata(Attachments.DBG, origin.metadata(Attachments.DBG));
  }

  /** Whether this is in a block: false before insertion and after removal or erasure. */
  public final boolean isAttached() {
    return block != null;
  }

  public final boolean isErased() {
    return erased;
  }

  public final BasicBlock block() {
    return Objects.requireNonNull(block, "the instruction is not in a block");
  }

  @Override
  final @Nullable Function functionOrNull() {
    return block == null ? null : block.function();
  }

  public final @Nullable Instruction next() {
    return next;
  }

  public final @Nullable Instruction previous() {
    return previous;
  }

  /** Whether this is strictly earlier than another instruction of the same block. Constant time. */
  public final boolean comesBefore(Instruction other) {
    if (block != other.block) {
      throw new IllegalArgumentException("the instructions are in different blocks");
    }
    return order < other.order;
  }

  /** Whether this receives an exception, and so must be first in its block after the phis. */
  public final boolean isExceptionPad() {
    return this instanceof LandingPad || this instanceof FuncletPad || this instanceof CatchSwitch;
  }

  /** Puts this before {@code anchor}, moving it if it is already in a block. */
  public final void insertBefore(Instruction anchor) {
    anchor.block().insert(this, anchor);
  }

  /** Detaches this but keeps its operands, so that it can be inserted again. */
  public final void remove() {
    Function function = function();
    block().unlink(this);
    function.names.release(name);
  }

  /** Deletes this, which must have no user but itself. Debug records that name it get poison. */
  public final void erase() {
    if (hasUses()) {
      for (Instruction user : users()) {
        if (user != this) {
          throw new IllegalStateException("cannot erase '" + this + "': '" + user + "' uses it");
        }
      }
    }
    if (block != null) {
      remove();
    }
    truncateOperands(0);
    erased = true;
    replaceInDebugRecords(new PoisonConstant(type()));
  }

  /**
   * Redirects all uses to {@code replacement} and erases this. An unnamed instruction inherits the
   * name.
   */
  public final void replaceAndErase(Value replacement) {
    replaceAllUsesWith(replacement);
    if (replacement instanceof Instruction heir && heir.name.isEmpty()) {
      heir.takeName(this);
    }
    erase();
  }

  /**
   * A detached twin with the same operands, successors, name, flags and metadata, but no debug
   * records.
   */
  public final Instruction copy() {
    Value[] values = new Value[operandCount];
    for (int i = 0; i < operandCount; i++) {
      values[i] = operand(i);
    }
    return copy(values);
  }

  final Instruction copy(Value[] newOperands) {
    Instruction copy = withOperands(newOperands);
    copy.name = name;
    copy.flags = flags;
    copy.metadata = metadata;
    copy.position = position;
    return copy;
  }

  /** A new instruction of this shape. */
  abstract Instruction withOperands(Value[] values);

  /**
   * What tells this apart from others of its opcode, besides type, operands, successors, flags and
   * metadata: a predicate, a mask, an alignment. Compare it with {@code equals}.
   */
  public Object details() {
    return opcode;
  }

  /** Whether both would do the same given the same operands, flags and metadata aside. */
  public final boolean isSameOperationAs(Instruction other) {
    if (opcode != other.opcode
        || operandCount != other.operandCount
        || !type().equals(other.type())) {
      return false;
    }
    for (int i = 0; i < operandCount; i++) {
      if (!operand(i).type().equals(other.operand(i).type())) {
        return false;
      }
    }
    return details().equals(other.details());
  }

  /** A snapshot of the debug records that stand just before this instruction. */
  public final List<DebugRecord> debugRecords() {
    return records == null ? List.of() : List.copyOf(records);
  }

  /** Puts a new record just before this instruction, after those already there. Not on a phi. */
  public final void addDebugRecord(DebugRecord added) {
    if (records == null) {
      records = new ArrayList<>(2);
    }
    records.add(added);
    added.owner = this;
  }

  /** Puts records ahead of those already here. */
  final void adoptRecords(List<DebugRecord> earlier) {
    for (DebugRecord adopted : earlier) {
      adopted.owner = this;
    }
    if (records != null) {
      earlier.addAll(records);
    }
    records = earlier;
  }

  final void changed() {
    if (block != null) {
      block.function().modifications++;
    }
  }

  /** The instruction as IR. Numbering unnamed values takes a walk over the function. */
  @Override
  public final String toString() {
    return IrWriter.describe(this);
  }
}
