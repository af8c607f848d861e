package dev.assay.cost;

import dev.assay.arith.WideInt;
import dev.assay.ir.BinaryExpr;
import dev.assay.ir.Constant;
import dev.assay.ir.ConstantExpr;
import dev.assay.ir.Constants;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Opcode;
import dev.assay.ir.PointerType;
import dev.assay.ir.PoisonConstant;
import dev.assay.ir.Type;
import dev.assay.ir.UndefConstant;
import dev.assay.ir.VectorType;
import dev.assay.target.AddressMode;
import dev.assay.target.MachineType;
import dev.assay.target.Operation;
import dev.assay.target.Price;
import dev.assay.target.PriceKey;
import dev.assay.target.RegisterClass;
import dev.assay.target.Setting;
import dev.assay.target.Target;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns an operation on any IR type into operations that the target's table has prices for. */
final class OperationPrices {
  private final Machine machine;
  private final Target target;

  OperationPrices(Machine machine) {
    this.machine = machine;
    this.target = machine.target();
  }

  /** An operation whose price does not depend on a type. */
  List<Charge> of(Operation operation) {
    return once(target.price(new PriceKey(operation)));
  }

  List<Charge> onWord(Operation operation) {
    return once(target.price(new PriceKey(operation, machine.word())));
  }

  List<Charge> of(Operation operation, Type type) {
    Legalization legal = machine.legalize(type);
    if (legal.action() == Legalization.Action.UNSUPPORTED) {
      return Charge.invalid(type + " has no fixed size");
    }
    if (!(type instanceof VectorType vector)) {
      return onScalar(operation, machine.typeOf(type), legal.parts());
    }
    if (legal.isScalarized()) {
      return Charge.times(of(operation, vector.element()), vector.length(), "scalarized");
    }
    Price listed = nearestVector(operation, legal.part());
    if (listed == null && isScalarOnly(operation)) {
      List<Charge> lane =
          Charge.both(
              Charge.times(onPart(Operation.EXTRACT_LOW, legal.part()), 2, ""),
              onPart(Operation.INSERT_LOW, legal.part()));
      return Charge.times(
          Charge.both(of(operation, vector.element()), lane), vector.length(), "lane by lane");
    }
    return Charge.times(onPart(operation, legal.part()), legal.parts(), "split");
  }

  /** Null unless the target has a masked load of exactly such registers. */
  @Nullable List<Charge> maskedLoad(Type type) {
    Legalization legal = machine.legalize(type);
    Price listed =
        type.isScalable()
            ? null
            : target.exactPrice(new PriceKey(Operation.MASKED_LOAD, legal.part()));
    return listed == null ? null : Charge.times(once(listed), legal.parts(), "split");
  }

  /** An operation on a vector that fits one register. */
  List<Charge> onPart(Operation operation, MachineType part) {
    Price listed = nearestVector(operation, part);
    return once(listed != null ? listed : target.price(new PriceKey(operation, part)));
  }

  /** The listed price for these lanes, or else for more of them, or else for fewer. */
  @Nullable Price nearestVector(Operation operation, MachineType part) {
    Price found = null;
    for (MachineType type = part;
        found == null && type.totalBits() <= machine.legalVectorBits();
        type = type.withLanes(type.lanes() * 2)) {
      found = target.exactPrice(new PriceKey(operation, type));
    }
    for (int lanes = part.lanes() / 2; found == null && lanes > 1; lanes /= 2) {
      found = target.exactPrice(new PriceKey(operation, part.withLanes(lanes)));
    }
    return found;
  }

  private static boolean isScalarOnly(Operation operation) {
    return switch (operation) {
      case UDIV, SDIV, UREM, SREM, FREM -> true;
      default -> false;
    };
  }

