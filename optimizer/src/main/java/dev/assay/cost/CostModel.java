package dev.assay.cost;

import dev.assay.ir.Constant;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.IrModule;
import dev.assay.ir.Opcode;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.target.AddressMode;
import dev.assay.target.RegisterClass;
import dev.assay.target.Target;
import dev.assay.target.Targets;
import org.jspecify.annotations.Nullable;

/**
 * What code costs on one target. Every query but {@link #instruction} and {@link #function} takes
 * opcodes and types, so that a pass can price a plan before it builds anything. Types may be
 * vectors wherever the operation allows them, and are legalized by the model.
 *
 * <p>The unit is {@link Cost#BASIC}, an add of two registers, in every {@link CostKind}.
 */
public interface CostModel {
  static CostModel of(Target target, DataLayout layout) {
    return new TableCostModel(new Machine(target, layout), true);
  }

  /** The model for the built-in target that a module's triple suggests. */
  static CostModel of(IrModule module) {
    return of(Targets.load(Targets.nameForTriple(module.triple())), module.layout());
  }

  /**
   * This model, narrowed by a function's {@code target-features}, {@code prefer-vector-width},
   * {@code min-legal-vector-width} and {@code noimplicitfloat}. Cheap.
   */
  CostModel forFunction(Function function);

  /**
   * This model for a back end that leaves the arithmetic of loops as it is written, as {@code llc
   * -disable-lsr} does. Only {@link #function} differs.
   */
  CostModel withoutStrengthReduction();

  Target target();

  /**
   * An instruction where it stands: free if it folds into its users, as an address or an extended
   * load may. Copies, spills and constant operands are not included.
   */
  Estimate instruction(Instruction instruction, CostKind kind);

  /** Every instruction and block of a definition, with copies, constants, spills and frame. */
  FunctionCost function(Function function, CostKind kind);

  /** A binary operator, or {@code fneg}, on operands that are not constants. */
  default Estimate arithmetic(Opcode opcode, Type type, CostKind kind) {
    return arithmetic(opcode, type, null, kind);
  }

  /** Likewise with a constant on the right, if not null: dividing by 8 is a shift. */
  Estimate arithmetic(Opcode opcode, Type type, @Nullable Constant right, CostKind kind);

  Estimate cast(Opcode opcode, Type from, Type to, CostKind kind);

  /** An {@code icmp} or {@code fcmp} of operands of this type, for a select or a branch. */
  Estimate compare(Type operands, CostKind kind);

  /** A select between values of this type, without its compare. */
  Estimate select(Type type, CostKind kind);

  /** A {@code load} or {@code store}, without its address. */
  Estimate memory(Opcode opcode, Type type, long alignment, CostKind kind);

  /** Forming an address for an access: free if the mode is legal, else the adds and shifts. */
  Estimate address(AddressMode mode, Type access, CostKind kind);

  /** Putting a constant in a register. That of a constant expression includes its operations. */
  Estimate constant(Constant constant, CostKind kind);

  /** An intrinsic on operands of this type; for {@code vector.reduce.*}, the vector's type. */
  Estimate intrinsic(Intrinsic intrinsic, Type type, CostKind kind);

  /** A shuffle whose sources and result have this type. */
  Estimate shuffle(ShuffleKind shuffle, VectorType type, CostKind kind);

  /** A shuffle of one or two sources of this type, by a mask of any length. Negative is poison. */
  Estimate shuffle(VectorType source, int[] mask, CostKind kind);

  /** Taking {@code lanes} lanes from {@code firstLane} on. */
  Estimate extractSubvector(VectorType source, int firstLane, int lanes, CostKind kind);

  /** Replacing {@code lanes} lanes from {@code firstLane} on. */
  Estimate insertSubvector(VectorType result, int firstLane, int lanes, CostKind kind);

  /** A negative lane is one that is not known. */
  Estimate insertElement(VectorType type, int lane, CostKind kind);

  /** A negative lane is one that is not known. */
  Estimate extractElement(VectorType type, int lane, CostKind kind);

  /** An extract together with the {@code zext} or {@code sext} of its result. */
  Estimate extractWithExtension(
      Opcode extension, VectorType type, int lane, Type to, CostKind kind);

  /** A branch that is predicted rightly, without its compare. */
  Estimate branch(boolean conditional, CostKind kind);

  /** What a branch loses each time it is predicted wrongly. */
  Estimate misprediction(CostKind kind);

  Legalization legalize(Type type);

  boolean isLegalAddress(AddressMode mode, Type access);

  /** Whether an access can add {@code step} bytes to its base register afterwards, for nothing. */
  boolean hasPostIncrement(Type access, long step);

  /** Whether an access can add another register to its base register afterwards, for nothing. */
  boolean hasPostIncrementByRegister(Type access);

  /** Whether an access can add {@code step} bytes to its base register first, for nothing. */
  boolean hasPreIncrement(Type access, long step);

  /** Whether an integer operator, {@code icmp} or {@code store} can hold this constant itself. */
  boolean isLegalImmediate(Opcode opcode, long value);

  /** Whether comparing two registers and branching is one instruction. */
  boolean fusesCompareAndBranch();

  /** Whether an add or subtract makes comparing its result with zero free. */
  boolean arithmeticSetsFlags();

  /** Whether {@code a + scale * b} is one instruction. */
  boolean isFreeScaledAdd(long scale);

  /** How many registers the allocator has for values of a class. */
  int registers(RegisterClass registers);

  /** The width of an integer register. */
  int registerBits();

  /** The widest vector that a pass should create, or 0 if it should create none. */
  int vectorBits();

  /** Whether regrouping operations of this type is worth the registers that it may cost. */
  boolean reassociationPays(Type type);
}
