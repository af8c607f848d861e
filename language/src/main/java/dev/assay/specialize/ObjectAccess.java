package dev.assay.specialize;

import dev.assay.specialize.Operation.Effect;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.Collections;
import java.util.List;

/** Fields, arrays and type tests, folded for objects that are constant or virtual. */
final class ObjectAccess {
  private final Access access;

  ObjectAccess(Access access) {
    this.access = access;
  }

  void access(Path path, Opcode opcode, FieldCode field) {
    List<Term> operands =
        path.pop(opcode == Opcode.GETSTATIC ? 0 : opcode == Opcode.PUTFIELD ? 2 : 1);
    Term holder = operands.isEmpty() ? Known.NULL : operands.getFirst();
    if (holder instanceof Virtual record) {
      path.push(record.parts().get(ClassCode.of(record.type()).components().indexOf(field)));
    } else if (!(field.constant
        && holder instanceof Known known
        && (known.value() != null || operands.isEmpty()))) {
      Operation operation = access.field(opcode, field.field, operands);
      if (opcode == Opcode.PUTFIELD) {
        path.change(operation);
      } else {
        path.push(operands.isEmpty() ? path.block.add(operation) : path.compute(field, operation));
      }
    } else if (opcode != Opcode.PUTFIELD) {
      path.push(field.read(known.value()));
    } else if (field.type() != boolean.class) {
      // A flag only notes that the code after it was needed, and that code is being generated.
      throw new CannotSpecialize("a store to the constant " + field.field);
    }
  }

  Term element(Block block, Instruction load, List<Term> operands) {
    Term array = operands.getFirst();
    if (operands.getLast() instanceof Known index && index.number() >= 0) {
      if (array instanceof Virtual virtual && index.number() < virtual.parts().size()) {
        return virtual.parts().get((int) index.number());
      }
      if (array instanceof Known known
          && known.stableDimensions() > 0
          && index.number() < known.length()) {
        return known.element((int) index.number());
      }
    }
    Class<?> type = arrayType(array, ((ArrayLoadInstruction) load).typeKind());
    return block.add(
        new Operation(
            access.nameable(type.getComponentType()),
            Effect.READS,
            operands,
            List.of(type, int.class),
            code -> code.with(load)));
  }

  /** A virtual array may be changed only by a method whose callers no longer read it. */
  void setElement(Path path, Instruction store, List<Term> operands) {
    if (!(operands.getFirst() instanceof Virtual array)) {
      path.block.add(
          new Operation(
              void.class,
              Effect.WRITES,
              operands,
              List.of(
                  arrayType(operands.getFirst(), ((ArrayStoreInstruction) store).typeKind()),
                  int.class,
                  Object.class),
              code -> code.with(store)));
    } else if (operands.get(1) instanceof Known index) {
      path.replace(
          array,
          array.withParts(i -> i == index.number() ? operands.getLast() : array.parts().get(i)));
    } else {
      throw new CannotSpecialize("a store at a varying index of a virtual array");
    }
  }

  /** A join or a method handle may have lost the type. */
  private Class<?> arrayType(Term array, TypeKind element) {
    return array.type().isArray() && access.canName(array.type())
        ? array.type()
        : ClassCode.resolve(element.upperBound().arrayType());
  }

  /** Arrays of bytes are memory, which must keep its identity. */
  Term newArray(Block block, Class<?> type, Term length) {
    if (length instanceof Known count && (type == long[].class || type == Object[].class)) {
      return new Virtual(
          type,
          Collections.nCopies(
              (int) count.number(), type == long[].class ? Known.ofLong(0) : Known.NULL));
    }
    return block.add(
        new Operation(
            type,
            Effect.WRITES,
            List.of(length),
            List.of(int.class),
            code -> allocate(code, type)));
  }

  static void allocate(CodeBuilder code, Class<?> arrayType) {
    Class<?> element = arrayType.getComponentType();
    if (element.isPrimitive()) {
      code.newarray(TypeKind.from(element));
    } else {
      code.anewarray(Access.describe(element));
    }
  }

  Term isInstance(Block block, Term object, Class<?> type) {
    if (object instanceof Known || object instanceof Virtual) {
      return Known.ofBoolean(!object.equals(Known.NULL) && type.isAssignableFrom(object.type()));
    }
    return block.add(
        access.canName(type)
            ? Operation.pure(
                int.class, List.of(object), code -> code.instanceOf(Access.describe(type)))
            : Operation.pure(
                int.class,
                List.of(Known.ofObject(type), object),
                code ->
                    code.invokevirtual(
                        ConstantDescs.CD_Class,
                        "isInstance",
                        MethodTypeDesc.of(ConstantDescs.CD_boolean, ConstantDescs.CD_Object))));
  }

  Term cast(Block block, Term object, Class<?> type) {
    return object.equals(Known.NULL)
            || type.isAssignableFrom(object.type())
            || !access.canName(type)
        ? object
        : block.add(new Operation(type, Effect.NONE, List.of(object), List.of(type), _ -> {}));
  }

  Term unbox(Block block, Term box) {
    return box.opened() instanceof Virtual virtual && virtual.type() == Long.class
        ? virtual.parts().getFirst()
        : block.add(
            new Operation(
                long.class,
                Effect.NONE,
                List.of(box),
                List.of(Long.class),
                code ->
                    code.invokevirtual(
                        ConstantDescs.CD_Long,
                        "longValue",
                        MethodTypeDesc.of(ConstantDescs.CD_long))));
  }
}
