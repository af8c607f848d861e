package dev.assay.text;

import dev.assay.ir.Argument;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Attributes;
import dev.assay.ir.BasicBlock;
import dev.assay.ir.CastExpr;
import dev.assay.ir.Comdat;
import dev.assay.ir.Constant;
import dev.assay.ir.DebugRecord;
import dev.assay.ir.Function;
import dev.assay.ir.GepExpr;
import dev.assay.ir.GlobalAlias;
import dev.assay.ir.GlobalObject;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Instruction;
import dev.assay.ir.Linkage;
import dev.assay.ir.Names;
import dev.assay.ir.SymbolOptions;
import org.jspecify.annotations.Nullable;

/** Prints variables, aliases and functions. */
final class GlobalPrinter {
  private static final int COMMENT_COLUMN = 50;

  private final StringBuilder text;
  private final ModuleWriter out;

  GlobalPrinter(StringBuilder text, ModuleWriter out) {
    this.text = text;
    this.out = out;
  }

  void variable(GlobalVariable variable) {
    out.value(variable)
        .text(" = ")
        .text(
            variable.isDeclaration() && variable.linkage() == Linkage.EXTERNAL ? "external " : "");
    storage(variable);
    int addressSpace = variable.type().addressSpace();
    out.text(addressSpace == 0 ? "" : "addrspace(" + addressSpace + ") ")
        .text(variable.isExternallyInitialized() ? "externally_initialized " : "");
    out.text(variable.isConstant() ? "constant " : "global ").type(variable.valueType());
    Constant initializer = variable.initializer();
    if (initializer != null) {
      out.text(" ").value(initializer);
    }
    section(variable, ", ");
    variable.codegenOptions().forEach(option -> out.text(", ").text(option));
    comdatAndAlignment(variable, ", ");
    out.attachments(variable.metadata(), ", ");
    group(variable.attributes());
    out.text("\n");
  }

  void alias(GlobalAlias alias) {
    out.value(alias).text(" = ");
    storage(alias);
    out.text(alias.isIndirect() ? "ifunc " : "alias ").type(alias.valueType()).text(", ");
    if (alias.target() instanceof CastExpr || alias.target() instanceof GepExpr) {
      out.value(alias.target());
    } else {
      out.typedValue(alias.target());
    }
    section(alias, ", ");
    out.attachments(alias.metadata(), ", ").text("\n");
  }

  void function(Function function) {
    AttributeSet builtIn =
        function
            .attributes()
            .function()
            .filter(attribute -> attribute.kind() != AttributeKind.STRING);
    if (!builtIn.isEmpty()) {
      out.text("; Function Attrs:").attributes(builtIn).text("\n");
    }
    if (function.isDeclaration()) {
      out.text("declare").attachments(function.metadata(), " ").text(" ");
      header(function);
      out.text("\n");
      return;
    }
    out.text("define ");
    header(function);
    out.attachments(function.metadata(), " ").text(" {");
    for (BasicBlock block : function.blocks()) {
      block(block);
    }
    out.text("}\n");
  }

  private void header(Function function) {
    linkage(function);
    word(function.callingConvention());
    Attributes attributes = function.attributes();
    if (!attributes.result().isEmpty()) {
      text.setLength(text.length() - 1);
      out.attributes(attributes.result()).text(" ");
    }
    out.type(function.returnType()).text(" ").value(function).text("(");
    for (Argument argument : function.arguments()) {
      out.text(argument.index() == 0 ? "" : ", ")
          .type(argument.type())
          .attributes(argument.attributes());
      if (!function.isDeclaration()) {
        out.text(" ").value(argument);
      }
    }
    if (function.functionType().variadic()) {
      out.text(function.arguments().isEmpty() ? "..." : ", ...");
    }
    String unnamedAddress = function.options().unnamedAddress();
    out.text(unnamedAddress.isEmpty() ? ")" : ") " + unnamedAddress);
    if (function.type().addressSpace() != 0
        || (function.hasModule() && function.module().layout().programAddressSpace() != 0)) {
      out.text(" addrspace(" + function.type().addressSpace() + ")");
    }
    group(attributes.function());
    section(function, " ");
    comdatAndAlignment(function, " ");
    string(" gc ", function.collector());
    constant(" prefix ", function.prefix());
    constant(" prologue ", function.prologue());
    constant(" personality ", function.personality());
  }

  private void block(BasicBlock block) {
    if (!block.isEntry() || !block.name().isEmpty()) {
      int lineStart = text.append('\n').length();
      out.text(out.nameOf(block)).text(":");
      if (!block.isEntry()) {
        text.repeat(' ', Math.max(1, lineStart + COMMENT_COLUMN - text.length()));
        out.text(block.predecessorCount() == 0 ? "; No predecessors!" : "; preds = ");
        String separator = "";
        for (BasicBlock predecessor : block.predecessors().reversed()) {
          out.text(separator).block(predecessor);
          separator = ", ";
        }
      }
    }
    out.text("\n");
    for (Instruction instruction : block) {
      for (DebugRecord debugRecord : instruction.debugRecords()) {
        out.text("    ").debugRecord(debugRecord).text("\n");
      }
      out.text("  ").instruction(instruction).attachments(instruction.metadata(), ", ").text("\n");
    }
  }

  private void linkage(GlobalValue global) {
    SymbolOptions options = global.options();
    word(global.linkage() == Linkage.EXTERNAL ? "" : global.linkage().keyword());
    boolean implied =
        global.linkage().isLocal()
            || (!options.visibility().isEmpty() && global.linkage() != Linkage.EXTERN_WEAK);
    word(options.dsoLocal() && !implied ? "dso_local" : "");
    word(options.visibility());
    word(options.dllStorage());
  }

  private void storage(GlobalValue global) {
    linkage(global);
    word(global.options().threadLocal());
    word(global.options().unnamedAddress());
  }

  private void section(GlobalValue global, String separator) {
    string(separator + "section ", global instanceof GlobalObject object ? object.section() : null);
    string(separator + "partition ", global.options().partition());
  }

  private void comdatAndAlignment(GlobalObject object, String separator) {
    Comdat comdat = object.comdat();
    if (comdat != null) {
      out.text(separator)
          .text(
              comdat.name().equals(object.name()) && !object.isNumbered()
                  ? "comdat"
                  : "comdat($" + Names.identifier(comdat.name()) + ")");
    }
    if (object.alignment() != 0) {
      out.text(separator).text("align " + object.alignment());
    }
  }

  private void group(AttributeSet attributes) {
    if (!attributes.isEmpty()) {
      out.text(" ");
      out.functionAttributes(attributes);
    }
  }

  private void word(String word) {
    if (!word.isEmpty()) {
      out.text(word).text(" ");
    }
  }

  private void string(String before, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      out.text(before).text(Names.quoted(value));
    }
  }

  private void constant(String before, @Nullable Constant value) {
    if (value != null) {
      out.text(before).typedValue(value);
    }
  }
}
