package dev.assay.semantics;

import dev.assay.ir.AttributeSet;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Type;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Memory;
import dev.assay.runtime.Pointer;
import java.util.List;
import java.util.Objects;

/**
 * Variadic arguments in memory. Clang reads a {@code va_list} with inline code, so it must have the
 * target's layout. The list says that no register is left, which sends all to the stack area.
 */
public final class VarArgs {
  private final Machine machine;
  private final Convention convention;
  private final int slot;

  /** The size of a {@code va_list}, and where it keeps the pointer to the next stack argument. */
  private enum Convention {
    X86_64(24, 8),
    AARCH64(32, 0),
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
    this.convention =
        triple.contains("windows") || slot != 8
            ? Convention.POINTER
            : triple.startsWith("x86_64")
                ? Convention.X86_64
                : triple.startsWith("aarch64") && !triple.contains("apple")
                    ? Convention.AARCH64
                    : Convention.POINTER;
  }

  /** Lays arguments out in a stack object that the call must release. */
  public Pointer pack(List<Type> types, List<AttributeSet> attributes, List<Object> values) {
    long[] offsets = new long[types.size()];
    long size = 0;
    for (int i = 0; i < offsets.length; i++) {
      Type type = Objects.requireNonNullElse(attributes.get(i).byValueType(), types.get(i));
      offsets[i] = DataLayout.alignUp(size, alignment(type));
      size = offsets[i] + DataLayout.alignUp(machine.geometry().allocSize(type), slot);
    }
    Pointer area = machine.stack().allocateListed(size, 64, "variadic arguments").start();
    for (int i = 0; i < offsets.length; i++) {
      Type copied = attributes.get(i).byValueType();
      if (copied == null) {
        machine.memory().store(area.plus(offsets[i]), types.get(i), values.get(i), 1);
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

  /** {@code llvm.va_start}. */
  public void start(Pointer list, Pointer area) {
    Memory memory = machine.memory();
    memory.fill(list, 0L, convention.size);
    if (convention == Convention.X86_64) {
      memory.store(list, Type.I32, 48L, 1);
      memory.store(list.plus(4), Type.I32, 304L, 1);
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
    return machine.memory().load(argument, type, 1);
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

  private long alignment(Type type) {
    return Math.max(slot, machine.layout().abiAlignment(type));
  }
}
