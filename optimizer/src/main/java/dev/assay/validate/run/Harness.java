package dev.assay.validate.run;

import dev.assay.exec.Outcome;
import dev.assay.ir.ArrayType;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Attributes;
import dev.assay.ir.CallSite;
import dev.assay.ir.Constants;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.IntType;
import dev.assay.ir.IrModule;
import dev.assay.ir.Linkage;
import dev.assay.ir.PointerType;
import dev.assay.ir.Type;
import dev.assay.ir.VectorType;
import dev.assay.link.IrReader;
import dev.assay.link.Linker;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.ExternalCall;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Poison;
import dev.assay.runtime.Uncertain;
import dev.assay.runtime.Values;
import dev.assay.text.IrPrinter;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.input.Keys;
import dev.assay.validate.run.Event.Reply;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the {@code main} of a reproducer, and a body for each unknown callee that does what it did
 * in the trial. The program calls {@code @src} and then {@code @tgt} on the same memory, prints
 * what each does, and ends with status 1 if that differs.
 */
final class Harness {
  private static final String SUPPORT =
      """
      @assay.side = global i32 0
      @assay.call = global i32 0
      @assay.digests = global [2 x i64] zeroinitializer
      @assay.hex = constant [8 x i8] c" 0x%llx\\00"
      @assay.decimal = constant [6 x i8] c" %lld\\00"
      @assay.line = constant [8 x i8] c"\\0A%s: %s\\00"
      @assay.names = constant [2 x [7 x i8]] [[7 x i8] c"source\\00", [7 x i8] c"target\\00"]
      declare i32 @printf(ptr, ...)
      declare i32 @putchar(i32)
      declare void @exit(i32)
      define void @assay.digest(i64 %value) {
        %side = load i32, ptr @assay.side
        %place = getelementptr i64, ptr @assay.digests, i32 %side
        %old = load i64, ptr %place
        %mixed = mul i64 %old, 1000003
        %new = add i64 %mixed, %value
        store i64 %new, ptr %place
        ret void
      }
      define void @assay.say(ptr %text, i64 %number) {
        %side = load i32, ptr @assay.side
        %name = getelementptr [7 x i8], ptr @assay.names, i32 %side
        call i32 (ptr, ...) @printf(ptr @assay.line, ptr %name, ptr %text)
        call void @assay.digest(i64 %number)
        ret void
      }
      define void @assay.show(ptr %format, i64 noundef %value) {
        call i32 (ptr, ...) @printf(ptr %format, i64 %value)
        call void @assay.digest(i64 %value)
        ret void
      }
      define void @assay.finish() {
        %side = load i32, ptr @assay.side
        %first = icmp eq i32 %side, 0
        br i1 %first, label %again, label %compare
      again:
        store i32 1, ptr @assay.side
        call void @assay.target()
        unreachable
      compare:
        call i32 @putchar(i32 10)
        %second = getelementptr i64, ptr @assay.digests, i32 1
        %before = load i64, ptr @assay.digests
        %after = load i64, ptr %second
        %differ = icmp ne i64 %before, %after
        %status = zext i1 %differ to i32
        call void @exit(i32 %status)
        unreachable
      }
      """;
  private static final String EXCEPTIONS =
      """
      @_ZTIi = external constant ptr
      declare ptr @__cxa_allocate_exception(i64)
      declare void @__cxa_throw(ptr, ptr, ptr)
      declare i32 @__gxx_personality_v0(...)
      """;
  private static final String FINISH = "  call void @assay.finish()\n  unreachable\n";

  private final Trial trial;
  private final Run run;
  private final IrModule module;
  private final DataText data;
  private final List<Event> calls = new ArrayList<>();
  private final Map<String, String> texts = new LinkedHashMap<>();
  private final List<Function> stubbed = new ArrayList<>();
  private final Map<Allocation, String> kept = new LinkedHashMap<>();
  private int values;

  Harness(Trial trial, IrModule module) {
    this.trial = trial;
    this.run = trial.source();
    this.module = module;
    this.data = new DataText(trial.world(), module);
    calls.addAll(run.trace().calls());
    calls.addAll(trial.target().trace().calls());
  }

