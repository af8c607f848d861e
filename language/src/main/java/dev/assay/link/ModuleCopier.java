package dev.assay.link;

import dev.assay.ir.Attachments;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.DebugRecord;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalAlias;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Instruction;
import dev.assay.ir.IrModule;
import dev.assay.ir.Mapping;
import dev.assay.ir.Metadata;
import dev.assay.ir.MetadataNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Copies globals into another module, in two steps because they refer to each other in cycles:
 * first a declaration, later its content. The sources are only read.
 */
final class ModuleCopier implements Mapping {
  private final IrModule target;
  private final UnaryOperator<GlobalValue> counterpart;
  private final boolean debugInfo;
  private final Map<MetadataNode, MetadataNode> nodes = new HashMap<>();
  private final Deque<MetadataNode> undefined = new ArrayDeque<>();

  /**
   * @param counterpart gives the global of {@code target} that stands for one of a source
   */
  ModuleCopier(IrModule target, UnaryOperator<GlobalValue> counterpart, boolean debugInfo) {
    this.target = target;
    this.counterpart = counterpart;
    this.debugInfo = debugInfo;
  }

  /** An empty module for the same machine as {@code source}. */
  static IrModule emptyLike(IrModule source) {
    IrModule module = new IrModule(source.name());
    module.setSourceFileName(source.sourceFileName());
    module.setTriple(source.triple());
    module.setLayout(source.layout());
    return module;
  }

  /** Adds a global like {@code source}, as yet without anything that refers to other globals. */
  GlobalValue declare(GlobalValue source, String name, boolean numbered) {
    GlobalValue made =
        switch (source) {
          case Function function -> {
            Function copy = new Function(name, function.functionType());
            copy.copyPropertiesFrom(function);
            copy.setPersonality(null);
            copy.setPrefix(null);
            copy.setPrologue(null);
            yield copy;
          }
          case GlobalVariable variable -> {
            GlobalVariable copy = new GlobalVariable(name, variable.valueType());
            copy.copyPropertiesFrom(variable);
            yield copy;
          }
          case GlobalAlias alias -> {
            GlobalAlias copy =
                new GlobalAlias(name, alias.isIndirect(), alias.valueType(), alias.target());
            copy.copySymbolPropertiesFrom(alias);
            yield copy;
          }
        };
    made.setMetadata(Attachments.NONE);
    if (numbered) {
      made.markNumbered();
    }
    return target.add(made);
  }

  /** Gives what {@link #declare} made the body, initializer or target of its source. */
  void define(GlobalValue source, GlobalValue made) {
    made.setMetadata(kept(source.metadata().map(this::node)));
    switch (source) {
      case Function function -> defineFunction(function, (Function) made);
      case GlobalVariable variable ->
          ((GlobalVariable) made).setInitializer(optional(variable.initializer()));
      case GlobalAlias alias -> ((GlobalAlias) made).setTarget(constant(alias.target()));
    }
  }

  @Override
  public Constant constant(Constant constant) {
    return Constants.mapGlobals(constant, counterpart::apply);
  }

  /** Works through a list, since chains of nodes can be as long as the file. */
  @Override
  public MetadataNode node(MetadataNode root) {
    if (isDropped(root)) {
      return root;
    }
    MetadataNode copy = reserve(root);
    for (MetadataNode node = undefined.poll(); node != null; node = undefined.poll()) {
      List<Metadata> operands =
          node.operands().stream()
              .filter(operand -> !isDropped(operand))
              .map(this::operand)
              .toList();
      reserve(node).define(node.kind(), node.isDistinct(), node.fieldNames(), operands);
    }
    return copy;
  }

  private void defineFunction(Function source, Function made) {
    made.setPersonality(optional(source.personality()));
    made.setPrefix(optional(source.prefix()));
    made.setPrologue(optional(source.prologue()));
    made.copyBodyFrom(source, this);
    if (!debugInfo) {
      for (Instruction instruction : made.instructions()) {
        instruction.setMetadata(kept(instruction.metadata()));
        List.copyOf(instruction.debugRecords()).forEach(DebugRecord::erase);
      }
    }
  }

  private Attachments kept(Attachments attachments) {
    return Attachments.of(
        attachments.entries().stream().filter(entry -> !isDropped(entry.node())).toList());
  }

  /** Every specialized node is debug information. */
  private boolean isDropped(Metadata metadata) {
    return !debugInfo && metadata instanceof MetadataNode node && !node.kind().isEmpty();
  }

  private Metadata operand(Metadata operand) {
    return operand instanceof MetadataNode node
        ? reserve(node)
        : Metadata.mapValues(operand, value -> constant((Constant) value));
  }

  private MetadataNode reserve(MetadataNode node) {
    return nodes.computeIfAbsent(
        node,
        _ -> {
          undefined.add(node);
          return new MetadataNode();
        });
  }

  private @Nullable Constant optional(@Nullable Constant constant) {
    return constant == null ? null : constant(constant);
  }
}
