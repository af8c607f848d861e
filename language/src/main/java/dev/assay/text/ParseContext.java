package dev.assay.text;

import dev.assay.ir.IrModule;
import dev.assay.source.SourceFile;

/** The parsers and tables that are shared while one module is read. */
final class ParseContext {
  final Tokens tokens;
  final IrModule module;
  final TypeParser types;
  final GlobalScope globals;
  final ConstantParser constants;
  final AttributeParser attributes;
  final MetadataParser metadata;
  final IntrinsicCalls intrinsics;

  ParseContext(SourceFile file, IrModule module) {
    this.module = module;
    tokens = new Tokens(file);
    types = new TypeParser(tokens, module);
    globals = new GlobalScope(tokens, module);
    constants = new ConstantParser(tokens, types, globals);
    attributes = new AttributeParser(tokens, types);
    metadata = new MetadataParser(tokens, types, constants);
    intrinsics = new IntrinsicCalls(module);
  }
}
