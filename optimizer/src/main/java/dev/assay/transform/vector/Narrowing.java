package dev.assay.transform.vector;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.assay.analysis.BitFacts;
import dev.assay.arith.CastOp;
import dev.assay.arith.KnownBits;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Lists;
import dev.assay.ir.Opcode;
import dev.assay.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds how few bits a pack of integers can be computed in. */
final class Narrowing {

  /** How many bits hold every lane of a pack, read as unsigned and as signed. */
  private record Extent(int unsigned, int signed) {}

  private final PackTree tree;
  private final LongObjectHashMap<Boolean> computable = new LongObjectHashMap<>();
  private final Map<Pack, Extent> extents = new HashMap<>();

  Narrowing(PackTree tree) {
    this.tree = tree;
  }

  /** The width of a pack's integers; 0 for lanes of another type. */
  static int bitsOf(Pack pack) {
    return pack.lanes().getFirst().type() instanceof IntType(int bits) ? bits : 0;
  }

  /** The width to compute a pack in, if only its low {@code demanded} bits are used. */
  int widthFor(Pack pack, int demanded) {
    int full = bitsOf(pack);
    if (!(pack.kind() instanceof Pack.Computed computed)) {
      return pack.isGathered() && demanded >= Byte.SIZE ? demanded : full;
    }
    for (int bits = Byte.SIZE; bits < full; bits *= 2) {
      if (isComputable(pack, bits)
          && (bits >= demanded
              ? !tree.uses(Tactic.FULL_WIDTH)
              : !(computed.actions().getFirst() instanceof Action.Convert)
                  && fits(pack, bits)
                  && tree.uses(Tactic.NARROW_BY_RANGE))) {
        return bits;
      }
    }
    return full;
  }

  /** The width in which comparing two packs gives the same answers. */
  int widthToCompare(Pack left, Pack right, List<Action> compares) {
    int full = bitsOf(left);
    boolean anySigned =
        Lists.anyMatch(
            compares,
            action -> action instanceof Action.CompareInts test && test.predicate().isSigned());
    for (int bits = Byte.SIZE; bits < full; bits *= 2) {
      boolean sameOrder =
          (fitsSigned(left, bits) && fitsSigned(right, bits))
              || (!anySigned && fitsUnsigned(left, bits) && fitsUnsigned(right, bits));
      if (sameOrder
          && isComputable(left, bits)
          && isComputable(right, bits)
          && !tree.uses(Tactic.FULL_WIDTH)) {
        return bits;
      }
    }
    return full;
  }

  /** Whether extending the low bits of each lane gives the lane. */
  boolean fits(Pack pack, int bits) {
    return fitsUnsigned(pack, bits) || fitsSigned(pack, bits);
  }

  boolean fitsUnsigned(Pack pack, int bits) {
    return extent(pack).unsigned() <= bits;
  }

  /** Whether a pack multiplies 64-bit lanes that are both extended from 32 bits in the same way. */
  boolean isLongMultiply(Pack pack, Action action, int bits) {
    return bits == Long.SIZE
        && action.equals(new Action.Binary(Opcode.MUL))
        && pack.operands().size() == 2
        && (Lists.allMatch(pack.operands(), operand -> fitsUnsigned(operand, Integer.SIZE))
            || Lists.allMatch(pack.operands(), operand -> fitsSigned(operand, Integer.SIZE)));
  }

  private boolean fitsSigned(Pack pack, int bits) {
    return extent(pack).signed() <= bits;
  }

  /** Whether the low bits of a pack can be had without computing it, or a part of it, in more. */
  private boolean isComputable(Pack pack, int bits) {
    if (!(pack.kind() instanceof Pack.Computed computed)) {
      return true;
    }
    long key = pack.at(bits);
    Boolean known = computable.get(key);
    if (known == null) {
      known = Lists.allMatch(computed.actions(), action -> isComputable(pack, action, bits));
      computable.put(key, known);
    }
    return known;
  }

  private boolean isComputable(Pack pack, Action action, int bits) {
    if (action instanceof Action.Convert convert) {
      return convert.isExtension() || convert.op() == CastOp.TRUNC;
    }
    List<Pack> operands =
        action instanceof Action.Choose ? pack.operands().subList(1, 3) : pack.operands();
    boolean exact =
        switch (action) {
          case Action.Binary(Opcode opcode) ->
              switch (opcode) {
                case ADD, SUB, MUL, AND, OR, XOR -> true;
                case SHL -> shiftsLessThan(operands.get(1), bits);
                case LSHR ->
                    shiftsLessThan(operands.get(1), bits) && fitsUnsigned(operands.get(0), bits);
                case ASHR ->
                    shiftsLessThan(operands.get(1), bits)
                        && (fitsSigned(operands.get(0), bits)
                            || fitsUnsigned(operands.get(0), bits));
                default -> false;
              };
          case Action.Apply(Intrinsic intrinsic) ->
              switch (intrinsic) {
                case SMIN, SMAX, ABS ->
                    Lists.allMatch(operands, operand -> fitsSigned(operand, bits));
                case UMIN, UMAX -> Lists.allMatch(operands, operand -> fitsUnsigned(operand, bits));
                default -> false;
              };
          case Action.Choose _ -> true;
          default -> false;
        };
    return exact && Lists.allMatch(operands, operand -> isComputable(operand, bits));
  }

  /**
   * What does the work of an action in fewer bits: the top bit of those may no longer be a sign.
   */
  Action narrowed(Pack pack, Action action, int bits) {
    return action.equals(new Action.Binary(Opcode.ASHR))
            && fitsUnsigned(pack.operands().getFirst(), bits)
        ? new Action.Binary(Opcode.LSHR)
        : action;
  }

  private static boolean shiftsLessThan(Pack counts, int bits) {
    return Lists.allMatch(
        counts.lanes(), count -> BitFacts.of(count).unsignedMax().limited(bits) < bits);
  }

  private Extent extent(Pack pack) {
    return extents.computeIfAbsent(
        pack,
        _ -> {
          int full = bitsOf(pack);
          int unsigned = 0;
          int signed = 0;
          for (Value lane : pack.lanes()) {
            Form form = Form.of(lane);
            int magnitude =
                form != null && form.action().equals(new Action.Apply(Intrinsic.ABS))
                    ? full + 1 - BitFacts.signBits(form.operand(0))
                    : full;
            KnownBits known = BitFacts.of(lane);
            unsigned = Math.max(unsigned, Math.min(magnitude, full - known.minLeadingZeros()));
            signed =
                Math.max(
                    signed, Math.min(magnitude + 1, full + 1 - BitFacts.signBits(lane, known)));
            if (Math.min(unsigned, signed) > full / 2) {
              return new Extent(full, full);
            }
          }
          return new Extent(unsigned, signed);
        });
  }
}
