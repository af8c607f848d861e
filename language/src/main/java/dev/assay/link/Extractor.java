package dev.assay.link;

import dev.assay.ir.BasicBlock;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.GlobalAlias;
import dev.assay.ir.GlobalObject;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.IrModule;
import dev.assay.ir.Linkage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies some functions, with all that they refer to, into a module that stands alone. Names are
 * kept where they are free. The source is only read.
 */
public final class Extractor {
  private record Root(GlobalValue source, String name) {}

  private record Copy(GlobalValue source, GlobalValue made) {}

  private final IrModule source;
  private final List<Root> roots = new ArrayList<>();
  private boolean debugInfo;
  private boolean calleeBodies = true;

  public Extractor(IrModule source) {
    this.source = source;
  }

  /** A copy of a whole module, debug information included. */
  public static IrModule copy(IrModule module) {
    Extractor extractor = new Extractor(module).withDebugInfo();
    module.globals().forEach(extractor::add);
    IrModule copy = extractor.extract();
    copy.assembly().addAll(module.assembly());
    return copy;
  }

  /** Adds a global, or a {@link Function#copy} of a function in the place of its original. */
  public Extractor add(GlobalValue global) {
    return add(global, global.name());
  }

  /**
   * Adds a global under a name of its own, with external linkage. Under a new name a function is
   * called by nothing but itself, so that two versions of one function can stand side by side.
   */
  public Extractor add(GlobalValue global, String name) {
    roots.add(new Root(global, name));
    return this;
  }

  /** Keeps debug information and all named metadata. The note of the producer is always kept. */
  public Extractor withDebugInfo() {
    debugInfo = true;
    return this;
  }

  /** Only declares the functions that were not added. */
  public Extractor withoutCalleeBodies() {
    calleeBodies = false;
    return this;
  }

  public IrModule extract() {
    return new Extraction().run();
  }

  private final class Extraction {
    private final IrModule module = ModuleCopier.emptyLike(source);
    private final ModuleCopier copier = new ModuleCopier(module, this::counterpart, debugInfo);
    private final Map<GlobalValue, GlobalValue> counterparts = new HashMap<>();
    private final Deque<Copy> pending = new ArrayDeque<>();
    private @Nullable Copy current;

    IrModule run() {
      roots.forEach(this::declareRoot);
      source
          .namedMetadata()
          .forEach(
              (name, nodes) -> {
                if (debugInfo || name.equals(IrModule.PRODUCER)) {
                  module
                      .namedMetadata()
                      .put(name, new ArrayList<>(nodes.stream().map(copier::node).toList()));
                }
              });
      for (Copy next = pending.poll(); next != null; next = pending.poll()) {
        current = next;
        copier.define(next.source(), next.made());
      }
      return module;
    }

    private void declareRoot(Root root) {
      boolean renamed = !root.name().equals(root.source().name());
      GlobalValue made =
          copier.declare(root.source(), root.name(), root.source().isNumbered() && !renamed);
      if (renamed) {
        makeExternal(made);
      } else {
        counterparts.put(original(root.source()), made);
      }
      pending.add(new Copy(root.source(), made));
    }

    private GlobalValue counterpart(GlobalValue global) {
      if (current != null && original(current.source()).equals(global)) {
        return current.made();
      }
      return counterparts.computeIfAbsent(global, this::declareNeeded);
    }

    private GlobalValue declareNeeded(GlobalValue global) {
      boolean declaredOnly = !calleeBodies && global.valueType() instanceof FunctionType;
      GlobalValue model =
          declaredOnly && global instanceof GlobalAlias
              ? new Function("", (FunctionType) global.valueType())
              : global;
      GlobalValue made =
          copier.declare(
              model,
              global.isNumbered() ? global.name() : module.freeName(global.name()),
              global.isNumbered());
      if (declaredOnly
          && !global.isDeclaration()
          && !(global instanceof Function function && hasAddressedBlock(function))) {
        made.setAddressSpace(global.type().addressSpace());
        makeExternal(made);
      } else {
        pending.add(new Copy(global, made));
      }
      return made;
    }
  }

  private static boolean hasAddressedBlock(Function function) {
    return function.blocks().stream().anyMatch(BasicBlock::isAddressTaken);
  }

  private static GlobalValue original(GlobalValue global) {
    return global instanceof Function function ? function.original() : global;
  }

  private static void makeExternal(GlobalValue global) {
    global.setLinkage(Linkage.EXTERNAL);
    if (global instanceof GlobalObject object) {
      object.setComdat(null);
    }
  }
}
