package dev.assay.validate.run;

import dev.assay.exec.ExecutionOptions;
import dev.assay.exec.Executor;
import dev.assay.ir.Argument;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.IrModule;
import dev.assay.ir.Linkage;
import dev.assay.ir.Names;
import dev.assay.ir.Type;
import dev.assay.link.Extractor;
import dev.assay.link.IrReader;
import dev.assay.link.Linker;
import dev.assay.runtime.Limits;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * A loop in IR that calls two self-contained functions on consecutive inputs, so that Graal
 * compiles all three together. It stops at the first input on which anything happens but two plain
 * and equal results.
 */
public final class SweepLoop implements AutoCloseable {
  private final Executor executor;
  private final Function loop;
  private final GlobalValue cursor;

  /** Whether the result can be compared as one integer. */
  public static boolean suits(Subject subject) {
    Type result = subject.source().returnType();
    return !result.isScalable() && (result.isIntOrIntVector() || result.isFloatOrFloatVector());
  }

  /** An input is a number that holds the arguments' bits, the first argument lowest. */
  public SweepLoop(Subject subject, int vscale) {
    IrModule module =
        Linker.link(
            List.of(
                extract(subject.source(), "src"),
                extract(subject.target(), "tgt"),
                IrReader.read("sweep", text(subject))));
    this.loop = Objects.requireNonNull(module.function("sweep"));
    this.cursor = Objects.requireNonNull(module.global("cursor"));
    this.executor =
        new Executor(
            module,
            ExecutionOptions.DEFAULT
                .withStrict(true)
                .withTracksChoices(true)
                .withVscale(vscale)
                .withLimits(Limits.DEFAULT.withFuel(1)));
  }

  /** The first input from {@code from} that it could not pass, or else {@code to}. */
  public long run(long from, long to, long fuelEach) {
    Machine machine = executor.machine();
    executor.reset();
    machine.setFuel((to - from) * Math.min(fuelEach, 1 << 20));
    executor.call(loop, from, to);
    return (Long) machine.memory().load((Pointer) machine.program().valueOf(cursor), Type.I64, 1);
  }

  private static IrModule extract(Function function, String name) {
    IrModule module = new Extractor(function.module()).add(function, name).extract();
    module
        .definitions()
        .forEach(
            each ->
                each.setLinkage(each.name().equals(name) ? Linkage.EXTERNAL : Linkage.INTERNAL));
    return module;
  }

  private static String text(Subject subject) {
    Function source = subject.source();
    DataLayout layout = source.module().layout();
    StringBuilder unpack = new StringBuilder();
    StringJoiner arguments = new StringJoiner(", ");
    long shift = 0;
    for (Argument argument : source.arguments()) {
      long bits = layout.sizeInBits(argument.type());
      unpack.append(
          "%N.high = lshr i64 %i, SHIFT\n%N.bits = trunc i64 %N.high to BITS\n%N = bitcast BITS %N.bits to TYPE\n"
              .replace("%N", "%a" + argument.index())
              .replace("SHIFT", String.valueOf(shift))
              .replace("BITS", "i" + bits)
              .replace("TYPE", argument.type().toString()));
      arguments.add(argument.type() + " %a" + argument.index());
      shift += bits;
    }
    return """
    target datalayout = LAYOUT
    @cursor = global i64 0
    declare SOURCE TYPE @src(PARAMETERS)
    declare TARGET TYPE @tgt(PARAMETERS)
    define void @sweep(i64 %from, i64 %to) {
    entry:
      br label %head
    head:
      %i = phi i64 [ %from, %entry ], [ %next, %body ]
      store i64 %i, ptr @cursor
      %more = icmp ult i64 %i, %to
      br i1 %more, label %body, label %done
    body:
      UNPACK
      %before = call SOURCE TYPE @src(PARAMETERS)
      %after = call TARGET TYPE @tgt(PARAMETERS)
      %x = bitcast TYPE %before to BITS
      %y = bitcast TYPE %after to BITS
      %same = icmp eq BITS %x, %y
      %next = add i64 %i, 1
      br i1 %same, label %head, label %done
    done:
      ret void
    }
    """
        .replace("SOURCE", source.callingConvention())
        .replace("TARGET", subject.target().callingConvention())
        .replace("TYPE", source.returnType().toString())
        .replace("BITS", "i" + layout.sizeInBits(source.returnType()))
        .replace("PARAMETERS", arguments.toString())
        .replace("UNPACK", unpack)
        .replace("LAYOUT", Names.quoted(layout.toString()));
  }

  @Override
  public void close() {
    executor.close();
  }
}