  static boolean hasReachedTarget(Machine machine) {
    GlobalValue side = Objects.requireNonNull(machine.program().module().global("assay.side"));
    return machine.memory().load((Pointer) machine.program().valueOf(side), Type.I32, 1).equals(1L);
  }

  /** The module with the harness linked in. */
  IrModule attach() {
    Event diverging = trial.target().hasDiverged() ? trial.target().trace().missing() : null;
    int replayed = calls.size();
    if (diverging != null && diverging.reply() != null) {
      calls.add(diverging);
    }
    String code = stubs(replayed) + entries();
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
        stubbed.stream().collect(Collectors.toMap(Function::name, Function::attributes));
    IrModule linked =
        Linker.link(List.of(module, IrReader.read("harness", prologue() + SUPPORT + code)));
    promises.forEach(
        (name, attributes) ->
            Objects.requireNonNull(linked.function(name))
                .setAttributes(attributes.withFunction(AttributeSet.EMPTY)));
    if (!calls.isEmpty()) {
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
    StringBuilder text = new StringBuilder(IrPrinter.print(skeleton()));
    texts.forEach(
        (content, name) ->
            text.append(
                name
                    + " = constant "
                    + Constants.bytes((content + "\0").getBytes(StandardCharsets.ISO_8859_1))
                    + "\n"));
    kept.values().forEach(name -> text.append(name + " = global ptr null\n"));
    return text + data.globals() + (unwinds() ? EXCEPTIONS : "");
  }

  /** Declares what the harness names, and so defines the types that it uses. */
  private IrModule skeleton() {
    IrModule skeleton = new IrModule("harness");
    skeleton.setLayout(module.layout());
    skeleton.setTriple(module.triple());
    for (GlobalValue global : data.mentioned()) {
      if (global instanceof Function function && !stubbed.contains(function)) {
        skeleton.add(new Function(function.name(), function.functionType()));
      } else if (!(global instanceof Function)) {
        skeleton.add(new GlobalVariable(global.name(), Type.I8));
      }
    }
    stubbed.forEach(
        function ->
            skeleton.add(new Function(skeleton.freeName("assay.types"), function.functionType())));
    return skeleton;
  }

  private boolean unwinds() {
    return calls.stream().anyMatch(call -> reply(call).ending() == Event.Ending.UNWINDS);
  }

  private static Reply reply(Event call) {
    return Objects.requireNonNull(call.reply());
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
    mutable.forEach(
        (name, size) -> {
          String backup = "@assay.saved" + ++values;
          backups.append(backup + " = global [" + size + " x i8] zeroinitializer\n");
          save.append(DataText.memcpy(backup, name, size));
          restore.append(DataText.memcpy(name, backup, size));
        });
    boolean endless = run.fault() != null;
    boolean traps = run.outcome() instanceof Outcome.Exited && run.trace().stuckIn() == null;
    return backups
        + "define i32 @main()"
        + personality()
        + " {\n"
        + prepare
        + save
        + (endless || traps
            ? say(endless ? "never ends, so it is not run" : "traps, so it is not run") + FINISH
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
    return unwinds() ? " personality ptr @__gxx_personality_v0" : "";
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
            + (unwinds() ? "invoke " : "call ")
            + function.callingConvention()
            + " "
            + function.functionType()
            + " "
            + data.mention(function)
            + "("
            + list
            + ")";
    String unwound =
        !unwinds()
            ? "\n"
            : " to label %returned unwind label %unwound\n"
                + "unwound:\n"
                + "  landingpad { ptr, i32 } catch ptr null\n"
                + say("unwinds")
                + showMemory()
                + FINISH
                + "returned:\n";
    Object expected =
        run.outcome() instanceof Outcome.Returned returned ? returned.value() : Values.VOID;
    return call
        + unwound
        + say("returns")
        + show(function.returnType(), "%result", expected)
        + showMemory()
        + FINISH;
  }

  private String showMemory() {
    Pointer place = trial.difference().place();
    String address = place == null ? null : data.place(place);
    if (address == null) {
      return "";
    }
    String name = "%v" + ++values;
    Type type =
        trial.difference().source().startsWith("ptr")
            ? Type.PTR
            : new IntType(
                Math.min(
                    Long.SIZE,
                    Integer.parseInt(
                        trial.difference().source().replaceAll("(?s)^i(\\d+).*", "$1"))));
    return say(trial.difference().subject() + " holds")
        + "  "
        + name
        + " = load "
        + type
        + ", ptr "
        + address
        + ", align 1\n"
        + show(type, name, 0L);
  }

  /** Prints the scalars that the source's value pins down. */
  private String show(Type type, String value, Object expected) {
    StringBuilder code = new StringBuilder();
    if (expected instanceof Object[] elements) {
      for (int i = 0; i < elements.length; i++) {
        String part = "%v" + ++values;
        code.append(
            "  "
                + part
                + (type instanceof VectorType
                    ? " = extractelement " + type + " " + value + ", i32 "
                    : " = extractvalue " + type + " " + value + ", ")
                + i
                + "\n");
        code.append(show(type.elementType(i), part, elements[i]));
      }
      return code.toString();
    }
    boolean open =
        expected instanceof Poison
            || expected.equals(Values.VOID)
            || (expected instanceof Pointer pointer && pointer.object().hasChosenAddress())
            || (expected instanceof Uncertain some && some.isUndef() && some.free().isAllOnes());
    int bits = open ? 0 : run.machine().geometry().bits(type);
    for (int shift = (bits - 1) / Long.SIZE * Long.SIZE; !open && shift >= 0; shift -= Long.SIZE) {
      String name = "%v" + ++values;
      String integer = "i" + bits;
      code.append(
          "  "
              + name
              + " = "
              + (type instanceof PointerType ? "ptrtoint " : "bitcast ")
              + type
              + " "
              + value
              + " to "
              + integer
              + "\n");
      code.append("  " + name + ".part = lshr " + integer + " " + name + ", " + shift + "\n");
      String resize =
          bits > Long.SIZE
              ? "trunc"
              : bits == Long.SIZE
                  ? "bitcast"
                  : type instanceof IntType && bits > 1 ? "sext" : "zext";
      code.append(
          "  " + name + ".word = " + resize + " " + integer + " " + name + ".part to i64\n");
      code.append(
          "  call void @assay.show(ptr @assay."
              + (type instanceof IntType && bits <= Long.SIZE ? "decimal" : "hex")
              + ", i64 "
              + name
              + ".word)\n");
    }
    return code.toString();
  }

  private String say(String text) {
    return "  call void @assay.say(ptr "
        + texts.computeIfAbsent(text, _ -> "@assay.text" + texts.size())
        + ", i64 "
        + text.hashCode()
        + ")\n";
  }

  private String stubs(int replayed) {
    StringBuilder code = new StringBuilder();
    Set<String> named =
        calls.stream()
            .map(call -> reply(call).promises().call().name())
            .collect(Collectors.toSet());
    String unexpected =
        trial.difference().kind() == Difference.Kind.CALLS ? trial.difference().target() : "";
    calls.stream()
        .flatMap(call -> call.arguments().stream())
        .forEach(
            argument -> {
              if (argument instanceof Pointer pointer && pointer.object().hasChosenAddress()) {
                kept.putIfAbsent(pointer.object(), "@assay.kept" + kept.size());
              }
            });
    for (Function function : module.functions()) {
      if (function.isDeclaration()
          && function.linkage() != Linkage.EXTERN_WEAK
          && !function.isIntrinsic()
          && !List.of("exit", "printf", "putchar").contains(function.name())
          && (named.contains(function.name())
              || unexpected.startsWith(function.reference() + "("))) {
        stubbed.add(function);
        code.append(
            stub(
                function.reference(),
                function.name(),
                function.callingConvention(),
                function.functionType(),
                replayed));
      }
    }
    for (InputObject object : List.copyOf(trial.world().objects())) {
      if (object.shape().code()) {
        FunctionType type =
            calls.stream()
                .map(call -> reply(call).promises().call())
                .filter(call -> object.equals(call.callee().origin()))
                .map(ExternalCall::type)
                .findFirst()
                .orElse(FunctionType.of(Type.VOID));
        code.append(stub(DataText.nameOf(object), object.toString(), "", type, replayed));
      }
    }
    Function free = module.function("free");
    if (free != null && free.isDeclaration() && !run.allocators().freed().isEmpty()) {
      // The input's objects are globals here.
      code.append("define void @free(ptr %block) {\n  ret void\n}\n");
    }
    return code.toString();
  }

  private String stub(
      String reference, String name, String convention, FunctionType type, int replayed) {
    String parameters =
        Stream.concat(
                IntStream.range(0, type.parameters().size())
                    .mapToObj(i -> type.parameters().get(i) + " %a" + i),
                Stream.of("...").filter(_ -> type.variadic()))
            .collect(Collectors.joining(", "));
    StringBuilder cases = new StringBuilder();
    StringBuilder blocks = new StringBuilder();
    for (int i = 0; i < calls.size(); i++) {
      Event call = calls.get(i);
      if (reply(call).promises().call().name().equals(name)) {
        cases.append(" i32 " + i + ", label %call" + i);
        blocks.append("call" + i + ":\n");
        for (int j = 0; j < Math.min(type.parameters().size(), call.arguments().size()); j++) {
          blocks.append(show(type.parameters().get(j), "%a" + j, call.arguments().get(j)));
        }
        blocks.append(
            trial.difference().subject().endsWith(" at " + call.title())
                ? showMemory() + FINISH
                : i < replayed ? conduct(call, type) : FINISH);
      }
    }
    return "define "
        + convention
        + " "
        + type.result()
        + " "
        + reference
        + "("
        + parameters
        + ") {\n"
        + say("calls " + reference)
        + "  %number = load i32, ptr @assay.call\n"
        + "  %next = add i32 %number, 1\n"
        + "  store i32 %next, ptr @assay.call\n"
        + "  switch i32 %number, label %unexpected ["
        + cases
        + " ]\n"
        + blocks
        + "unexpected:\n"
        + FINISH
        + "}\n";
  }

  private String conduct(Event call, FunctionType type) {
    Reply reply = reply(call);
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < Math.min(type.parameters().size(), call.arguments().size()); i++) {
      if (call.arguments().get(i) instanceof Pointer pointer
          && pointer.object().hasChosenAddress()) {
        String start = "%v" + ++values;
        code.append(
            "  "
                + start
                + " = getelementptr i8, ptr %a"
                + i
                + ", i64 "
                + -pointer.offset()
                + "\n  store ptr "
                + start
                + ", ptr "
                + kept.get(pointer.object())
                + "\n");
      }
    }
    for (Region region : reply.upheaves() ? run.regions().all() : List.<Region>of()) {
      Allocation object = region.object();
      if (run.regions().isAmbient(object) && !object.isConstant()) {
        Overlay overlay = run.regions().firstOverlay(object, Trace.upheavalOf(call));
        code.append(
            data.copy(
                overlay.layer(),
                Objects.requireNonNull(data.place(new Pointer(object, overlay.anchor())))));
      }
    }
    for (int i = 0; i < reply.rewrites().size(); i++) {
      Event.Rewrite rewrite = reply.rewrites().get(i);
      String anchor =
          rewrite.argument() >= 0 && rewrite.argument() < type.parameters().size()
              ? "%a" + rewrite.argument()
              : data.place(new Pointer(rewrite.region().object(), rewrite.anchor()));
      if (anchor == null && kept.containsKey(rewrite.region().object())) {
        anchor = "%v" + ++values;
        code.append(
            "  " + anchor + " = load ptr, ptr " + kept.get(rewrite.region().object()) + "\n");
      }
      code.append(
          anchor == null ? "" : data.copy(trial.world().layer(Trace.layerKey(reply, i)), anchor));
    }
    String name = "%v" + ++values;
    return code
        + switch (reply.ending()) {
          case STAYS -> say("does not come back") + FINISH;
          case UNWINDS ->
              "  "
                  + name
                  + " = call ptr @__cxa_allocate_exception(i64 256)\n  call void @__cxa_throw(ptr "
                  + name
                  + ", ptr @_ZTIi, ptr null)\n  unreachable\n";
          case RETURNS ->
              "  ret "
                  + (type.result().isVoid()
                      ? "void"
                      : reply.returnedArgument() >= 0
                          ? type.result() + " %a" + reply.returnedArgument()
                          : data.typed(
                              type.result(),
                              run.trace().resultOf(reply.promises(), reply.key(), call.title())))
                  + "\n";
        };
  }
}
