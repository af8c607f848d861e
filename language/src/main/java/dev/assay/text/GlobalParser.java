package dev.assay.text;

import dev.assay.ir.Attachments;
import dev.assay.ir.AttributeKind;
import dev.assay.ir.AttributeSet;
import dev.assay.ir.Attributes;
import dev.assay.ir.Comdat;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.GlobalAlias;
import dev.assay.ir.GlobalObject;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.GlobalVariable;
import dev.assay.ir.Linkage;
import dev.assay.ir.Names;
import dev.assay.ir.PointerType;
import dev.assay.ir.SymbolOptions;
import dev.assay.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses the definitions and declarations of variables, aliases and functions. */
final class GlobalParser {
  private record Parameter(Symbol symbol, int offset) {}

  private final ParseContext context;
  private final Tokens tokens;
  private final TypeParser types;
  private final Map<String, Comdat> comdats = new HashMap<>();

  GlobalParser(ParseContext context) {
    this.context = context;
    this.tokens = context.tokens;
    this.types = context.types;
  }

  /** {@code $name = comdat any}. */
  Comdat comdatDefinition() {
    String name = tokens.take(Token.COMDAT);
    tokens.expect(Token.EQUALS);
    tokens.expect("comdat");
    String selection =
        tokens.acceptOneOf("any", "exactmatch", "largest", "nodeduplicate", "samesize");
    if (selection.isEmpty()) {
      throw tokens.expected("a selection kind, such as 'any'");
    }
    return new Comdat(name, selection);
  }

  void defineComdats(List<Integer> offsets) {
    for (int offset : offsets) {
      tokens.seek(offset);
      Comdat comdat = comdatDefinition();
      if (comdats.put(comdat.name(), comdat) != null) {
        throw tokens.errorAt(offset, "this comdat is defined twice");
      }
    }
  }

  /** {@code @name = ...}. */
  void variableOrAlias() {
    GlobalValue global = context.globals.define();
    tokens.expect(Token.EQUALS);
    Linkage linkage = tokens.acceptConstant(Linkage.values());
    global.setLinkage(linkage == null ? Linkage.EXTERNAL : linkage);
    SymbolOptions options = visibility();
    global.setOptions(
        new SymbolOptions(
            options.dsoLocal(),
            options.visibility(),
            options.dllStorage(),
            threadLocal(),
            unnamedAddress(),
            ""));
    List<Attachments.Entry> attachments = new ArrayList<>();
    switch (global) {
      case GlobalVariable variable ->
          variable(variable, linkage == Linkage.EXTERNAL || linkage == Linkage.EXTERN_WEAK);
      case GlobalAlias alias -> alias(alias);
      case Function _ -> throw tokens.expected("'global' or 'constant'");
    }
    while (tokens.accept(Token.COMMA)) {
      if (tokens.is(Token.METADATA_NAME)) {
        attachments.add(context.metadata.attachment());
      } else if (!placement(global)
          && !(global instanceof GlobalVariable variable && codegenOption(variable))) {
        throw tokens.expected(
            "a property of a global, such as 'align'",
            List.of("align", "section", "comdat", "partition", "code_model"));
      }
    }
    global.setMetadata(Attachments.of(attachments));
    if (global instanceof GlobalVariable variable) {
      variable.setAttributes(context.attributes.functionAttributes());
    }
  }

  /** {@code define ...} or {@code declare ...}. */
  void function() {
    boolean definition = tokens.take(Token.WORD).equals("define");
    Attachments attachments = definition ? Attachments.NONE : attachments();
    Linkage linkage = tokens.acceptConstant(Linkage.values());
    SymbolOptions options = visibility();
    String convention = context.attributes.callingConvention();
    AttributeSet resultAttributes = context.attributes.valueAttributes();
    int resultOffset = tokens.start();
    Type result = types.checkResult(types.typeOrVoid(), resultOffset);
    int nameOffset = tokens.start();
    if (!(context.globals.define() instanceof Function function)) {
      throw tokens.errorAt(nameOffset, "expected the name of a function");
    }
    LocalScope locals = new LocalScope(tokens, function);
    List<AttributeSet> parameterAttributes = parameters(function, result, locals);
    function.setLinkage(linkage == null ? Linkage.EXTERNAL : linkage);
    function.setCallingConvention(convention);
    function.setOptions(
        new SymbolOptions(
            options.dsoLocal(),
            options.visibility(),
            options.dllStorage(),
            "",
            unnamedAddress(),
            ""));
    context.globals.setAddressSpace(
        function, types.addressSpace(context.module.layout().programAddressSpace()));
    AttributeSet attributes = context.attributes.functionAttributes();
    function.setAlignment(attributes.alignment());
    function.setAttributes(
        new Attributes(
            attributes.without(AttributeKind.ALIGN), resultAttributes, parameterAttributes));
    trailingProperties(function);
    function.setMetadata(definition ? attachments() : attachments);
    if (definition) {
      new BodyParser(context, locals).body();
    }
  }

  private List<AttributeSet> parameters(Function function, Type result, LocalScope locals) {
    List<Type> parameterTypes = new ArrayList<>();
    List<AttributeSet> attributes = new ArrayList<>();
    List<Parameter> parameters = new ArrayList<>();
    boolean variadic = false;
    tokens.expect(Token.OPEN_PAREN);
    while (!variadic && tokens.more(parameters.isEmpty(), Token.CLOSE_PAREN)) {
      variadic = tokens.accept(Token.ELLIPSIS);
      if (variadic) {
        tokens.expect(Token.CLOSE_PAREN);
      } else {
        parameterTypes.add(types.parameter());
        attributes.add(context.attributes.valueAttributes());
        int offset = tokens.start();
        parameters.add(
            new Parameter(Symbol.isLocal(tokens) ? Symbol.local(tokens) : Symbol.UNNAMED, offset));
      }
    }
    function.setFunctionType(new FunctionType(result, parameterTypes, variadic));
    for (int i = 0; i < parameters.size(); i++) {
      locals.define(parameters.get(i).symbol(), function.argument(i), parameters.get(i).offset());
    }
    return attributes;
  }

