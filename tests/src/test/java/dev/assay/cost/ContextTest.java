package dev.assay.cost;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.IrModule;
import dev.assay.ir.Phi;
import dev.assay.link.IrReader;
import dev.assay.target.Targets;
import dev.assay.target.Unit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Each test checks which situation the model recognises; the weights are the calibration's
 * business.
 */
class ContextTest {
  private static FunctionCost price(String target, String text) {
    IrModule module = IrReader.read("test.ll", text);
    return CostModel.of(Targets.load(target), module.layout())
        .function(module.definitions().getFirst(), CostKind.CODE_SIZE);
  }

  private static List<String> rules(FunctionCost cost, String block) {
    return cost.terms(requireNonNull(cost.function().block(block))).stream()
        .map(term -> term.weight().rule().keyword())
        .toList();
  }

  private static List<String> rules(String target, String body) {
    return rules(
        price(
            target,
            "define i32 @f(ptr %p, i64 %i, i32 %x) {\nentry:\n"
                + body
                + "\n}\ndeclare i32 @g(i32, ptr)"),
        "entry");
  }

  @Test
  void aProductOfExtendedLanesIsOneMultiply() {
    String body =
        """
        %narrow = load <4 x i32>, ptr %p
        %wide = sext <4 x i32> %narrow to <4 x i64>
        %square = mul <4 x i64> %wide, %wide
        store <4 x i64> %square, ptr %p
        ret void
        """;
    assertThat(price("x86-64-v3", "define void @f(ptr %p) {\n" + body + "}").total())
        .isLessThan(Cost.of(6));
  }

  @Test
  void aDivisionTakesItsTime() {
    IrModule module =
        IrReader.read(
            "test.ll", "define i64 @f(i64 %a, i64 %b) {\n%q = udiv i64 %a, %b\nret i64 %q\n}");
    FunctionCost cost =
        CostModel.of(Targets.load("x86-64-v3"), module.layout())
            .function(module.definitions().getFirst(), CostKind.THROUGHPUT);
    assertThat(cost.total()).isGreaterThan(Cost.of(30));
  }

  @Test
  void anAddressFoldsOnlyWhereTheTargetCanFormIt() {
    String body = "%a = getelementptr i32, ptr %p, i64 %i\n%v = load i32, ptr %a\nret i32 %v";
    assertThat(rules("x86-64-v3", body))
        .contains("address.indexed")
        .doesNotContain("address.add-index");
    assertThat(rules("riscv64", body)).contains("address.add-index", "address.shift");
  }

  @Test
  void aConstantCostsOnlyIfNoImmediateHoldsItAndOnlyOnce() {
    String body = "%a = xor i32 %x, 305419896\n%b = and i32 %a, 305419896\nret i32 %b";
    assertThat(rules("x86-64-v3", body)).noneMatch(rule -> rule.startsWith("constant."));
    assertThat(rules("riscv64", body)).containsOnlyOnce("constant.wide");
  }

  @Test
  void aCallSetsUpArgumentsAndAFrameUnlessItIsLast() {
    assertThat(rules("aarch64", "%r = call i32 @g(i32 7, ptr %p)\n%s = add i32 %r, %x\nret i32 %s"))
        .contains("argument.constant", "call.plain", "parameter.kept", "frame.save", "frame.calls");
    assertThat(rules("aarch64", "%r = tail call i32 @g(i32 7, ptr %p)\nret i32 %r"))
        .contains("call.tail")
        .noneMatch(rule -> rule.startsWith("frame.") || rule.startsWith("return."));
  }

  @Test
  void valuesSpillWhenRegistersRunOut() {
    String loads =
        IntStream.range(0, 20)
            .mapToObj(i -> "%v" + i + " = load volatile i32, ptr %p\n")
            .collect(Collectors.joining());
    String stores =
        IntStream.range(0, 20)
            .mapToObj(i -> "store volatile i32 %v" + i + ", ptr %p\n")
            .collect(Collectors.joining());
    assertThat(rules("x86-64-v3", loads + stores + "ret i32 0"))
        .filteredOn("spill.store"::equals)
        .hasSize(6);
    assertThat(rules("aarch64", loads + stores + "ret i32 0"))
        .noneMatch(rule -> rule.startsWith("spill."));
  }

