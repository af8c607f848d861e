package dev.assay.specialize;

import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Follows every path through one call of a method. The path that is furthest behind goes first, so
 * paths meet where javac's forward jumps join, and a loop is unrolled by just following it.
 */
final class Inlining {
  /** Paths that have returned, with any result on their stack. */
  final List<Path> returned = new ArrayList<>(2);

  /** Paths that have thrown a constant, which is on their stack. */
  final List<Path> thrown = new ArrayList<>(0);

  private final Specializer specializer;
  private final MethodCode method;
  private final List<Path> waiting = new ArrayList<>(2);

  /** The least position among the waiting paths. */
  private int horizon;

  Inlining(
      Specializer specializer,
      MethodCode method,
      List<Term> arguments,
      Block block,
      Progress progress) {
    this.specializer = specializer;
    this.method = method;
    Path start = new Path(method.maxLocals, Math.max(1, method.maxStack), block, progress);
    int local = 0;
    for (Term argument : arguments) {
      start.locals[local] = argument;
      local += Path.slotsOf(argument);
    }
    waiting.add(start);
    while (!waiting.isEmpty()) {
      follow(takeNext(waiting));
    }
    List<Path> apart = new ArrayList<>(returned);
    returned.clear();
    while (!apart.isEmpty()) {
      returned.add(takeNext(apart));
    }
  }

  private Path takeNext(List<Path> paths) {
    horizon = Integer.MAX_VALUE;
    if (paths.size() == 1) {
      return paths.removeLast();
    }
    Path first = paths.getFirst();
    for (Path path : paths) {
      first = path.position < first.position ? path : first;
    }
    List<Path> meeting = new ArrayList<>();
    for (Iterator<Path> each = paths.iterator(); each.hasNext(); ) {
      Path path = each.next();
      if (path.position == first.position && path.mayJoin(first)) {
        meeting.add(path);
        each.remove();
      } else {
        horizon = Math.min(horizon, path.position);
      }
    }
    return Path.join(meeting, specializer.flow);
  }

  private void follow(Path path) {
    do {
      path.stored = null;
      if (!step(path, method.instructions.get(path.position++))) {
        return;
      }
    } while (path.position < horizon);
    waiting.add(path);
  }

  void suspend(Path path) {
    waiting.add(path);
    horizon = Math.min(horizon, path.position);
  }

  /** Says whether the path goes on. */
  private boolean step(Path path, Instruction instruction) {
    Opcode opcode = instruction.opcode();
    switch (opcode.kind()) {
      case LOAD ->
          path.push(Objects.requireNonNull(path.locals[((LoadInstruction) instruction).slot()]));
      case STORE -> {
        path.stored = path.pop();
        path.locals[((StoreInstruction) instruction).slot()] = path.stored;
      }
      case INCREMENT -> {
        IncrementInstruction increment = (IncrementInstruction) instruction;
        path.locals[increment.slot()] =
            Arithmetic.apply(
                path,
                Opcode.IADD,
                List.of(
                    Objects.requireNonNull(path.locals[increment.slot()]),
                    Known.ofInt(increment.constant())));
      }
      case CONSTANT -> path.push(constant((ConstantInstruction) instruction));
      case OPERATOR ->
          path.push(Arithmetic.apply(path, opcode, path.pop(Arithmetic.operandCount(opcode))));
      case CONVERT ->
          path.push(Arithmetic.convert(path, (ConvertInstruction) instruction, path.pop()));
      case STACK -> shuffle(path, opcode);
      case BRANCH ->
          branch(path, opcode, method.position(((BranchInstruction) instruction).target()));
      case TABLE_SWITCH ->
          select(
              path,
              ((TableSwitchInstruction) instruction).cases(),
              ((TableSwitchInstruction) instruction).defaultTarget());
      case LOOKUP_SWITCH ->
          select(
              path,
              ((LookupSwitchInstruction) instruction).cases(),
              ((LookupSwitchInstruction) instruction).defaultTarget());
      case FIELD_ACCESS -> specializer.objects.access(path, opcode, (FieldCode) operand(path));
      case ARRAY_LOAD ->
          path.push(specializer.objects.element(path.block, instruction, path.pop(2)));
      case ARRAY_STORE -> specializer.objects.setElement(path, instruction, path.pop(3));
      case TYPE_CHECK ->
          path.push(
              opcode == Opcode.INSTANCEOF
                  ? specializer.objects.isInstance(path.block, path.pop(), (Class<?>) operand(path))
                  : specializer.objects.cast(path.block, path.pop(), (Class<?>) operand(path)));
      case NEW_OBJECT -> path.push(new Variable((Class<?>) operand(path), false));
      case NEW_PRIMITIVE_ARRAY, NEW_REF_ARRAY ->
          path.push(specializer.objects.newArray(path.block, (Class<?>) operand(path), path.pop()));
      case INVOKE -> {
        return specializer.calls.invoke(this, path, (MethodCode.Site) operand(path));
      }
      case RETURN -> {
        // A constructor gives its object, which has replaced the one that it was given.
        returned.add(
            leaving(
                path,
                method.isConstructor()
                    ? path.locals[0]
                    : opcode == Opcode.RETURN ? null : path.pop()));
        return false;
      }
      case THROW_EXCEPTION -> {
        raise(path, path.pop());
        return false;
      }
      default -> throw new CannotSpecialize(instruction + " in " + method);
    }
    return true;
  }

