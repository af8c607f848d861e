package dev.assay.specialize;

import dev.assay.specialize.Block.Move;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One way through a method, as far as it has been followed. */
final class Path {
  final @Nullable Term[] locals;
  private final Term[] stack;
  private int depth;
  int position;
  Block block;
  Progress progress;

  /** What the last instruction stored, which the next one is likely to test. */
  @Nullable Term stored;

  Path(int maxLocals, int maxStack, Block block, Progress progress) {
    this.locals = new Term[maxLocals];
    this.stack = new Term[maxStack];
    this.block = block;
    this.progress = progress;
  }

  Path copy(Block in, Progress made) {
    Path copy = new Path(locals.length, stack.length, in, made);
    System.arraycopy(locals, 0, copy.locals, 0, locals.length);
    System.arraycopy(stack, 0, copy.stack, 0, depth);
    copy.depth = depth;
    copy.position = position;
    return copy;
  }

  /**
   * Adds an operation of one or two operands that writes nothing, unless the path has its result.
   */
  Term compute(Object what, Operation operation) {
    List<Object> question = Facts.question(what, operation.inputs);
    Term known = progress.facts().answer(question);
    if (known != null) {
      return known;
    }
    operation.what = what;
    learn(question, operation);
    return block.add(operation);
  }

  void learn(List<Object> question, Term answer) {
    progress = progress.knowing(progress.facts().with(question, answer));
  }

  /** Adds an operation that may change any field. */
  Term change(Operation operation) {
    progress = progress.knowing(Facts.NONE);
    return block.add(operation);
  }

  void push(Term term) {
    stack[depth++] = term;
  }

  Term pop() {
    return stack[--depth];
  }

  /** The deepest comes first. */
  List<Term> pop(int count) {
    depth -= count;
    return Arrays.asList(Arrays.copyOfRange(stack, depth, depth + count));
  }

  /** Takes off as many terms as fill this many of the JVM's stack slots. */
  List<Term> popSlots(int slots) {
    int count = 0;
    for (int left = slots; left > 0; count++) {
      left -= slotsOf(stack[depth - 1 - count]);
    }
    return pop(count);
  }

  static int slotsOf(Term term) {
    return term.type() == long.class || term.type() == double.class ? 2 : 1;
  }

  @Nullable Term top() {
    return depth == 0 ? null : stack[depth - 1];
  }

  void clearStack() {
    depth = 0;
  }

  /** Terms never change, so an object is changed by putting another wherever the path has it. */
  @SuppressWarnings("ReferenceEquality")
  void replace(Term old, Term replacement) {
    for (int i = 0; i < locals.length; i++) {
      locals[i] = locals[i] == old ? replacement : locals[i];
    }
    for (int i = 0; i < depth; i++) {
      stack[i] = stack[i] == old ? replacement : stack[i];
    }
  }

  /**
   * Paths stay apart while they hold different answers, so that testing the answer costs nothing.
   */
  boolean mayJoin(Path other) {
    for (int i = Math.max(0, depth - 2); i < depth; i++) {
      if (answer(stack[i]) != answer(other.stack[i])) {
        return false;
      }
    }
    return answer(stored) == answer(other.stored);
  }

  private static int answer(@Nullable Term term) {
    if (term instanceof Known known) {
      return known.value() == null
          ? 2
          : known.isInteger() && known.number() >>> 1 == 0 ? (int) known.number() : -1;
    }
    return term instanceof Virtual ? 3 : -1;
  }

  /** One path that goes on from all of them, which are at the same position. */
  static Path join(List<Path> paths, Flow flow) {
    Path first = paths.getFirst();
    if (paths.size() == 1) {
      return first;
    }
    Path joined = first.copy(flow.newBlock(), first.progress);
    List<List<Move>> moves = new ArrayList<>();
    for (Path path : paths) {
      moves.add(new ArrayList<>());
      path.block.jump(joined.block, moves.getLast());
    }
    for (int i = 0; i < joined.locals.length; i++) {
      int index = i;
      joined.locals[i] = joinEach(paths, path -> path.locals[index], moves);
    }
    for (int i = 0; i < joined.depth; i++) {
      int index = i;
      joined.stack[i] = Objects.requireNonNull(joinEach(paths, path -> path.stack[index], moves));
    }
    boolean alike = true;
    Facts facts = first.progress.facts();
    for (Path path : paths) {
      alike &= Objects.equals(path.progress.sequel(), first.progress.sequel());
      facts = facts.sharedWith(path.progress.facts());
    }
    joined.progress =
        new Progress(
            alike ? first.progress.sequel() : Checkpoint.Sequel.DONE,
            alike ? joinEach(paths, path -> path.progress.value(), moves) : null,
            joinEach(paths, path -> path.progress.written(), moves),
            facts);
    return joined;
  }

  /**
   * Null if some path has nothing there, or a value of another kind, so that it cannot be in use.
   */
  private static @Nullable Term joinEach(
      List<Path> paths,
      java.util.function.Function<Path, @Nullable Term> part,
      List<List<Move>> moves) {
    Term[] terms = new Term[paths.size()];
    for (int i = 0; i < terms.length; i++) {
      Term term = part.apply(paths.get(i));
      if (term == null
          || (i > 0
              && term.type() != terms[0].type()
              && (term.type().isPrimitive() || terms[0].type().isPrimitive()))) {
        return null;
      }
      terms[i] = term;
    }
    return joinTerms(terms, moves);
  }

  @SuppressWarnings("ReferenceEquality")
  private static Term joinTerms(Term[] terms, List<List<Move>> moves) {
    boolean same = true;
    Class<?> type = terms[0].type();
    for (Term term : terms) {
      same &= term == terms[0] || (term instanceof Known && term.equals(terms[0]));
      type = term.type() == type ? type : Object.class;
    }
    if (same) {
      return terms[0];
    }
    if (terms[0].opened() instanceof Virtual shape
        && Stream.of(terms).allMatch(term -> shape.matching(term) != null)) {
      return shape.withParts(
          index -> {
            Term[] parts = new Term[terms.length];
            Arrays.setAll(parts, i -> ((Virtual) terms[i].opened()).parts().get(index));
            return joinTerms(parts, moves);
          });
    }
    if (terms[0] instanceof Bits(Term source)
        && Stream.of(terms)
            .allMatch(term -> term instanceof Bits bits && bits.source().type() == source.type())) {
      return new Bits(
          joinTerms(
              Stream.of(terms).map(term -> ((Bits) term).source()).toArray(Term[]::new), moves));
    }
    Variable variable = new Variable(type, false);
    for (int i = 0; i < terms.length; i++) {
      moves.get(i).add(new Move(variable, terms[i]));
    }
    return variable;
  }
}
