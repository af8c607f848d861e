package dev.assay.analysis;

import dev.assay.arith.CastOp;
import dev.assay.arith.Flags;
import dev.assay.arith.IntOp;
import dev.assay.ir.Cast;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Gep;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntConstant;
import dev.assay.ir.IntType;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A pointer as a base, plus a sum of scaled indices, plus a constant. The arithmetic wraps at the
 * index width. It holds wherever the pointer is not poison.
 */
public final class Address {
  private static final int MAX_STEPS = 64;
  private static final int MAX_INDEX_DEPTH = 6;

  /** An integer, extended to the index width if it is narrower. */
  public record Index(Value value, boolean signed) {}

  private final Value base;
  private final long offset;
  private final Map<Index, Long> terms;
  private final int indexBits;

  /** That of all but the offset; 0 until it is first needed. */
  private int hash;

  private Address(Value base, long offset, Map<Index, Long> terms, int indexBits) {
    this.base = base;
    this.offset = offset;
    this.terms = terms;
    this.indexBits = indexBits;
  }

  public Value base() {
    return base;
  }

  public long offset() {
    return offset;
  }

  /** The stride in bytes of each variable index. */
  public Map<Index, Long> terms() {
    return terms;
  }

  public static Address of(Value pointer, DataLayout layout) {
    Sum sum = new Sum(layout.indexType(pointer.type()).bits());
    Value base = pointer;
    for (int i = 0; i < MAX_STEPS; i++) {
      if (base instanceof Gep gep && sum.add(gep, layout)) {
        base = gep.base();
      } else if (base instanceof Cast cast
          && cast.op() == CastOp.BITCAST
          && cast.value().type().equals(cast.type())) {
        base = cast.value();
      } else {
        break;
      }
    }
    if (sum.terms.isEmpty()) {
      return new Address(base, wrap(sum.offset, sum.bits), Map.of(), sum.bits);
    }
    sum.terms.replaceAll((_, stride) -> wrap(stride, sum.bits));
    sum.terms.values().removeIf(stride -> stride == 0);
    return new Address(base, wrap(sum.offset, sum.bits), sum.terms, sum.bits);
  }

  /** This without its constant: equal for pointers that are a constant distance apart. */
  public Address withoutOffset() {
    Address start = new Address(base, 0, terms, indexBits);
    start.hash = variableHash();
    return start;
  }

  /** How many bytes after this {@code other} is, if that is a constant. */
  public OptionalLong distanceTo(Address other) {
    return hasVariablesOf(other)
        ? OptionalLong.of(wrap(other.offset - offset, indexBits))
        : OptionalLong.empty();
  }

  /** The largest power of two that divides the variable part of the distance to {@code other}. */
  long commonStride(Address other) {
    long bits = 0;
    for (Index index : terms.keySet()) {
      bits |= terms.getOrDefault(index, 0L) - other.terms.getOrDefault(index, 0L);
    }
    for (var term : other.terms.entrySet()) {
      bits |= terms.containsKey(term.getKey()) ? 0 : term.getValue();
    }
    return Long.lowestOneBit(bits);
  }

  private boolean hasVariablesOf(Address other) {
    return variableHash() == other.variableHash()
        && base.equals(other.base)
        && terms.equals(other.terms);
  }

  private int variableHash() {
    if (hash == 0) {
      hash = 31 * base.hashCode() + terms.hashCode();
    }
    return hash;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Address that
        && offset == that.offset
        && indexBits == that.indexBits
        && hasVariablesOf(that);
  }

  @Override
  public int hashCode() {
    return 31 * variableHash() + Long.hashCode(offset);
  }

  private static long wrap(long value, int bits) {
    int unused = Math.max(0, Long.SIZE - bits);
    return value << unused >> unused;
  }

  private static final class Sum {
    final int bits;
    final Map<Index, Long> terms = new LinkedHashMap<>();
    long offset;
    int constantSteps;

    Sum(int bits) {
      this.bits = bits;
    }

    boolean add(Gep gep, DataLayout layout) {
      if (bits > Long.SIZE || gep.type() instanceof VectorType || gep.sourceType().isScalable()) {
        return false;
      }
      for (Gep.Step step : gep.steps(layout)) {
        switch (step) {
          case Gep.Field field -> offset += field.offset();
          case Gep.Scaled scaled -> add(scaled.index(), true, scaled.stride(), 0);
        }
      }
      return true;
    }

    private void add(Value index, boolean signed, long stride, int depth) {
      if (index instanceof IntConstant constant) {
        offset += constant.value().extend(Long.SIZE, signed).low() * stride;
      } else if (depth == MAX_INDEX_DEPTH || !addParts(index, signed, stride, depth + 1)) {
        terms.merge(new Index(index, signed || !isNarrow(index)), stride, Long::sum);
      }
    }

    private boolean addParts(Value index, boolean signed, long stride, int depth) {
      if (index instanceof Cast cast && (cast.op() == CastOp.ZEXT || cast.op() == CastOp.SEXT)) {
        if (cast.op() == CastOp.SEXT && !signed && isNarrow(cast)) {
          return false;
        }
        add(cast.value(), cast.op() == CastOp.SEXT || cast.hasFlag(Flags.NNEG), stride, depth);
        return true;
      }
      if (!(index instanceof IntBinary binary)) {
        return false;
      }
      // An extension distributes only over an operation that does not wrap.
      boolean disjoint = binary.hasFlag(Flags.DISJOINT);
      if (isNarrow(binary) && !disjoint && !binary.hasFlag(signed ? Flags.NSW : Flags.NUW)) {
        return false;
      }
      IntOp op = binary.op();
      if (op == IntOp.ADD || op == IntOp.SUB || disjoint) {
        // An unrolled loop steps its index by a constant many times over.
        boolean isStep = binary.right() instanceof IntConstant && constantSteps++ < MAX_STEPS;
        add(binary.left(), signed, stride, isStep ? depth - 1 : depth);
        add(binary.right(), signed, op == IntOp.SUB ? -stride : stride, depth);
      } else if (op == IntOp.MUL && binary.right() instanceof IntConstant factor) {
        add(binary.left(), signed, stride * factor.value().extend(Long.SIZE, signed).low(), depth);
      } else if (op == IntOp.SHL
          && binary.right() instanceof IntConstant count
          && count.value().fitsUnsigned(6)) {
        add(binary.left(), signed, stride << count.unsignedLong(), depth);
      } else {
        return false;
      }
      return true;
    }

    private boolean isNarrow(Value index) {
      return ((IntType) index.type()).bits() < bits;
    }
  }
}