  private List<Charge> onScalar(Operation operation, MachineType type, int parts) {
    Price exact = target.exactPrice(new PriceKey(operation, type));
    if (exact != null) {
      return once(exact);
    }
    if (type.floating()
        && type.bits() > Double.SIZE
        && operation.domain() == Operation.Domain.FLOAT) {
      return libraryCall("no instruction for " + type);
    }
    if (parts == 1) {
      MachineType listed =
          type.floating()
              ? MachineType.floating(Math.clamp(type.bits(), Float.SIZE, Double.SIZE))
              : type;
      return once(target.price(new PriceKey(operation, listed)));
    }
    return switch (operation) {
      case UDIV, SDIV, UREM, SREM, UDIV_CONST, SDIV_CONST, UREM_CONST, SREM_CONST ->
          libraryCall("no instruction for " + type);
      case MUL, MUL_OVERFLOW -> Charge.times(onWord(operation), (double) parts * parts, "split");
      case SHL, LSHR, ASHR, FUNNEL ->
          Charge.times(
              Charge.both(onWord(Operation.FUNNEL), onWord(Operation.SELECT)), parts, "split");
      default -> Charge.times(onWord(operation), parts, "split");
    };
  }

  /** A call of the run-time library. */
  List<Charge> libraryCall(String why) {
    Price call = target.price(new PriceKey(Operation.CALL));
    Price.Form form = call.form() == Price.Form.INVALID ? call.form() : Price.Form.CALL;
    return List.of(
        new Charge(
            new Price(
                call.key(),
                call.size(),
                call.latency(),
                call.throughput(),
                call.issue(),
                form,
                call.position()),
            1,
            why));
  }

  List<Charge> arithmetic(Opcode opcode, Type type, @Nullable Constant right) {
    WideInt value = right == null ? null : Constants.intValue(right);
    boolean constant = value != null;
    boolean powerOfTwo = value != null && value.isPowerOfTwo();
    Operation operation =
        switch (opcode) {
          case ADD -> Operation.ADD;
          case SUB -> Operation.SUB;
          case AND -> Operation.AND;
          case OR -> Operation.OR;
          case XOR -> Operation.XOR;
          case MUL -> powerOfTwo ? Operation.SHL_CONST : Operation.MUL;
          case SHL -> constant ? Operation.SHL_CONST : Operation.SHL;
          case LSHR -> constant ? Operation.LSHR_CONST : Operation.LSHR;
          case ASHR -> constant ? Operation.ASHR_CONST : Operation.ASHR;
          case UDIV ->
              powerOfTwo ? Operation.LSHR_CONST : constant ? Operation.UDIV_CONST : Operation.UDIV;
          case UREM ->
              powerOfTwo ? Operation.AND : constant ? Operation.UREM_CONST : Operation.UREM;
          case SDIV ->
              powerOfTwo ? Operation.SDIV_POW2 : constant ? Operation.SDIV_CONST : Operation.SDIV;
          case SREM ->
              powerOfTwo ? Operation.SREM_POW2 : constant ? Operation.SREM_CONST : Operation.SREM;
          case FNEG -> Operation.FNEG;
          case FADD -> Operation.FADD;
          case FSUB -> Operation.FSUB;
          case FMUL -> Operation.FMUL;
          case FDIV -> Operation.FDIV;
          case FREM -> Operation.FREM;
          default -> throw new IllegalArgumentException(opcode + " is not arithmetic");
        };
    return of(operation, type);
  }

  List<Charge> compare(Type operands) {
    return of(operands.isFloatOrFloatVector() ? Operation.FCMP : Operation.ICMP, operands);
  }

  List<Charge> cast(Opcode opcode, Type from, Type to) {
    if (from.isScalable()) {
      return Charge.invalid(from + " has no fixed size");
    }
    return switch (opcode) {
      case TRUNC -> convert(Operation.TRUNC, from, to);
      case ZEXT -> convert(Operation.ZEXT, from, to);
      case SEXT -> convert(Operation.SEXT, from, to);
      case FPTRUNC -> convert(Operation.FPTRUNC, from, to);
      case FPEXT -> convert(Operation.FPEXT, from, to);
      case FPTOUI -> convert(Operation.FPTOUI, from, to);
      case FPTOSI -> convert(Operation.FPTOSI, from, to);
      case UITOFP -> convert(Operation.UITOFP, from, to);
      case SITOFP -> convert(Operation.SITOFP, from, to);
      case PTRTOINT, PTRTOADDR, INTTOPTR, ADDRSPACECAST ->
          machine.typeOf(from).bits() < machine.typeOf(to).bits()
              ? convert(Operation.ZEXT, from, to)
              : List.of();
      case BITCAST ->
          inIntegerRegisters(from) == inIntegerRegisters(to)
              ? List.of()
              : Charge.times(
                  of(Operation.TRANSFER),
                  Math.max(machine.legalize(from).parts(), machine.legalize(to).parts()),
                  "split");
      default -> throw new IllegalArgumentException(opcode + " is not a cast");
    };
  }

