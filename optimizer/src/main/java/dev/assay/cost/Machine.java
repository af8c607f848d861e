package dev.assay.cost;

import dev.assay.ir.ArrayType;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.DataLayout;
import dev.assay.ir.FloatType;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.IntType;
import dev.assay.ir.IrModule;
import dev.assay.ir.Opcode;
import dev.assay.ir.PointerType;
import dev.assay.ir.SpecialType;
import dev.assay.ir.StructType;
import dev.assay.ir.TargetType;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import dev.assay.target.AddressMode;
import dev.assay.target.Addressing;
import dev.assay.target.Immediates;
import dev.assay.target.LlvmTarget;
import dev.assay.target.MachineType;
import dev.assay.target.RegisterClass;
import dev.assay.target.Setting;
import dev.assay.target.Target;
import dev.assay.target.Targets;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A target as one function sees it, and how IR types map to its registers.
 *
 * @param legalVectorBits the widest vector that is one register
 * @param preferredVectorBits the widest vector that a pass should create
 */
record Machine(Target target, DataLayout layout, int legalVectorBits, int preferredVectorBits) {
  private static final Pattern WIDTH = Pattern.compile("\\d{1,6}");
  private static final int MAX_LANE_BITS = 64;
  private static final int MAX_MASK_LANE_BITS = 32;

  /** Only registers wider than this go unused for the sake of {@code prefer-vector-width}. */
  private static final int ALWAYS_LEGAL_VECTOR_BITS = 256;

  Machine(Target target, DataLayout layout) {
    this(target, layout, target.get(Setting.VECTOR_BITS), target.get(Setting.VECTOR_BITS));
  }

  Machine forFunction(Function function) {
    AttributeSet attributes = function.attributes().function();
    String features = attributes.text("target-features");
    int available =
        features == null || !isForThisArchitecture(function.module())
            ? target.get(Setting.VECTOR_BITS)
            : target.vectorBits(List.of(features.split(",", -1)));
    int preferred =
        Math.min(
            available, Integer.highestOneBit(width(attributes, "prefer-vector-width", available)));
    int required = width(attributes, "min-legal-vector-width", available);
    int legal =
        required > Math.max(preferred, ALWAYS_LEGAL_VECTOR_BITS)
            ? available
            : Math.min(available, Math.max(preferred, ALWAYS_LEGAL_VECTOR_BITS));
    return new Machine(
        target, layout, legal, function.has(AttributeKind.NOIMPLICITFLOAT) ? 0 : preferred);
  }

  /** Features of another architecture say nothing about this one. */
  private boolean isForThisArchitecture(IrModule module) {
    LlvmTarget llvm = target.llvm();
    return llvm == null
        || module.triple().isEmpty()
        || llvm.triple().equals(module.triple())
        || Targets.nameForTriple(llvm.triple()).equals(Targets.nameForTriple(module.triple()));
  }

  private static int width(AttributeSet attributes, String key, int otherwise) {
    String text = attributes.text(key);
    return text != null && WIDTH.matcher(text).matches() ? Integer.parseInt(text) : otherwise;
  }

  int registerBits() {
    return target.get(Setting.REGISTER_BITS);
  }

  MachineType word() {
    return MachineType.integer(registerBits());
  }

  /**
   * The type with its widths rounded up to powers of two. An aggregate is an integer of its size.
   */
  MachineType typeOf(Type type) {
    return switch (type) {
      case IntType integer -> MachineType.integer(roundUp(Math.max(Byte.SIZE, integer.bits())));
      case FloatType floating -> MachineType.floating(roundUp(floating.bits()));
      case PointerType _ -> word();
      case VectorType vector -> {
        MachineType lane = typeOf(vector.element());
        int lanes = roundUp(vector.length());
        // A vector of conditions is a mask as wide as what was compared.
        yield vector.element().equals(Type.I1)
            ? new MachineType(
                false, Math.clamp(legalVectorBits / lanes, Byte.SIZE, MAX_MASK_LANE_BITS), lanes)
            : lane.withLanes(lanes);
      }
      case ArrayType _, StructType _, TargetType _, FunctionType _, SpecialType _ ->
          type.isSized() && !type.isScalable()
              ? MachineType.integer(
                  roundUp(Math.clamp(layout.sizeInBits(type), Byte.SIZE, IntType.MAX_BITS)))
              : word();
    };
  }

