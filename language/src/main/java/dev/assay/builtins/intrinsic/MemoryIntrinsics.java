package dev.assay.builtins.intrinsic;

import dev.assay.arith.NarrowInt;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Type;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.semantics.Lifting;
import dev.assay.semantics.ScalarOp;
import dev.assay.semantics.VarArgs;
import org.jspecify.annotations.Nullable;

/**
 * The intrinsics that copy and fill memory, or work on pointers, the stack and {@code va_list}s.
 */
public final class MemoryIntrinsics {
  private MemoryIntrinsics() {}

  public static @Nullable Builtin bind(Machine machine, CallSite call) {
    Site site = new Site(call);
    return switch (site.name()) {
      case "memcpy", "memcpy.inline", "memcpy.element.unordered.atomic" ->
          observed(machine, call, a -> copy(machine, a, false));
      case "memmove", "memmove.element.unordered.atomic" ->
          observed(machine, call, a -> copy(machine, a, true));
      case "memset", "memset.inline", "memset.element.unordered.atomic" ->
          observed(machine, call, a -> fill(machine, a));
      case "experimental.memset.pattern" -> a -> repeat(machine, site.type(1), a);
      case "ptrmask" -> a -> Lifting.lanewise(a, lane -> mask(machine, site, lane[0], lane[1]));
      case "load.relative" -> a -> loadRelative(machine, a[0], a[1], site.type(1));
      case "stacksave" -> _ -> Pointer.without(machine.stack().mark());
      case "stackrestore" ->
          a -> {
            machine
                .stack()
                .restore(
                    Site.address(machine, a[0], "the saved stack").address(), machine.current());
            return Values.VOID;
          };
      case "va_copy" ->
          a -> {
            new VarArgs(machine)
                .copy(
                    Site.address(machine, a[0], "the va_list"),
                    Site.address(machine, a[1], "the va_list"));
            return Values.VOID;
          };
      default -> null;
    };
  }

  private static Builtin observed(Machine machine, CallSite call, Builtin transfer) {
    if (!(call instanceof Call plain && plain.isVolatile())) {
      return transfer;
    }
    return arguments -> {
      Object result = transfer.call(arguments);
      if (Site.count(machine, arguments[2], "the length") != 0) {
        machine.externals().volatileBlock();
      }
      return result;
    };
  }

  private static Object copy(Machine machine, Object[] arguments, boolean mayOverlap) {
    long length = Site.count(machine, arguments[2], "the length");
    if (length != 0) {
      machine
          .memory()
          .copy(
              Site.address(machine, arguments[0], "the destination"),
              Site.address(machine, arguments[1], "the source"),
              length,
              mayOverlap);
    }
    return Values.VOID;
  }

  private static Object fill(Machine machine, Object[] arguments) {
    long length = Site.count(machine, arguments[2], "the length");
    if (length != 0) {
      machine
          .memory()
          .fill(Site.address(machine, arguments[0], "the destination"), arguments[1], length);
    }
    return Values.VOID;
  }

  private static Object repeat(Machine machine, Type type, Object[] arguments) {
    long count = Site.count(machine, arguments[2], "the count");
    long size = machine.geometry().allocSize(type);
    for (long i = 0; i != count && size != 0; i++) {
      machine
          .memory()
          .store(
              Site.address(machine, arguments[0], "the destination").plus(i * size),
              type,
              arguments[1],
              1);
    }
    return Values.VOID;
  }

  private static Object mask(Machine machine, Site site, Object base, Object mask) {
    int width = machine.geometry().bits(site.result().scalar());
    int indexWidth = machine.geometry().bits(site.type(1).scalar());
    ScalarOp masking =
        new ScalarOp() {
          @Override
          public Object apply(Machine unused, Object[] operands) {
            Pointer pointer = (Pointer) operands[0];
            long cleared =
                NarrowInt.truncate(
                    pointer.address() & ~Values.bits(operands[1], indexWidth).low(),
                    Math.min(indexWidth, 64));
            if (cleared != 0 && pointer.object().hasChosenAddress()) {
              machine.choices().follow();
            }
            return pointer.plus(-cleared);
          }

          @Override
          public int resultWidth() {
            return width;
          }

          @Override
          public boolean mayBePoison(Object[] operands) {
            return false;
          }
        };
    return Lifting.scalar(machine, masking, base, mask);
  }

  /** A table of 32-bit distances from its own start, which may lead into other objects. */
  private static Object loadRelative(
      Machine machine, Object table, Object offset, Type offsetType) {
    Pointer base = Site.address(machine, table, "the table");
    long position =
        Values.bits(
                machine.choices().require(offset, "the offset"),
                machine.geometry().bits(offsetType))
            .signedLong();
    int distance =
        (int)
            Site.count(
                machine,
                machine.memory().load(base.plus(position), Type.I32, 1),
                "the table's entry");
    int width = machine.layout().pointerBits(0);
    return machine
        .addresses()
        .toPointer(NarrowInt.truncate(base.address() + distance, width), width);
  }
}