  private void trailingProperties(Function function) {
    while (true) {
      if (tokens.accept("gc")) {
        function.setCollector(tokens.take(Token.STRING));
      } else if (tokens.accept("prefix")) {
        function.setPrefix(context.constants.typedConstant());
      } else if (tokens.accept("prologue")) {
        function.setPrologue(context.constants.typedConstant());
      } else if (tokens.accept("personality")) {
        function.setPersonality(context.constants.typedConstant());
      } else if (!placement(function)) {
        return;
      }
    }
  }

  private void variable(GlobalVariable variable, boolean declaration) {
    context.globals.setAddressSpace(variable, types.addressSpace(0));
    variable.setExternallyInitialized(tokens.accept("externally_initialized"));
    variable.setConstant(tokens.accept("constant"));
    if (!variable.isConstant() && !tokens.accept("global")) {
      throw tokens.expected(
          "'global' or 'constant'",
          List.of(
              "global",
              "constant",
              "internal",
              "private",
              "external",
              "unnamed_addr",
              "dso_local"));
    }
    variable.setValueType(types.type());
    if (!declaration) {
      variable.setInitializer(context.constants.constant(variable.valueType()));
    }
  }

  private void alias(GlobalAlias alias) {
    tokens.expect(alias.isIndirect() ? "ifunc" : "alias");
    alias.setValueType(types.type());
    tokens.expect(Token.COMMA);
    int offset = tokens.start();
    alias.setTarget(context.constants.aliasee());
    if (!(alias.target().type() instanceof PointerType pointer)) {
      throw tokens.errorAt(offset, "the target must be a pointer");
    }
    context.globals.setAddressSpace(alias, pointer.addressSpace());
  }

  /** Takes a partition, section, comdat or alignment, if one follows. */
  private boolean placement(GlobalValue global) {
    if (tokens.accept("partition")) {
      SymbolOptions old = global.options();
      global.setOptions(
          new SymbolOptions(
              old.dsoLocal(),
              old.visibility(),
              old.dllStorage(),
              old.threadLocal(),
              old.unnamedAddress(),
              tokens.take(Token.STRING)));
      return true;
    }
    if (!(global instanceof GlobalObject object)) {
      return false;
    }
    switch (tokens.acceptOneOf("section", "align", "comdat")) {
      case "section" -> object.setSection(tokens.take(Token.STRING));
      case "align" -> object.setAlignment(tokens.alignment());
      case "comdat" -> object.setComdat(comdat(object));
      default -> {
        return false;
      }
    }
    return true;
  }

  private Comdat comdat(GlobalObject owner) {
    int offset = tokens.previousEnd() - "comdat".length();
    String name = owner.name();
    if (tokens.accept(Token.OPEN_PAREN)) {
      name = tokens.take(Token.COMDAT);
      tokens.expect(Token.CLOSE_PAREN);
    }
    Comdat comdat = comdats.get(name);
    if (comdat == null) {
      throw tokens.errorAt(offset, "comdat $" + Names.identifier(name) + " is not defined");
    }
    return comdat;
  }

  private boolean codegenOption(GlobalVariable variable) {
    String option =
        tokens.acceptOneOf(
            "code_model",
            "no_sanitize_address",
            "no_sanitize_hwaddress",
            "sanitize_memtag",
            "sanitize_address_dyninit");
    if (option.isEmpty()) {
      return false;
    }
    Set<String> options = new LinkedHashSet<>(variable.codegenOptions());
    if (option.equals("code_model")) {
      options.removeIf(old -> old.startsWith(option));
    }
    options.add(
        option.equals("code_model")
            ? option + " " + Names.quoted(tokens.take(Token.STRING))
            : option);
    variable.setCodegenOptions(List.copyOf(options));
    return true;
  }

  /** The options that directly follow the linkage. */
  private SymbolOptions visibility() {
    boolean dsoLocal = tokens.acceptOneOf("dso_local", "dso_preemptable").equals("dso_local");
    String visibility = tokens.accept("default") ? "" : tokens.acceptOneOf("hidden", "protected");
    return new SymbolOptions(
        dsoLocal, visibility, tokens.acceptOneOf("dllimport", "dllexport"), "", "", "");
  }

  private String threadLocal() {
    if (!tokens.accept("thread_local")) {
      return "";
    }
    if (!tokens.accept(Token.OPEN_PAREN)) {
      return "thread_local";
    }
    String model = tokens.acceptOneOf("localdynamic", "initialexec", "localexec");
    if (model.isEmpty()) {
      throw tokens.expected("localdynamic, initialexec or localexec");
    }
    tokens.expect(Token.CLOSE_PAREN);
    return "thread_local(" + model + ")";
  }

  private String unnamedAddress() {
    return tokens.acceptOneOf("unnamed_addr", "local_unnamed_addr");
  }

  private Attachments attachments() {
    List<Attachments.Entry> entries = new ArrayList<>();
    while (tokens.is(Token.METADATA_NAME)) {
      entries.add(context.metadata.attachment());
    }
    return Attachments.of(entries);
  }
}
