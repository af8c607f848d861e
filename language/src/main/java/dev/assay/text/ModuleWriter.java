package dev.assay.text;

import dev.assay.ir.AttributeSet;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.IrWriter;
import dev.assay.ir.Metadata;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.Names;
import dev.assay.ir.StructType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Writes values as they are in a module's text: nodes, attribute groups and unnamed things get
 * numbers.
 */
final class ModuleWriter extends IrWriter {
  private final Map<MetadataNode, Integer> nodeNumbers = new HashMap<>();
  private final List<MetadataNode> nodes = new ArrayList<>();
  private final Map<AttributeSet, Integer> groups = new LinkedHashMap<>();
  private final Map<GlobalValue, Integer> globalNumbers = new HashMap<>();
  private final Map<StructType, String> structNames = new HashMap<>();
  private final List<StructType> structs = new ArrayList<>();
  private final Set<String> takenStructNames = new HashSet<>();
  private int numberedStructs;

  ModuleWriter(StringBuilder out) {
    super(out);
  }

  /** The nodes numbered so far, in order. The list is live. */
  List<MetadataNode> nodes() {
    return nodes;
  }

  /** The named structs written so far, in order. The list is live. */
  List<StructType> structs() {
    return structs;
  }

  /** The attribute groups numbered so far, in order. */
  Set<AttributeSet> groups() {
    return groups.keySet();
  }

  /** Unnamed globals must be numbered in the order in which they will be defined. */
  void numberGlobal(GlobalValue global) {
    if (global.isNumbered()) {
      globalNumbers.put(global, globalNumbers.size());
    }
  }

  void numberGroup(AttributeSet attributes) {
    if (!attributes.isEmpty()) {
      groups.putIfAbsent(attributes, groups.size());
    }
  }

  /** Numbers a node and then, depth first, those that it refers to. */
  void numberNode(MetadataNode root) {
    Deque<MetadataNode> pending = new ArrayDeque<>();
    for (MetadataNode node = root; node != null; node = pending.poll()) {
      boolean inline = isWrittenInline(node);
      if (!inline && nodeNumbers.putIfAbsent(node, nodes.size()) == null) {
        nodes.add(node);
        for (Metadata operand : node.operands().reversed()) {
          if (operand instanceof MetadataNode inner) {
            pending.push(inner);
          }
        }
      }
    }
  }

  @Override
  protected void nodeReference(MetadataNode node) {
    if (!nodeNumbers.containsKey(node)) {
      numberNode(node);
    }
    out.append('!').append(nodeNumbers.get(node));
  }

  @Override
  protected void functionAttributes(AttributeSet attributes) {
    numberGroup(attributes);
    out.append('#').append(groups.get(attributes));
  }

  @Override
  protected void globalReference(GlobalValue global) {
    Integer number = global.isNumbered() ? globalNumbers.get(global) : null;
    out.append(number == null ? global.toString() : "@" + number);
  }

  /** Linking can bring together different structs of one name, so each gets a name that is free. */
  @Override
  protected void structReference(StructType struct) {
    String name = structNames.get(struct);
    if (name == null) {
      name =
          struct.isNumbered()
              ? Integer.toString(numberedStructs++)
              : freeName(Objects.requireNonNull(struct.name()));
      structNames.put(struct, name);
      structs.add(struct);
    }
    out.append('%').append(name);
  }

  private String freeName(String wanted) {
    String name = wanted;
    for (int suffix = structs.size(); name.isEmpty() || !takenStructNames.add(name); suffix++) {
      name = wanted + "." + suffix;
    }
    return Names.identifier(name);
  }
}
