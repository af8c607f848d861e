package dev.assay.transform.vector;

import dev.assay.ir.Instruction;
import dev.assay.ir.Lists;
import dev.assay.ir.Value;
import java.util.List;
import java.util.Map;

/** Where a tree starts, and what becomes of its root vectors. */
interface Seed {
  /** Scalars to pack, and the instruction before which the vector has to exist. */
  record Root(List<Value> lanes, Instruction user) {}

  List<Root> roots();

  /** What would be vectorized, for remarks, such as {@code 4 stores of i32}. */
  String describe();

  /** Each instruction that the seed removes, with the anchored recipe that takes its place. */
  Map<Instruction, Recipe> replacements(List<Recipe> vectors, Prices prices);

  /** Whether the lanes of each root have to come in their order. */
  boolean isOrdered();

  /** Whether the roots are to be taken apart again for their users. */
  default boolean isUsedAsScalars() {
    return false;
  }

  /** What the plan costs that neither its recipes nor the prices of the scalars show. */
  default Work surcharge(Prices prices) {
    return Work.NONE;
  }

  /** The part of the scalars' prices that a back end would spare without the plan. */
  default Work mergedAnyway(Prices prices) {
    return Work.NONE;
  }

  /** Whether no other plan has removed a scalar that this names. */
  default boolean isIntact() {
    return Lists.noneMatch(
        roots(),
        root ->
            Lists.anyMatch(
                root.lanes(), lane -> lane instanceof Instruction scalar && scalar.isErased()));
  }

  default Instruction place() {
    return roots().getFirst().user();
  }
}
