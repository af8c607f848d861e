package dev.assay.fuzz.trial;

import dev.assay.arith.Flags;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Attributes;
import dev.assay.ir.CallSite;
import dev.assay.ir.Cast;
import dev.assay.ir.Function;
import dev.assay.ir.GetElementPtr;
import dev.assay.ir.Instruction;
import dev.assay.ir.IntBinary;
import dev.assay.ir.IntCompare;
import dev.assay.ir.Intrinsic;
import dev.assay.ir.IrModule;
import dev.assay.link.Extractor;
import dev.assay.text.IrPrinter;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The IR that a release of LLVM reads, the newest first. */
public enum Dialect {
  CURRENT("define i64 @f(ptr %p) {\n  %a = ptrtoaddr ptr %p to i64\n  ret i64 %a\n}\n"),
  /** LLVM 15 to 21. */
  OPAQUE_POINTERS("define ptr @f(ptr %p) {\n  ret ptr %p\n}\n"),
  /** LLVM 14 and a little earlier. */
  TYPED_POINTERS("define i8* @f(i8* %p) {\n  ret i8* %p\n}\n");

  private static final Set<AttributeKind> OLD_ATTRIBUTES =
      Collections.unmodifiableSet(
          EnumSet.of(
              AttributeKind.NOUNDEF,
              AttributeKind.NOALIAS,
              AttributeKind.NONNULL,
              AttributeKind.DEREFERENCEABLE,
              AttributeKind.DEREFERENCEABLE_OR_NULL,
              AttributeKind.ALIGN,
              AttributeKind.ZEROEXT,
              AttributeKind.SIGNEXT,
              AttributeKind.READONLY,
              AttributeKind.READNONE,
              AttributeKind.WRITEONLY,
              AttributeKind.RETURNED,
              AttributeKind.BYVAL,
              AttributeKind.SRET,
              AttributeKind.NOUNWIND,
              AttributeKind.WILLRETURN,
              AttributeKind.MUSTPROGRESS,
              AttributeKind.NORETURN,
              AttributeKind.NOINLINE,
              AttributeKind.NOBUILTIN,
              AttributeKind.NULL_POINTER_IS_VALID,
              AttributeKind.RETURNS_TWICE,
              AttributeKind.STRING));

  /** Older releases let these return either of two zeros, which now takes {@code nsz}. */
  private static final Set<Intrinsic> EITHER_ZERO =
      Collections.unmodifiableSet(
          EnumSet.of(
              Intrinsic.MINNUM,
              Intrinsic.MAXNUM,
              Intrinsic.VECTOR_REDUCE_FMIN,
              Intrinsic.VECTOR_REDUCE_FMAX));

  private static final Pattern SPLAT = Pattern.compile("<(\\d+) x |splat \\(([^()]*)\\)");

  private final String sample;

  Dialect(String sample) {
    this.sample = sample;
  }

  /** A module that only releases with this dialect or a newer one read. */
  String sample() {
    return sample;
  }

  /**
   * Drops the flags and attributes that the dialect lacks, and spells out the freedom that it
   * implies, so that both sides see the same source.
   */
  public void restrict(IrModule module) {
    if (this == CURRENT) {
      return;
    }
    for (Function function : module.functions()) {
      if (!function.isIntrinsic()) {
        function.setAttributes(old(function.attributes()));
      }
      for (Instruction instruction : function.instructions()) {
        instruction.setFlags(instruction.flags() & oldFlags(instruction));
        if (instruction instanceof CallSite call) {
          call.setAttributes(old(call.attributes()));
          if (EITHER_ZERO.contains(call.intrinsic())) {
            instruction.setFlags(instruction.flags() | Flags.NSZ);
          }
        }
      }
    }
  }

  /** The text of a module that has been {@linkplain #restrict restricted}. */
  public String print(IrModule module) {
    if (this == CURRENT) {
      return IrPrinter.print(module);
    }
    IrModule copy = Extractor.copy(module);
    // Each release gives intrinsics its own attributes.
    copy.functions().stream()
        .filter(Function::isIntrinsic)
        .forEach(intrinsic -> intrinsic.setAttributes(Attributes.NONE));
    String text =
        withoutSplats(IrPrinter.print(copy))
            .replaceAll("(declare void @llvm\\.lifetime\\.[\\w.]+\\()", "$1i64, ")
            .replaceAll("(call void @llvm\\.lifetime\\.[\\w.]+\\()", "$1i64 -1, ");
    return this == TYPED_POINTERS ? TypedPointers.rewrite(text, copy) : text;
  }

  private static int oldFlags(Instruction instruction) {
    return switch (instruction) {
      case IntBinary _ -> ~Flags.DISJOINT;
      case GetElementPtr gep ->
          gep.hasFlag(Flags.INBOUNDS) ? Flags.INBOUNDS | Flags.NUSW : Flags.NONE;
      case Cast _, IntCompare _ -> Flags.NONE;
      default -> Flags.FAST;
    };
  }

  private static Attributes old(Attributes attributes) {
    UnaryOperator<AttributeSet> known =
        set -> set.filter(attribute -> OLD_ATTRIBUTES.contains(attribute.kind()));
    return new Attributes(
        known.apply(attributes.function()),
        known.apply(attributes.result()),
        attributes.parameters().stream().map(known).toList());
  }

  /** A splat has the length of the last vector type before it. */
  private static String withoutSplats(String text) {
    StringBuilder out = new StringBuilder();
    Matcher match = SPLAT.matcher(text);
    int lanes = 0;
    while (match.find()) {
      if (match.group(1) != null) {
        lanes = Integer.parseInt(match.group(1));
      } else {
        match.appendReplacement(
            out,
            Matcher.quoteReplacement(
                "<" + String.join(", ", Collections.nCopies(lanes, match.group(2))) + ">"));
      }
    }
    return match.appendTail(out).toString();
  }
}
