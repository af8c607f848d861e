package dev.assay.nodes;

import com.oracle.truffle.api.TruffleLanguage;
import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.Instruction;
import dev.assay.ir.IrModule;
import dev.assay.ir.Type;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Program;
import dev.assay.semantics.Globals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A module that is ready to run on one machine. A function gets its nodes when it is first called.
 */
public final class LoadedProgram implements Program {
  private record Callback(Object callee, FunctionType type) {}

  private final @Nullable TruffleLanguage<?> language;
  private final IrModule module;
  private final Machine machine;
  private final Hooks hooks;
  private final Globals globals;
  private final Links links;
  private final Map<Function, FunctionRoot> roots = new LinkedHashMap<>();
  private final Map<Callback, Link> callbacks = new HashMap<>();
  private final Map<Function, Link> entries = new HashMap<>();
  private @Nullable Link lastCallback;
  private @Nullable FunctionType lastCallbackType;
  private boolean destructed;

  /** Only Graal and Truffle's tools need the language. */
  public LoadedProgram(
      @Nullable TruffleLanguage<?> language, IrModule module, Machine machine, Hooks hooks) {
    this.language = language;
    this.module = module;
    this.machine = machine;
    this.hooks = hooks;
    this.globals = new Globals(machine, hooks.placement());
    this.links = new Links(this);
  }

  @Override
  public IrModule module() {
    return module;
  }

  @Override
  public Object valueOf(Constant constant) {
    return globals.valueOf(constant);
  }

  @Override
  public List<Allocation> touchedGlobals() {
    return globals.touched();
  }

  @Override
  public Object call(Pointer function, FunctionType type, Object... arguments) {
    Link link = lastCallback;
    if (link == null
        || link.callee() != function.object()
        || function.offset() != 0
        || !Objects.equals(type, lastCallbackType)) {
      Allocation code = links.codeAt(function);
      link =
          Links.isLasting(code)
              ? callbacks.computeIfAbsent(
                  new Callback(code, type), _ -> links.to(code, type, type.parameters(), null))
              : links.to(code, type, type.parameters(), null);
      lastCallback = link;
      lastCallbackType = type;
    }
    Instruction caller = machine.current();
    try {
      return link.call(arguments.clone());
    } finally {
      machine.setCurrent(caller);
    }
  }

  /** Lets go of the nodes of a copy that will not be called again. */
  public void forget(Function copy) {
    roots.remove(copy);
    entries.remove(copy);
  }

  /**
   * Calls a function of the module, or a copy of one as it is. A variadic argument is a pointer or
   * an {@code i64}.
   */
  public Object call(Function function, Object[] arguments) {
    FunctionType type = function.functionType();
    int fixed = type.parameters().size();
    Link link = arguments.length == fixed ? entries.get(function) : null;
    if (link == null) {
      List<Type> types = new ArrayList<>(type.parameters());
      Stream.of(arguments)
          .skip(fixed)
          .forEach(extra -> types.add(extra instanceof Pointer ? Type.PTR : Type.I64));
      link =
          function.original().equals(function)
              ? links.to(links.codeAt(valueOf(function)), type, types, null)
              : links.toBody(Allocation.NONE, function, type, types, null);
      if (arguments.length == fixed) {
        entries.put(function, link);
      }
    }
    int depth = machine.stack().depth();
    try {
      return link.call(arguments.clone());
    } finally {
      machine.stack().returnTo(depth);
    }
  }

  /**
   * Readies the globals for a long run, and runs the constructors. Those of ELF's tables get {@code
   * main}'s arguments.
   */
  public void initialize(Object[] mainArguments) {
    globals.fillAll(module.variables());
    Structors.constructors(module)
        .forEach(constructor -> callWithAsMany(constructor, mainArguments));
  }

  @Override
  public void runDestructors() {
    if (!destructed) {
      destructed = true;
      Structors.destructors(module)
          .forEach(destructor -> callWithAsMany(destructor, new Object[0]));
    }
  }

  private void callWithAsMany(Constant callee, Object[] arguments) {
    Allocation code = links.codeAt(valueOf(callee));
    FunctionType type =
        code.origin() instanceof Function function
            ? function.functionType()
            : FunctionType.of(Type.VOID);
    int count = Math.min(type.parameters().size(), arguments.length);
    var _ =
        call(
            code.start(),
            new FunctionType(
                type.result(),
                List.<Type>of(Type.I32, Type.PTR, Type.PTR).subList(0, count),
                false),
            Arrays.copyOf(arguments, count));
  }

  public void reset() {
    globals.reset();
    destructed = false;
    lastCallback = null;
  }

  /** The counts of a body that has been linked to, if counts are kept. */
  public @Nullable Tally tallyOf(Function body) {
    FunctionRoot root = roots.get(body);
    return root == null ? null : root.tally();
  }

  /** The bodies that have nodes, in the order in which they got them. */
  public Set<Function> bodies() {
    return Collections.unmodifiableSet(roots.keySet());
  }

  TruffleLanguage<?> language() {
    return Objects.requireNonNull(language);
  }

  Machine machine() {
    return machine;
  }

  Hooks hooks() {
    return hooks;
  }

  Links links() {
    return links;
  }

  FunctionRoot rootOf(Function body) {
    return roots.computeIfAbsent(body, _ -> new FunctionRoot(language, new Scope(this, body)));
  }
}