  private boolean inIntegerRegisters(Type type) {
    return machine.legalize(type).part().registerClass() == RegisterClass.INTEGER;
  }

  private List<Charge> convert(Operation operation, Type from, Type to) {
    Legalization source = machine.legalize(from);
    Legalization result = machine.legalize(to);
    if (from instanceof VectorType vector && (source.isScalarized() || result.isScalarized())) {
      return Charge.times(
          convert(operation, vector.element(), to.scalar()), vector.length(), "scalarized");
    }
    int parts = Math.max(source.parts(), result.parts());
    if (!(from instanceof VectorType)) {
      PriceKey key = new PriceKey(operation, machine.typeOf(from), machine.typeOf(to));
      Price exact = target.exactPrice(key);
      return exact != null ? once(exact) : Charge.times(once(target.price(key)), parts, "split");
    }
    int lanes = Math.min(source.part().lanes(), result.part().lanes());
    Price exact = null;
    for (int count = lanes;
        exact == null && count <= machine.legalVectorBits() / Byte.SIZE;
        count *= 2) {
      exact =
          target.exactPrice(
              new PriceKey(
                  operation, source.part().withLanes(count), result.part().withLanes(count)));
    }
    // Narrowing is free for scalars, but has to move the lanes of a vector.
    List<Charge> each =
        exact != null
            ? once(exact)
            : operation == Operation.TRUNC
                ? onPart(Operation.SHUFFLE_ONE, source.part())
                : once(target.price(new PriceKey(operation)));
    List<Charge> regrouping =
        source.parts() > result.parts()
            ? onPart(Operation.SUBVECTOR_INSERT, result.part())
            : onPart(Operation.SUBVECTOR_EXTRACT, source.part());
    return Charge.both(
        Charge.times(each, parts, "split"),
        Charge.times(regrouping, Math.abs(source.parts() - result.parts()), "regrouped"));
  }

  List<Charge> memory(Opcode opcode, Type type, long alignment) {
    Operation operation = opcode == Opcode.STORE ? Operation.STORE : Operation.LOAD;
    long pieces = misalignedPieces(type, alignment);
    if (pieces == 1) {
      return of(operation, type);
    }
    List<Charge> joining =
        operation == Operation.LOAD
            ? Charge.both(onWord(Operation.SHL_CONST), onWord(Operation.OR))
            : onWord(Operation.LSHR_CONST);
    return Charge.both(
        Charge.times(onWord(operation), (double) pieces, "misaligned"),
        Charge.times(joining, (double) pieces - machine.legalize(type).parts(), "misaligned"));
  }

  /** How many accesses the target needs for a misaligned one; 1 if alignment is no obstacle. */
  long misalignedPieces(Type type, long alignment) {
    Legalization legal = machine.legalize(type);
    long bytes = legal.part().bits() / Byte.SIZE;
    boolean whole =
        target.get(Setting.MISALIGNED_ACCESS) == 1
            || alignment <= 0
            || alignment >= bytes
            || type.isScalable();
    return whole ? 1 : bytes / alignment * legal.part().lanes() * legal.parts();
  }

