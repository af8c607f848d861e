package dev.assay.transform.vector;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.Store;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Groups of stores, each to neighbouring addresses, that would become one vector store each. */
record StoreSeed(List<List<Store>> groups) implements Seed {
  @Override
  public List<Root> roots() {
    return groups.stream()
        .map(group -> new Root(group.stream().map(Store::value).toList(), Pack.last(group)))
        .toList();
  }

  @Override
  public Instruction place() {
    return groups.getFirst().getFirst();
  }

  @Override
  public String describe() {
    return "stores of "
        + groups.stream().map(group -> typeOf(group).toString()).collect(Collectors.joining(", "));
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

  /** A vector of constants has to be loaded, and a back end merges narrow scalar ones by itself. */
  @Override
  public Work surcharge(Prices prices) {
    Work total = Work.NONE;
    for (List<Store> group : groups) {
      if (group.stream().allMatch(store -> Gathers.isLiteral(store.value()))) {
        total =
            total.plus(
                prices.constant(
                    Constants.vector(
                        group.stream().map(store -> (Constant) store.value()).toList())));
        if (group.getFirst().accessType() instanceof IntType(int bits) && bits < Integer.SIZE) {
          Work asScalars = group.stream().map(prices::of).reduce(Work.NONE, Work::plus);
          Work merged =
              prices.store(Type.I32).times(Math.ceilDiv(group.size() * bits, Integer.SIZE));
          total =
              total.plus(
                  merged.total().isLessThan(asScalars.total())
                      ? asScalars.minus(merged).labelled("merged anyway")
                      : Work.NONE);
        }
      }
    }
    return total;
  }

  private static VectorType typeOf(List<Store> group) {
    return new VectorType(group.getFirst().accessType(), group.size());
  }
}