  @Test
  void aShiftThatOnlyScalesAddressesFoldsIntoEach() {
    String body =
        """
        %s = shl i64 %i, 2
        %a = getelementptr i8, ptr %p, i64 %s
        %v = load i32, ptr %a
        %q = load ptr, ptr %p
        %b = getelementptr i8, ptr %q, i64 %s
        store i32 %v, ptr %b
        ret i32 %v
        """;
    assertThat(rules("x86-64-v3", body))
        .contains("shift.into-address")
        .doesNotContain("shift.plain");
    assertThat(rules("x86-64-v3", body.replace("%i, 2", "%i, 4"))).contains("shift.plain");
    assertThat(rules("riscv64", body)).contains("shift.plain");
  }

  @Test
  void aConstantOnTheLeftIsAnImmediateIfTheOperandsCanSwap() {
    String body =
        "%a = and i32 77, %x\n%c = icmp slt i32 5, %a\n%r = zext i1 %c to i32\nret i32 %r";
    assertThat(rules("x86-64-v3", body)).noneMatch(rule -> rule.startsWith("constant."));
    assertThat(rules("x86-64-v3", body.replace("and", "shl"))).contains("constant.integer");
  }

  @Test
  void theOrderOfBlocksInTheTextChangesNoPrice() {
    String start =
        "define i32 @f(i32 %x, i1 %c, ptr %p) {\nentry:\nstore i32 0, ptr %p\nbr label %first\n";
    String first = "first:\n%a = shl i32 %x, 9\nstore i32 %a, ptr %p\nbr label %second\n";
    String second = "second:\nstore volatile i32 %x, ptr %p\nbr label %last\n";
    String end = "last:\nret i32 0\n}";
    String named = start.replace("br label %first", "br i1 %c, label %second, label %first");
    assertThat(rules(price("x86-64-v3", named + second + first + end), "first"))
        .isEqualTo(rules(price("x86-64-v3", named + first + second + end), "first"))
        .contains("copy.two-address");
  }

  @Test
  void theWayOutOfALatchIsPaidForOnlyOnLeaving() {
    FunctionCost cost =
        price(
            "x86-64-v3",
            """
            define i32 @f(ptr %p, i32 %x) {
            entry:
              %skip = icmp eq i32 %x, 9
              br i1 %skip, label %arm, label %loop, !prof !0
            loop:
              %v = load volatile i32, ptr %p
              %more = icmp ne i32 %v, 7
              br i1 %more, label %loop, label %exit
            arm:
              store i32 0, ptr %p
              br label %exit
            exit:
              %r = phi i32 [ 0, %arm ], [ %x, %loop ]
              store i32 %x, ptr %p
              ret i32 %r
            }
            !0 = !{!"branch_weights", i32 99, i32 1}
            """);
    BasicBlock loop = requireNonNull(cost.function().block("loop"));
    assertThat(rules(cost, "loop")).contains("phi.live-value-on-branch", "branch.loop-exit-jump");
    double round =
        cost.terms(loop).stream()
            .filter(term -> !term.weight().rule().keyword().matches("phi.*|.*jump"))
            .mapToDouble(term -> term.cost(CostKind.CODE_SIZE, Unit.ISSUE))
            .sum();
    Cost repeating = cost.executed(block -> block == loop ? 1 : 0, (_, to) -> to == loop ? 1 : 0);
    Cost leaving = cost.executed(block -> block == loop ? 1 : 0, (_, to) -> to == loop ? 0 : 1);
    assertThat(repeating.value()).isCloseTo(round, within(0.3));
    assertThat(leaving).isGreaterThan(repeating.plus(Cost.BASIC));
  }

