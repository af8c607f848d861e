package dev.assay.analysis.count;

import dev.assay.analysis.scev.Conjunct;
import dev.assay.arith.FloatPredicate;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.Argument;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.Constant;
import dev.assay.ir.FloatCompare;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Load;
import dev.assay.ir.MetadataValue;
import dev.assay.ir.NullConstant;
import dev.assay.ir.Phi;
import dev.assay.ir.PointerType;
import dev.assay.ir.Select;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Describes what a condition tests, in words that {@link Weights} has numbers for. */
final class ConditionCues {
  private static final int MAX_DEPTH = 3;
  private static final int LARGE_BITS = 8;

  private ConditionCues() {}

  /** The cues for a condition's having the value {@code holds}. */
  static Set<String> of(Value condition, boolean holds) {
    Set<String> cues = new LinkedHashSet<>();
    add(cues, condition, holds, 0);
    return cues;
  }

  private static void add(Set<String> cues, Value condition, boolean holds, int depth) {
    List<Conjunct> parts = depth < MAX_DEPTH ? Conjunct.partsOf(condition, holds) : List.of();
    if (!parts.isEmpty()) {
      if (parts.size() > 1) {
        cues.add("test.all");
      }
      parts.forEach(part -> add(cues, part.condition(), part.holds(), depth + 1));
    } else if (condition instanceof IntCompare test) {
      addCompare(cues, test, holds ? test.predicate() : test.predicate().inverse());
    } else if (condition instanceof FloatCompare test) {
      FloatPredicate predicate = holds ? test.predicate() : test.predicate().inverse();
      switch (predicate) {
        case OEQ, UEQ -> cues.add("test.float.equal");
        case OLT, OLE, OGT, OGE ->
            cues.add(
                test.right() instanceof Constant
                    ? "test.float.beyond-constant"
                    : "test.float.ordered");
        default -> {}
      }
    } else if (holds && Conjunct.partsOf(condition, false).isEmpty()) {
      cues.add("test.flag." + source(condition));
    }
  }

  /** Only one of two opposite outcomes needs cues: the equal one, or the lesser. */
  private static void addCompare(Set<String> cues, IntCompare test, IntPredicate predicate) {
    if (predicate != IntPredicate.EQ && !predicate.isLess()) {
      return;
    }
    String relation =
        test.left().type() instanceof PointerType
            ? (predicate == IntPredicate.EQ ? "same-pointer" : "lower-pointer")
            : predicate == IntPredicate.EQ ? "equal" : predicate.isSigned() ? "less" : "below";
    String cue = "test." + relation + "." + limit(test.right());
    cues.add(cue);
    cues.add(cue + "." + source(test.left()));
    if (!(test.right() instanceof Constant) && !test.predicate().isEquality()) {
      cues.add(predicate.isStrict() ? "test.strictly" : "test.at-most");
    }
  }

  private static String limit(Value value) {
    if (value instanceof IntConstant constant) {
      return constant.isZero()
          ? "zero"
          : constant.isOne()
              ? "one"
              : constant.value().isNegative()
                  ? "negative"
                  : constant.value().activeBits() > LARGE_BITS ? "large" : "small";
    }
    return value instanceof NullConstant ? "null" : "variable";
  }

  /** Where a value comes from, behind any casts. */
  static String source(Value value) {
    Value origin = value;
    for (int i = 0; i < MAX_DEPTH && origin instanceof Cast cast; i++) {
      origin = cast.value();
    }
    return switch (origin) {
      case Load load -> load.type().equals(Type.I8) ? "byte" : "load";
      case CallSite call ->
          call.intrinsic() != null
              ? "sum"
              : EdgeCues.role(call).equals("allocates") ? "allocation" : "call";
      case Phi _, Select _ -> "choice";
      case IntBinary binary -> binary.op().isBitwise() ? "bits" : "sum";
      case Argument _ -> "argument";
      case Instruction _, Constant _, InlineAsm _, MetadataValue _ -> "other";
    };
  }
}
