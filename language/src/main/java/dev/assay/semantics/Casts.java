package dev.assay.semantics;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.runtime.Addresses;
import dev.assay.runtime.BitFields;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Geometry;
import dev.assay.runtime.Machine;

/** Casts of whole values. Those among integers and floats are {@link Conversion}s. */
final class Casts {
  private Casts() {}

  /** Whether the cast is a {@link Conversion}. */
  static boolean isConversion(CastOp op) {
    return switch (op) {
      case PTRTOINT, PTRTOADDR, INTTOPTR, BITCAST, ADDRSPACECAST -> false;
      case TRUNC, ZEXT, SEXT, FPTRUNC, FPEXT, FPTOUI, FPTOSI, UITOFP, SITOFP -> true;
    };
  }

  /** For a cast without flags. */
  static Builtin bind(Machine machine, CastOp op, Type from, Type to) {
    Geometry geometry = machine.geometry();
    int fromWidth = geometry.bits(from.scalar());
    int toWidth = geometry.bits(to.scalar());
    Addresses addresses = machine.addresses();
    return switch (op) {
      case PTRTOINT, PTRTOADDR ->
          operands ->
              Lifting.lanewise(
                  operands,
                  lane ->
                      resize(
                          machine,
                          addresses.toInteger(lane[0], fromWidth, op == CastOp.PTRTOINT),
                          fromWidth,
                          toWidth));
      case INTTOPTR ->
          operands ->
              Lifting.lanewise(
                  operands,
                  lane ->
                      addresses.toPointer(resize(machine, lane[0], fromWidth, toWidth), toWidth));
      case ADDRSPACECAST ->
          operands -> {
            if (fromWidth != toWidth) {
              throw Fault.unsupported("addrspacecast between pointers of different sizes");
            }
            return operands[0];
          };
      case BITCAST -> operands -> bitcast(geometry, operands[0], from, to);
      case TRUNC, ZEXT, SEXT, FPTRUNC, FPEXT, FPTOUI, FPTOSI, UITOFP, SITOFP ->
          operands -> Lifting.apply(machine, new Conversion(op, Flags.NONE, from, to), operands);
    };
  }

  private static Object bitcast(Geometry geometry, Object value, Type from, Type to) {
    Object[] lanes = value instanceof Object[] vector ? vector : new Object[] {value};
    int fromWidth = geometry.bits(from.scalar());
    int toWidth = geometry.bits(to.scalar());
    Object[] result =
        fromWidth == toWidth
            ? lanes
            : BitFields.regroup(lanes, fromWidth, toWidth, geometry.layout().isBigEndian());
    return to instanceof VectorType ? result : result[0];
  }

  private static Object resize(Machine machine, Object scalar, int from, int to) {
    return from == to
        ? scalar
        : Lifting.scalar(
            machine,
            new Conversion(
                from < to ? CastOp.ZEXT : CastOp.TRUNC,
                Flags.NONE,
                new IntType(from),
                new IntType(to)),
            scalar);
  }
}
