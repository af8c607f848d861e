package dev.assay.validate.run;

import dev.assay.arith.Rounding;
import dev.assay.builtins.Host;
import dev.assay.builtins.Library;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.CallBranch;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalObject;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntType;
import dev.assay.ir.LandingPad;
import dev.assay.ir.StructType;
import dev.assay.ir.Type;
import dev.assay.nodes.fast.ComparisonListener;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.ExternalCall;
import dev.assay.runtime.Externals;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Unwind;
import dev.assay.runtime.Values;
import dev.assay.validate.input.Cell;
import dev.assay.validate.input.Datum;
import dev.assay.validate.input.Demand;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.input.Keys;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The world outside a module while runs are compared. It outlives runs, because call sites keep
 * what it gives them.
 */
final class Outside implements Externals {
  private static final Pattern TARGET_INTRINSIC =
      Pattern.compile("llvm\\.(x86|aarch64|arm|riscv|ppc|s390|wasm|mips|loongarch|amdgcn|nvvm)\\.");

  private final Machine machine;
  private final ModulePair modules;
  private final Library library;
  private final LibraryModels libraryModels;
  private final Map<Function, Long> allocationSites = new WeakHashMap<>();
  private @Nullable Run run;

  Outside(Machine machine, ModulePair modules, ComparisonListener comparisons) {
    this.machine = machine;
    this.modules = modules;
    this.library = new Library(machine, Host.silent());
    this.libraryModels = new LibraryModels(machine, library, comparisons);
  }

  void serve(Run next) {
    run = next;
  }

  private Run run() {
    return Objects.requireNonNull(run);
  }

  @Override
  public @Nullable Builtin function(ExternalCall call) {
    if (call.site() != null && call.site().has(AttributeKind.RETURNS_TWICE)) {
      return null;
    }
    CalleePromises promises = new CalleePromises(call, modules);
    Model allocator = Allocators.find(promises, allocationSites);
    Model model = allocator != null ? allocator : libraryModels.find(call);
    if (model != null) {
      return arguments -> model.call(run(), promises.enforce(machine, arguments));
    }
    Function declaration = call.declaration();
    if (declaration != null && !declaration.functionType().equals(call.type())) {
      // A call of the wrong type may be undefined, or may be C's call without a prototype.
      return arguments -> {
        run().guess("a call of " + declaration.reference() + " with another type than its own");
        return run().trace().call(promises, Keys.global(call.name()), arguments);
      };
    }
    long callee =
        call.callee().origin() instanceof InputObject object
            ? object.key()
            : Keys.global(call.name());
    return arguments -> run().trace().call(promises, callee, arguments);
  }

  /**
   * Optimizers leave assembly alone, but may know what a target's intrinsic does. Others can mean
   * anything, such as a jump.
   */
  @Override
  public @Nullable Builtin opaque(ExternalCall call) {
    boolean assembly = call.declaration() == null;
    if (call.site() instanceof CallBranch
        || !(assembly || TARGET_INTRINSIC.matcher(call.name()).lookingAt())) {
      return null;
    }
    CalleePromises promises = new CalleePromises(call, modules);
    long callee = Keys.global(call.name());
    return arguments -> {
      if (!assembly) {
        run().guess("the intrinsic @" + call.name() + ", whose meaning is not known");
      }
      return run().trace().call(promises, callee, arguments);
    };
  }

  @Override
  public long sizeOf(GlobalVariable declaration, long sizeOfItsType) {
    return modules.sizeOf(declaration);
  }

  @Override
  public boolean initialize(GlobalVariable variable, Allocation object) {
    return run().variables().initialize(variable, object);
  }

  @Override
  public void supply(Allocation object, long offset, long size, @Nullable Type type) {
    run().regions().of(object).supply(object, offset, size, type);
  }

  @Override
  public void beforeWrite(Allocation variable) {
    run().variables().beforeWrite(variable);
  }

  @Override
  public void volatileStore(Pointer place, Type type, Object value) {
    run()
        .trace()
        .emitVolatile(
            "volatile store of " + machine.geometry().storeSize(type) + " bytes",
            List.of(Type.PTR, type),
            List.of(place, value));
  }

  @Override
  public void volatileBlock() {
    run().trace().emitVolatileBlock();
  }

  /** A device may have changed what anyone can reach. */
  @Override
  public Object volatileLoad(Pointer place, Type type, Object held) {
    int ordinal =
        run()
            .trace()
            .emitVolatile(
                "volatile load of " + machine.geometry().storeSize(type) + " bytes",
                List.of(Type.PTR),
                List.of(place));
    if (run().trace().hasVolatileBlock()
        || !run().world().input().style().ambient()
        || !run().world().terrain().isWild()
        || !run().regions().isAmbient(place.object())
        || place.object().isConstant()
        || !Values.isNarrow(type)) {
      return held;
    }
    return run()
        .regions()
        .supply()
        .value(
            Keys.call(machine.geometry().bits(type), ordinal),
            Cell.Role.RESULT,
            "a volatile load",
            Demand.plain(new IntType(machine.geometry().bits(type)), null));
  }

  @Override
  public boolean isMissing(GlobalObject weak) {
    return modules.absent().contains(weak.name());
  }

  @Override
  public boolean variesRounding() {
    return true;
  }

  @Override
  public Rounding rounding(@Nullable Rounding assumed) {
    return run().rounding(assumed);
  }

  @Override
  public @Nullable Pointer objectAtNull() {
    Instruction current = machine.current();
    Function function = current == null ? run().function() : current.function();
    return function.has(AttributeKind.NULL_POINTER_IS_VALID)
        ? (Pointer) run().regions().supply().materialize(new Datum.Into(Keys.AT_NULL, 0), Type.PTR)
        : null;
  }

  /**
   * Each exception is of about half of all types, by its address and theirs, so that inlining
   * changes nothing.
   */
  @Override
  public @Nullable Object land(Unwind unwind, LandingPad pad, List<Object> clauses) {
    if (!(pad.type() instanceof StructType struct
            && struct.fields().equals(List.of(Type.PTR, Type.I32)))
        || !(unwind.exception() instanceof Pointer exception)) {
      throw Fault.unsupported("a landing pad of type " + pad.type());
    }
    for (int i = 0; i < clauses.size(); i++) {
      if (!(clauses.get(i) instanceof Pointer type)) {
        throw Fault.unsupported("an exception filter");
      }
      if (type.isNull()
          || Keys.child(exception.address() ^ run().world().input().seed(), type.address()) < 0) {
        return new Object[] {exception, (long) typeId(type)};
      }
    }
    return pad.isCleanup() ? new Object[] {exception, 0L} : null;
  }

  @Override
  public int typeId(Pointer typeInfo) {
    return (int) (Keys.child(typeInfo.address(), 0) >>> 40) + 1;
  }

  @Override
  public void reset() {
    library.reset();
  }
}
