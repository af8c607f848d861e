package dev.assay.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.GenerateWrapper;
import com.oracle.truffle.api.instrumentation.InstrumentableNode;
import com.oracle.truffle.api.instrumentation.ProbeNode;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import org.jspecify.annotations.Nullable;

/** One instruction, with those that were folded into it. */
@GenerateWrapper
abstract class Statement extends Node implements InstrumentableNode {
  abstract void execute(VirtualFrame frame);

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
    Node parent = getParent() instanceof WrapperNode ? getParent().getParent() : getParent();
    return parent instanceof BlockNode block ? block.sectionOf(this) : null;
  }
}
