package dev.assay.builtins.intrinsic;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.FloatOp;
import dev.assay.arith.FloatPredicate;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.semantics.Conversion;
import dev.assay.semantics.FloatArithmetic;
import dev.assay.semantics.FloatComparison;
import dev.assay.semantics.FloatNegation;
import dev.assay.semantics.IntArithmetic;
import dev.assay.semantics.IntComparison;
import dev.assay.semantics.LaneOp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The instructions and intrinsics that {@code llvm.vp} and {@code llvm.experimental.constrained}
 * repeat with more arguments.
 */
final class WrappedOperations {
  private static final String CONSTRAINED = "experimental.constrained.";

  private WrappedOperations() {}

  /** No run changes the rounding mode or reads the exception flags, so these are the plain ones. */
  static List<LaneOp> constrained(Site site) {
    if (!site.name().startsWith(CONSTRAINED)) {
      return List.of();
    }
    boolean directed =
        site.words().stream().anyMatch(word -> word.matches("round\\.(?!dynamic$|tonearest$).*"));
    return directed ? List.of() : find(site.unwrapped(CONSTRAINED));
  }

  /**
   * The operation of a site that has been {@linkplain Site#unwrapped unwrapped}, if there is one.
   */
  static List<LaneOp> find(Site site) {
    if (site.call().argumentCount() == 0
        || site.type(0).scalar() instanceof PointerType
        || site.result().scalar() instanceof PointerType) {
      return List.of();
    }
    LaneOp instruction = instruction(site, site.type(0));
    return instruction != null ? List.of(instruction) : LaneIntrinsics.find(site);
  }

  private static @Nullable LaneOp instruction(Site site, Type type) {
    String name = site.name();
    int flags = site.flags();
    for (IntOp op : IntOp.values()) {
      if (op.keyword().equals(name)) {
        return new IntArithmetic(op, Flags.NONE, type);
      }
    }
    for (FloatOp op : FloatOp.values()) {
      if (op.keyword().equals(name)) {
        return new FloatArithmetic(op, flags, type);
      }
    }
    for (CastOp op : CastOp.values()) {
      if (op.keyword().equals(name)) {
        return new Conversion(op, flags, type, site.result());
      }
    }
    for (IntPredicate predicate : IntPredicate.values()) {
      if (name.equals("icmp") && site.words().contains(predicate.keyword())) {
        return new IntComparison(predicate, Flags.NONE, type);
      }
    }
    for (FloatPredicate predicate : FloatPredicate.values()) {
      if (name.startsWith("fcmp") && site.words().contains(predicate.keyword())) {
        return new FloatComparison(predicate, flags, type);
      }
    }
    return name.equals("fneg") ? new FloatNegation(flags, type) : null;
  }
}
