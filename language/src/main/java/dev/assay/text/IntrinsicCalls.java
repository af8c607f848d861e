package dev.assay.text;

import dev.assay.ir.Call;
import dev.assay.ir.CallSite;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.IrModule;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.source.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Brings the intrinsics of a module up to date once it is read: declares those that were only
 * called, and gives each known one its current name, signature and attributes.
 */
final class IntrinsicCalls {
  private record Implicit(String name, FunctionType type) {}

  private final IrModule module;
  private final Map<Function, List<CallSite>> calls = new HashMap<>();
  private final Map<Implicit, Function> implicit = new LinkedHashMap<>();

  IntrinsicCalls(IrModule module) {
    this.module = module;
  }

  void note(Function callee, CallSite call) {
    calls.computeIfAbsent(callee, _ -> new ArrayList<>()).add(call);
  }

  /** A declaration for an intrinsic that the file calls but does not declare. */
  Function declareImplicitly(String name, FunctionType type, Position position) {
    return implicit.computeIfAbsent(
        new Implicit(name, type),
        _ -> {
          Function function = new Function(name, type);
          function.setPosition(position);
          function.setAddressSpace(module.layout().programAddressSpace());
          return function;
        });
  }

  /**
   * An intrinsic that is named outside a call stays as it is, since only calls can be redirected.
   */
  void finish(GlobalScope globals) {
    List<Function> declared = module.functions();
    List<Function> undeclared = new ArrayList<>(implicit.values());
    undeclared.sort(Comparator.comparing(Function::name));
    for (Function function : undeclared) {
      if (!update(function)) {
        // LLVM ignores what ends an overloaded name, so a suffix can keep two types apart.
        Function added =
            module.add(
                new Function(
                    module.freeName(OldIntrinsics.withOpaquePointers(function.name())),
                    function.functionType()));
        added.copyPropertiesFrom(function);
        callsOf(function).forEach(call -> call.setCallee(added));
      }
    }
    for (Function function : declared) {
      if (function.isIntrinsic()
          && function.isDeclaration()
          && globals.referencesTo(function) <= callsOf(function).size()) {
        update(function);
      }
    }
  }

  /** Says whether the function is an intrinsic that is known, in its present or an older form. */
  private boolean update(Function old) {
    List<CallSite> uses = callsOf(old);
    if (DebugIntrinsics.isOne(old.name()) && uses.isEmpty()) {
      module.remove(old);
      return true;
    }
    Intrinsic intrinsic = Intrinsic.named(OldIntrinsics.currentName(old.name()));
    if (intrinsic == null) {
      String name = OldIntrinsics.withOpaquePointers(old.name());
      if (old.hasModule() && !name.equals(old.name())) {
        module.rename(old, module.freeName(name));
        uses.forEach(OldIntrinsics::adjustRenamed);
      }
      return false;
    }
    FunctionType type = OldIntrinsics.currentType(intrinsic, old.functionType());
    List<Type> overloads = intrinsic.overloadsOf(type);
    boolean retyped = !type.equals(old.functionType());
    if (overloads == null
        || uses.stream()
            .anyMatch(
                call ->
                    call.calledFunction() == null
                        || (retyped && !(call instanceof Call && matches(call))))) {
      return false;
    }
    if (!retyped && old.equals(module.function(intrinsic.mangledName(overloads)))) {
      old.setAttributes(intrinsic.attributes());
      return true;
    }
    if (retyped && (intrinsic == Intrinsic.LIFETIME_START || intrinsic == Intrinsic.LIFETIME_END)) {
      replaceSizedMarker(old, intrinsic, uses);
      return true;
    }
    Function current = declare(old, intrinsic, overloads);
    for (CallSite call : uses) {
      if (retyped) {
        OldIntrinsics.rewrite((Call) call, intrinsic, old.functionType(), current);
      } else {
        call.setCallee(current);
      }
    }
    return true;
  }

  /**
   * Replaces a lifetime marker that takes a size. LLVM 22 leaves an unused declaration behind,
   * named for the type of the size. So does this, so that both read the file as the same module.
   */
  private void replaceSizedMarker(Function old, Intrinsic marker, List<CallSite> uses) {
    module.remove(old);
    List<Type> size = old.functionType().parameters().subList(0, 1);
    if (old.hasModule() && module.global(marker.mangledName(size)) == null) {
      module.add(new Function(marker.mangledName(size), marker.type(size)));
    }
    for (CallSite call : uses) {
      OldIntrinsics.rewriteMarker((Call) call, marker);
    }
  }

  private static boolean matches(CallSite call) {
    return call.arguments().stream()
        .map(Value::type)
        .toList()
        .equals(call.functionType().parameters());
  }

  private Function declare(Function old, Intrinsic intrinsic, List<Type> overloads) {
    module.remove(old);
    String name = intrinsic.mangledName(overloads);
    GlobalValue holder = module.global(name);
    if (holder != null
        && !(holder instanceof Function && holder.valueType().equals(intrinsic.type(overloads)))) {
      module.rename(holder, module.freeName(name));
    }
    Function current = module.declare(intrinsic, overloads.toArray(new Type[0]));
    if (current.position() == null) {
      current.setPosition(old.position());
    }
    return current;
  }

  private List<CallSite> callsOf(Function function) {
    return calls.getOrDefault(function, List.of());
  }
}
