package dev.assay.validate.run;

import dev.assay.exec.Outcome;
import dev.assay.ir.ArrayType;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Attributes;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.IrModule;
import dev.assay.ir.Linkage;
import dev.assay.ir.Type;
import dev.assay.link.IrReader;
import dev.assay.link.Linker;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import dev.assay.text.IrPrinter;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.input.Keys;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes the {@code main} of a reproducer. The program calls {@code @src} and then {@code @tgt} on
 * the same memory, prints what each does, and ends with status 1 if that differs.
 */
final class Harness {
  private static final String EXCEPTIONS =
      """
      @_ZTIi = external constant ptr
      declare ptr @__cxa_allocate_exception(i64)
      declare void @__cxa_throw(ptr, ptr, ptr)
      declare i32 @__gxx_personality_v0(...)
      """;

  private final Trial trial;
  private final Run run;
  private final IrModule module;
  private final DataText data;
  private final Transcript transcript;
  private final Stubs stubs;

  Harness(Trial trial, IrModule module) {
    this.trial = trial;
    this.run = trial.source();
    this.module = module;
    this.data = new DataText(run, module);
    this.transcript = new Transcript(trial, data);
    this.stubs = new Stubs(trial, module, data, transcript);
  }

  static boolean hasReachedTarget(Machine machine) {
    GlobalValue side = Objects.requireNonNull(machine.program().module().global("assay.side"));
    return machine.memory().load((Pointer) machine.program().valueOf(side), Type.I32, 1).equals(1L);
  }

  /** The module with the harness linked in. */
  IrModule attach() {
    String code = stubs.definitions() + entries();
    for (GlobalVariable variable : module.variables()) {
      if (variable.isDeclaration()
          && variable.linkage() != Linkage.EXTERN_WEAK
          && variable.valueType().isSized()
          && !variable.name().startsWith("_ZT")) {
        variable.setValueType(new ArrayType(Type.I8, run.modules().sizeOf(variable)));
        variable.setInitializer(Constants.zero(variable.valueType()));
        variable.setAlignment(Math.max(variable.alignment(), 16));
        variable.setConstant(false);
      }
    }
    Map<String, Attributes> promises =
        stubs.stubbed().stream().collect(Collectors.toMap(Function::name, Function::attributes));
    IrModule linked = Linker.link(List.of(module, IrReader.read("harness", prologue() + code)));
    promises.forEach(
        (name, attributes) ->
            Objects.requireNonNull(linked.function(name))
                .setAttributes(attributes.withFunction(AttributeSet.EMPTY)));
    if (!stubs.isEmpty()) {
      dropEffectPromises(linked);
    }
    return linked;
  }

  /** The stubs count and print, and go on to the target, which no attribute foresaw. */
  private static void dropEffectPromises(IrModule linked) {
    UnaryOperator<Attributes> drop =
        attributes ->
            attributes.withFunction(
                attributes
                    .function()
                    .without(AttributeKind.MEMORY)
                    .without(AttributeKind.WILLRETURN));
    for (Function function : linked.definitions()) {
      function.setAttributes(drop.apply(function.attributes()));
      function.instructions().stream()
          .filter(CallSite.class::isInstance)
          .map(CallSite.class::cast)
          .forEach(call -> call.setAttributes(drop.apply(call.attributes())));
    }
  }

  private String prologue() {
    return IrPrinter.print(skeleton())
        + transcript.definitions()
        + data.globals()
        + (stubs.unwind() ? EXCEPTIONS : "");
  }

  /** Declares what the harness names, and so defines the types that it uses. */
  private IrModule skeleton() {
    IrModule skeleton = new IrModule("harness");
    skeleton.setLayout(module.layout());
    skeleton.setTriple(module.triple());
    for (GlobalValue global : data.mentioned()) {
      if (global instanceof Function function && !stubs.stubbed().contains(function)) {
        skeleton.add(new Function(function.name(), function.functionType()));
      } else if (!(global instanceof Function)) {
        skeleton.add(new GlobalVariable(global.name(), Type.I8));
      }
    }
    stubs
        .stubbed()
        .forEach(
            function ->
                skeleton.add(
                    new Function(skeleton.freeName("assay.types"), function.functionType())));
    return skeleton;
  }

