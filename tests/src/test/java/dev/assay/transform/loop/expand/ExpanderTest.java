package dev.assay.transform.loop.expand;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.analysis.scev.Algebra;
import dev.assay.analysis.scev.Extremum;
import dev.assay.analysis.scev.ScalarEvolution;
import dev.assay.analysis.scev.Scev;
import dev.assay.analysis.scev.ScevValue;
import dev.assay.arith.Flags;
import dev.assay.arith.WideInt;
import dev.assay.cost.Cost;
import dev.assay.cost.CostModel;
import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.exec.Outcome;
import dev.assay.ir.Argument;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.IrModule;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.flow.Loop;
import dev.assay.ir.flow.LoopForest;
import dev.assay.link.IrReader;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.target.Targets;
import dev.assay.text.IrPrinter;
import dev.assay.verify.Verifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class ExpanderTest {
  /** The outer loop's last iteration is number %n, and the inner one's %m. */
  private static final String NEST =
      """
      define TYPE @f(TYPE %a, TYPE %b, TYPE %c, i8 %n, i8 %m, ptr %p, i64 %stride) {
      entry:
        %sum = add TYPE %a, %b
        %flagged = mul nsw TYPE %a, %c
        br label %outer
      outer:
        %i = phi i8 [ 0, %entry ], [ %i.next, %latch ]
        %x = phi TYPE [ %a, %entry ], [ %x.next, %latch ]
        br label %inner
      inner:
        %j = phi i8 [ 0, %outer ], [ %j.next, %inner ]
        %late = xor TYPE %b, %c
        %j.next = add i8 %j, 1
        %more = icmp ne i8 %j, %m
        br i1 %more, label %inner, label %latch
      latch:
        %i.next = add i8 %i, 1
        %x.next = add TYPE %x, 3
        %again = icmp ne i8 %i, %n
        br i1 %again, label %outer, label %exit
      exit:
        ret TYPE 0
      }
      """;

  private IrModule module;
  private Function function;
  private ScalarEvolution evolution;
  private Algebra algebra;
  private IntType type;
  private Loop outer;
  private Loop inner;
  private Instruction place;

  private void read(int bits) {
    type = new IntType(bits);
    module = IrReader.read("nest", NEST.replace("TYPE", "i" + bits));
    function = module.function("f");
    evolution = new ScalarEvolution(function, LoopForest.of(function));
    algebra = evolution.algebra();
    function.instructions().forEach(evolution::of);
    outer = evolution.loops().loopHeadedBy(function.block("outer"));
    inner = evolution.loops().loopHeadedBy(function.block("inner"));
    place = inner.header().terminator();
  }

  private Scev leaf(String name) {
    return evolution.of(function.value(name));
  }

  private Scev constant(long value) {
    return algebra.constant(type, value);
  }

  private Expander expander(String target, Expander.Mode mode) {
    return new Expander(evolution, CostModel.of(Targets.load(target), module.layout()), mode);
  }

  private Value expand(Expander.Mode mode, Scev scev) {
    Expander expander = new Expander(evolution, null, mode);
    Value value = expander.emit(expander.plan(scev, place), place);
    Verifier.verify(function);
    return value;
  }

  private List<Opcode> opcodes(String block) {
    return function.block(block).instructions().stream().map(Instruction::opcode).toList();
  }

  @Property(tries = 300, seed = "1", shrinking = ShrinkingMode.OFF)
  void expansionsEqualDirectEvaluation(@ForAll long seed, @ForAll Expander.Mode mode) {
    Random random = new Random(seed);
    read(List.of(8, 32, 64).get(random.nextInt(3)));
    Scev scev = expression(random, 3, 2);
    function.block("exit").terminator().setOperand(0, expand(mode, scev));
    Map<Value, WideInt> values = new LinkedHashMap<>();
    for (Argument argument : function.arguments().subList(0, 5)) {
      int bits = ((IntType) argument.type()).bits();
      values.put(
          argument,
          WideInt.of(
              bits,
              argument.index() >= 3 || random.nextBoolean()
                  ? random.nextInt(7)
                  : random.nextLong()));
    }
    Object[] arguments =
        Stream.concat(values.values().stream().map(Values::of), Stream.of(Pointer.NULL, 0L))
            .toArray();
    values.put(
        function.value("late"),
        values.get(function.value("b")).xor(values.get(function.value("c"))));
    WideInt expected =
        ScevValue.of(
            scev, values::get, loop -> values.get(function.value(loop == outer ? "n" : "m")).low());

    try (Executor executor = new Executor(module, ExecutionOptions.DEFAULT.withCompile(false))) {
      Outcome outcome = executor.call(function, arguments);
      // Even a division by zero in the expression must not be undefined behaviour.
      assertThat(outcome).isInstanceOf(Outcome.Returned.class);
      if (expected != null) {
        assertThat(outcome)
            .as(() -> scev + " in\n" + IrPrinter.print(function))
            .isEqualTo(new Outcome.Returned(Values.of(expected)));
      }
    }
  }

  /** {@code loops} says how many of the two loops the expression may vary with. */
  private Scev expression(Random random, int depth, int loops) {
    if (depth == 0) {
      return random.nextInt(3) == 0
          ? constant(random.nextInt(17) - 8)
          : leaf(List.of("a", "b", "c", "late").get(random.nextInt(loops == 2 ? 4 : 3)));
    }
    Supplier<Scev> operand = () -> expression(random, random.nextInt(depth), loops);
    return switch (random.nextInt(loops == 0 ? 7 : 11)) {
      case 0 -> algebra.add(operand.get(), operand.get());
      case 1 -> algebra.subtract(operand.get(), operand.get());
      case 2 -> algebra.mul(operand.get(), operand.get());
      case 3 -> algebra.udiv(operand.get(), operand.get());
      case 4 ->
          algebra.minMax(
              List.of(Extremum.values()).get(random.nextInt(Extremum.values().length)),
              operand.get(),
              operand.get());
      case 5 ->
          algebra.resize(
              algebra.resize(operand.get(), new IntType(5), false), type, random.nextBoolean());
      case 6 -> {
        Scev dividend = operand.get();
        Scev divisor = constant(2 + random.nextInt(7));
        yield algebra.subtract(dividend, algebra.mul(algebra.udiv(dividend, divisor), divisor));
      }
      default -> {
        int level = random.nextInt(loops);
        yield algebra.addRec(
            level == 0 ? outer : inner,
            Stream.generate(() -> expression(random, depth - 1, level))
                .limit(2 + random.nextInt(4) / 2 + random.nextInt(5) / 4)
                .toList());
      }
    };
  }

  @Test
  void reusesWhatExistsAndWhatItInserted() {
    read(32);
    Expander expander = expander("generic", Expander.Mode.CANONICAL);
    Scev product = algebra.mul(leaf("b"), leaf("c"));
    Value first = expander.emit(expander.plan(product, place), place);

    assertThat(expand(Expander.Mode.CANONICAL, leaf("sum"))).isSameAs(function.value("sum"));
    assertThat(expand(Expander.Mode.LITERAL, leaf("x"))).isSameAs(function.value("x"));
    assertThat(expander.emit(expander.plan(product, place), place)).isSameAs(first);
    assertThat(expander.isTooCostly(expander.plan(product, place), place, Cost.ZERO)).isFalse();
  }

  @Test
  void doesNotReuseWhatMayBePoison() {
    read(32);
    Instruction product = (Instruction) expand(Expander.Mode.CANONICAL, leaf("flagged"));

    assertThat(product).isNotSameAs(function.value("flagged"));
    assertThat(product.flags()).isEqualTo(Flags.NONE);
  }

  @Test
  void hoistsInvariantPartsButNoDivision() {
    read(32);
    expand(
        Expander.Mode.CANONICAL,
        algebra.add(algebra.mul(leaf("b"), leaf("c")), algebra.udiv(leaf("a"), leaf("b"))));

    assertThat(opcodes("entry")).filteredOn(Opcode.MUL::equals).hasSize(2);
    assertThat(opcodes("inner")).contains(Opcode.UDIV).doesNotContain(Opcode.MUL);
  }

  @Test
  void canonicalModeSharesOneCounter() {
    read(32);
    Scev twoRecurrences =
        algebra.minMax(
            Extremum.SMAX,
            algebra.addRec(inner, leaf("a"), constant(4)),
            algebra.addRec(inner, leaf("b"), leaf("c")));
    expand(Expander.Mode.CANONICAL, twoRecurrences);
    assertThat(inner.header().phis()).containsExactly((Phi) function.value("j"));
  }

  @Test
  void literalModeGivesEachRecurrenceAPhi() {
    read(32);
    expand(
        Expander.Mode.LITERAL,
        algebra.minMax(
            Extremum.SMAX,
            algebra.addRec(inner, leaf("a"), constant(4)),
            algebra.addRec(inner, leaf("b"), leaf("c"))));

    assertThat(inner.header().phis()).hasSize(3);
    assertThat(opcodes("inner")).doesNotContain(Opcode.MUL, Opcode.SHL);
  }

  @Test
  void incrementsWhereAskedAndServesPostIncrementUses() {
    read(32);
    Expander expander = expander("generic", Expander.Mode.LITERAL);
    Recipe.Counter counter =
        expander.planCounter(
            (Scev.AddRec) algebra.addRec(inner, leaf("a"), constant(4)), _ -> true);
    Instruction chosen = (Instruction) function.value("late");
    expander.incrementBefore(counter, chosen);

    Value next = expander.emit(new Recipe.Incremented(counter), place);

    assertThat(next).isSameAs(chosen.previous());
    assertThat(((Phi) expander.emit(counter, place)).valueFrom(inner.header())).isSameAs(next);
  }

  @Test
  void appliesALateStartOrStepAfterwards() {
    read(32);
    Instruction value =
        (Instruction)
            expand(Expander.Mode.LITERAL, algebra.addRec(inner, leaf("late"), leaf("late")));

    assertThat(value.opcode()).isEqualTo(Opcode.MUL);
    assertThat(inner.header().phis())
        .allMatch(phi -> !phi.operands().contains(function.value("late")));
  }

  @Test
  void subtractsNegatedTermsAndSteps() {
    read(32);
    Instruction difference =
        (Instruction) expand(Expander.Mode.LITERAL, algebra.subtract(leaf("c"), leaf("a")));
    Phi down =
        (Phi)
            expand(
                Expander.Mode.LITERAL, algebra.addRec(inner, leaf("a"), algebra.negate(leaf("b"))));

    assertThat(difference).hasToString("%0 = sub i32 %c, %a");
    assertThat(down.valueFrom(inner.header())).hasToString("%iv.next = sub i32 %iv, %b");
  }

  @Test
  void advancesPointersWithoutInboundsOrAMultiply() {
    read(64);
    Phi pointer =
        (Phi)
            expand(
                Expander.Mode.LITERAL,
                algebra.addRec(inner, leaf("p"), algebra.mul(leaf("stride"), constant(12))));

    assertThat(pointer.valueFrom(inner.header()))
        .hasToString("%iv.next = getelementptr i8, ptr %iv, i64 %0");
    assertThat(opcodes("inner")).doesNotContain(Opcode.MUL);
  }

  @Test
  void pricesCastsByTheirTypesAndThenTheirOperand() {
    read(32);
    Scev operand = algebra.minMax(Extremum.UMAX, leaf("b"), leaf("c"));
    for (String target : Targets.BUILT_IN) {
      CostModel model = CostModel.of(Targets.load(target), module.layout());
      Expander expander = expander(target, Expander.Mode.CANONICAL);
      Cost inside = model.intrinsic(Intrinsic.UMAX, type, Expander.COST_KIND).total();
      Map.of(
              Opcode.TRUNC,
              algebra.resize(operand, Type.I8, false),
              Opcode.ZEXT,
              algebra.resize(operand, Type.I64, false),
              Opcode.SEXT,
              algebra.resize(operand, Type.I64, true))
          .forEach(
              (opcode, cast) ->
                  assertThat(expander.price(expander.plan(cast, place), place, Cost.MAX).total())
                      .isEqualTo(
                          inside.plus(
                              model.cast(opcode, type, cast.type(), Expander.COST_KIND).total())));
    }
  }

  @Test
  void paysOnceForASharedPartAndStopsOverTheBudget() {
    read(32);
    Expander expander = expander("generic", Expander.Mode.CANONICAL);
    Scev shared = algebra.udiv(leaf("c"), constant(4));
    Recipe recipe =
        expander.plan(
            algebra.minMax(
                Extremum.SMAX, algebra.add(shared, leaf("a")), algebra.add(shared, leaf("b"))),
            place);

    assertThat(expander.newSteps(recipe, place)).hasSize(4);
    assertThat(expander.price(recipe, place, Cost.ZERO).total())
        .isLessThan(expander.price(recipe, place, Cost.MAX).total());
  }

  @Test
  void everythingIsTooCostlyWithoutAModel() {
    read(32);
    Expander expander = new Expander(evolution, null, Expander.Mode.CANONICAL);

    assertThat(expander.isTooCostly(expander.plan(leaf("a"), place), place, Cost.MAX)).isTrue();
  }
}
