package dev.assay.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.GenerateWrapper;
import com.oracle.truffle.api.instrumentation.InstrumentableNode;
import com.oracle.truffle.api.instrumentation.ProbeNode;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.interop.NodeLibrary;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One instruction, with those that were folded into it. */
@GenerateWrapper
@ExportLibrary(NodeLibrary.class)
abstract class Statement extends Node implements InstrumentableNode {
  abstract void execute(VirtualFrame frame);

  /** See {@link BlockNode#prime}. Unless it calls or computes, the outcome is an exception. */
  void prime(Supplier<Object> outcome) {
    var _ = outcome.get();
  }

  @Override
  public boolean isInstrumentable() {
    return getSourceSection() != null;
  }

  @Override
  public WrapperNode createWrapper(ProbeNode probe) {
    return new StatementWrapper(this, probe);
  }

  @Override
  public boolean hasTag(Class<? extends com.oracle.truffle.api.instrumentation.Tag> tag) {
    return tag == StandardTags.StatementTag.class
        || (tag == StandardTags.CallTag.class && this instanceof CallStatement);
  }

  @Override
  public @Nullable SourceSection getSourceSection() {
    BlockNode block = block();
    return block == null ? null : block.scope.section(block.placeOf(this).position());
  }

  @ExportMessage
  final boolean hasScope(@Nullable Frame frame) {
    return block() != null;
  }

  @ExportMessage
  final Object getScope(@Nullable Frame frame, boolean nodeEnter)
      throws UnsupportedMessageException {
    return visibleValues(frame == null ? null : frame.materialize());
  }

  @TruffleBoundary
  private Object visibleValues(@Nullable MaterializedFrame frame)
      throws UnsupportedMessageException {
    BlockNode block = block();
    if (block == null) {
      throw UnsupportedMessageException.create();
    }
    return new VisibleValues(block.scope, block.placeOf(this), frame);
  }

  /** Null for a part of a terminator, and when no tool can see the nodes. */
  private @Nullable BlockNode block() {
    Node parent = getParent() instanceof WrapperNode ? getParent().getParent() : getParent();
    return parent instanceof BlockNode block && block.scope.hooks.source() != null ? block : null;
  }
}
