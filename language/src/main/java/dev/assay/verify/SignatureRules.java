package dev.assay.verify;

import dev.assay.ir.Attribute;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Attributes;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.IntRange;
import dev.assay.ir.IntType;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Type;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rules for a function's type and attributes. */
final class SignatureRules {
  private static final List<List<AttributeKind>> EXCLUSIVE =
      List.of(
          List.of(AttributeKind.ZEROEXT, AttributeKind.SIGNEXT),
          List.of(AttributeKind.READNONE, AttributeKind.READONLY, AttributeKind.WRITEONLY),
          List.of(
              AttributeKind.BYVAL,
              AttributeKind.INALLOCA,
              AttributeKind.PREALLOCATED,
              AttributeKind.BYREF,
              AttributeKind.SRET,
              AttributeKind.NEST),
          List.of(AttributeKind.NOINLINE, AttributeKind.ALWAYSINLINE));

  private SignatureRules() {}

  static void check(Function function) {
    FunctionType type = function.functionType();
    String problem = attributeProblem(function.attributes(), type.result(), type.parameters());
    if (problem == null && !function.isIntrinsic()) {
      problem = ordinaryProblem(type);
    } else if (problem == null && !function.isDeclaration()) {
      problem = "an intrinsic cannot have a body";
    }
    if (problem != null) {
      throw InvalidIrException.at(function, problem);
    }
  }

  /** What is wrong with the attributes of a function or call, or null. */
  static @Nullable String attributeProblem(
      Attributes attributes, Type result, List<Type> parameters) {
    if (attributes.parameters().size() > parameters.size()) {
      return "there are attributes for a parameter that does not exist";
    }
    String problem =
        setProblem(attributes.function(), AttributeKind::appliesToFunction, "a function", null);
    if (problem == null) {
      problem = setProblem(attributes.result(), AttributeKind::appliesToResult, "a result", result);
    }
    for (int i = 0; problem == null && i < attributes.parameters().size(); i++) {
      problem =
          setProblem(
              attributes.parameter(i),
              AttributeKind::appliesToParameter,
              "a parameter",
              parameters.get(i));
    }
    return problem;
  }

  private static @Nullable String setProblem(
      AttributeSet set, Predicate<AttributeKind> allowed, String place, @Nullable Type type) {
    for (Attribute attribute : set.all()) {
      if (!allowed.test(attribute.kind())) {
        return "'" + attribute + "' does not apply to " + place;
      }
      if (type != null && !fits(attribute, type)) {
        return "'" + attribute + "' does not apply to type " + type;
      }
      if (attribute instanceof Attribute.Typed typed
          && typed.kind() != AttributeKind.ELEMENTTYPE
          && !typed.type().isSized()) {
        return "'" + attribute + "' needs a type that has a size";
      }
    }
    for (int i = 0; set.all().size() > 1 && i < EXCLUSIVE.size(); i++) {
      AttributeKind found = null;
      for (AttributeKind kind : EXCLUSIVE.get(i)) {
        if (set.has(kind) && found != null) {
          return "'" + found.keyword() + "' and '" + kind.keyword() + "' exclude each other";
        }
        found = set.has(kind) ? kind : found;
      }
    }
    return null;
  }

  private static boolean fits(Attribute attribute, Type type) {
    return attribute instanceof Attribute.Range(IntRange range)
        ? type.scalar() instanceof IntType(int bits) && bits == range.lower().width()
        : attribute.kind().accepts(type);
  }

  private static @Nullable String ordinaryProblem(FunctionType type) {
    for (Type part : type.containedTypes()) {
      if (part instanceof SpecialType && !part.isVoid()) {
        return "only an intrinsic may take or return " + part;
      }
    }
    return null;
  }
}
