package dev.assay.transform.vector;

import dev.assay.arith.CastOp;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.Lists;
import dev.assay.ir.Opcode;
import dev.assay.ir.Phi;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.ir.VectorType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A tree of one associative operation, with some of its leaves in groups that would be vectors. */
record ReductionSeed(OperatorTree tree, List<List<Value>> groups) implements Seed {
  @Override
  public List<Root> roots() {
    return Lists.map(groups, group -> new Root(group, place()));
  }

  @Override
  public Instruction place() {
    return tree.members().getFirst();
  }

  @Override
  public String describe() {
    return "reduction of "
        + groups.stream()
            .map(group -> new VectorType(place().type(), group.size()).toString())
            .collect(Collectors.joining(", "));
  }

  @Override
  public boolean isOrdered() {
    return false;
  }

  @Override
  public Map<Instruction, Recipe> replacements(List<Recipe> vectors, Prices prices) {
    BasicBlock block = place().block();
    Recipe result =
        vectors.size() == 1 && isCount(vectors.getFirst())
            ? count(vectors.getFirst().input(0))
            : areBitsOfExtended(vectors)
                ? extended(
                    reduce(Lists.map(vectors, vector -> vector.input(0))),
                    vectors.getFirst().action())
                : reduce(vectors);

    List<Value> rest = new ArrayList<>(tree.leaves());
    groups.forEach(group -> group.forEach(rest::remove));
    // A phi is joined last, which keeps the reduction off the path from one iteration to the next.
    rest.sort(Comparator.comparing(Phi.class::isInstance));
    for (Value leaf : rest) {
      result = join(result, guarded(Recipe.existing(leaf, block)));
    }
    return Map.of(place(), result.at(place(), List.of()));
  }

  /** Joins the vectors lane by lane, halving where their lengths differ, and reduces once. */
  private Recipe reduce(List<Recipe> vectors) {
    BasicBlock block = place().block();
    TreeMap<Integer, Deque<Recipe>> byLength = new TreeMap<>();
    vectors.forEach(
        vector ->
            byLength
                .computeIfAbsent(vector.type().lanes(), _ -> new ArrayDeque<>())
                .add(guarded(vector)));
    Recipe result = null;
    for (Deque<Recipe> alike : byLength.descendingMap().values()) {
      VectorType type = alike.getFirst().vectorType();
      while (result != null && result.type().lanes() > type.length()) {
        VectorType half = new VectorType(type.element(), result.type().lanes() / 2);
        result =
            join(
                new Recipe(new Action.Subvector(0), half, block, List.of(result)),
                new Recipe(new Action.Subvector(half.length()), half, block, List.of(result)));
      }
      if (result != null) {
        alike.add(result);
      }
      while (alike.size() > 1) {
        alike.add(join(alike.removeFirst(), alike.removeFirst()));
      }
      result = alike.getFirst();
    }
    return new Recipe(
            new Action.Reduce(Objects.requireNonNull(tree.form().reduction())),
            Objects.requireNonNull(result).type().scalar(),
            block,
            List.of(result))
        .withFlags(tree.form().flags());
  }

  /** Bitwise operations give the same before an extension as after it. */
  private boolean areBitsOfExtended(List<Recipe> vectors) {
    Recipe first = vectors.getFirst();
    return tree.form().action() instanceof Action.Binary(Opcode opcode)
        && (opcode == Opcode.AND || opcode == Opcode.OR || opcode == Opcode.XOR)
        && first.action() instanceof Action.Convert convert
        && convert.isExtension()
        && Lists.allMatch(
            vectors,
            vector ->
                vector.action().equals(convert)
                    && vector.input(0).type().scalar().equals(first.input(0).type().scalar()));
  }

  private Recipe extended(Recipe narrow, Action extension) {
    return new Recipe(extension, place().type(), place().block(), List.of(narrow));
  }

  private boolean isCount(Recipe vector) {
    return tree.form().reduction() == Intrinsic.VECTOR_REDUCE_ADD
        && vector.action().equals(new Action.Convert(CastOp.ZEXT))
        && vector.input(0).type().scalar().equals(Type.I1);
  }

  /** A sum of conditions is the number of bits that they set. */
  private Recipe count(Recipe conditions) {
    BasicBlock block = place().block();
    IntType mask = new IntType(conditions.type().lanes());
    Recipe bits = new Recipe(new Action.Convert(CastOp.BITCAST), mask, block, List.of(conditions));
    return new Recipe(new Action.Apply(Intrinsic.CTPOP), mask, block, List.of(bits))
        .resized(((IntType) place().type()).bits(), false, block);
  }

  private Recipe guarded(Recipe leaf) {
    return tree.shortCircuits()
        ? new Recipe(new Action.Fix(), leaf.type(), place().block(), List.of(leaf))
        : leaf;
  }

  private Recipe join(Recipe left, Recipe right) {
    return new Recipe(tree.form().action(), left.type(), place().block(), List.of(left, right))
        .withFlags(tree.form().flags());
  }
}