  private String entries() {
    StringBuilder save = new StringBuilder();
    StringBuilder restore = new StringBuilder();
    StringBuilder prepare = new StringBuilder();
    Map<String, Long> mutable = new LinkedHashMap<>();
    for (InputObject object : List.copyOf(trial.world().objects())) {
      if (!object.shape().code()) {
        data.define(object);
        if (!object.shape().constant()) {
          mutable.put(DataText.nameOf(object), DataText.sizeOf(object));
        }
      }
    }
    for (GlobalVariable variable : module.variables()) {
      if (!variable.isNumbered()
          && variable.linkage() != Linkage.EXTERN_WEAK
          && !variable.name().startsWith("_ZT")
          && (variable.isDeclaration()
              || !variable.isConstant()
              || trial.world().layer(Keys.global(variable.name())).fixedOffsets().length > 0)) {
        variable.setConstant(false);
        mutable.put(data.mention(variable), run.modules().sizeOf(variable));
        prepare.append(
            data.copy(trial.world().layer(Keys.global(variable.name())), variable.reference()));
      }
    }
    StringBuilder backups = new StringBuilder();
    int saved = 0;
    for (Map.Entry<String, Long> object : mutable.entrySet()) {
      String backup = "@assay.saved" + ++saved;
      long size = object.getValue();
      backups.append(backup + " = global [" + size + " x i8] zeroinitializer\n");
      save.append(DataText.memcpy(backup, object.getKey(), size));
      restore.append(DataText.memcpy(object.getKey(), backup, size));
    }
    boolean endless = run.fault() != null;
    boolean traps = run.outcome() instanceof Outcome.Exited && run.trace().stuckIn() == null;
    return backups
        + "define i32 @main()"
        + personality()
        + " {\n"
        + prepare
        + save
        + (endless || traps
            ? transcript.say(endless ? "never ends, so it is not run" : "traps, so it is not run")
                + Transcript.FINISH
            : callOf("src"))
        + "}\n"
        + "define void @assay.target()"
        + personality()
        + " {\n  store i32 "
        + run.trace().calls().size()
        + ", ptr @assay.call\n"
        + restore
        + callOf("tgt")
        + "}\n";
  }

  private String personality() {
    return stubs.unwind() ? " personality ptr @__gxx_personality_v0" : "";
  }

  private String callOf(String name) {
    Function function = Objects.requireNonNull(module.function(name));
    List<Object> arguments = run.arguments();
    String list =
        IntStream.range(0, arguments.size())
            .mapToObj(
                i ->
                    i < function.arguments().size()
                        ? data.typed(function.argument(i).type(), arguments.get(i))
                        : data.typed(
                            arguments.get(i) instanceof Pointer ? Type.PTR : Type.I64,
                            arguments.get(i)))
            .collect(Collectors.joining(", "));
    String call =
        (function.returnType().isVoid() ? "  " : "  %result = ")
            + (stubs.unwind() ? "invoke " : "call ")
            + function.callingConvention()
            + " "
            + function.functionType()
            + " "
            + data.mention(function)
            + "("
            + list
            + ")";
    String unwound =
        !stubs.unwind()
            ? "\n"
            : " to label %returned unwind label %unwound\n"
                + "unwound:\n"
                + "  landingpad { ptr, i32 } catch ptr null\n"
                + transcript.say("unwinds")
                + transcript.showMemory()
                + Transcript.FINISH
                + "returned:\n";
    Object expected =
        run.outcome() instanceof Outcome.Returned returned ? returned.value() : Values.VOID;
    return call
        + unwound
        + transcript.say("returns")
        + transcript.show(function.returnType(), "%result", expected)
        + transcript.showMemory()
        + Transcript.FINISH;
  }
}
