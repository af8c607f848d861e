package dev.assay.transform.edit;

import static java.util.Objects.requireNonNull;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Constants;
import dev.assay.ir.Phi;
import dev.assay.ir.Type;
import dev.assay.ir.Use;
import dev.assay.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds which of several definitions of one variable reaches a place, adding phis where they meet.
 * Give all definitions before the first question, and leave the edges alone after it.
 */
public final class SsaUpdater {
  private final Type type;
  private final String name;
  private final Map<BasicBlock, Value> definitions = new HashMap<>();
  private final Map<BasicBlock, Entry> entries = new HashMap<>();
  private final List<Phi> insertedPhis = new ArrayList<>();

  /**
   * What the variable is on entry to a block: a value, the same as at another entry, or unsettled.
   */
  private static final class Entry {
    final @Nullable BasicBlock block;
    @Nullable Value value;
    Entry sameAs = this;

    Entry(@Nullable BasicBlock block, @Nullable Value value) {
      this.block = block;
      this.value = value;
    }

    Entry resolve() {
      Entry root = this;
      while (root.sameAs != root) {
        root.sameAs = root.sameAs.sameAs;
        root = root.sameAs;
      }
      return root;
    }
  }

  /** New phis have this type and name. */
  public SsaUpdater(Type type, String name) {
    this.type = type;
    this.name = name;
  }

  /** Says that the variable is {@code value} at the end of a block. */
  public void define(BasicBlock block, Value value) {
    definitions.put(block, value);
  }

  public Value valueAtEnd(BasicBlock block) {
    Value defined = definitions.get(block);
    return defined != null ? defined : valueAtStart(block);
  }

  /** The value before any definition in the block itself. It is poison on a path that has none. */
  public Value valueAtStart(BasicBlock block) {
    if (!entries.containsKey(block)) {
      List<BasicBlock> region = discover(block);
      settle(region);
      materialize(region);
    }
    return requireNonNull(entryOf(block).value);
  }

  /** Redirects a use, which is taken to come before any definition in its user's block. */
  public void rewrite(Use use) {
    Value value = use.user() instanceof Phi ? valueAtEnd(use.block()) : valueAtStart(use.block());
    if (!value.equals(use.value())) {
      use.set(value);
    }
  }

  public List<Phi> insertedPhis() {
    return List.copyOf(insertedPhis);
  }

  /** The blocks whose entry matters and is not known yet, predecessors first. */
  private List<BasicBlock> discover(BasicBlock start) {
    record Visit(BasicBlock block, Iterator<BasicBlock> predecessors) {}
    List<BasicBlock> region = new ArrayList<>();
    Deque<Visit> stack = new ArrayDeque<>();
    entries.put(start, new Entry(start, null));
    stack.push(new Visit(start, start.predecessors().iterator()));
    while (!stack.isEmpty()) {
      if (!stack.element().predecessors().hasNext()) {
        region.add(stack.pop().block());
        continue;
      }
      BasicBlock next = stack.element().predecessors().next();
      if (!definitions.containsKey(next)
          && entries.putIfAbsent(next, new Entry(next, null)) == null) {
        stack.push(new Visit(next, next.predecessors().iterator()));
      }
    }
    return region;
  }

  /** Joins each entry to its only source, until those that are left need a phi. */
  private void settle(List<BasicBlock> region) {
    boolean changed = true;
    while (changed) {
      changed = false;
      for (BasicBlock block : region) {
        Entry entry = entryOf(block);
        Entry source =
            entry.block == block && entry.value == null ? onlySource(block, entry) : null;
        if (source != null) {
          entry.sameAs = source;
          changed = true;
        }
      }
    }
  }

  private @Nullable Entry onlySource(BasicBlock block, Entry entry) {
    Entry only = null;
    for (BasicBlock predecessor : block.predecessors()) {
      Entry source = exitOf(predecessor);
      if (source == entry) {
        continue;
      }
      if (only != null
          && only != source
          && (source.value == null || !source.value.equals(only.value))) {
        return null;
      }
      only = source;
    }
    return only != null ? only : new Entry(null, Constants.poison(type));
  }

  private void materialize(List<BasicBlock> region) {
    int first = insertedPhis.size();
    for (BasicBlock block : region) {
      Entry entry = entryOf(block);
      if (entry.block == block && entry.value == null) {
        Phi phi = block.prepend(new Phi(type));
        phi.setName(name);
        entry.value = phi;
        insertedPhis.add(phi);
      }
    }
    for (Phi phi : insertedPhis.subList(first, insertedPhis.size())) {
      for (BasicBlock predecessor : phi.block().predecessors()) {
        phi.addIncoming(requireNonNull(exitOf(predecessor).value), predecessor);
      }
    }
  }

  private Entry entryOf(BasicBlock block) {
    return requireNonNull(entries.get(block)).resolve();
  }

  private Entry exitOf(BasicBlock block) {
    Value defined = definitions.get(block);
    return defined != null ? new Entry(null, defined) : entryOf(block);
  }
}
