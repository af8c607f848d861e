package dev.assay.semantics.contract;

import dev.assay.arith.CastOp;
import dev.assay.ir.AggregateConstant;
import dev.assay.ir.Alloca;
import dev.assay.ir.Argument;
import dev.assay.ir.AtomicRmw;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.ByteRange;
import dev.assay.ir.CallSite;
import dev.assay.ir.Captures;
import dev.assay.ir.Cast;
import dev.assay.ir.CompareExchange;
import dev.assay.ir.ConstantExpr;
import dev.assay.ir.ExtractElement;
import dev.assay.ir.Freeze;
import dev.assay.ir.Function;
import dev.assay.ir.GepExpr;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.GlobalAlias;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.InsertElement;
import dev.assay.ir.InsertValue;
import dev.assay.ir.Instruction;
import dev.assay.ir.Load;
import dev.assay.ir.LocalValue;
import dev.assay.ir.MemoryEffects;
import dev.assay.ir.MemoryEffects.Location;
import dev.assay.ir.MemoryEffects.Mode;
import dev.assay.ir.Phi;
import dev.assay.ir.Return;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.SplatConstant;
import dev.assay.ir.Store;
import dev.assay.ir.VaArg;
import dev.assay.ir.Value;
import dev.assay.ir.flow.BlockOrder;
import java.util.List;

/**
 * An upper bound, from a function's text, on what it does to memory and with each pointer argument.
 * It trusts the attributes of the calls in the body, which are enforced in their turn.
 */
public final class BodySummary {
  // A set of roots says what a pointer may be based on. Low bits stand for arguments.
  private static final int MAX_ARGUMENTS = 63;
  private static final long ELSEWHERE = 1L << MAX_ARGUMENTS;

  private final Function function;
  private final long[] roots;
  private long read;
  private long written;
  private long captured;

  /** Those of the captured roots that may be written through when they come back. */
  private long capturedForWriting;

  private long returned;

  public BodySummary(Function function) {
    this.function = function;
    this.roots = new long[function.valueIdLimit()];
    for (Argument argument : function.arguments()) {
      roots[argument.id()] =
          argument.attributes().byValueType() == null ? bit(argument.index()) : 0;
    }
    List<BasicBlock> blocks = BlockOrder.reversePostOrder(function);
    for (boolean changed = true; changed; ) {
      changed = false;
      for (BasicBlock block : blocks) {
        for (Instruction instruction : block) {
          long found = instruction.type().isPointerOrPointerVector() ? derive(instruction) : 0;
          changed |= found != roots[instruction.id()];
          roots[instruction.id()] = found;
        }
      }
    }
    blocks.forEach(block -> block.forEach(this::scan));
    // What is captured may come back as any pointer.
    read |= (read & ELSEWHERE) == 0 ? 0 : captured;
    written |= (written & ELSEWHERE) == 0 ? 0 : capturedForWriting;
  }

  /** Whether the body keeps to the effects without being watched. */
  boolean keepsTo(MemoryEffects effects) {
    return keepsTo(ELSEWHERE, effects.at(Location.OTHER))
        && keepsTo(~ELSEWHERE, effects.at(Location.ARGMEM))
        && function.arguments().size() <= MAX_ARGUMENTS;
  }

  boolean keepsTo(int argument, Mode mode) {
    return keepsTo(bit(argument), mode);
  }

  private boolean keepsTo(long set, Mode mode) {
    return ((read & set) == 0 || mode.reads()) && ((written & set) == 0 || mode.writes());
  }

  boolean keepsTo(int argument, Captures captures) {
    long forbidden =
        mayWriteLater(captures.other())
            ? 0
            : (captures.other() & Captures.READ_PROVENANCE) != 0 ? capturedForWriting : captured;
    return (forbidden & bit(argument)) == 0
        && ((returned & bit(argument)) == 0
            || mayWriteLater(captures.returned() | captures.other()));
  }

  static boolean mayWriteLater(int components) {
    return (components & Captures.PROVENANCE) == Captures.PROVENANCE;
  }

  boolean writesNothing() {
    return written == 0;
  }

