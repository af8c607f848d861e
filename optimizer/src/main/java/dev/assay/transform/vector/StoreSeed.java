package dev.assay.transform.vector;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Groups of stores, each to neighbouring addresses, that would become one vector store each. */
record StoreSeed(List<List<Store>> groups) implements Seed {
  @Override
  public List<Root> roots() {
    return Lists.map(groups, group -> new Root(Lists.map(group, Store::value), Pack.last(group)));
  }

  @Override
  public Instruction place() {
    return groups.getFirst().getFirst();
  }

  @Override
  public String describe() {
    return "stores of " + String.join(", ", Lists.map(groups, group -> typeOf(group).toString()));
  }

  @Override
  public boolean isOrdered() {
    return true;
  }

  @Override
  public Map<Instruction, Recipe> replacements(List<Recipe> vectors, Prices prices) {
    Map<Instruction, Recipe> replacements = new LinkedHashMap<>();
    for (int i = 0; i < groups.size(); i++) {
      List<Store> group = groups.get(i);
      BasicBlock block = group.getFirst().block();
      Recipe write =
          new Recipe(
                  new Action.Write(),
                  Type.VOID,
                  block,
                  List.of(vectors.get(i), Recipe.existing(group.getFirst().pointer(), block)))
              .at(Pack.last(group), group);
      group.forEach(store -> replacements.put(store, write));
    }
    return replacements;
  }

  /** A vector of constants has to be loaded. */
  @Override
  public Work surcharge(Prices prices) {
    Work total = Work.NONE;
    for (List<Store> group : groups) {
      if (Lists.allMatch(group, store -> Gathers.isLiteral(store.value()))) {
        total =
            total.plus(
                prices.constant(
                    Constants.vector(Lists.map(group, store -> (Constant) store.value()))));
      }
    }
    return total;
  }

  /** A back end stores neighbouring zeros at once, and other constants a word at a time. */
  @Override
  public Work mergedAnyway(Prices prices) {
    Work total = Work.NONE;
    for (List<Store> group : groups) {
      int perWord =
          prices.model().registerBits()
              / prices.model().legalize(group.getFirst().accessType()).part().bits();
      int run = 0;
      boolean zeros = true;
      for (Store store : group) {
        run = Gathers.isLiteral(store.value()) ? run + 1 : 0;
        zeros = run == 0 || (zeros && ((Constant) store.value()).isZero());
        if (run > 1 && (zeros || (perWord > 1 && (run - 1) % perWord != 0))) {
          total = total.plus(prices.of(store).labelled("merged anyway"));
        }
      }
    }
    return total;
  }

  private static VectorType typeOf(List<Store> group) {
    return new VectorType(group.getFirst().accessType(), group.size());
  }
}
