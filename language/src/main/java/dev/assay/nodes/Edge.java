package dev.assay.nodes;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.ir.BasicBlock;
import org.jspecify.annotations.Nullable;

/** A way from one block to another. Compiled code leaves out those that had never been taken. */
final class Edge {
  /**
   * Going back to the interpreter costs microseconds, and compiling again up to seconds, so a
   * missing edge is put up with this often.
   */
  private static final int PATIENCE = 300;

  final int target;

  private final Scope scope;
  private final BasicBlock from;
  private final BasicBlock to;
  private final @Nullable Assumption rare;
  @CompilationFinal private @Nullable Moves moves;
  @CompilationFinal private Tally.@Nullable Counter counter;

  private boolean assigns;

  /** How often the interpreter took it. */
  @CompilationFinal private long weight;

  Edge(Scope scope, BasicBlock from, BasicBlock to, boolean conditional) {
    this.scope = scope;
    this.from = from;
    this.to = to;
    this.target = scope.plan.indexOf(to);
    this.rare = conditional && scope.tier == Tier.GRAAL ? Assumption.create("rarely taken") : null;
  }

  long weight() {
    return weight;
  }

  /** Whether compiled code may leave it out. */
  boolean isCold() {
    return moves == null && rare != null && rare.isValid();
  }

  Moves prepare() {
    if (moves == null) {
      counter = scope.tally == null ? null : scope.tally.counter(from, to);
      Moves made = new Moves(scope, from, to);
      assigns = made.assigns();
      moves = made;
    }
    return moves;
  }

  void follow(VirtualFrame frame) {
    Moves known = moves;
    if (known == null) {
      if (isCold()) {
        CompilerDirectives.transferToInterpreter();
      } else {
        CompilerDirectives.transferToInterpreterAndInvalidate();
      }
      known = prepare();
    }
    if (CompilerDirectives.inInterpreter() && ++weight == PATIENCE && rare != null) {
      rare.invalidate();
    }
    count();
    if (CompilerDirectives.inCompiledCode() || assigns) {
      known.apply(frame);
    }
  }

  void count() {
    if (counter != null) {
      counter.value++;
    }
  }
}
