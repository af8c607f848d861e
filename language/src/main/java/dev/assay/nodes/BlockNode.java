package dev.assay.nodes;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ControlFlowException;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.Instruction;
import dev.assay.nodes.fast.Speculation;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Limits;
import dev.assay.runtime.Machine;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A basic block. It pays its fuel and counts itself as it begins, and says where it was when it is
 * left abruptly.
 */
final class BlockNode extends Node {

  final BasicBlock block;
  final int index;
  final int size;

  @CompilationFinal(dimensions = 1)
  final Edge[] edges;

  final boolean isHeader;

  /** Set if the block is a loop's header, or compiled code ends before it. */
  @Child @Nullable HotCode hot;

  private @Nullable Outline outline;

  final Scope scope;
  private final @Nullable Machine fuelled;
  private final Tally.@Nullable Counter counter;
  @Children private final Statement[] statements;

  /** The instruction of each statement, then that of the ending. */
  private final Instruction[] places;

  @Child private Ending ending;
  private final Speculation completes = new Speculation();

  BlockNode(
      Scope scope,
      BasicBlock block,
      List<Statement> statements,
      List<Instruction> places,
      Ending ending,
      List<BasicBlock> successors) {
    this.scope = scope;
    this.block = block;
    this.index = scope.plan.indexOf(block);
    this.size = block.size();
    this.fuelled =
        scope.machine.settings().limits().fuel() == Limits.UNLIMITED ? null : scope.machine;
    this.counter = scope.tally == null ? null : scope.tally.counter(block);
    this.statements = statements.toArray(Statement[]::new);
    this.places = places.toArray(Instruction[]::new);
    this.ending = ending;
    this.edges = new Edge[successors.size()];
    Arrays.setAll(edges, i -> new Edge(scope, block, successors.get(i), edges.length > 1));
    this.isHeader = scope.plan.isHeader(block);
    this.hot = isHeader && scope.tier != Tier.BYTECODE ? new LoopUnit(scope, block) : null;
  }

  Outline outline() {
    if (outline == null) {
      outline = new Outline(this, List.of(places));
    }
    return outline;
  }

  FunctionBody body() {
    return (FunctionBody) getParent();
  }

  /** {@code setjmp} saves the frame, so it must run where all slots are in the frame. */
  boolean needsFrame() {
    return Stream.of(statements).anyMatch(SetJump.class::isInstance);
  }

  void begin() {
    if (fuelled != null) {
      long left = fuelled.fuel() - size;
      if (left < 0) {
        CompilerDirectives.transferToInterpreter();
        throw Fault.limit("the limit on executed instructions").at(block.first());
      }
      fuelled.setFuel(left);
    }
    if (counter != null) {
      counter.value++;
    }
  }

  /**
   * Runs the statements from {@code first} on, and gives the index of the edge to take, or -1 if
   * there is none.
   */
  @ExplodeLoop
  int run(VirtualFrame frame, int first) {
    int i = first;
    try {
      for (; i < statements.length; i++) {
        Statement statement = statements[i];
        // The test lets the JVM inline the commonest kind.
        if (statement instanceof Computation computation) {
          computation.execute(frame);
        } else {
          statement.execute(frame);
        }
      }
      return edges.length == 0
          ? -1
          : ending instanceof Ending.OfBranch branch ? branch.choose(frame) : ending.choose(frame);
    } catch (ControlFlowException cause) {
      throw stopped(cause, i);
    }
  }

  Object finish(VirtualFrame frame) {
    try {
      return ending.finish(frame);
    } catch (ControlFlowException cause) {
      throw stopped(cause, statements.length);
    }
  }

  /** Has the statement, when it next runs, take the outcome in place of doing its work again. */
  void prime(int statement, Supplier<Object> outcome) {
    try {
      if (statement < statements.length) {
        statements[statement].prime(outcome);
      } else {
        ending.prime(outcome);
      }
    } catch (ControlFlowException cause) {
      throw stopped(cause, statement);
    }
  }

  int statementCount() {
    return statements.length;
  }

  Statement statement(int number) {
    return statements[number];
  }

  Ending ending() {
    return ending;
  }

  /** All but the edge that an exception takes. */
  List<Edge> usualEdges() {
    return List.of(edges).subList(0, ending instanceof Ending.OfInvoke ? 1 : edges.length);
  }

  private ControlFlowException stopped(ControlFlowException cause, int statement) {
    completes.lose();
    return record(cause, statement);
  }

  @TruffleBoundary
  private ControlFlowException record(ControlFlowException cause, int statement) {
    Instruction place = places[statement];
    if (cause instanceof Fault fault && fault.at(place).stack().size() == 1) {
      place = fault.stack().getFirst();
    }
    if (scope.tally != null) {
      scope.tally.correct(place, -1);
    }
    return cause;
  }

  /** The index of the statement after a {@code setjmp} that returns again. */
  int resumeAfter(SetJump statement) {
    if (scope.tally != null) {
      scope.tally.correct(statement.call(), 1);
    }
    return Arrays.asList(places).lastIndexOf(statement.call()) + 1;
  }

  @ExplodeLoop
  long totalWeight() {
    long total = 0;
    for (Edge edge : edges) {
      total += edge.weight();
    }
    return total;
  }

  Instruction placeOf(Statement statement) {
    int i = 0;
    while (i < statements.length
        && !statement.equals(statements[i])
        && !statements[i].equals(statement.getParent())) {
      i++;
    }
    return places[i];
  }

  @Override
  public @Nullable SourceSection getSourceSection() {
    return scope.section(block.last().position());
  }
}
