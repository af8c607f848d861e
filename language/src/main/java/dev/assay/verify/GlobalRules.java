package dev.assay.verify;

import dev.assay.ir.ArrayType;
import dev.assay.ir.Constant;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.GlobalAlias;
import dev.assay.ir.GlobalObject;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Linkage;
import dev.assay.ir.SpecialType;
import dev.assay.ir.Type;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules for linkage, initializers and aliases. */
final class GlobalRules {
  /** Aliases that are known not to lead into a cycle. */
  private final Set<GlobalAlias> acyclic = new HashSet<>();

  void check(GlobalValue global) {
    Linkage linkage = global.linkage();
    boolean external = linkage == Linkage.EXTERNAL || linkage == Linkage.EXTERN_WEAK;
    require(
        external || !global.isDeclaration(),
        global,
        "a declaration cannot have " + linkage.keyword() + " linkage");
    require(
        linkage != Linkage.EXTERN_WEAK || global.isDeclaration(),
        global,
        "a definition cannot have extern_weak linkage");
    require(
        !linkage.isLocal() || global.options().visibility().isEmpty(),
        global,
        "a local symbol must have default visibility");
    require(
        global instanceof GlobalVariable
            || (linkage != Linkage.COMMON && linkage != Linkage.APPENDING),
        global,
        "only a variable can have " + linkage.keyword() + " linkage");
    require(
        !(global instanceof GlobalObject object
            && object.isDeclaration()
            && object.comdat() != null),
        global,
        "a declaration cannot be in a comdat");
    switch (global) {
      case GlobalVariable variable -> variable(variable);
      case GlobalAlias alias -> alias(alias);
      case Function function ->
          require(
              function.isDeclaration() || !function.entry().isAddressTaken(),
              global,
              "the entry block cannot have its address taken");
    }
  }

  private static void variable(GlobalVariable variable) {
    Type type = variable.valueType();
    Constant initializer = variable.initializer();
    if (type instanceof FunctionType
        || type instanceof SpecialType
        || type.isScalable()
        || (initializer != null && !type.isSized())) {
      throw InvalidIrException.at(variable, "a global variable cannot have type " + type);
    }
    require(
        variable.linkage() != Linkage.APPENDING || type instanceof ArrayType,
        variable,
        "only an array can have appending linkage");
    if (initializer != null) {
      require(
          initializer.type().equals(type),
          variable,
          "the initializer does not have the variable's type");
      require(
          variable.linkage() != Linkage.COMMON || (initializer.isZero() && !variable.isConstant()),
          variable,
          "a common variable must be zero and not constant");
    }
  }

  private void alias(GlobalAlias alias) {
    require(
        alias.target().type().equals(alias.type()),
        alias,
        "the target does not have the alias's type");
    Set<GlobalAlias> path = new HashSet<>();
    GlobalValue at = alias;
    while (at instanceof GlobalAlias step && !step.isIndirect() && !acyclic.contains(step)) {
      require(path.add(step), alias, "the alias leads back to itself");
      at = firstGlobal(step.target());
      require(at == null || !at.isDeclaration(), alias, "an alias must lead to a definition");
    }
    acyclic.addAll(path);
  }

  private static @Nullable GlobalValue firstGlobal(Constant constant) {
    if (constant instanceof GlobalValue global) {
      return global;
    }
    return constant.parts().stream()
        .map(GlobalRules::firstGlobal)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static void require(boolean holds, GlobalValue global, String problem) {
    if (!holds) {
      throw InvalidIrException.at(global, problem);
    }
  }
}