  List<Charge> address(AddressMode mode, Type access) {
    List<Charge> work = new ArrayList<>();
    AddressMode rest = mode;
    if (rest.hasGlobal() && !machine.isLegalAddress(rest, access)) {
      work.addAll(of(Operation.GLOBAL));
      work.addAll(rest.hasBase() ? onWord(Operation.ADD) : List.of());
      rest = new AddressMode(false, true, rest.scale(), rest.offset());
    }
    if (rest.scale() != 0 && !machine.isLegalAddress(rest, access)) {
      work.addAll(scale(rest.scale()));
      work.addAll(onWord(Operation.ADD));
      rest = AddressMode.baseAndOffset(rest.offset());
    }
    if (!machine.isLegalAddress(rest, access)) {
      work.addAll(
          machine.isLegalImmediate(Opcode.ADD, rest.offset(), Long.SIZE)
              ? List.of()
              : integer(rest.offset()));
      work.addAll(onWord(Operation.ADD));
    }
    return work;
  }

  /** Multiplying a register that is about to be added. */
  List<Charge> scale(long factor) {
    return machine.isFreeScaledAdd(factor) || factor == -1
        ? List.of()
        : onWord(Long.bitCount(factor) == 1 ? Operation.SHL_CONST : Operation.MUL);
  }

  /** Putting an integer in a register. */
  List<Charge> integer(long value) {
    if (machine.registerBits() < Long.SIZE && value != (int) value) {
      return Charge.both(
          integer(value << Integer.SIZE >> Integer.SIZE), integer(value >> Integer.SIZE));
    }
    int bits = Long.SIZE + 1 - Long.numberOfLeadingZeros(value < 0 ? ~value : value);
    // A few significant bits can be put in place with a shift or in an upper half.
    int significant = bits - Long.numberOfTrailingZeros(value);
    boolean encodable = machine.isLegalImmediate(Opcode.OR, value, bits) && bits <= Integer.SIZE;
    int listed =
        bits <= 12 || (encodable && bits <= Short.SIZE)
            ? Byte.SIZE
            : bits <= Short.SIZE + 1 || encodable || significant <= Short.SIZE
                ? Short.SIZE
                : bits <= Integer.SIZE + 1 || significant <= Integer.SIZE
                    ? Integer.SIZE
                    : Long.SIZE;
    return once(target.price(new PriceKey(Operation.CONSTANT, MachineType.integer(listed))));
  }

  List<Charge> constant(Constant constant) {
    if (constant instanceof UndefConstant || constant instanceof PoisonConstant) {
      return List.of();
    }
    if (constant instanceof IntConstant integer) {
      int parts = machine.legalize(integer.type()).parts();
      long low = integer.value().extend(Long.SIZE, true).low();
      return Charge.both(
          integer(low),
          Charge.times(
              integer(0),
              parts - (low == (int) low || machine.registerBits() >= Long.SIZE ? 1 : 2),
              "split"));
    }
    if (constant.isZero()) {
      return Charge.times(integer(0), machine.legalize(constant.type()).parts(), "split");
    }
    if (constant instanceof ConstantExpr) {
      // The linker adds a constant offset for nothing; any other operation happens at run time.
      List<Charge> work =
          new ArrayList<>(
              constant instanceof BinaryExpr ? of(Operation.ADD, constant.type()) : List.of());
      for (Constant part : constant.parts()) {
        work.addAll(part instanceof IntConstant ? List.of() : constant(part));
      }
      return work.isEmpty() ? integer(Integer.MAX_VALUE) : work;
    }
    if (constant.type() instanceof PointerType) {
      return of(Operation.GLOBAL);
    }
    Constant splat = constant.splatValue();
    if (splat != null && machine.legalize(constant.type()).isScalarized()) {
      return constant(splat);
    }
    return splat != null && !constant.type().isScalable()
        ? onPart(Operation.CONSTANT, machine.legalize(constant.type()).part())
        : of(Operation.CONSTANT, constant.type());
  }

  /** Moving a value of this type from register to register. */
  List<Charge> copy(Type type) {
    return Charge.times(of(Operation.COPY), machine.legalize(type).parts(), "split");
  }

  private static List<Charge> once(Price price) {
    return List.of(new Charge(price, 1, ""));
  }
}
