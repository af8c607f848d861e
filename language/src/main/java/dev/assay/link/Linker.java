package dev.assay.link;

import dev.assay.ir.ArrayType;
import dev.assay.ir.Constant;
import dev.assay.ir.Constants;
import dev.assay.ir.DataLayout;
import dev.assay.ir.GlobalObject;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.IrModule;
import dev.assay.ir.Linkage;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.Type;
import dev.assay.source.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Joins modules as a static linker joins object files. A strong definition beats a common one, that
 * a weak one, and that a declaration; among equals the first wins, or for common ones the largest.
 * Local names that collide get a suffix.
 */
public final class Linker {
  private static final String MODULE_FLAGS = "llvm.module.flags";

  /** How firmly a global claims its name, weakest first. */
  private enum Claim {
    OPTIONAL,
    DECLARED,
    BORROWED,
    DISCARDABLE,
    WEAK,
    COMMON,
    STRONG
  }

  private final List<IrModule> modules;
  private final IrModule linked;
  private final ModuleCopier copier;
  private final Map<String, GlobalValue> winners = new HashMap<>();
  private final Map<GlobalValue, GlobalValue> copies = new LinkedHashMap<>();
  private final Map<String, List<GlobalValue>> appended = new LinkedHashMap<>();

  private Linker(List<IrModule> modules) {
    this.modules = modules;
    linked = ModuleCopier.emptyLike(machineOf(modules));
    copier = new ModuleCopier(linked, this::counterpart, true);
  }

  /**
   * A new module with the content of all, which stay as they are; a single module is returned
   * itself.
   *
   * @throws InputException if a name is defined twice, or the modules are for different machines
   */
  public static IrModule link(List<IrModule> modules) {
    return modules.size() == 1 ? modules.getFirst() : new Linker(modules).run();
  }

  /** The first module that states a data layout. Those that state none take its. */
  private static IrModule machineOf(List<IrModule> modules) {
    List<IrModule> stating =
        modules.stream().filter(module -> !module.layout().toString().isEmpty()).toList();
    IrModule first = stating.isEmpty() ? modules.getFirst() : stating.getFirst();
    for (IrModule module : stating) {
      if (!agree(first.layout(), module.layout())) {
        throw new InputException(
            "cannot link "
                + module
                + " with "
                + first
                + ": their data layouts differ (\""
                + module.layout()
                + "\" and \""
                + first.layout()
                + "\")");
      }
    }
    return first;
  }

  /**
   * Releases of LLVM spell one machine's layout differently, so this compares what programs see.
   */
  private static boolean agree(DataLayout first, DataLayout second) {
    return first.isBigEndian() == second.isBigEndian()
        && first.pointerBits(0) == second.pointerBits(0)
        && Stream.of(Type.I16, Type.I32, Type.I64, Type.FLOAT, Type.DOUBLE, Type.PTR)
            .allMatch(type -> first.abiAlignment(type) == second.abiAlignment(type));
  }

  private IrModule run() {
    List<GlobalValue> globals =
        modules.stream().flatMap(module -> module.globals().stream()).toList();
    globals.stream().filter(Linker::isShared).forEach(this::compete);
    for (GlobalValue global : globals) {
      if (!isShared(global) || global.equals(winners.get(global.name()))) {
        copies.put(global, declare(global));
      }
    }
    copies.forEach(copier::define);
    appended.values().forEach(this::concatenate);
    modules.forEach(this::addNamedMetadata);
    modules.forEach(module -> linked.assembly().addAll(module.assembly()));
    return linked;
  }

  private static boolean isShared(GlobalValue global) {
    return !global.linkage().isLocal() && !global.isNumbered();
  }

