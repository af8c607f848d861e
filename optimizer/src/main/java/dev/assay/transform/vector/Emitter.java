package dev.assay.transform.vector;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Builder;
import dev.assay.ir.Constants;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Phi;
import dev.assay.ir.Value;
import dev.assay.ir.flow.DominatorTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Carries out a plan: makes an instruction of each recipe, and deletes what they replace. */
final class Emitter {
  private final Map<Recipe, Value> values = new HashMap<>();

  private Emitter() {}

  static void apply(VectorPlan plan, DominatorTree dominators) {
    new Emitter().emit(plan, dominators);
  }

  private void emit(VectorPlan plan, DominatorTree dominators) {
    List<Recipe> phis =
        Lists.filter(plan.recipes(), recipe -> recipe.action() instanceof Action.Merge);
    for (Recipe phi : phis) {
      values.put(
          phi,
          phi.action().emit(phi, List.of(), Builder.before(Objects.requireNonNull(phi.anchor()))));
    }
    plan.replacements()
        .forEach(
            (scalar, extract) -> {
              if (extract.anchor() instanceof Phi) {
                make(extract, Builder.after(scalar));
              }
            });

    List<Schedule.Placement> placements = new ArrayList<>(plan.schedule().orElseThrow());
    placements.sort(
        Comparator.comparingInt(placement -> dominators.preOrderIndex(placement.before().block())));
    for (Schedule.Placement placement : placements) {
      Recipe recipe = placement.recipe();
      if (recipe != null) {
        make(
            recipe,
            Builder.before(placement.before()).from(Objects.requireNonNull(recipe.anchor())));
      } else {
        Objects.requireNonNull(placement.moved()).insertBefore(placement.before());
      }
    }
    for (Recipe phi : phis) {
      List<BasicBlock> predecessors = ((Action.Merge) phi.action()).predecessors();
      for (int i = 0; i < predecessors.size(); i++) {
        ((Phi) Objects.requireNonNull(values.get(phi)))
            .addIncoming(
                make(phi.input(i), Builder.atEnd(phi.input(i).block())), predecessors.get(i));
      }
    }

    plan.replacements()
        .forEach(
            (old, recipe) -> {
              if (!old.type().isVoid()) {
                Value replacement = make(recipe, Builder.afterPhis(recipe.block()).from(old));
                old.replaceAllUsesWith(replacement);
                if (replacement instanceof Instruction made && made.name().isEmpty()) {
                  made.takeName(old);
                }
              }
            });
    for (Instruction old : plan.dead()) {
      if (old.type().isVoid()) {
        old.erase();
      } else {
        old.replaceAndErase(Constants.poison(old.type()));
      }
    }
  }

  private Value make(Recipe recipe, Builder builder) {
    Value value = recipe.value() != null ? recipe.value() : values.get(recipe);
    if (value == null) {
      List<Value> inputs = new ArrayList<>();
      for (Recipe input : recipe.inputs()) {
        inputs.add(
            make(
                input,
                input.block().equals(recipe.block()) ? builder : Builder.atEnd(input.block())));
      }
      value = recipe.action().emit(recipe, inputs, builder);
      values.put(recipe, value);
    }
    return value;
  }
}
