package dev.assay.builtins.intrinsic;

import dev.assay.arith.WideInt;
import dev.assay.ir.CallSite;
import dev.assay.ir.FloatConstant;
import dev.assay.ir.IntConstant;
import dev.assay.ir.NullConstant;
import dev.assay.ir.Value;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.Choices;
import dev.assay.runtime.Exit;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Values;
import org.jspecify.annotations.Nullable;

/** The intrinsics that speak to the optimizer or the debugger, and those that stop the program. */
public final class HintIntrinsics {
  private static final int SIGILL = 4;
  private static final int SIGTRAP = 5;

  private HintIntrinsics() {}

  public static @Nullable Builtin bind(Machine machine, CallSite call) {
    Site site = new Site(call);
    Choices choices = machine.choices();
    return switch (site.name()) {
      case "assume" -> new Assumption(machine, call);
      case "expect",
          "expect.with.probability",
          "ssa.copy",
          "annotation",
          "ptr.annotation",
          "arithmetic.fence",
          "threadlocal.address",
          "launder.invariant.group",
          "strip.invariant.group" ->
          a -> a[0];
      case "donothing",
          "x86.sse2.pause",
          "sideeffect",
          "fake.use",
          "prefetch",
          "va_end",
          "var.annotation",
          "codeview.annotation",
          "pseudoprobe",
          "pcmarker",
          "clear_cache",
          "reloc.none",
          "invariant.end",
          "experimental.noalias.scope.decl",
          "dbg.assign",
          "dbg.declare",
          "dbg.label",
          "dbg.value" ->
          _ -> Values.VOID;
      case "invariant.start" -> _ -> Pointer.NULL;
      case "is.constant" ->
          _ -> isManifest(call.argument(0)) ? Values.of(true) : choices.chose(0L, WideInt.one(1));
      case "objectsize" -> _ -> unknownSize(machine, site);
      case "experimental.widenable.condition" -> _ -> choices.chose(1L, WideInt.one(1));
      case "allow.runtime.check", "allow.ubsan.check" -> _ -> choices.chose(1L, WideInt.one(1));
      case "get.rounding" -> _ -> 1L;
      case "eh.typeid.for" ->
          a -> (long) machine.externals().typeId(Site.address(machine, a[0], "the type"));
      case "trap", "ubsantrap" ->
          _ -> {
            throw new Exit(128 + SIGILL);
          };
      case "debugtrap" ->
          _ -> {
            throw new Exit(128 + SIGTRAP);
          };
      default -> null;
    };
  }

  private static boolean isManifest(Value value) {
    return value instanceof IntConstant
        || value instanceof FloatConstant
        || value instanceof NullConstant;
  }

  /** "Unknown" is always a right answer, and an optimizer may find a better one. */
  private static Object unknownSize(Machine machine, Site site) {
    WideInt all = WideInt.allOnes(machine.geometry().bits(site.result()));
    return machine.choices().chose(Values.of(site.immediate(1) != 0 ? all.not() : all), all);
  }
}
