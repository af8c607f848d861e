package dev.assay.nodes;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.GenerateWrapper;
import com.oracle.truffle.api.instrumentation.InstrumentableNode;
import com.oracle.truffle.api.instrumentation.ProbeNode;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.source.SourceSection;
import org.jspecify.annotations.Nullable;

/** A whole function, as Truffle's tools see it. */
@GenerateWrapper
abstract class Body extends Node implements InstrumentableNode {
  abstract Object execute(VirtualFrame frame);

  /** Tools accept only values of the interop protocol. */
  @GenerateWrapper.OutgoingConverter
  Object shown(Object result) {
    return result instanceof Long ? result : "<value>";
  }

  @Override
  public boolean isInstrumentable() {
    return getSourceSection() != null;
  }

  @Override
  public WrapperNode createWrapper(ProbeNode probe) {
    return new BodyWrapper(this, probe);
  }

  @Override
  public boolean hasTag(Class<? extends com.oracle.truffle.api.instrumentation.Tag> tag) {
    return tag == StandardTags.RootTag.class || tag == StandardTags.RootBodyTag.class;
  }

  @Override
  public @Nullable SourceSection getSourceSection() {
    return getRootNode().getSourceSection();
  }
}