  Legalization legalize(Type type) {
    MachineType whole = typeOf(type);
    if (type.isScalable()) {
      return new Legalization(Legalization.Action.UNSUPPORTED, 1, whole);
    }
    if (type instanceof VectorType vector
        && (!whole.isVector()
            || whole.bits() > MAX_LANE_BITS
            || legalVectorBits < 2 * whole.bits())) {
      Legalization lane = legalize(vector.element());
      return new Legalization(
          Legalization.Action.SCALARIZE,
          Math.clamp((long) vector.length() * lane.parts(), 1, Integer.MAX_VALUE),
          lane.part());
    }
    if (whole.isVector() && whole.totalBits() > legalVectorBits) {
      int lanes = legalVectorBits / whole.bits();
      return new Legalization(
          Legalization.Action.SPLIT, Math.ceilDiv(type.lanes(), lanes), whole.withLanes(lanes));
    }
    if (whole.registerClass() == RegisterClass.INTEGER && whole.bits() > registerBits()) {
      int bits = type instanceof IntType integer ? integer.bits() : whole.bits();
      return new Legalization(
          Legalization.Action.SPLIT, Math.ceilDiv(bits, registerBits()), word());
    }
    boolean promoted =
        type.lanes() != whole.lanes()
            || (type.scalar() instanceof IntType integer && integer.bits() != whole.bits());
    return new Legalization(
        promoted ? Legalization.Action.PROMOTE : Legalization.Action.LEGAL, 1, whole);
  }

  Addressing addressing(Type access) {
    return target.addressing(typeOf(access), legalize(access).part().registerClass());
  }

  boolean isLegalAddress(AddressMode mode, Type access) {
    return addressing(access).allows(mode, accessBytes(access));
  }

  boolean hasPostIncrement(Type access, long step) {
    return addressing(access).allowsPostIncrement(step, accessBytes(access));
  }

  boolean hasPreIncrement(Type access, long step) {
    return addressing(access).allowsPreIncrement(step, accessBytes(access));
  }

  private long accessBytes(Type access) {
    return legalize(access).part().totalBits() / Byte.SIZE;
  }

  boolean isLegalImmediate(Opcode opcode, long value, int bits) {
    return switch (opcode) {
      case ADD, GETELEMENTPTR -> target.immediates(Immediates.Use.ADD).contains(value, bits);
      case SUB -> target.immediates(Immediates.Use.ADD).contains(-value, bits);
      case ICMP -> target.immediates(Immediates.Use.COMPARE).contains(value, bits);
      case AND, OR, XOR -> target.immediates(Immediates.Use.LOGIC).contains(value, bits);
      case MUL -> target.immediates(Immediates.Use.MULTIPLY).contains(value, bits);
      case STORE -> target.immediates(Immediates.Use.STORE).contains(value, bits);
      case SHL, LSHR, ASHR -> true;
      default -> false;
    };
  }

  /** How many words of these arguments do not fit the argument registers. */
  long stackArguments(List<? extends Value> arguments) {
    long words = 0;
    for (Value argument : arguments) {
      Legalization legal = legalize(argument.type());
      words += legal.part().registerClass() == RegisterClass.INTEGER ? legal.parts() : 0;
    }
    return Math.max(0, words - target.get(Setting.ARGUMENT_REGISTERS));
  }

  boolean isFreeScaledAdd(long scale) {
    return Long.bitCount(scale) == 1
        && Long.numberOfTrailingZeros(scale) <= target.get(Setting.ADD_SHIFT);
  }

  private static int roundUp(int value) {
    return value <= 1 ? 1 : Integer.highestOneBit(Math.min(value, 1 << 30) - 1) << 1;
  }
}
