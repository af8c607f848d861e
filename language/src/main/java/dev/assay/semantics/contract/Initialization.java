package dev.assay.semantics.contract;

import dev.assay.arith.NarrowInt;
import dev.assay.ir.Argument;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.ByteRange;
import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Freeze;
import dev.assay.ir.Function;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Invoke;
import dev.assay.ir.Load;
import dev.assay.ir.MemoryAccess;
import dev.assay.ir.Phi;
import dev.assay.ir.PointerType;
import dev.assay.ir.Return;
import dev.assay.ir.Select;
import dev.assay.ir.Store;
import dev.assay.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Proves {@code initializes} from a function's text: every path writes the bytes before it may read
 * them or returns.
 */
final class Initialization {
  /** Paths that write in many different orders are not worth following. */
  private static final int VISITS_PER_BLOCK = 4;

  /** A block that is reached while these bytes are still to be written. */
  private record Visit(BasicBlock block, List<ByteRange> missing) {}

  private final Argument argument;
  private final Predicate<Value> mayBeBased;
  private final DataLayout layout;
  private final Set<Visit> seen = new HashSet<>();
  private final Deque<Visit> pending = new ArrayDeque<>();

  private Initialization(Function function, int index, Predicate<Value> mayBeBased) {
    this.argument = function.argument(index);
    this.mayBeBased = mayBeBased;
    this.layout = function.module().layout();
  }

  /**
   * {@code mayBeBased} tells the pointers that may come from the argument other than through
   * memory.
   */
  static boolean holds(
      Function function, int index, List<ByteRange> ranges, Predicate<Value> mayBeBased) {
    Initialization proof = new Initialization(function, index, mayBeBased);
    proof.reach(function.entry(), ranges);
    while (!proof.pending.isEmpty()) {
      if (proof.seen.size() > VISITS_PER_BLOCK * function.blockIdLimit()
          || !proof.follow(proof.pending.pop())) {
        return false;
      }
    }
    return true;
  }

  private void reach(BasicBlock block, List<ByteRange> missing) {
    Visit visit = new Visit(block, missing);
    if (!missing.isEmpty() && seen.add(visit)) {
      pending.push(visit);
    }
  }

  private boolean follow(Visit visit) {
    List<ByteRange> missing = visit.missing();
    for (Instruction instruction : visit.block()) {
      if (instruction instanceof Invoke invoke) {
        reach(invoke.unwindTarget(), missing);
      }
      missing = after(instruction, missing);
      if (missing == null || missing.isEmpty()) {
        return missing != null;
      }
    }
    for (BasicBlock successor : visit.block().successors()) {
      reach(successor, missing);
    }
    return true;
  }

  /** What is still missing after the instruction, or null if it may break the promise. */
  private @Nullable List<ByteRange> after(Instruction instruction, List<ByteRange> missing) {
    if (instruction.operands().stream().noneMatch(mayBeBased)) {
      return instruction instanceof Return ? null : missing;
    }
    return switch (instruction) {
      case GetElementPtr _, Phi _, Select _, Freeze _, Cast _, IntCompare _ -> missing;
      case Load load -> avoids(missing, load.pointer(), sizeOf(load)) ? missing : null;
      case Store store when mayBeBased.test(store.value()) -> null;
      case Store store when store.isSimple() -> written(missing, store.pointer(), 0, sizeOf(store));
      case Store store -> avoids(missing, store.pointer(), sizeOf(store)) ? missing : null;
      case Call call when call.isCopyOrFill() -> afterMove(call, missing);
      case CallSite call -> afterCall(call, missing);
      default -> null;
    };
  }

  private @Nullable List<ByteRange> afterMove(Call move, List<ByteRange> missing) {
    long size =
        move.argument(2) instanceof IntConstant length
            ? length.value().limited(Integer.MAX_VALUE)
            : -1;
    return mayBeBased.test(move.argument(1)) && !avoids(missing, move.argument(1), size)
        ? null
        : written(missing, move.argument(0), 0, size);
  }

  /** The callee's own promise counts if it leaves nothing missing. It is enforced in its turn. */
  private @Nullable List<ByteRange> afterCall(CallSite call, List<ByteRange> missing) {
    int[] passed =
        IntStream.range(0, call.argumentCount())
            .filter(i -> mayBeBased.test(call.argument(i)))
            .toArray();
    if (passed.length != 1 || !call.bundles().isEmpty()) {
      return null;
    }
    AttributeSet promised = call.argumentAttributes(passed[0]);
    List<ByteRange> rest = missing;
    for (ByteRange range : promised.initializes()) {
      rest = written(rest, call.argument(passed[0]), range.start(), range.end() - range.start());
    }
    boolean onlyWrites =
        !promised.pointeeAccess().reads() && !promised.captures().capturesProvenance();
    return promised.byValueType() == null && (rest.isEmpty() || onlyWrites) ? rest : null;
  }

  /** A negative size is not known. */
  private List<ByteRange> written(List<ByteRange> missing, Value pointer, long start, long size) {
    OptionalLong offset = offsetOf(pointer);
    return offset.isEmpty() || size <= 0
        ? missing
        : ByteRanges.subtract(
            missing, offset.getAsLong() + start, offset.getAsLong() + start + size);
  }

  private boolean avoids(List<ByteRange> missing, Value pointer, long size) {
    OptionalLong offset = offsetOf(pointer);
    return offset.isPresent()
        && size >= 0
        && !ByteRanges.overlap(missing, offset.getAsLong(), offset.getAsLong() + size);
  }

  private long sizeOf(MemoryAccess access) {
    return access.accessType().isScalable() ? -1 : layout.storeSize(access.accessType());
  }

  private OptionalLong offsetOf(Value pointer) {
    long offset = 0;
    Value base = pointer;
    while (base instanceof GetElementPtr gep && gep.constantOffset(layout).isPresent()) {
      offset += gep.constantOffset(layout).getAsLong();
      base = gep.base();
    }
    // Where addresses are narrow, a large offset may wrap round to any byte.
    return base.equals(argument)
            && Math.abs(offset) < Integer.MAX_VALUE / 2
            && offset
                == NarrowInt.signed(
                    offset, layout.indexBits(((PointerType) argument.type()).addressSpace()))
        ? OptionalLong.of(offset)
        : OptionalLong.empty();
  }
}