  @Test
  void aConstantForAPhiCostsAsMuchOnItsEdgeAsInABlock() {
    FunctionCost cost =
        price(
            "x86-64-v3",
            """
            define i32 @f(ptr %p, i32 %x) {
            entry:
              %skip = icmp eq i32 %x, 9
              br i1 %skip, label %exit, label %arm
            arm:
              store i32 %x, ptr %p
              br label %exit
            exit:
              %r = phi i32 [ 5, %entry ], [ 6, %arm ]
              ret i32 %r
            }
            """);
    BasicBlock arm = requireNonNull(cost.function().block("arm"));
    double inBlock =
        cost.terms(arm).stream()
            .filter(term -> term.cause() instanceof Phi)
            .mapToDouble(term -> term.cost(CostKind.CODE_SIZE, Unit.ISSUE))
            .sum();
    assertThat(cost.executed(_ -> 1, (_, _) -> 1).minus(cost.executed(_ -> 1, (_, _) -> 0)))
        .isEqualTo(Cost.of(inBlock))
        .isGreaterThan(Cost.ZERO);
  }

  @Test
  void aCounterThatOutlivesItsStepIsCopiedUnlessTheBackEndRewritesIt() {
    IrModule module =
        IrReader.read(
            "test.ll",
            """
            define i64 @f(ptr %p) {
            entry:
              br label %loop
            loop:
              %i = phi i64 [ 0, %entry ], [ %next, %loop ]
              %next = add i64 %i, 1
              %more = load volatile i1, ptr %p
              br i1 %more, label %loop, label %exit
            exit:
              ret i64 %i
            }
            """);
    CostModel model = CostModel.of(Targets.load("x86-64-v3"), module.layout());
    Function function = module.definitions().getFirst();
    assertThat(rules(model.function(function, CostKind.CODE_SIZE), "loop"))
        .doesNotContain("phi.overlap");
    assertThat(
            rules(model.withoutStrengthReduction().function(function, CostKind.CODE_SIZE), "loop"))
        .contains("phi.overlap");
  }

  private static final String DIAMOND =
      """
      define i32 @f(i1 %c, i32 %x, ptr %p) {
      entry:
        %late = mul i32 %x, %x
        br i1 %c, label %yes, label %no, !prof !0
      yes:
        store i32 %late, ptr %p
        call void @g()
        br label %join
      no:
        call void @h()
        br label %join
      join:
        %r = phi i32 [ 1, %yes ], [ %x, %no ]
        ret i32 %r
      }
      declare void @g()
      declare void @h()
      !0 = !{!"branch_weights", WEIGHTS}
      """;

  @Test
  void theLikelyArmFallsThroughAndTheOtherJumps() {
    FunctionCost likely = price("x86-64-v3", DIAMOND.replace("WEIGHTS", "i32 99, i32 1"));
    FunctionCost unlikely = price("x86-64-v3", DIAMOND.replace("WEIGHTS", "i32 1, i32 99"));
    assertThat(rules(likely, "yes")).contains("jump.to-next", "phi.constant");
    assertThat(rules(unlikely, "yes")).contains("jump.to-return");
  }

  @Test
  void codeSinksToTheArmThatNeedsIt() {
    FunctionCost cost = price("x86-64-v3", DIAMOND.replace("WEIGHTS", "i32 1, i32 1"));
    assertThat(rules(cost, "yes")).contains("multiply.plain");
    assertThat(rules(cost, "entry")).doesNotContain("multiply.plain");
  }

  @Test
  void aShortArmIsPredicatedWhereTheTargetCan() {
    String triangle =
        """
          %c = icmp sgt i32 %x, 9
          br i1 %c, label %then, label %end
        then:
          store i32 %x, ptr %p
          br label %end
        end:
          ret i32 %x
        """;
    assertThat(rules("thumbv8m", triangle))
        .contains("branch.predicated", "store.plain")
        .doesNotContain("branch.plain");
    assertThat(rules("aarch64", triangle)).contains("branch.plain").doesNotContain("store.plain");
  }

  @Test
  void theBusiestUnitSetsThroughput() {
    IrModule module =
        IrReader.read(
            "test.ll",
            """
            define i32 @f(i32 %a, i32 %b) {
              %q = sdiv i32 %a, %b
              %s = add i32 %q, %a
              ret i32 %s
            }
            """);
    Function function = module.definitions().getFirst();
    FunctionCost cost =
        CostModel.of(Targets.load("generic"), module.layout())
            .function(function, CostKind.THROUGHPUT);
    assertThat(cost.bottleneck(function.entry())).isEqualTo(Unit.DIVIDE);
    assertThat(cost.of(function.instructions().get(1))).isEqualTo(Cost.ZERO);
  }
}
