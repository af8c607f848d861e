package dev.assay.validate.run;

import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.IrModule;
import dev.assay.ir.Linkage;
import dev.assay.ir.Type;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.ExternalCall;
import dev.assay.runtime.Pointer;
import dev.assay.validate.input.InputObject;
import dev.assay.validate.run.Event.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a body for each unknown callee of a reproducer, which does what it did in the trial. */
final class Stubs {
  private final Trial trial;
  private final Run run;
  private final IrModule module;
  private final DataText data;
  private final Transcript transcript;
  private final List<Event> calls = new ArrayList<>();
  private final List<Function> stubbed = new ArrayList<>();

  /** How many of the calls were made. One more may follow, at which the target left its course. */
  private final int replayed;

  Stubs(Trial trial, IrModule module, DataText data, Transcript transcript) {
    this.trial = trial;
    this.run = trial.source();
    this.module = module;
    this.data = data;
    this.transcript = transcript;
    calls.addAll(run.trace().calls());
    calls.addAll(trial.target().trace().calls());
    this.replayed = calls.size();
    Event diverging = trial.target().hasDiverged() ? trial.target().trace().missing() : null;
    if (diverging != null && diverging.reply() != null) {
      calls.add(diverging);
    }
  }

  boolean isEmpty() {
    return calls.isEmpty();
  }

  /** The module's declarations that {@link #definitions} has given a body. */
  List<Function> stubbed() {
    return stubbed;
  }

  boolean unwind() {
    return calls.stream().anyMatch(call -> reply(call).ending() == Event.Ending.UNWINDS);
  }

  private static Reply reply(Event call) {
    return Objects.requireNonNull(call.reply());
  }

  String definitions() {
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
                var _ = data.slotOf(pointer.object());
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
                function.functionType()));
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
        code.append(stub(DataText.nameOf(object), object.toString(), "", type));
      }
    }
    Function free = module.function("free");
    if (free != null && free.isDeclaration() && !run.allocators().freed().isEmpty()) {
      // The input's objects are globals here.
      code.append("define void @free(ptr %block) {\n  ret void\n}\n");
    }
    return code.toString();
  }

  private String stub(String reference, String name, String convention, FunctionType type) {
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
          blocks.append(
              transcript.show(type.parameters().get(j), "%a" + j, call.arguments().get(j)));
        }
        blocks.append(
            trial.difference().subject().endsWith(" at " + call.title())
                ? transcript.showMemory() + Transcript.FINISH
                : i < replayed ? conduct(call, type) : Transcript.FINISH);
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
        + transcript.say("calls " + reference)
        + "  %number = load i32, ptr @assay.call\n"
        + "  %next = add i32 %number, 1\n"
        + "  store i32 %next, ptr @assay.call\n"
        + "  switch i32 %number, label %unexpected ["
        + cases
        + " ]\n"
        + blocks
        + "unexpected:\n"
        + Transcript.FINISH
        + "}\n";
  }

  private String conduct(Event call, FunctionType type) {
    Reply reply = reply(call);
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < Math.min(type.parameters().size(), call.arguments().size()); i++) {
      if (call.arguments().get(i) instanceof Pointer pointer
          && pointer.object().hasChosenAddress()) {
        String start = transcript.newName();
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
                + data.slotOf(pointer.object())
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
      if (anchor == null && data.hasSlot(rewrite.region().object())) {
        anchor = transcript.newName();
        code.append(data.fetch(rewrite.region().object().start(), anchor));
      }
      code.append(
          anchor == null ? "" : data.copy(trial.world().layer(Trace.layerKey(reply, i)), anchor));
    }
    String name = transcript.newName();
    return code
        + switch (reply.ending()) {
          case STAYS -> transcript.say("does not come back") + Transcript.FINISH;
          case UNWINDS ->
              "  "
                  + name
                  + " = call ptr @__cxa_allocate_exception(i64 256)\n  call void @__cxa_throw(ptr "
                  + name
                  + ", ptr @_ZTIi, ptr null)\n  unreachable\n";
          case RETURNS -> type.result().isVoid() ? "  ret void\n" : returnOf(call, type.result());
        };
  }

  private String returnOf(Event call, Type type) {
    Reply reply = reply(call);
    if (reply.returnedArgument() >= 0) {
      return "  ret " + type + " %a" + reply.returnedArgument() + "\n";
    }
    Object result = run.trace().resultOf(reply.promises(), reply.key(), call.title());
    String name = transcript.newName();
    return result instanceof Pointer local && data.hasSlot(local.object())
        ? data.fetch(local, name) + "  ret ptr " + name + "\n"
        : "  ret " + data.typed(type, result) + "\n";
  }
}