  /** Whether the body writes all these bytes of the argument before anything may read them. */
  boolean initializes(int argument, List<ByteRange> ranges) {
    return Initialization.holds(
        function, argument, ranges, value -> (rootsOf(value) & bit(argument)) != 0);
  }

  private long derive(Instruction instruction) {
    return switch (instruction) {
      case Alloca _ -> 0;
      case GetElementPtr _,
          Phi _,
          Select _,
          Freeze _,
          InsertElement _,
          ExtractElement _,
          ShuffleVector _ ->
          rootsOfOperands(instruction);
      case Cast cast when cast.op() != CastOp.INTTOPTR -> rootsOfOperands(instruction);
      case CallSite call when call.resultAttributes().has(AttributeKind.NOALIAS) -> 0;
      case CallSite call -> ELSEWHERE | rootsOfReturnable(call);
      default -> ELSEWHERE;
    };
  }

  private long rootsOfReturnable(CallSite call) {
    long set = 0;
    for (int i = 0; i < call.argumentCount(); i++) {
      long passed = rootsOf(call.argument(i));
      set |= passed != 0 && call.argumentAttributes(i).captures().capturesProvenance() ? passed : 0;
    }
    return set;
  }

  private void scan(Instruction instruction) {
    switch (instruction) {
      case Load load -> read |= rootsOf(load.pointer());
      case Store store -> {
        written |= rootsOf(store.pointer());
        capture(rootsOf(store.value()), true);
      }
      case CallSite call -> scanCall(call);
      case Return _ -> returned |= rootsOfOperands(instruction);
      case CompareExchange _, AtomicRmw _, VaArg _ -> {
        touch(rootsOfOperands(instruction), Mode.READWRITE, Mode.READWRITE);
        capture(rootsOfOperands(instruction), true);
      }
      case InsertValue _ -> capture(rootsOfOperands(instruction), true);
      // A pointer that comes back from an integer is not checked, so ptrtoint captures nothing.
      default -> {}
    }
  }

  private void scanCall(CallSite call) {
    MemoryEffects effects = call.memoryEffects();
    touch(ELSEWHERE, effects.at(Location.OTHER), Mode.READWRITE);
    for (int i = 0; i < call.argumentCount(); i++) {
      long set = rootsOf(call.argument(i));
      if (set != 0) {
        AttributeSet attributes = call.argumentAttributes(i);
        boolean copied = attributes.byValueType() != null;
        touch(
            set,
            copied ? Mode.READ : effects.at(Location.ARGMEM),
            copied ? Mode.READ : attributes.pointeeAccess());
        Captures captures = attributes.captures();
        // A pointer in an aggregate result is not followed further.
        int kept =
            call.instruction().type().isAggregate()
                ? captures.other() | captures.returned()
                : effects.mayWrite() ? captures.other() : 0;
        capture((kept & Captures.PROVENANCE) != 0 && !copied ? set : 0, mayWriteLater(kept));
      }
    }
  }

  private void capture(long set, boolean forWriting) {
    captured |= set;
    capturedForWriting |= forWriting ? set : 0;
  }

  private void touch(long set, Mode mode, Mode bound) {
    read |= mode.reads() && bound.reads() ? set : 0;
    written |= mode.writes() && bound.writes() ? set : 0;
  }

  private long rootsOfOperands(Instruction instruction) {
    long set = 0;
    for (int i = 0; i < instruction.operandCount(); i++) {
      set |= rootsOf(instruction.operand(i));
    }
    return set;
  }

  private long rootsOf(Value value) {
    return switch (value) {
      case LocalValue local -> local.type().isPointerOrPointerVector() ? roots[local.id()] : 0;
      case GlobalVariable variable -> variable.isConstant() ? 0 : ELSEWHERE;
      case GepExpr gep -> rootsOf(gep.base());
      case GlobalAlias _, ConstantExpr _, AggregateConstant _, SplatConstant _ ->
          value.type().isPointerOrPointerVector() ? ELSEWHERE : 0;
      default -> 0;
    };
  }

  private static long bit(int argument) {
    return 1L << Math.min(argument, MAX_ARGUMENTS - 1);
  }
}
