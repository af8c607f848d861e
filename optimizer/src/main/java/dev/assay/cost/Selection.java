package dev.assay.cost;

import dev.assay.ir.CallSite;
import dev.assay.ir.Constant;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Jump;
import dev.assay.ir.LocalValue;
import dev.assay.ir.NullConstant;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.target.ContextRule;
import dev.assay.target.Operation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the selectors share: the machine, its prices, the bill, and questions about uses. */
final class Selection {
  /** Bounds each search among neighbours and users, to keep selection linear. */
  static final int WINDOW = 12;

  final Machine machine;
  final OperationPrices prices;
  final LanePrices lanes;
  final Inductions inductions;
  final BlockLayout layout;
  final Bill bill;
  private final Set<List<Object>> tails = new HashSet<>();

  Selection(Machine machine, Inductions inductions, BlockLayout layout, Bill bill) {
    this.layout = layout;
    this.machine = machine;
    this.prices = new OperationPrices(machine);
    this.lanes = new LanePrices(machine, prices);
    this.inductions = inductions;
    this.bill = bill;
  }

  void charge(ContextRule rule, List<Charge> work) {
    bill.add(null, rule, work);
  }

  /** Charges one plain instruction. */
  void chargeOne(ContextRule rule) {
    charge(rule, prices.of(Operation.COPY));
  }

  /** Needs a register for {@code operand}, unless it is a constant that {@code opcode} can hold. */
  void operand(Opcode opcode, Value operand) {
    if (!isImmediate(opcode, operand)) {
      bill.needsRegister(operand);
    }
  }

  boolean isImmediate(Opcode opcode, Value operand) {
    if (operand instanceof NullConstant) {
      return machine.isLegalImmediate(opcode, 0, machine.registerBits());
    }
    if (!(operand instanceof IntConstant constant) || !constant.value().fitsSigned(Long.SIZE)) {
      return false;
    }
    long value = constant.value().extend(Long.SIZE, true).low();
    return machine.isLegalImmediate(opcode, value, constant.type().bits());
  }

  void registerOperands(Instruction instruction) {
    instruction.operands().forEach(bill::needsRegister);
  }

  /**
   * Whether an earlier block ends with the same operation on {@code subject} and goes to the same
   * place, so that both can share one copy of it.
   */
  boolean sharesTail(Instruction instruction, Value subject) {
    Instruction next = instruction.next();
    if (next instanceof Store && instruction instanceof CallSite) {
      next = next.next();
    }
    return next instanceof Jump jump
        && !tails.add(List.of(instruction.opcode(), subject, jump.target()));
  }

  boolean isWide(Type type) {
    return type instanceof IntType integer && integer.bits() > machine.registerBits();
  }

  /** The only user, if it is in the same block: a back end matches patterns within a block. */
  static @Nullable Instruction localUser(Instruction instruction) {
    Instruction user = instruction.hasOneUse() ? instruction.onlyUser() : null;
    return user != null && !(user instanceof Phi) && inSameBlock(instruction, user) ? user : null;
  }

  static boolean inSameBlock(Value value, Instruction other) {
    return value instanceof Instruction instruction
        && instruction.isAttached()
        && other.isAttached()
        && instruction.block() == other.block();
  }

  /** Whether {@code value} is an instruction of this opcode that only {@code user} consumes. */
  static boolean feeds(Value value, Opcode opcode, Instruction user) {
    return value instanceof Instruction instruction
        && instruction.opcode() == opcode
        && localUser(instruction) == user;
  }

  /** Whether a value is probably still needed after {@code point}, judging by its users alone. */
  boolean outlives(Value value, Instruction point) {
    if (!(value instanceof LocalValue local) || !point.isAttached()) {
      return false;
    }
    if (local.useCount() > WINDOW) {
      return true;
    }
    boolean definedHere = inSameBlock(value, point);
    for (Instruction user : local.users()) {
      if (user != point
          && user.isAttached()
          && (user.block() == point.block()
              ? point.comesBefore(user) || user instanceof Phi
              : definedHere || layout.runsLater(user.block(), point.block()))) {
        return true;
      }
    }
    return false;
  }

  static boolean isZero(Value value) {
    return value instanceof Constant constant && constant.isZero();
  }
}
