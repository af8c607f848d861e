package dev.assay.specialize;

import com.oracle.truffle.api.nodes.ControlFlowException;
import dev.assay.specialize.Block.Move;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a scheduled flow as the bytecode of an instance method. */
final class BytecodeWriter {
  /** A local variable of the JVM, which is free again after its last use. */
  private static final class Local {
    final int index;
    int usesLeft;

    Local(int index, int uses) {
      this.index = index;
      this.usesLeft = uses;
    }
  }

  private final CodeBuilder code;
  private final Flow flow;
  private final Schedule schedule;
  private final Constants constants;
  private final Access access;
  private final Map<Block, Label> labels = new HashMap<>();
  private final Set<Block> written = new HashSet<>();
  private final Map<Block, Label> handlers = new LinkedHashMap<>();
  private final Map<Term, Local> locals = new HashMap<>();
  private final Map<TypeKind, List<Integer>> free = new EnumMap<>(TypeKind.class);

  private boolean rare;

  BytecodeWriter(
      CodeBuilder code, Flow flow, Schedule schedule, Constants constants, Access access) {
    this.code = code;
    this.flow = flow;
    this.schedule = schedule;
    this.constants = constants;
    this.access = access;
  }

  void emit() {
    for (int i = 0; i < flow.parameters().size(); i++) {
      locals.put(flow.parameters().get(i), new Local(code.parameterSlot(i), -1));
    }
    locals.put(flow.thrown(), new Local(code.allocateLocal(TypeKind.REFERENCE), -1));
    List<Block> blocks = schedule.blocks;
    blocks.forEach(block -> labels.put(block, code.newLabel()));
    for (int i = 0; i < blocks.size(); i++) {
      code.labelBinding(Objects.requireNonNull(labels.get(blocks.get(i))));
      written.add(blocks.get(i));
      rare = blocks.get(i).rare;
      for (Operation operation : blocks.get(i).operations) {
        perform(operation);
        if (operation.uses > 0) {
          store(operation, operation.uses);
        } else if (operation.type() != void.class) {
          code.with(
              StackInstruction.of(
                  Path.slotsOf(operation) == 2
                      ? java.lang.classfile.Opcode.POP2
                      : java.lang.classfile.Opcode.POP));
        }
      }
      end(blocks.get(i).end(), i + 1 < blocks.size() ? blocks.get(i + 1) : null);
    }
    handlers.forEach(
        (block, label) -> {
          code.labelBinding(label);
          store(flow.thrown(), -1);
          code.goto_(label(block));
        });
  }

  private Label label(Block block) {
    return Objects.requireNonNull(labels.get(schedule.destination(block)));
  }

  private void end(Block.End end, @Nullable Block next) {
    end.operands().forEach(operand -> push(operand, Object.class));
    if (end instanceof Block.Jump(Block target, List<Move> moves)) {
      for (Move move : moves) {
        Class<?> type = move.target().type();
        push(move.value(), access.nameable(type));
        if (type.isPrimitive() && type != move.value().type()) {
          Narrowing.fromBits(code, type);
        }
      }
      moves
          .reversed()
          .forEach(move -> store(move.target(), move.target().lasting ? -1 : move.target().uses));
      go(target, next);
    } else if (end instanceof Block.Fork fork) {
      // C2 keeps a comparison's result in a register if the branch on it goes backwards.
      boolean inverted =
          schedule.destination(fork.yes()).equals(next)
              ? !written.contains(schedule.destination(fork.no()))
              : written.contains(schedule.destination(fork.yes()));
      code.branch(
          inverted ? Arithmetic.opposite(fork.test()) : fork.test(),
          label(inverted ? fork.no() : fork.yes()));
      go(inverted ? fork.yes() : fork.no(), next);
    } else if (end instanceof Block.Choice(Term _, List<Block> targets)) {
      code.tableswitch(
          0,
          targets.size() - 1,
          label(targets.getFirst()),
          IntStream.range(0, targets.size())
              .mapToObj(i -> SwitchCase.of(i, label(targets.get(i))))
              .toList());
    } else {
      code.conversion(TypeKind.from(end.operands().getFirst().type()), TypeKind.LONG).lreturn();
    }
  }

