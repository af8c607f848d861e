package dev.assay.specialize;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import java.lang.classfile.Attributes;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A method or constructor, decoded if it can be inlined. */
final class MethodCode {
  /** A call site, with the class that it names. */
  record Site(Class<?> owner, String signature, MethodCode named, Opcode opcode) {}

  final Executable member;
  final String name;
  final MethodType type;
  final boolean isStatic;
  final List<Instruction> instructions = new ArrayList<>();
  final int maxLocals;
  final int maxStack;

  /** Boundaries are not, nor are loops unless they are to be unrolled. */
  final boolean inlinable;

  private final Map<Label, Integer> positions = new HashMap<>();
  private final List<ExceptionCatch> handlers;

  /** What each instruction names, once it has been looked up. */
  private final @Nullable Object[] operands;

  MethodCode(Executable member, @Nullable MethodModel model) {
    CodeAttribute code =
        model == null || ClassCode.annotation(model, TruffleBoundary.class) != null
            ? null
            : model.findAttribute(Attributes.code()).orElse(null);
    this.member = member;
    this.name = member instanceof Method ? member.getName() : ConstantDescs.INIT_NAME;
    this.type = typeOf(member);
    this.isStatic = Modifier.isStatic(member.getModifiers());
    this.maxLocals = code == null ? 0 : code.maxLocals();
    this.maxStack = code == null ? 0 : code.maxStack();
    this.handlers = code == null ? List.of() : code.exceptionHandlers();
    this.inlinable =
        model != null
            && code != null
            && decode(code, ClassCode.annotation(model, ExplodeLoop.class) != null);
    this.operands = new Object[instructions.size()];
  }

  static MethodType typeOf(Executable member) {
    return MethodType.methodType(
        member instanceof Method method ? method.getReturnType() : void.class,
        member.getParameterTypes());
  }

  private boolean decode(CodeAttribute code, boolean unrolls) {
    for (CodeElement element : code) {
      if (element instanceof LabelTarget target) {
        positions.put(target.label(), instructions.size());
      } else if (element instanceof Instruction instruction) {
        if (instruction instanceof InvokeDynamicInstruction
            || (!unrolls
                && instruction instanceof BranchInstruction branch
                && positions.containsKey(branch.target()))) {
          return false;
        }
        instructions.add(instruction);
      }
    }
    return true;
  }

  Class<?> owner() {
    return member.getDeclaringClass();
  }

  boolean isConstructor() {
    return !(member instanceof Method);
  }

  int position(Label label) {
    return Objects.requireNonNull(positions.get(label));
  }

  /** Where an exception that is thrown at the position is caught, or -1. */
  int handler(int at, Class<?> thrown) {
    for (ExceptionCatch handler : handlers) {
      if (position(handler.tryStart()) <= at
          && at < position(handler.tryEnd())
          && handler
              .catchType()
              .map(caught -> ClassCode.resolve(caught.asSymbol()).isAssignableFrom(thrown))
              .orElse(true)) {
        return position(handler.handler());
      }
    }
    return -1;
  }

  /** The {@link Site}, {@link FieldCode} or {@link Class} that the instruction names. */
  Object operand(int at) {
    Object known = operands[at];
    if (known == null) {
      known = lookUp(instructions.get(at));
      operands[at] = known;
    }
    return known;
  }

  private static Object lookUp(Instruction instruction) {
    if (instruction instanceof InvokeInstruction call) {
      Class<?> owner = ClassCode.resolve(call.owner().asSymbol());
      String signature = call.name().stringValue() + call.type().stringValue();
      return new Site(owner, signature, ClassCode.of(owner).method(signature), call.opcode());
    }
    if (instruction instanceof FieldInstruction access) {
      return ClassCode.of(ClassCode.resolve(access.owner().asSymbol()))
          .field(access.name().stringValue());
    }
    return ClassCode.resolve(
        instruction instanceof TypeCheckInstruction check
            ? check.type().asSymbol()
            : instruction instanceof NewObjectInstruction made
                ? made.className().asSymbol()
                : instruction instanceof NewPrimitiveArrayInstruction array
                    ? array.typeKind().upperBound().arrayType()
                    : ((NewReferenceArrayInstruction) instruction)
                        .componentType()
                        .asSymbol()
                        .arrayType());
  }

  @Override
  public String toString() {
    return owner().getName() + "." + name;
  }
}
