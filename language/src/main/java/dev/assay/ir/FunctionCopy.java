package dev.assay.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copied body, and which of its values and blocks stand for which of the source's. */
public final class FunctionCopy {
  private final Function copy;
  private final Mapping mapping;
  private final @Nullable LocalValue[] values;
  private final BasicBlock[] blocks;

  /** Fills {@code copy}. The source is only read, so threads may copy one function at once. */
  FunctionCopy(Function source, Function copy, Mapping mapping) {
    this.copy = copy;
    this.mapping = mapping;
    values = new LocalValue[source.valueIdLimit()];
    blocks = new BasicBlock[source.blockIdLimit()];
    for (Argument argument : source.arguments()) {
      values[argument.id] = copy.argument(argument.id);
      copy.argument(argument.id).name = argument.name;
    }
    List<BasicBlock> sourceBlocks = source.blocks();
    for (BasicBlock block : sourceBlocks) {
      blocks[block.id] = copyEmpty(block);
    }
    for (BasicBlock block : sourceBlocks) {
      for (Instruction instruction : block) {
        blocks[block.id].link(copyOf(instruction), null);
      }
    }
  }

  public Function copy() {
    return copy;
  }

  /** The counterpart of a value that the source had when it was copied. */
  public Value valueFor(Value original) {
    return switch (original) {
      case LocalValue local -> localFor(local);
      case Constant constant -> mapping.constant(constant);
      case MetadataValue wrapped -> new MetadataValue(metadataFor(wrapped.metadata()));
      case InlineAsm asm -> asm;
    };
  }

  public Instruction instructionFor(Instruction original) {
    return (Instruction) localFor(original);
  }

  public BasicBlock blockFor(BasicBlock original) {
    return blocks[original.id];
  }

  private LocalValue localFor(LocalValue original) {
    LocalValue known = values[original.id];
    if (known == null) {
      known = Argument.placeholder(original.type());
      values[original.id] = known;
    }
    return known;
  }

  private Metadata metadataFor(Metadata original) {
    return original instanceof MetadataNode node
        ? mapping.node(node)
        : Metadata.mapValues(original, this::debugValueFor);
  }

  /** A record can outlive a value that a pass removed and never put back. */
  private Value debugValueFor(Value original) {
    return original instanceof Instruction instruction && !instruction.isAttached()
        ? new PoisonConstant(original.type())
        : valueFor(original);
  }

  private BasicBlock copyEmpty(BasicBlock block) {
    BasicBlock made = new BasicBlock(copy, block.id);
    made.name = block.name;
    if (block.isAddressTaken()) {
      made.bindAddress(new BlockAddress(copy.original(), block.addressLabel));
    }
    copy.linkBlock(made, null);
    return made;
  }

  private Instruction copyOf(Instruction instruction) {
    Value[] operands = new Value[instruction.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = valueFor(instruction.operand(i));
    }
    Instruction made = instruction.copy(operands);
    made.id = instruction.id;
    if (!mapping.equals(Mapping.IDENTITY)) {
      made.setMetadata(made.metadata().map(mapping::node));
    }
    if (made instanceof Terminator terminator) {
      for (Edge edge : terminator.edges) {
        edge.target = blockFor(edge.target);
      }
    } else if (made instanceof Phi phi) {
      for (int i = 0; i < phi.incomingCount(); i++) {
        phi.setIncomingBlock(i, blockFor(phi.incomingBlock(i)));
      }
    }
    LocalValue placeholder = values[made.id];
    values[made.id] = made;
    if (placeholder != null) {
      placeholder.replaceAllUsesWith(made);
    }
    for (DebugRecord original : instruction.debugRecords()) {
      made.addDebugRecord(
          new DebugRecord(
              original.kind(), original.arguments().stream().map(this::metadataFor).toList()));
    }
    return made;
  }
}
