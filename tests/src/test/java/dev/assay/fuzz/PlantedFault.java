package dev.assay.fuzz;

import dev.assay.arith.FloatOp;
import dev.assay.arith.IntOp;
import dev.assay.arith.IntPredicate;
import dev.assay.ir.Argument;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Call;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.FloatBinary;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.IntConstant;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Load;
import dev.assay.ir.Phi;
import dev.assay.ir.Select;
import dev.assay.ir.ShuffleVector;
import dev.assay.ir.Store;
import dev.assay.ir.Switch;
import dev.assay.ir.Type;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Passes with the kinds of mistake that real optimizers have had. */
public enum PlantedFault implements Pass {
  /** (x + a) + b becomes x + (a + b), with the outer flags. */
  STALE_FLAGS(
      instruction -> {
        if (instruction instanceof IntBinary outer
            && outer.op() == IntOp.ADD
            && outer.right() instanceof IntConstant b
            && outer.left() instanceof IntBinary inner
            && inner.op() == IntOp.ADD
            && inner.right() instanceof IntConstant a) {
          outer.setOperand(0, inner.left());
          outer.setOperand(1, Constants.integer(a.value().add(b.value())));
        }
      }),
  SPECULATED_DIVISION(
      instruction -> {
        BasicBlock above = instruction.block().singlePredecessor();
        if (instruction instanceof IntBinary division
            && division.op().isDivision()
            && above != null
            && instruction.previous() == null) {
          instruction.insertBefore(above.terminator());
        }
      }),
  /** A store is overwritten later in its block, but may be read in between. */
  DROPPED_STORE(
      instruction -> {
        if (instruction instanceof Store store
            && store.isSimple()
            && following(store)
                .anyMatch(
                    later ->
                        later instanceof Store other
                            && other.pointer().equals(store.pointer())
                            && other.accessType().equals(store.accessType()))) {
          store.erase();
        }
      }),
  /** A store through another pointer is taken not to change what was loaded. */
  IGNORED_ALIAS(
      instruction -> {
        if (instruction instanceof Load load
            && load.isSimple()
            && load.pointer() instanceof Argument) {
          following(load)
              .takeWhile(
                  later ->
                      !(later instanceof Call
                          || (later instanceof Store store
                              && store.pointer().equals(load.pointer()))))
              .filter(
                  later ->
                      later instanceof Load again
                          && again.isSimple()
                          && again.pointer().equals(load.pointer())
                          && again.type().equals(load.type()))
              .forEach(again -> again.replaceAllUsesWith(load));
        }
      }),
  SIGNED_DIVISION_AS_SHIFT(
      instruction -> {
        if (instruction instanceof IntBinary division
            && division.op() == IntOp.SDIV
            && division.right() instanceof IntConstant divisor
            && divisor.value().isPowerOfTwo()) {
          division.replaceAndErase(
              Builder.before(division)
                  .binary(
                      IntOp.ASHR,
                      division.left(),
                      Constants.integer(divisor.type(), divisor.value().log2())));
        }
      }),
  /** Lets poison through from the side that was not selected. */
  SELECT_AS_AND(
      instruction -> {
        if (instruction instanceof Select select && select.ifFalse().equals(Constants.FALSE)) {
          select.replaceAndErase(Builder.before(select).and(select.condition(), select.ifTrue()));
        }
      }),
  LAST_ITERATION_LOST(
      instruction -> {
        if (instruction instanceof IntCompare test
            && test.predicate() == IntPredicate.SLE
            && test.left() instanceof IntBinary next
            && next.left() instanceof Phi counter
            && counter.operands().contains(next)) {
          test.setPredicate(IntPredicate.SLT);
        }
      }),
  /** Wrong only for -0.0. */
  ADDED_ZERO_DROPPED(
      instruction -> {
        if (instruction instanceof FloatBinary sum
            && sum.op() == FloatOp.FADD
            && sum.right() instanceof Constant zero
            && zero.isZero()) {
          sum.replaceAndErase(sum.left());
        }
      }),
  SHUFFLE_OPERANDS_SWAPPED(
      instruction -> {
        if (instruction instanceof ShuffleVector shuffle
            && shuffle.right() instanceof Instruction right) {
          shuffle.replaceAndErase(
              Builder.before(shuffle)
                  .shuffle(/* left= */ right, /* right= */ shuffle.left(), shuffle.mask()));
        }
      }),
  OVERLAP_IGNORED(
      instruction -> {
        if (instruction instanceof Call call && call.intrinsic() == Intrinsic.MEMMOVE) {
          call.setCallee(
              call.function().module().declare(Intrinsic.MEMCPY, Type.PTR, Type.PTR, Type.I64));
        }
      }),
  CRASH_ON_SWITCH(
      instruction -> {
        if (instruction instanceof Switch choice && choice.caseCount() > 2) {
          throw new IllegalStateException("too many cases");
        }
      }),
  /** Leaves a use that its definition does not dominate. */
  PHI_FOLDED(
      instruction -> {
        if (instruction instanceof Phi phi
            && phi.incomingCount() == 3
            && phi.incomingValue(0) instanceof Load load) {
          phi.replaceAndErase(load);
        }
      });

  @SuppressWarnings("ImmutableEnumChecker") // The rewrites keep no state.
  private final Consumer<Instruction> rewrite;

  PlantedFault(Consumer<Instruction> rewrite) {
    this.rewrite = rewrite;
  }

  private static Stream<Instruction> following(Instruction instruction) {
    return Stream.iterate(instruction.next(), Objects::nonNull, Instruction::next);
  }

  @Override
  public void run(Function function, PassContext context) {
    function.instructions().stream().filter(Instruction::isAttached).forEach(rewrite);
  }
}
