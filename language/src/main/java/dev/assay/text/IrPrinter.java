package dev.assay.text;

import dev.assay.ir.Attribute;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Comdat;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalAlias;
import dev.assay.ir.GlobalObject;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.IrModule;
import dev.assay.ir.MetadataNode;
import dev.assay.ir.Names;
import dev.assay.ir.StructType;
import dev.assay.source.Printable;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Prints IR as LLVM 22 lays it out. Instructions, constants and types print themselves with {@code
 * toString}. As in LLVM, types, comdats and metadata that nothing refers to are left out.
 */
public final class IrPrinter {
  private final StringBuilder text = new StringBuilder();
  private final ModuleWriter out = new ModuleWriter(text);
  private final GlobalPrinter globals = new GlobalPrinter(text, out);

  private IrPrinter() {}

  public static String print(IrModule module) {
    return new IrPrinter().module(module);
  }

  /**
   * One function, to show it. The attribute groups and nodes that it names by number are not
   * included.
   */
  public static String print(Function function) {
    IrPrinter printer = new IrPrinter();
    printer.globals.function(function);
    return printer.text.toString();
  }

  private String module(IrModule module) {
    List<GlobalVariable> variables = module.variables();
    List<GlobalAlias> aliases = module.aliases();
    aliases.sort(Comparator.comparing(GlobalAlias::isIndirect));
    List<Function> functions = module.functions();
    variables.forEach(out::numberGlobal);
    aliases.forEach(out::numberGlobal);
    functions.forEach(out::numberGlobal);

    comdats(Stream.<GlobalObject>concat(variables.stream(), functions.stream()).toList());
    paragraph(variables, globals::variable);
    paragraph(aliases, globals::alias);
    module.namedMetadata().values().forEach(nodes -> nodes.forEach(out::numberNode));
    functions.forEach(function -> out.numberGroup(function.attributes().function()));
    for (Function function : functions) {
      text.append('\n');
      globals.function(function);
    }
    attributeGroups();
    paragraph(module.namedMetadata().entrySet(), this::namedMetadata);
    nodes();
    paragraph(module.summary(), entry -> text.append(Names.decode(entry)).append('\n'));

    // The types come first in the text, but are known only once all else is written.
    int bodyEnd = text.length();
    header(module);
    types();
    String head = text.substring(bodyEnd);
    text.setLength(bodyEnd);
    return text.insert(0, head).toString();
  }

  private void header(IrModule module) {
    text.append("; ModuleID = '").append(Printable.of(module.name())).append("'\n");
    String sourceFileName = module.sourceFileName();
    if (sourceFileName != null) {
      text.append("source_filename = ").append(Names.quoted(sourceFileName)).append('\n');
    }
    if (!module.layout().isImplied() && !module.layout().toString().isEmpty()) {
      text.append("target datalayout = ")
          .append(Names.quoted(module.layout().toString()))
          .append('\n');
    }
    if (!module.triple().isEmpty()) {
      text.append("target triple = ").append(Names.quoted(module.triple())).append('\n');
    }
    paragraph(
        module.assembly(),
        line ->
            text.append("module asm ")
                .append(Names.quoted(line.isEmpty() ? "\n" : line))
                .append('\n'));
  }

  private void types() {
    List<StructType> structs = out.structs();
    for (int i = 0; i < structs.size(); i++) {
      out.text(i == 0 ? "\n" : "")
          .type(structs.get(i))
          .text(" = type ")
          .structBody(structs.get(i))
          .text("\n");
    }
  }

  private void comdats(List<GlobalObject> objects) {
    Set<String> printed = new HashSet<>();
    for (GlobalObject object : objects) {
      Comdat comdat = object.comdat();
      if (comdat != null && printed.add(comdat.name())) {
        text.append("\n$")
            .append(Names.identifier(comdat.name()))
            .append(" = comdat ")
            .append(comdat.selection())
            .append('\n');
      }
    }
  }

  private void attributeGroups() {
    int number = 0;
    for (AttributeSet group : out.groups()) {
      text.append(number == 0 ? "\n" : "").append("attributes #").append(number++).append(" = {");
      for (Attribute attribute : group.all()) {
        if (attribute instanceof Attribute.Numeric alignment
            && (alignment.kind() == AttributeKind.ALIGN
                || alignment.kind() == AttributeKind.ALIGNSTACK)) {
          text.append(' ').append(alignment.kind().keyword()).append('=').append(alignment.value());
        } else {
          out.attributes(AttributeSet.of(List.of(attribute)));
        }
      }
      text.append(" }\n");
    }
  }

  private void namedMetadata(Map.Entry<String, List<MetadataNode>> list) {
    out.text("!")
        .text(Names.metadataIdentifier(list.getKey()))
        .text(" = !{")
        .metadataList(list.getValue())
        .text("}\n");
  }

  private void nodes() {
    List<MetadataNode> nodes = out.nodes();
    for (int i = 0; i < nodes.size(); i++) {
      text.append(i == 0 ? "\n!" : "!").append(i).append(" = ");
      out.nodeBody(nodes.get(i));
      text.append('\n');
    }
  }

  private <T> void paragraph(Collection<T> lines, Consumer<T> printer) {
    text.append(lines.isEmpty() ? "" : "\n");
    lines.forEach(printer);
  }
}
