package dev.assay.validate.run;

import dev.assay.ir.Attributes;
import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalObject;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.IrModule;
import dev.assay.ir.Type;
import dev.assay.runtime.AddressRange;
import dev.assay.runtime.Geometry;
import dev.assay.semantics.Globals;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The two modules of a comparison, which may be one, and what their symbols have to do with each
 * other.
 */
public final class ModulePair {
  /** The size of an external array whose declaration gives none. */
  private static final int OPEN_ARRAY_BYTES = 1024;

  private final IrModule source;
  private final IrModule target;
  private final Geometry geometry;
  private final Map<String, Long> addresses = new HashMap<>();
  private final Map<GlobalVariable, Boolean> shared = new HashMap<>();
  private final AddressRange range;
  private final Set<String> absent;
  private long lowAddress;
  private long nextAddress;
  private final AtomicReference<@Nullable LocalVariables> localVariables;

  public ModulePair(IrModule source, IrModule target, int vscale) {
    this(source, target, vscale, Set.of(), new AtomicReference<>());
  }

  private ModulePair(
      IrModule source,
      IrModule target,
      int vscale,
      Set<String> absent,
      AtomicReference<@Nullable LocalVariables> localVariables) {
    this.absent = absent;
    this.localVariables = localVariables;
    this.source = source;
    this.target = target;
    this.geometry = new Geometry(source.layout(), vscale);
    this.range = AddressRange.globals(source.layout().pointerBits(0));
    this.nextAddress = range.start();
  }

  /**
   * The same modules for another thread, with no address given out yet. What is known of them is
   * shared.
   */
  public ModulePair fresh() {
    return without(absent);
  }

  /** As {@link #fresh}, but linked so that these weak symbols are null. */
  public ModulePair without(Set<String> weak) {
    return new ModulePair(source, target, geometry.vscale(), weak, localVariables);
  }

  Set<String> absent() {
    return absent;
  }

  public IrModule source() {
    return source;
  }

  public IrModule target() {
    return target;
  }

  public Geometry geometry() {
    return geometry;
  }

  /** One address for a name in both modules, with room for either; 0 when there is none left. */
  long addressOf(GlobalObject global) {
    return addresses.computeIfAbsent(
        global.name(),
        name -> {
          long size = 1;
          long alignment = 1;
          for (GlobalValue named :
              Arrays.asList(global, source.global(name), target.global(name))) {
            if (named instanceof GlobalVariable variable) {
              size = Math.max(size, sizeOf(variable));
              alignment = Math.max(alignment, Globals.alignmentOf(variable, geometry));
            } else if (named instanceof Function function) {
              alignment = Math.max(alignment, Math.max(16, function.alignment()));
            }
          }
          long address = AddressRange.place(nextAddress, alignment);
          if (size > (range.start() + range.end()) / 2 - range.start() - address) {
            // With pointers of a few bits, code still fits below the globals.
            return global instanceof Function
                    && global.alignment() <= 1
                    && lowAddress + 1 < range.start()
                ? ++lowAddress
                : 0L;
          }
          nextAddress = address + size;
          return address;
        });
  }

  long sizeOf(GlobalVariable variable) {
    long size = Globals.sizeOf(variable, geometry);
    return size == 0 && variable.isDeclaration() ? OPEN_ARRAY_BYTES : size;
  }

  /**
   * Whether the name means the same variable on both sides. An optimizer may merge and rename local
   * constants, and may split, shrink or drop a local variable.
   */
  boolean isShared(GlobalVariable variable) {
    // Runs ask at each unknown call, and a module's symbols are behind a lock that threads share.
    return shared.computeIfAbsent(variable, this::isSameInBoth);
  }

  private boolean isSameInBoth(GlobalVariable variable) {
    GlobalVariable before = source.variable(variable.name());
    GlobalVariable after = target.variable(variable.name());
    return before != null
        && after != null
        && sizeOf(before) == sizeOf(after)
        && (!before.linkage().isLocal()
            || (!before.isConstant() && !after.isConstant() && isFlag(before) == isFlag(after)));
  }

  /** A byte that takes two values may shrink to a flag, which has the same size. */
  private static boolean isFlag(GlobalVariable variable) {
    return variable.valueType().equals(Type.I1);
  }

  /**
   * Whether code outside the module, or a later call, could see what is written to the variable.
   */
  boolean isObservable(GlobalVariable variable) {
    return isShared(variable)
        && (!variable.linkage().isLocal() || locals().isRead(variable.name()));
  }

  /** The values that a shared variable may start with besides its initializer, or null if any. */
  @Nullable List<Constant> otherValues(GlobalVariable variable) {
    if (!isShared(variable) || (variable.isConstant() && variable.hasDefinitiveInitializer())) {
      return List.of();
    }
    return variable.linkage().isLocal() ? locals().storedConstants(variable.name()) : null;
  }

  /** What either module says of a function. An optimizer adds what it knows of the C library. */
  List<Attributes> attributesOf(Function function) {
    return Stream.of(source, target)
        .distinct()
        .map(module -> module.function(function.name()))
        .filter(named -> named != null && named.functionType().equals(function.functionType()))
        .map(Function::attributes)
        .toList();
  }

  private LocalVariables locals() {
    return Objects.requireNonNull(
        localVariables.updateAndGet(known -> known != null ? known : new LocalVariables(source)));
  }
}
