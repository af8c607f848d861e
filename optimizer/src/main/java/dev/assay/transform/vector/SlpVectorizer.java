package dev.assay.transform.vector;

import dev.assay.cost.CostModel;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.Instruction;
import dev.assay.pass.Pass;
import dev.assay.pass.PassContext;
import dev.assay.pass.Tunable;
import java.util.List;

/**
 * Packs like scalar operations into vector ones, starting from neighbouring stores, chains of
 * {@code insertelement}, reductions and phis.
 *
 * <pre>
 *   %a0 = load i32, ptr %p
 *   %a1 = load i32, ptr %p1            %1 = load &lt;2 x i32&gt;, ptr %p
 *   %s0 = add i32 %a0, 1        =>     %2 = add &lt;2 x i32&gt; %1, &lt;i32 1, i32 2&gt;
 *   %s1 = add i32 %a1, 2               store &lt;2 x i32&gt; %2, ptr %o
 *   store i32 %s0, ptr %o
 *   store i32 %s1, ptr %o1
 * </pre>
 */
public final class SlpVectorizer implements Pass {
  static final Tunable<Integer> THRESHOLD =
      Tunable.ofInt("slp-threshold", 0, "Vectorize a tree only if it gains more than this.");
  static final Tunable<Integer> MAX_REGISTER_SIZE =
      Tunable.ofInt(
          "slp-max-reg-size",
          0,
          "Size vectors for registers of this many bits; 0 for the target's.");
  static final Tunable<Integer> MAX_LANES =
      Tunable.ofInt("slp-max-vf", 0, "The most lanes to start a tree with; 0 for as many as fit.");
  private static final Tunable<Boolean> REDUCTIONS =
      Tunable.ofFlag("slp-vectorize-hor", true, "Vectorize horizontal reductions.");

  @Override
  public String name() {
    return "slp-vectorizer";
  }

  @Override
  public List<Tunable<?>> tunables() {
    return List.of(THRESHOLD, MAX_REGISTER_SIZE, MAX_LANES, REDUCTIONS);
  }

  @Override
  public void run(Function function, PassContext context) {
    CostModel model = context.costModel();
    if (model == null || model.vectorBits() == 0) {
      return;
    }
    Scope scope = new Scope(function, context, model);
    // Later blocks first: their trees reach up into earlier ones, and not the other way.
    List<BasicBlock> blocks = scope.dominators().reversePostOrder().reversed();
    List<Instruction> chains = InsertSeed.endsIn(blocks);
    blocks.forEach(new StoreChains(scope)::vectorize);
    for (Instruction end : chains) {
      if (end.isAttached()) {
        InsertSeed.vectorize(end, scope);
      }
    }
    if (context.value(REDUCTIONS)) {
      blocks.forEach(new Reductions(scope)::vectorize);
    }
    blocks.forEach(block -> ScalarSeed.vectorizePhis(block, scope));
  }
}