  private void compete(GlobalValue global) {
    if (global.linkage() == Linkage.APPENDING) {
      appended.computeIfAbsent(global.name(), _ -> new ArrayList<>()).add(global);
    }
    GlobalValue holder = winners.putIfAbsent(global.name(), global);
    if (holder == null) {
      return;
    }
    checkCompatible(holder, global);
    int order = claim(global).compareTo(claim(holder));
    if (order > 0
        || (order == 0 && claim(global) == Claim.COMMON && sizeOf(global) > sizeOf(holder))) {
      winners.put(global.name(), global);
    }
  }

  private static void checkCompatible(GlobalValue holder, GlobalValue global) {
    String problem = null;
    if (!holder.type().equals(global.type())) {
      problem = " is in another address space in ";
    } else if (holder.linkage() == Linkage.APPENDING || global.linkage() == Linkage.APPENDING) {
      boolean alike =
          holder.linkage() == global.linkage()
              && holder.valueType().elementType(0).equals(global.valueType().elementType(0));
      problem = alike ? null : " cannot be appended to the one in ";
    } else if (claim(holder) == Claim.STRONG && claim(global) == Claim.STRONG) {
      problem = " is already defined in ";
    }
    if (problem != null) {
      throw new InputException(global.position(), global + problem + holder.module());
    }
  }

  private static Claim claim(GlobalValue global) {
    boolean selectable =
        global instanceof GlobalObject object
            && object.comdat() != null
            && !object.comdat().selection().equals("nodeduplicate");
    return switch (global.linkage()) {
      case EXTERN_WEAK -> Claim.OPTIONAL;
      case AVAILABLE_EXTERNALLY -> Claim.BORROWED;
      case LINKONCE, LINKONCE_ODR -> Claim.DISCARDABLE;
      case WEAK, WEAK_ODR -> Claim.WEAK;
      case COMMON -> Claim.COMMON;
      case EXTERNAL, PRIVATE, INTERNAL, APPENDING ->
          global.isDeclaration() ? Claim.DECLARED : selectable ? Claim.WEAK : Claim.STRONG;
    };
  }

  private long sizeOf(GlobalValue global) {
    return linked.layout().allocSize(global.valueType());
  }

  private GlobalValue declare(GlobalValue global) {
    if (global.isNumbered()) {
      return copier.declare(global, Integer.toString(copies.size()), true);
    }
    String name = global.name();
    for (int suffix = copies.size(); !isShared(global) && isTaken(name); suffix++) {
      name = global.name() + "." + suffix;
    }
    return copier.declare(global, name, false);
  }

  private boolean isTaken(String name) {
    return winners.containsKey(name) || linked.global(name) != null;
  }

  private GlobalValue counterpart(GlobalValue global) {
    return Objects.requireNonNull(
        copies.get(isShared(global) ? winners.get(global.name()) : global));
  }

  private void concatenate(List<GlobalValue> arrays) {
    List<Constant> elements = new ArrayList<>();
    for (GlobalValue array : arrays) {
      Constant content =
          copier.constant(Objects.requireNonNull(((GlobalVariable) array).initializer()));
      for (long i = 0; i < array.valueType().elementCount(); i++) {
        elements.add(Objects.requireNonNull(content.element(i)));
      }
    }
    GlobalVariable whole = (GlobalVariable) counterpart(arrays.getFirst());
    Type type = new ArrayType(whole.valueType().elementType(0), elements.size());
    whole.setValueType(type);
    whole.setInitializer(Constants.aggregate(type, elements));
  }

  /** A module flag may be set only once, so the first setting stays. */
  private void addNamedMetadata(IrModule module) {
    module
        .namedMetadata()
        .forEach(
            (name, nodes) -> {
              List<MetadataNode> all =
                  linked.namedMetadata().computeIfAbsent(name, _ -> new ArrayList<>());
              for (MetadataNode node : nodes) {
                if (!name.equals(MODULE_FLAGS)
                    || all.stream()
                        .noneMatch(flag -> Objects.equals(flag.textAt(1), node.textAt(1)))) {
                  all.add(copier.node(node));
                }
              }
            });
  }
}