  private Object operand(Path path) {
    return method.operand(path.position - 1);
  }

  private static Known constant(ConstantInstruction instruction) {
    ConstantDesc value = instruction.constantValue();
    return switch (instruction.typeKind()) {
      case INT -> Known.of(int.class, value, 0);
      case LONG -> Known.of(long.class, value, 0);
      case FLOAT -> Known.of(float.class, value, 0);
      case DOUBLE -> Known.of(double.class, value, 0);
      default ->
          instruction.opcode() == Opcode.ACONST_NULL
              ? Known.NULL
              : Known.ofObject(value instanceof ClassDesc type ? ClassCode.resolve(type) : value);
    };
  }

  private static void shuffle(Path path, Opcode opcode) {
    List<Term> top =
        path.popSlots(
            switch (opcode) {
              case POP2, DUP2, DUP2_X1, DUP2_X2 -> 2;
              default -> 1;
            });
    if (opcode == Opcode.POP || opcode == Opcode.POP2) {
      return;
    }
    List<Term> below =
        path.popSlots(
            switch (opcode) {
              case DUP, DUP2 -> 0;
              case DUP_X2, DUP2_X2 -> 2;
              default -> 1;
            });
    top.forEach(path::push);
    below.forEach(path::push);
    if (opcode != Opcode.SWAP) {
      top.forEach(path::push);
    }
  }

  private void branch(Path path, Opcode test, int target) {
    if (test == Opcode.GOTO) {
      path.position = target;
      return;
    }
    List<Term> operands = path.pop(Arithmetic.operandCount(test));
    List<Term> ints =
        operands.size() == 1 ? Narrowing.compared(path, test, operands.getFirst()) : null;
    if (ints != null) {
      ints.forEach(path::push);
      branch(path, Narrowing.onTwoInts(test), target);
      return;
    }
    Boolean taken = Arithmetic.decide(test, operands);
    List<Object> question = Facts.question(test, operands);
    if (taken == null && path.progress.facts().answer(question) instanceof Known answer) {
      taken = answer.number() != 0;
    }
    if (taken != null) {
      path.position = taken ? target : path.position;
      return;
    }
    Block from = path.block;
    path.block = specializer.flow.newBlock();
    Path other = path.copy(specializer.flow.newBlock(), path.progress);
    from.end(new Block.Fork(test, operands, other.block, path.block));
    path.learn(question, Known.ofBoolean(false));
    other.learn(question, Known.ofBoolean(true));
    other.position = target;
    suspend(other);
  }

  private void select(Path path, List<SwitchCase> cases, Label otherwise) {
    Term key = path.pop();
    for (SwitchCase option : cases) {
      if (key.equals(Known.ofInt(option.caseValue()))) {
        path.position = method.position(option.target());
        return;
      }
      if (!(key instanceof Known)) {
        path.push(key);
        path.push(Known.ofInt(option.caseValue()));
        branch(path, Opcode.IF_ICMPEQ, method.position(option.target()));
      }
    }
    path.position = method.position(otherwise);
  }

  /** Throws from the instruction that the path has just passed. Only constants are caught here. */
  void raise(Path path, Term exception) {
    if (!(exception instanceof Known)) {
      specializer.raise(path, exception);
      return;
    }
    int handler = method.handler(path.position - 1, exception.type());
    if (handler < 0) {
      thrown.add(leaving(path, exception));
    } else {
      path.clearStack();
      path.push(exception);
      path.position = handler;
      suspend(path);
    }
  }

  private static Path leaving(Path path, @Nullable Term value) {
    Path left = new Path(0, 1, path.block, path.progress);
    if (value != null) {
      left.push(value);
    }
    return left;
  }
}
