package dev.assay.semantics;

import dev.assay.arith.WideInt;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.DataLayout;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Memory;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Variadic arguments in memory. Clang reads a {@code va_list} with inline code, so it must have the
 * target's layout. The list says that no register is left, which sends all to the stack area.
 */
public final class VarArgs {
  private final Machine machine;
  private final Convention convention;
  private final int slot;

  /**
   * Whether the code generator has rules of its own for other arguments, which the IR does not
   * show.
   */
  private final boolean onlySmallScalars;

  /** The size of a {@code va_list}, and where it keeps the pointer to the next stack argument. */
  private enum Convention {
    X86_64(24, 8),
    AARCH64(32, 0),
    SYSTEM_Z(32, 16),
    POWERPC(12, 4),
    POINTER(0, 0);

    final int size;
    final int cursor;

    Convention(int size, int cursor) {
      this.size = size;
      this.cursor = cursor;
    }
  }

  public VarArgs(Machine machine) {
    String triple = machine.program().module().triple();
    this.machine = machine;
    this.slot = machine.layout().pointerBits(0) / 8;
    this.convention = conventionOf(triple, slot);
    this.onlySmallScalars =
        convention == Convention.POWERPC
            || Stream.of("mips", "riscv32", "sparc", "wasm").anyMatch(triple::startsWith);
  }

  private static Convention conventionOf(String triple, int slot) {
    if (triple.contains("windows") || triple.contains("aix")) {
      return Convention.POINTER;
    }
    if (slot != 8) {
      return triple.startsWith("powerpc") ? Convention.POWERPC : Convention.POINTER;
    }
    if (triple.startsWith("aarch64") && !triple.contains("apple")) {
      return Convention.AARCH64;
    }
    return triple.startsWith("x86_64")
        ? Convention.X86_64
        : triple.startsWith("s390x") ? Convention.SYSTEM_Z : Convention.POINTER;
  }

  /** Lays arguments out in a stack object that the call must release. */
  public Pointer pack(List<Type> types, List<AttributeSet> attributes, List<Object> values) {
    long[] offsets = new long[types.size()];
    long size = 0;
    for (int i = 0; i < offsets.length; i++) {
      Type type = Objects.requireNonNullElse(attributes.get(i).byValueType(), types.get(i));
      if (onlySmallScalars
          && (attributes.get(i).byValueType() != null
              || attributes.get(i).has(AttributeKind.INREG)
              || machine.geometry().allocSize(type) > Long.BYTES)) {
        throw Fault.unsupported("a variadic struct or wide scalar on this target");
      }
      offsets[i] = DataLayout.alignUp(size, alignment(type));
      size = offsets[i] + DataLayout.alignUp(machine.geometry().allocSize(type), slot);
    }
    Pointer area = machine.stack().allocateListed(size, 64, "variadic arguments").start();
    for (int i = 0; i < offsets.length; i++) {
      Type copied = attributes.get(i).byValueType();
      if (copied == null) {
        store(area.plus(offsets[i]), types.get(i), attributes.get(i), values.get(i));
      } else {
        machine
            .memory()
            .copy(
                area.plus(offsets[i]),
                (Pointer) machine.choices().require(values.get(i), "the byval argument"),
                machine.geometry().allocSize(copied),
                false);
      }
    }
    return area;
  }

  private void store(Pointer place, Type type, AttributeSet attributes, Object value) {
    boolean signed = attributes.has(AttributeKind.SIGNEXT);
    if ((signed || attributes.has(AttributeKind.ZEROEXT))
        && value instanceof Long bits
        && type instanceof IntType integer
        && integer.bits() < 8 * slot) {
      machine
          .memory()
          .store(
              place,
              new IntType(8 * slot),
              Values.of(WideInt.of(integer.bits(), bits).extend(8 * slot, signed)),
              1);
    } else {
      machine.memory().store(place.plus(padding(type)), type, value, 1);
    }
  }

  /** {@code llvm.va_start}. */
  public void start(Pointer list, Pointer area) {
    Memory memory = machine.memory();
    memory.fill(list, 0L, convention.size);
    if (convention == Convention.X86_64) {
      memory.store(list, Type.I32, 48L, 1);
      memory.store(list.plus(4), Type.I32, 304L, 1);
    } else if (convention == Convention.SYSTEM_Z) {
      memory.store(list, Type.I64, 5L, 1);
      memory.store(list.plus(8), Type.I64, 4L, 1);
    } else if (convention == Convention.POWERPC) {
      memory.fill(list, 8L, 2);
    }
    memory.store(list.plus(convention.cursor), Type.PTR, area, 1);
  }

  /** {@code llvm.va_copy}. */
  public void copy(Pointer to, Pointer from) {
    machine.memory().copy(to, from, Math.max(convention.size, slot), true);
  }

  /** Takes the next argument from the {@code va_list} at {@code list}. */
  public Object next(Pointer list, Type type) {
    Pointer place = list.plus(convention.cursor);
    Pointer cursor =
        (Pointer)
            machine.choices().require(machine.memory().load(place, Type.PTR, 1), "the va_list");
    Pointer argument = cursor.plus(-cursor.address() & (alignment(type) - 1));
    machine
        .memory()
        .store(
            place,
            Type.PTR,
            argument.plus(DataLayout.alignUp(machine.geometry().allocSize(type), slot)),
            1);
    return machine.memory().load(argument.plus(padding(type)), type, 1);
  }

  /** Whether the caller passes a pointer to a copy in place of a value of this type. */
  public boolean passesByAddress(Type type) {
    return convention == Convention.SYSTEM_Z && machine.geometry().allocSize(type) > slot;
  }

  /** The address of a {@code va_list}, given the argument that passes it to {@code vprintf}. */
  public Pointer listOfArgument(Pointer argument) {
    if (convention != Convention.POINTER) {
      return argument;
    }
    Pointer list = machine.stack().allocateListed(slot, slot, "va_list").start();
    machine.memory().store(list, Type.PTR, argument, 1);
    return list;
  }

  /** On a big-endian target, a small scalar lies at the end of its slot. */
  private long padding(Type type) {
    return machine.layout().isBigEndian() && !type.isAggregate()
        ? Math.max(0, slot - machine.geometry().allocSize(type))
        : 0;
  }

  private long alignment(Type type) {
    return Math.max(slot, machine.layout().abiAlignment(type));
  }
}