  private void go(Block target, @Nullable Block next) {
    if (!schedule.destination(target).equals(next)) {
      code.goto_(label(target));
    }
  }

  private void perform(Operation operation) {
    if (operation.instantiates != null) {
      code.new_(Access.describe(operation.instantiates)).dup();
    }
    for (int i = 0; i < operation.inputs.size(); i++) {
      push(operation.inputs.get(i), operation.inputTypes.get(i));
    }
    Label start = operation.handler == null ? null : code.newBoundLabel();
    operation.code.accept(code);
    if (start != null) {
      code.exceptionCatch(
          start,
          code.newBoundLabel(),
          handlers.computeIfAbsent(operation.handler, _ -> code.newLabel()),
          Access.describe(ControlFlowException.class));
    }
  }

  private void push(Term term, Class<?> wanted) {
    if (term instanceof Known known) {
      constants.push(code, known);
    } else if (term instanceof Bits(Term source)) {
      push(source, Object.class);
      if (rare) {
        convert("bits", long.class, source.type());
      } else {
        Narrowing.toBits(code, source.type());
      }
    } else if (term instanceof Virtual virtual) {
      allocate(virtual);
    } else if (term instanceof Operation operation && operation.deferred) {
      perform(operation);
    } else {
      Local local = Objects.requireNonNull(locals.get(term));
      code.loadLocal(TypeKind.from(term.type()), local.index);
      if (--local.usesLeft == 0) {
        freeLocals(term).add(local.index);
      }
    }
    // The verifier takes any object for an interface, whose calls check for themselves.
    if (!term.type().isPrimitive()
        && !wanted.isInterface()
        && !wanted.isAssignableFrom(term.type())
        && !term.equals(Known.NULL)) {
      code.checkcast(Access.describe(wanted));
    }
  }

  /** {@code uses} is negative for a variable that is never freed. */
  private void store(Term term, int uses) {
    TypeKind kind = TypeKind.from(term.type());
    code.storeLocal(
        kind,
        locals.computeIfAbsent(
                term,
                _ ->
                    new Local(
                        uses < 0 || freeLocals(term).isEmpty()
                            ? code.allocateLocal(kind)
                            : freeLocals(term).removeLast(),
                        uses))
            .index);
  }

  private List<Integer> freeLocals(Term like) {
    return free.computeIfAbsent(TypeKind.from(like.type()), _ -> new ArrayList<>());
  }

  private void convert(String method, Class<?> to, Class<?> from) {
    code.invokestatic(
        Access.describe(Conversions.class),
        method,
        MethodTypeDesc.of(Access.describe(to), Access.describe(from)));
  }

  private void allocate(Virtual virtual) {
    ClassDesc type = Access.describe(virtual.type());
    List<Term> parts = virtual.parts();
    if (virtual.type() == Long.class) {
      push(parts.getFirst(), long.class);
      convert("box", Long.class, long.class);
    } else if (virtual.type().isArray()) {
      ObjectAccess.allocate(code.loadConstant(parts.size()), virtual.type());
      for (int i = 0; i < parts.size(); i++) {
        code.dup().loadConstant(i);
        push(parts.get(i), Object.class);
        code.arrayStore(TypeKind.from(virtual.partType(i)));
      }
    } else {
      code.new_(type).dup();
      for (int i = 0; i < parts.size(); i++) {
        push(parts.get(i), virtual.partType(i));
      }
      code.invokespecial(
          type,
          ConstantDescs.INIT_NAME,
          MethodTypeDesc.of(
              ConstantDescs.CD_void,
              ClassCode.of(virtual.type()).components().stream()
                  .map(field -> Access.describe(field.type()))
                  .toList()));
    }
  }
}
