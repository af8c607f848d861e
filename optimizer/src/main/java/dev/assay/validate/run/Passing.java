package dev.assay.validate.run;

import dev.assay.ir.Attribute;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Attributes;
import dev.assay.ir.CallSite;
import dev.assay.ir.DataLayout;
import dev.assay.ir.Function;
import dev.assay.ir.Type;
import dev.assay.runtime.ExternalCall;
import dev.assay.validate.run.Difference.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compares how values are passed to and from code outside the module, which was compiled for the
 * source's way. The side that gives a value may extend it unasked, and the side that takes it may
 * ignore that it is extended. All else has to stay.
 */
final class Passing {
  private static final List<AttributeKind> EXTENSIONS =
      List.of(AttributeKind.SIGNEXT, AttributeKind.ZEROEXT);
  private static final List<AttributeKind> PLACES =
      List.of(
          AttributeKind.INREG,
          AttributeKind.BYVAL,
          AttributeKind.SRET,
          AttributeKind.INALLOCA,
          AttributeKind.NEST,
          AttributeKind.SWIFTSELF,
          AttributeKind.SWIFTERROR,
          AttributeKind.SWIFTASYNC);

  private record Way(String convention, Attributes attributes, DataLayout layout) {
    static Way of(Function function) {
      return new Way(
          function.callingConvention(), function.attributes(), function.module().layout());
    }

    static Way of(CallSite site, @Nullable Function callee) {
      Attributes all = site.attributes();
      if (callee != null) {
        Attributes declared = callee.attributes();
        all = all.withResult(all.result().and(declared.result()));
        for (int i = 0; i < declared.parameters().size(); i++) {
          all = all.withParameter(i, all.parameter(i).and(declared.parameter(i)));
        }
      }
      return new Way(
          site.callingConvention(), all, site.instruction().function().module().layout());
    }

    long bytesCopied(int argument) {
      Type copied = attributes.parameter(argument).byValueType();
      return copied == null ? 0 : layout.allocSize(copied);
    }

    String conventionName() {
      return convention.isEmpty() ? "ccc" : convention;
    }
  }

  private Passing() {}

  static @Nullable Difference ofDefinitions(Function source, Function target) {
    // LLVM's reader gives a kernel its convention, from metadata in older files.
    return source.linkage().isLocal()
            || target.linkage().isLocal()
            || target.callingConvention().equals("ptx_kernel")
        ? null
        : compare(Way.of(source), Way.of(target), false);
  }

  static @Nullable Difference ofCalls(ExternalCall source, ExternalCall target) {
    Function callee = source.declaration();
    return source.site() == null
            || target.site() == null
            || (callee != null && callee.linkage().isLocal())
        ? null
        : compare(Way.of(source.site(), callee), Way.of(target.site(), target.declaration()), true);
  }

  private static @Nullable Difference compare(Way source, Way target, boolean givesArguments) {
    if (!source.convention.equals(target.convention)) {
      return new Difference(
          Kind.ABI, "the calling convention", source.conventionName(), target.conventionName());
    }
    Attributes before = source.attributes;
    Attributes after = target.attributes;
    Difference difference = ofValue("the result", before.result(), after.result(), !givesArguments);
    int count = Math.max(before.parameters().size(), after.parameters().size());
    for (int i = 0; difference == null && i < count; i++) {
      String name = "argument " + (i + 1);
      difference =
          source.bytesCopied(i) == target.bytesCopied(i)
              ? ofValue(name, before.parameter(i), after.parameter(i), givesArguments)
              : changed(name, before.parameter(i), after.parameter(i));
    }
    return difference;
  }

  private static @Nullable Difference ofValue(
      String name, AttributeSet source, AttributeSet target, boolean given) {
    AttributeSet needed = given ? source : target;
    AttributeSet offered = given ? target : source;
    return EXTENSIONS.stream().anyMatch(kind -> needed.has(kind) && !offered.has(kind))
            || PLACES.stream().anyMatch(kind -> source.has(kind) != target.has(kind))
        ? changed(name, source, target)
        : null;
  }

  private static Difference changed(String name, AttributeSet source, AttributeSet target) {
    return new Difference(Kind.ABI, name, describe(source), describe(target));
  }

  private static String describe(AttributeSet attributes) {
    AttributeSet relevant = attributes.filter(Passing::concerns);
    return relevant.isEmpty() ? "passed plainly" : "passed as " + relevant;
  }

  private static boolean concerns(Attribute attribute) {
    return EXTENSIONS.contains(attribute.kind()) || PLACES.contains(attribute.kind());
  }
}
