package dev.assay.nodes;

import static dev.assay.nodes.bytecode.Resumption.BEFORE_BLOCK;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.assay.nodes.bytecode.Resumption;
import org.jspecify.annotations.Nullable;

/**
 * Measures what one interpreted activation makes hot, and hands it over to compiled code.
 *
 * <p>Interpreted instructions are credited to a loop that has run long, or else to the place where
 * the interpreter took over, which after an unplanned exit is the code that was left.
 */
final class Pacer {
  /**
   * A loop that has run fewer instructions since it was entered leaves them to be credited to the
   * loop or function around it.
   */
  static final int LONG_RUN = 2000;

  /** A loop is credited in portions of at least this many instructions. */
  private static final int PORTION = 256;

  /** What it costs to leave compiled code, in interpreted instructions. */
  private static final int EXIT_COST = 64;

  /** The instructions interpreted so far. */
  long clock;

  private final FunctionBody body;
  private long credited;
  private Heat owner;
  private @Nullable Watchdog watchdog;

  Pacer(FunctionBody body) {
    this.body = body;
    this.owner = body.heat;
  }

  /** Where to go on, if compiled code has taken over at the start of the block. */
  @Nullable Resumption arrive(VirtualFrame frame, BlockNode block, HotCode hot, boolean backwards) {
    Resumption exit = offer(frame, block, BEFORE_BLOCK, hot, backwards);
    return exit == null ? null : passOn(frame, exit, exit.block() <= block.index);
  }

  /** Where to go on after compiled code has ended, and any other has gone on from there. */
  Resumption passOn(VirtualFrame frame, Resumption first, boolean wentBackwards) {
    Resumption at = first;
    boolean backwards = wentBackwards;
    while (true) {
      BlockNode block = body.block(at.block());
      HotCode hot = takeOver(block, at);
      Resumption exit = hot == null ? null : offer(frame, block, at.statement(), hot, backwards);
      if (exit == null) {
        return at;
      }
      backwards = exit.block() <= block.index;
      at = exit;
    }
  }

  void end() {
    if (watchdog != null) {
      watchdog.stop();
    }
    owner.credit(clock - credited);
  }

  /** Books an exit, and gives the code that may go on from it at once. */
  private @Nullable HotCode takeOver(BlockNode block, Resumption at) {
    if (!at.planned()) {
      clock += EXIT_COST;
      if (at.outcome() != null) {
        block.prime(at.statement(), at.outcome());
      }
      return null;
    }
    if (block.scope.tier != Tier.BYTECODE) {
      owner = body.heat;
      clock += EXIT_COST;
      return block.hot;
    }
    HotCode region = block.outline().regionAt(at.statement());
    owner = region == null ? owner : region;
    return region;
  }

  private @Nullable Resumption offer(
      VirtualFrame frame, BlockNode block, int statement, HotCode hot, boolean backwards) {
    if (body.strict && clock >= LONG_RUN && block.isHeader && statement == BEFORE_BLOCK) {
      watchdog = watchdog == null ? new Watchdog(block.scope, block) : watchdog;
      watchdog.visit(frame, block);
    }
    boolean ready = hot.isReady(frame);
    if (!backwards) {
      hot.enteredAt = clock;
    } else if (!ready && clock - credited >= PORTION && clock - hot.enteredAt >= LONG_RUN) {
      creditTo(hot);
    }
    Resumption exit = ready ? hot.tryCompiled(frame) : null;
    if (exit != null) {
      if (clock > credited && block.scope.tier == Tier.BYTECODE) {
        creditTo(owner);
      }
      owner = hot.last();
    }
    return exit;
  }

  private void creditTo(Heat code) {
    code.credit(clock - credited);
    credited = clock;
  }
}
